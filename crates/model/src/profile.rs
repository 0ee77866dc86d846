//! Where a model lives. The key is never in the record, so it never reaches the log.

use llm::{Address, Connection, Format, Sampling, Usage};
use serde::{Deserialize, Serialize};
use sync::{Collection, Database, Record, Result, Window};

use crate::{
    remote::{OFFERS, Offers, Route},
    settings::or,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub name: String,
    pub format: Format,
    pub endpoint: String,
    pub models: Vec<String>,
    pub sampling: Sampling,
    /// The most tokens of history to send. Without one, the whole thread goes.
    pub budget: Option<u32>,
    pub prices: Prices,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub order: String,
    pub deleted: bool,
    /// Set on one that the server offers, which has no endpoint or key here.
    #[serde(skip)]
    pub route: Option<Route>,
}

impl Collection for Profile {
    const NAME: &'static str = "profiles";
}

/// US dollars for a million tokens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prices {
    pub input: Option<f64>,
    pub cache_read: Option<f64>,
    pub cache_written: Option<f64>,
    pub output: Option<f64>,
}

impl Prices {
    /// What the provider says that it charged, or else the sum at these prices. An unset cache price is the input's.
    pub fn cost(&self, usage: &Usage) -> Option<f64> {
        usage.cost.or_else(|| {
            let input = self.input?;
            let lines = [
                (usage.fresh()?, input),
                (usage.cache_read.unwrap_or(0), self.cache_read.unwrap_or(input)),
                (usage.cache_written.unwrap_or(0), self.cache_written.unwrap_or(input)),
                // A reply that was stopped never says how long it was, but its prompt was billed.
                (usage.output.unwrap_or(0), self.output?),
            ];
            Some(lines.iter().map(|(tokens, price)| *tokens as f64 * price).sum::<f64>() / 1e6)
        })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelChoice {
    pub profile: String,
    pub model: String,
}

/// What the server offered when this browser last asked.
pub async fn offers(database: &Database) -> Result<Offers> {
    Ok(database.local(OFFERS).await?.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
}

/// The person's own, and then the server's, with the limits and prices that the person gave them.
pub async fn profiles(database: Database) -> Result<Vec<Record<Profile>>> {
    let everything = Window::default();
    let (own, offers) = futures::join!(database.list(&everything), offers(&database));
    let mut profiles = own?;
    profiles.append(&mut offered(&database, offers?.models).await?);
    Ok(profiles)
}

pub async fn offered(database: &Database, models: Vec<(Route, Vec<String>)>) -> Result<Vec<Record<Profile>>> {
    let mut profiles = Vec::new();
    for (route, models) in models {
        let mut profile = database.get_or_default::<Profile>(route.profile_id()).await?;
        (profile.value.name, profile.value.models, profile.value.route) = (route.name().into(), models, Some(route));
        profiles.push(profile);
    }
    Ok(profiles)
}

/// The chosen profile and model if they still exist, or else the first that do.
pub fn chosen<'a>(
    profiles: &'a [Record<Profile>],
    choice: Option<&ModelChoice>,
) -> Option<(&'a Record<Profile>, &'a str)> {
    let all = || profiles.iter().flat_map(|profile| profile.value.models.iter().map(move |model| (profile, &**model)));
    let in_profile = || all().filter(|(profile, _)| choice.is_some_and(|choice| choice.profile == profile.id));
    let exact = in_profile().find(|(_, model)| choice.is_some_and(|choice| choice.model == *model));
    exact.or_else(|| in_profile().next()).or_else(|| all().next())
}

impl Profile {
    pub fn address(&self) -> Option<Address> {
        Address::parse(&self.endpoint, self.format)
    }

    pub fn label(&self) -> String {
        or(&self.name, self.address().as_ref().map_or("", Address::host)).into()
    }

    /// `None` if the endpoint is not an address.
    pub fn connection(&self, key: &str) -> Option<Connection> {
        Some(Connection { format: self.format, address: self.address()?, key: key.trim().into() })
    }
}

/// A key is filed under the origin that it was typed for, so a profile changed elsewhere cannot send it to another.
pub fn key_slot(profile_id: &str) -> String {
    format!("key/{profile_id}")
}

pub fn bound_key(profile: &Profile, key: &str) -> Option<String> {
    Some(format!("{} {}", profile.address()?.origin, key.trim())).filter(|_| !key.trim().is_empty())
}

/// Empty if there is none for the profile's present origin.
pub async fn stored_key(database: &Database, profile: &Record<Profile>) -> Result<String> {
    let stored = database.local(&key_slot(&profile.id)).await?.unwrap_or_default();
    let is_ours = |(origin, _): &(&str, &str)| profile.value.address().is_some_and(|address| address.origin == *origin);
    Ok(stored.split_once(' ').filter(is_ours).map_or("", |(_, key)| key).into())
}
