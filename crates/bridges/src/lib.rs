//! Everything that the server calls on a page's behalf. It knows no Leptos and none of our own routes.

pub mod cli;
pub mod core;
mod environment;
mod gateway;
mod http;
pub mod jobs;
pub mod links;
pub mod push;
mod speech;

use std::{path::Path, sync::Arc, time::Duration};

pub use environment::{BadSetting, Environment};
use futures::{
    Stream, StreamExt,
    future::{OptionFuture, join_all},
    stream,
};
use llm::{Cause, Event, Failure};
use model::{
    foyer::Place,
    remote::{Finding, Frame, Health, Offers, Route, TurnRequest},
    weather::Weather,
    words::Sentence,
};

use self::{
    cli::Cli,
    core::Core,
    gateway::Gateway,
    jobs::{Job, Jobs},
    speech::Speech,
};

pub struct Bridges {
    clis: Vec<Arc<Cli>>,
    gateway: Option<Arc<Gateway>>,
    pub core: Option<Core>,
    pub speech: Option<Speech>,
    pub jobs: Jobs,
}

impl Bridges {
    /// `data` is the server's own folder.
    pub fn new(environment: &Environment, data: &Path) -> Result<Self, BadSetting> {
        Ok(Self {
            clis: cli::configured(environment, &data.join("bridges"))?.into_iter().map(Arc::new).collect(),
            gateway: Gateway::configured(environment)?.map(Arc::new),
            core: Core::configured(environment)?,
            speech: Speech::configured(environment)?,
            jobs: Jobs::default(),
        })
    }

    /// The same models with every tool closed, whatever the owner has opened for the chat.
    pub fn without_tools(environment: &Environment, data: &Path) -> Result<Self, BadSetting> {
        let opens = |name: &str| {
            ["_ALLOWED_TOOLS", "_PERMISSION_MODE", "_SANDBOX", "_CWD"].iter().any(|ending| name.ends_with(ending))
        };
        let closed = environment.all().filter(|(name, _)| !opens(name)).chain([("KIMI_CODE_IDLE_SECONDS", "20")]);
        Self::new(&closed.collect(), data)
    }

    /// A whole turn for the server's own use, once it is over or `patience` has run out.
    pub fn events(
        &self,
        route: Route,
        request: TurnRequest,
        patience: Duration,
    ) -> impl Stream<Item = Result<Event, Failure>> + use<> {
        let (jobs, id, started) = (self.jobs.clone(), request.job.clone(), self.start(route, request));
        let output = async move {
            let output = started?.follow(0).take_until(tokio::time::sleep(patience)).concat().await;
            jobs.dismiss(&id);
            Ok(output)
        };
        let event = |frame| match frame {
            Ok(Frame::Event(event)) => Ok(event),
            Ok(Frame::Failed(failure)) => Err(failure),
            Ok(Frame::Stopped) | Err(_) => Err(Failure::new(Cause::CutOff, "")),
        };
        stream::once(output).flat_map(move |output: Result<Vec<u8>, Failure>| {
            stream::iter(match output {
                Ok(bytes) => serde_json::Deserializer::from_slice(&bytes).into_iter().map(event).collect(),
                Err(failure) => vec![Err(failure)],
            })
        })
    }

    pub fn offers(&self) -> Offers {
        let clis = self.clis.iter().filter(|cli| cli.is_installed()).map(|cli| (cli.route, cli.models.clone()));
        Offers {
            models: clis.chain(self.gateway.iter().map(|gateway| (Route::Gateway, gateway.models.clone()))).collect(),
            speech: self.speech.as_ref().map(Speech::voice),
            core: self.core.as_ref().map(|core| core.context),
        }
    }

    /// Starts a turn, or finds the one that is already under its id.
    pub fn start(&self, route: Route, request: TurnRequest) -> Result<Arc<Job>, Failure> {
        let check_model = |models: &[String]| match models.contains(&request.model) {
            true => Ok(()),
            false => Err(Failure::new(Cause::NotFound, format!("{} offers only: {}", route.name(), models.join(", ")))),
        };
        let id = request.job.clone();
        if let Some(gateway) = self.gateway.clone().filter(|_| route == Route::Gateway) {
            check_model(&gateway.models)?;
            return self.jobs.start(&id, |job| async move { gateway.turn(request, &job).await });
        }
        let cli = self.clis.iter().find(|cli| cli.route == route).cloned();
        let cli = cli.ok_or_else(|| Failure::new(Cause::BridgeTrouble, format!("{} is off", route.name())))?;
        check_model(&cli.models)?;
        cli.check_resume(request.resume.as_ref())?;
        self.jobs.start(&id, |job| async move { cli.turn(request, &job).await })
    }

    /// Tries each part that is configured, without asking any model for a reply.
    pub async fn examine(&self) -> Vec<Finding> {
        let (clis, gateway, core, speech) = futures::join!(
            join_all(cli::ROUTES.map(async |(route, prefix)| match self.clis.iter().find(|cli| cli.route == route) {
                Some(cli) => cli.examine().await,
                None => off(&format!("{prefix}_ENABLED=1")),
            })),
            OptionFuture::from(self.gateway.as_ref().map(|gateway| gateway.examine())),
            OptionFuture::from(self.core.as_ref().map(Core::examine)),
            OptionFuture::from(self.speech.as_ref().map(Speech::examine)),
        );
        let clis = cli::ROUTES.iter().map(|(route, _)| (route.name(), route.name())).zip(clis);
        let others = [
            (("Gateway", "网关"), gateway.unwrap_or_else(|| off("GATEWAY_URL, GATEWAY_KEY, GATEWAY_MODELS"))),
            (("kimi-core", "kimi-core"), core.unwrap_or_else(|| off("KIMI_BACKEND=core, KIMI_CORE_URL, KIMI_API_KEY"))),
            (("Speech", "朗读"), speech.unwrap_or_else(|| off("ELEVENLABS_API_KEY / SPEECH_URL"))),
        ];
        let finding =
            |((english, chinese), (health, says))| Finding { part: Sentence::new(english, chinese, &[]), health, says };
        clis.chain(others).map(finding).collect()
    }
}

pub async fn weather(place: &Place) -> Result<Weather, Failure> {
    let response =
        http::accepted(http::client()?.get(Weather::url(place)).timeout(Duration::from_secs(10)), "").await?;
    let body = http::whole(response, 1 << 20).await?;
    Weather::parse(&String::from_utf8_lossy(&body))
        .map_err(|error| Failure::new(Cause::ProviderTrouble, error.to_string()))
}

type Verdict = (Health, Sentence);

fn off(settings: &str) -> Verdict {
    (Health::Off, Sentence::new("To turn it on, set {}.", "要开启，请设置 {}。", &[&settings]))
}

fn broken(why: &str, settings: &str) -> Verdict {
    (Health::Broken, Sentence::new("It failed ({}). Check {}.", "没有成功（{}）。请检查 {}。", &[&why, &settings]))
}
