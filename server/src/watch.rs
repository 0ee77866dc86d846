//! Wakes the loop and the notifications once a minute. While neither is on, the database is left asleep.

use std::{sync::Arc, time::Duration};

use api::{Answer, ApiError, Nudge, Services};
use household::vigil::{Reason, Terms};
use model::time::MINUTE;
use sync::Edit;
use tokio::sync::mpsc::UnboundedReceiver;
use vigil::{Outside, herald};

use crate::resident::Resident;

/// Out of the way of the first requests.
const FIRST_LOOK_AFTER: Duration = Duration::from_secs(3);

#[derive(Clone)]
struct Watch {
    resident: Resident,
    services: Arc<Services>,
    /// Or two looks could each tell of the same thing.
    telling: Arc<tokio::sync::Mutex<()>>,
}

pub async fn keep(resident: Resident, services: Arc<Services>, mut nudges: UnboundedReceiver<Nudge>) {
    let watch = Watch { resident, services, telling: Arc::default() };
    let (mut is_on, mut pause) = (true, FIRST_LOOK_AFTER);
    loop {
        match tokio::time::timeout(pause, nudges.recv()).await {
            Ok(Some(Nudge::Run(reason, answer))) => drop(tokio::spawn(watch.clone().run(Some((reason, answer))))),
            Ok(Some(Nudge::Stop(answer))) => drop(answer.send(watch.stop().await.map_err(Into::into))),
            Ok(Some(Nudge::Look)) => is_on = true,
            Ok(None) => return,
            Err(_minute) => {}
        }
        let has_subscribers = watch.services.lock.push().is_ok_and(|push| !push.subscribers.is_empty());
        if is_on || has_subscribers {
            is_on = watch.is_on().await.inspect_err(complain).unwrap_or(true);
            tokio::spawn(watch.clone().tell());
            is_on.then(|| tokio::spawn(watch.clone().run(None)));
        }
        watch.resident.rest(is_on || has_subscribers);
        crate::memory::return_the_rest();
        pause = Duration::from_millis((MINUTE - backends::now() % MINUTE + 50).unsigned_abs());
    }
}

fn complain(error: &impl std::fmt::Debug) {
    eprintln!("kimi-room: the loop: {error:?}");
}

impl Watch {
    async fn is_on(&self) -> sync::Result<bool> {
        self.resident
            .0
            .with(async |dwelling| {
                dwelling.exchange().await?;
                Ok(dwelling.database().get_or_default::<Terms>(Terms::ID).await?.value.is_on)
            })
            .await
    }

    async fn stop(&self) -> sync::Result<()> {
        let stopped = self.resident.0.with(async |dwelling| {
            dwelling.exchange().await?;
            dwelling.database().commit(&Edit::field::<Terms>(Terms::ID, "is_on", &false)?.into()).await?;
            dwelling.exchange().await
        });
        stopped.await
    }

    async fn run(self, asked: Option<(Reason, Answer)>) {
        let (reason, answer) = asked.unzip();
        let ran = self.resident.0.with(async move |dwelling| {
            let begun = vigil::begin(&*dwelling, reason).await;
            let word = match &begun {
                Ok(Ok(_)) => Ok(()),
                Ok(Err(refusal)) => Err(ApiError::Told(refusal.sentence())),
                Err(error) => Err(error.clone().into()),
            };
            drop(answer.map(|answer| answer.send(word)));
            match begun? {
                Ok(begun) => begun.finish().await.map(|_| true),
                Err(_) => Ok(false),
            }
        });
        if ran.await.inspect_err(complain) == Ok(true) {
            self.tell().await;
        }
    }

    async fn tell(self) {
        let told = async {
            let (_turn, push) = (self.telling.lock().await, self.services.lock.push()?);
            if push.subscribers.is_empty() {
                return Ok(());
            }
            let mut told = push.told;
            let (notices, told) = self
                .resident
                .0
                .with(async move |dwelling| Ok((herald::news(&*dwelling, &mut told).await?, told)))
                .await?;
            self.services.lock.note_told(told)?;
            for notice in &notices {
                let sent =
                    push.subscribers.iter().map(|subscriber| self.services.notify(&subscriber.subscription, notice));
                futures::future::join_all(sent).await.iter().filter_map(|sent| sent.as_ref().err()).for_each(complain);
            }
            Ok::<_, ApiError>(())
        };
        told.await.unwrap_or_else(|error| complain(&error));
    }
}
