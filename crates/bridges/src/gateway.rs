//! A model whose endpoint and key are the server's. A request chooses neither.

use std::time::Duration;

use llm::{Address, Connection, Decoder, Ending, Event, Failure, Format, HttpRequest};
use model::{
    remote::{Health, TurnRequest},
    words::Sentence,
};
use reqwest::RequestBuilder;

use crate::{BadSetting, Environment, Verdict, broken, http, jobs::Job};

pub struct Gateway {
    connection: Connection,
    pub models: Vec<String>,
}

fn prepare(request: HttpRequest) -> Result<RequestBuilder, Failure> {
    let builder = match request.body {
        Some(body) => http::client()?.post(request.url).body(body),
        None => http::client()?.get(request.url),
    };
    Ok(request.headers.into_iter().fold(builder, |builder, (name, value)| builder.header(name, value)))
}

impl Gateway {
    pub fn configured(environment: &Environment) -> Result<Option<Self>, BadSetting> {
        let Some(url) = environment.get("GATEWAY_URL") else { return Ok(None) };
        let is_anthropic = environment.choice("GATEWAY_FORMAT", &["openai", "anthropic"])? == "anthropic";
        let format = if is_anthropic { Format::Anthropic } else { Format::OpenAi };
        let address = Address::parse(url, format).ok_or(BadSetting("GATEWAY_URL is not an address".into()))?;
        environment.required("GATEWAY_MODELS", "GATEWAY_URL")?;
        let key = environment.get("GATEWAY_KEY").unwrap_or_default().into();
        Ok(Some(Self { connection: Connection { format, address, key }, models: environment.list("GATEWAY_MODELS") }))
    }

    pub async fn turn(&self, request: TurnRequest, job: &Job) -> Result<Ending, Failure> {
        let key = &self.connection.key;
        let sent = prepare(self.connection.chat(&request.model, &request.prompt, &request.sampling)?)?;
        drop(request);
        let (mut response, mut decoder) = (http::accepted(sent, key).await?, Decoder::new(self.connection.format));
        let (mut events, mut outcome) = (Vec::new(), Ok(()));
        // A broken connection ends the body as a clean one does, and the decoder tells whether the reply was whole.
        while outcome.is_ok()
            && !decoder.is_over()
            && let Ok(Some(chunk)) = response.chunk().await
        {
            outcome = decoder.push(&chunk, &mut events);
            job.send_all(events.drain(..))?;
        }
        let outcome = outcome.and_then(|()| decoder.finish(&mut events));
        let mut ending = Ending::Complete;
        for event in events {
            match event {
                Event::Done(how) => ending = how,
                event => job.send(event)?,
            }
        }
        outcome.map(|()| ending).map_err(|failure| Failure { detail: http::without(key, &failure.detail), ..failure })
    }

    pub async fn examine(&self) -> Verdict {
        let listed = async {
            let request = prepare(self.connection.models())?.timeout(Duration::from_secs(10));
            let body = http::whole(http::accepted(request, &self.connection.key).await?, 16 << 20).await?;
            llm::model_ids(&String::from_utf8_lossy(&body))
        };
        let host = self.connection.address.host();
        match listed.await.map(|listed| self.models.iter().find(|model| !listed.contains(model))) {
            Err(failure) => broken(&format!("{host}: {}", failure.detail), "GATEWAY_URL, GATEWAY_KEY, GATEWAY_FORMAT"),
            Ok(None) => {
                (Health::Works, Sentence::new("{} offers {}.", "{} 提供 {}。", &[&host, &self.models.join(", ")]))
            }
            Ok(Some(model)) => (
                Health::Notable,
                Sentence::new(
                    "{} answers, but does not list {}. Check GATEWAY_MODELS.",
                    "{} 有回应，但没有列出 {}。请检查 GATEWAY_MODELS。",
                    &[&host, model],
                ),
            ),
        }
    }
}
