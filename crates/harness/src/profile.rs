//! `profile.yaml`, in Apothem's form: who the person is, and how they like to work.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_saphyr::Spanned;

use crate::{
    adapters::{ADAPTERS, Adapter},
    document::{Fault, parse_yaml},
};

/// What a profile says, and what it may say again for one harness.
macro_rules! with_terms {
    ($name:ident { $($field:ident: $type:ty,)* }) => {
        #[derive(Default, Clone, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            pub identity: Option<Identity>,
            pub preferences: Option<Preferences>,
            pub rules: Option<Vec<Spanned<String>>>,
            pub seriousness: Option<Seriousness>,
            pub enforcement: Option<BTreeMap<Enforcement, bool>>,
            pub mcp_servers: Option<BTreeMap<String, Server>>,
            pub agent_mcp_servers: Option<BTreeMap<String, Vec<String>>>,
            $(pub $field: $type,)*
        }
    };
}

with_terms!(Overrides {});
with_terms!(Profile {
    schema_version: Option<Spanned<u32>>,
    harnesses: Option<BTreeMap<String, Overrides>>,
    exclude_harnesses: Option<Vec<String>>,
    workspace: Option<serde_json::Value>,
});

#[derive(Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Identity {
    pub name: Option<String>,
    pub role: Option<String>,
    pub email: Option<String>,
    pub website: Option<String>,
    pub github: Option<String>,
}

#[derive(Default, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub language: Option<String>,
    pub style: Option<Style>,
    pub formatter: Option<String>,
    pub test_framework: Option<String>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Concise,
    Balanced,
    Verbose,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Seriousness {
    Exploring,
    PersonalUse,
    Shared,
    PublicLaunch,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Enforcement {
    Sprints,
    AgentTeams,
    Multitasking,
    ContinuousExecution,
    LearningLoop,
}

/// Only its name is ever written, as the rest may hold secrets.
pub type Server = BTreeMap<String, serde::de::IgnoredAny>;

fn merged<K: Ord, V>(base: Option<BTreeMap<K, V>>, over: Option<BTreeMap<K, V>>) -> Option<BTreeMap<K, V>> {
    Some(base.into_iter().chain(over).flatten().collect())
}

impl Profile {
    /// The built-in one describes nobody.
    pub fn read(text: &str, needs_identity: bool) -> Result<Self, Vec<Fault>> {
        let (profile, mut faults) = (parse_yaml::<Self>(text, 0).map_err(|fault| vec![fault])?, Vec::new());
        if let Some(version) = profile.schema_version.as_ref().filter(|version| version.value != 1) {
            faults.push(Fault::at(
                version,
                format!("schema_version {} is not one that this kimi-room reads, which is 1", version.value),
            ));
        }
        if needs_identity
            && profile
                .identity
                .as_ref()
                .and_then(|identity| identity.name.as_ref())
                .is_none_or(|name| name.trim().is_empty())
        {
            faults.push(Fault::at_key(text, "identity", "identity.name is required"));
        }
        let rules = profile.rules.as_deref().unwrap_or_default();
        let repeated = rules
            .iter()
            .enumerate()
            .filter(|(index, rule)| rules[..*index].iter().any(|earlier| earlier.value == rule.value));
        faults.extend(repeated.map(|(_, rule)| Fault::at(rule, "this rule is there twice")));
        // Other tools' ids are fine, so only a near miss of one of ours is a fault.
        let letters = |id: &str| id.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        for id in profile.harnesses.iter().flat_map(BTreeMap::keys) {
            let meant = ADAPTERS.iter().find(|adapter| letters(adapter.id).starts_with(&letters(id)));
            if let Some(Adapter { id: meant, .. }) = meant.filter(|adapter| adapter.id != id) {
                faults.push(Fault::at_key(text, "harnesses", format!("the harness {id} should be spelt {meant}")));
            }
        }
        if faults.is_empty() { Ok(profile) } else { Err(faults) }
    }

    /// A harness's own values take the place of the shared ones, and its rules come after them.
    pub fn for_harness(&self, id: &str) -> Overrides {
        let (base, own) =
            (self.clone(), self.harnesses.as_ref().and_then(|all| all.get(id)).cloned().unwrap_or_default());
        macro_rules! fields {
            ($type:ident in $part:ident: $($field:ident)+) => {{
                let (base, own) = (base.$part.unwrap_or_default(), own.$part.unwrap_or_default());
                Some($type { $($field: own.$field.or(base.$field)),+ })
            }};
        }
        let mut rules = base.rules.unwrap_or_default();
        for rule in own.rules.into_iter().flatten() {
            rules.extend(rules.iter().all(|known| known.value != rule.value).then_some(rule));
        }
        Overrides {
            identity: fields!(Identity in identity: name role email website github),
            preferences: fields!(Preferences in preferences: language style formatter test_framework),
            rules: Some(rules),
            seriousness: own.seriousness.or(base.seriousness),
            enforcement: merged(base.enforcement, own.enforcement),
            mcp_servers: merged(base.mcp_servers, own.mcp_servers),
            agent_mcp_servers: merged(base.agent_mcp_servers, own.agent_mcp_servers),
        }
    }
}
