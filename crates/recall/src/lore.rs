//! The lore that a turn carries.

use model::{
    chat::Context,
    lore::{Lore, Scene, activate},
    persona::Persona,
    words::Language,
};
use sync::{Collection, record_key};

use crate::{Library, terms::hash};

/// In tokens, for a model whose budget is not known. Otherwise lore may take a quarter of it.
const BUDGET: u64 = 8000;
const DEEPEST_SCAN: usize = 20;

impl Library {
    fn fired(&self, scene: Scene, is_wanted: fn(&Lore) -> bool) -> Vec<(String, String)> {
        let own = record_key(Persona::NAME, self.settings.persona_id());
        let is_in_play = |(key, lore): &(&String, &Lore)| {
            lore.part_of.as_ref().is_none_or(|whose| *whose == own) && !self.circumstances.muted.contains(*key)
        };
        let entries: Vec<_> = self.lore.iter().filter(is_in_play).map(|(key, lore)| (&**key, lore)).collect();
        let fired = activate(&entries, &scene).into_iter().filter(|(_, lore)| is_wanted(lore));
        fired
            .map(|(key, lore)| (key.into(), (scene.expand)(&lore.text).replace("</recalled", "< /recalled") + "\n"))
            .collect()
    }

    /// With no `context`, the entries that go with every turn. With one, the others that it calls up.
    pub(crate) fn lore(
        &self,
        context: Option<&Context>,
        budget: Option<u32>,
        language: Language,
        now: i64,
    ) -> Vec<(String, String)> {
        if self.lore.is_empty() {
            return Vec::new();
        }
        let named = |turn: &llm::Turn| {
            format!(
                "{}: {}",
                if turn.role == llm::Role::User { self.settings.user(language) } else { self.settings.companion() },
                turn.text
            )
        };
        let lines: Vec<_> = context
            .iter()
            .flat_map(|context| context.prompt.turns.iter().rev().take(DEEPEST_SCAN))
            .map(named)
            .collect();
        let scene = Scene {
            lines: &lines,
            length: context.map_or(0, |context| context.length),
            sent: context.map_or(&[], |context| &context.sent),
            budget: budget.map_or(BUDGET, |budget| u64::from(budget) / 4),
            expand: &|text| Persona::expand(text, &self.settings, language),
            roll: &|name, bound| ((hash(&format!("{now}{name}{now}")) >> 16) % u64::from(bound)) as u32,
        };
        self.fired(scene, if context.is_some() { |lore| !lore.is_standing() } else { Lore::is_standing })
    }
}
