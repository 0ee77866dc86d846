//! Lorebooks: a card's own, a V3 file, and SillyTavern's world file, which names the same things otherwise.

use model::{
    lore::{Logic, Lore},
    persona::Persona,
};
use serde_json::{Value, json};
use sync::{Collection, record_key};

use crate::{
    Mover, digest,
    json::Loose,
    stop::{Result, say},
};

/// `false` for JSON of something else.
pub(crate) async fn take_file(mover: &mut Mover<'_>, file: &Value, name: &str) -> Result<bool> {
    let book = if file["spec"] == "lorebook_v3" { &file["data"] } else { file };
    let is_book = book["entries"].is_object()
        || book["entries"].as_array().is_some_and(|entries| entries.iter().all(|entry| entry.get("content").is_some()));
    if is_book {
        let name = book["name"].as_str().filter(|name| !name.is_empty()).unwrap_or(name);
        mover.remark(say!("A lorebook: {}.", "世界书：{}。", name));
        take(mover, book, name, None).await?;
    }
    Ok(is_book)
}

fn decorators(content: &str) -> impl Iterator<Item = &str> {
    content.trim_start().lines().take_while(|line| line.starts_with("@@"))
}

fn read(entry: &Value, book: &Value) -> Lore {
    let given = |names: &[&str]| {
        Some(entry["extensions"].any(names)).filter(|value| !value.is_null()).unwrap_or(entry.any(names))
    };
    let (is, count) = (
        |names: &[&str]| given(names).truth() == Some(true),
        |names: &[&str]| given(names).number().map(|number| number as u32),
    );
    let content = entry["content"].text().replace("\r\n", "\n");
    let decorators: Vec<_> = decorators(&content).collect();
    let is_decorated = |name| decorators.iter().any(|line| line.trim() == name);
    Lore {
        title: [entry["comment"].text(), entry["name"].text()]
            .into_iter()
            .find(|title| !title.is_empty())
            .unwrap_or_default()
            .into(),
        text: content
            .trim_start()
            .splitn(decorators.len() + 1, '\n')
            .nth(decorators.len())
            .unwrap_or_default()
            .trim()
            .into(),
        keys: entry.any(&["keys", "key"]).texts(),
        secondary: if entry["selective"].truth() == Some(false) {
            Vec::new()
        } else {
            entry.any(&["secondary_keys", "keysecondary"]).texts()
        },
        logic: Logic::ALL.get(count(&["selectiveLogic"]).unwrap_or(0) as usize).copied().unwrap_or_default(),
        is_off: entry["enabled"].truth() == Some(false) || is(&["disable"]) || is_decorated("@@dont_activate"),
        is_constant: is(&["constant"]) || is_decorated("@@activate"),
        rank: entry.any(&["insertion_order", "order"]).number().map_or(100, |rank| rank as i32),
        chance: count(&["probability"])
            .filter(|chance| *chance < 100 && given(&["useProbability"]).truth() != Some(false)),
        group: given(&["group"]).text().trim().into(),
        group_weight: count(&["group_weight", "groupWeight"]).filter(|weight| *weight != 100),
        overrides_group: is(&["group_override", "groupOverride"]),
        scan_depth: count(&["scan_depth", "scanDepth"]).or(book["scan_depth"].number().map(|depth| depth as u32)),
        minds_case: is(&["case_sensitive", "caseSensitive"]),
        matches_inside_words: given(&["match_whole_words", "matchWholeWords"]).truth() == Some(false),
        ignores_lore: is(&["exclude_recursion", "excludeRecursion"]),
        wakes_nothing: is(&["prevent_recursion", "preventRecursion"])
            || book["recursive_scanning"].truth() == Some(false),
        waits_for_lore: is(&["delay_until_recursion", "delayUntilRecursion"]),
        sticky: count(&["sticky"]).unwrap_or(0),
        cooldown: count(&["cooldown"]).unwrap_or(0),
        delay: count(&["delay"]).unwrap_or(0),
        ..Lore::default()
    }
}

/// A card's entries belong to its `persona`, and fire only for them.
pub(crate) async fn take(mover: &mut Mover<'_>, book: &Value, name: &str, persona: Option<&str>) -> Result<()> {
    let mut entries: Vec<_> = book["entries"].as_object().into_iter().flat_map(|entries| entries.values()).collect();
    entries.sort_by_key(|entry| entry["uid"].number().map(|uid| uid as i64));
    for (index, entry) in entries.into_iter().chain(book["entries"].items()).enumerate() {
        let (lore, what) = (read(entry, book), say!("Entry {} of “{}”", "“{1}”的第 {0} 条", index + 1, name));
        if lore.text.is_empty() {
            mover.skip(what, say!("It has no text.", "它没有内容。"));
            continue;
        }
        for key in lore.unreadable_keys() {
            mover.skip(
                say!("The key {}", "触发词 {}", key),
                say!(
                    "Its pattern cannot be used here. The entry’s other keys work.",
                    "这里不支持它的正则写法。这一条的其他触发词仍然有效。"
                ),
            );
        }
        let mut kept = entry.clone();
        let unused = decorators(entry["content"].text()).filter(|line| !line.trim().ends_with("activate"));
        kept["content"] = unused.flat_map(|line| [line, "\n"]).collect::<String>().into();
        let (own, part_of) =
            (digest(&[&lore.text, &lore.keys.join("\n")]), persona.map(|id| record_key(Persona::NAME, id)));
        let lore = Lore {
            book: name.into(),
            part_of,
            imported: kept.to_string(),
            at: mover.setting.moment.now,
            order: sync::order_at(mover.setting.moment.now - index as i64),
            ..lore
        };
        mover.put(persona.map_or(own.clone(), |id| format!("{id}/{own}")), &lore).await?;
    }
    Ok(())
}

/// As a card has it. What this app does not use, such as its position, goes out as it came.
pub(crate) fn entry_of(lore: &Lore) -> Value {
    let mut entry =
        serde_json::from_str(&lore.imported).ok().filter(|entry: &Value| entry["keys"].is_array()).unwrap_or(json!({}));
    entry["extensions"] = entry["extensions"].as_object().cloned().unwrap_or_default().into();
    let content = [entry["content"].text(), &lore.text].concat();
    let own = json!({
        "keys": lore.keys, "secondary_keys": lore.secondary, "selective": !lore.secondary.is_empty(), "content": content, "comment": lore.title,
        "enabled": !lore.is_off, "constant": lore.is_constant, "insertion_order": lore.rank, "case_sensitive": lore.minds_case, "use_regex": false,
    });
    let extensions = json!({
        "selectiveLogic": lore.logic as u8, "probability": lore.chance.unwrap_or(100), "useProbability": true, "group": lore.group,
        "group_weight": lore.group_weight.unwrap_or(100), "group_override": lore.overrides_group, "scan_depth": lore.scan_depth, "case_sensitive": lore.minds_case,
        "match_whole_words": !lore.matches_inside_words, "exclude_recursion": lore.ignores_lore, "prevent_recursion": lore.wakes_nothing,
        "delay_until_recursion": lore.waits_for_lore, "sticky": lore.sticky, "cooldown": lore.cooldown, "delay": lore.delay,
    });
    own.as_object().into_iter().flatten().for_each(|(name, value)| entry[name] = value.clone());
    extensions.as_object().into_iter().flatten().for_each(|(name, value)| entry["extensions"][name] = value.clone());
    entry
}
