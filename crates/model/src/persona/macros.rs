/// A character card's macro. What it calls random is chosen by its own words, so that the prompt stays in the cache.
fn evaluate(written: &str) -> Option<String> {
    let lot = written.bytes().fold(0usize, |lot, byte| (lot * 31 + usize::from(byte)) % 65_521);
    let (name, argument) = written.split_once(':').unwrap_or((written, ""));
    let argument = argument.trim_start_matches(':');
    match &*name.trim().to_ascii_lowercase() {
        _ if written.starts_with("//") => Some(String::new()),
        "comment" | "hidden_key" => Some(String::new()),
        "random" | "pick" => {
            let choices: Vec<_> = argument.split(if argument.contains("::") { "::" } else { "," }).collect();
            Some(choices[lot % choices.len()].trim().into())
        }
        "roll" => {
            Some((1 + lot.checked_rem(argument.trim().trim_start_matches(['d', 'D']).parse().ok()?)?).to_string())
        }
        "reverse" => Some(argument.chars().rev().collect()),
        _ => None,
    }
}

/// Fills `{{name}}` and `<name>` in one pass, ignoring case, spaces, hyphens and underscores, and says which names it met.
/// An unknown name stays as written, where the preview will show it.
pub(super) fn substitute<'a>(template: &str, variables: &[(&'a str, &str)]) -> (String, Vec<&'a str>) {
    let (mut filled, mut used, mut rest) = (String::new(), Vec::new(), template);
    while let Some(at) = rest.find(['{', '<']) {
        filled += &rest[..at];
        rest = &rest[at..];
        let (open, close) = if rest.starts_with('<') { ("<", ">") } else { ("{{", "}}") };
        let inside = rest
            .strip_prefix(open)
            .and_then(|inside| inside.split_at(inside.find(['{', '}', '<', '>'])?).into())
            .and_then(|(written, after): (&str, &str)| Some((written, after.strip_prefix(close)?)));
        let known = inside.and_then(|(written, after)| {
            let plain = written.replace([' ', '-', '_'], "");
            let variable = variables.iter().find(|(name, _)| {
                plain.eq_ignore_ascii_case(name) && (open == "{{" || ["user", "char", "bot"].contains(name))
            });
            used.extend(variable.map(|(name, _)| *name));
            Some((
                variable.map(|(_, value)| (*value).into()).or_else(|| evaluate(written).filter(|_| open == "{{"))?,
                after,
            ))
        });
        let (value, after) = known.unwrap_or_else(|| (rest[..1].into(), &rest[1..]));
        filled += &value;
        rest = after;
    }
    (filled + rest, used)
}
