//! One line of the file. Any field may be missing or null, and a few come as either text or a number.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

type Loose<'a> = Option<&'a RawValue>;

#[derive(Deserialize)]
pub(super) struct Row<'a> {
    mes: Option<String>,
    name: Option<String>,
    #[serde(borrow)]
    is_user: Loose<'a>,
    #[serde(borrow)]
    is_system: Loose<'a>,
    #[serde(borrow)]
    send_date: Loose<'a>,
    extra: Option<Extra>,
    swipes: Option<Vec<Option<String>>>,
    #[serde(borrow)]
    swipe_id: Loose<'a>,
    #[serde(borrow)]
    swipe_info: Option<Vec<Option<SwipeInfo<'a>>>>,
    user_name: Option<IgnoredAny>,
    character_name: Option<IgnoredAny>,
    #[serde(borrow)]
    chat_metadata: Loose<'a>,
}

#[derive(Deserialize)]
struct SwipeInfo<'a> {
    #[serde(borrow)]
    send_date: Loose<'a>,
    extra: Option<Extra>,
}

#[derive(Deserialize)]
struct Extra {
    reasoning: Option<String>,
    image: Option<String>,
    file: Option<IgnoredAny>,
    media: Option<Vec<IgnoredAny>>,
    files: Option<Vec<IgnoredAny>>,
}

/// One candidate of a message.
pub(super) struct Version<'a> {
    pub text: &'a str,
    pub reasoning: &'a str,
    pub date: String,
}

fn text_of(value: Loose) -> String {
    value.map_or_else(String::new, |value| serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into()))
}

fn is_true(value: Loose) -> bool {
    matches!(&*text_of(value).trim().to_ascii_lowercase(), "true" | "1")
}

fn version<'a>(text: &'a str, date: Loose, extra: Option<&'a Extra>) -> Version<'a> {
    Version {
        text,
        reasoning: extra.and_then(|extra| extra.reasoning.as_deref()).unwrap_or_default(),
        date: text_of(date),
    }
}

impl Row<'_> {
    pub fn is_branch(&self) -> bool {
        self.chat_metadata
            .and_then(|metadata| crate::json::parse(metadata.get()).ok())
            .is_some_and(|metadata| metadata["main_chat"].is_string())
    }

    pub fn is_header(&self) -> bool {
        self.mes.is_none() && (self.user_name.or(self.character_name).is_some() || self.chat_metadata.is_some())
    }

    pub fn speaker(&self) -> &str {
        self.name.as_deref().unwrap_or_default().trim()
    }

    pub fn is_user(&self) -> bool {
        is_true(self.is_user)
    }

    /// SillyTavern marks a line that is hidden from the model as a system line.
    pub fn is_hidden(&self) -> bool {
        is_true(self.is_system)
    }

    pub fn has_attachments(&self) -> bool {
        self.extra.as_ref().is_some_and(|extra| {
            let has_list = [&extra.media, &extra.files].into_iter().flatten().any(|list| !list.is_empty());
            has_list || extra.file.is_some() || extra.image.as_ref().is_some_and(|image| !image.is_empty())
        })
    }

    /// Every swipe, and which is chosen. `mes` is the chosen one's true text, since an edit may not reach `swipes`.
    pub fn versions(&self) -> Option<(Vec<Version<'_>>, usize)> {
        let current = version(self.mes.as_deref()?, self.send_date, self.extra.as_ref());
        let (swipes, infos) =
            (self.swipes.as_deref().unwrap_or_default(), self.swipe_info.as_deref().unwrap_or_default());
        let stated = text_of(self.swipe_id).parse().ok().filter(|index| *index < swipes.len());
        let chosen = stated.or_else(|| swipes.iter().position(|swipe| *swipe == self.mes)).unwrap_or(swipes.len());
        let others = |range: std::ops::Range<usize>| {
            range.filter_map(|index| {
                let info = infos.get(index).and_then(Option::as_ref);
                let text = swipes[index].as_deref().filter(|text| !text.is_empty())?;
                Some(version(text, info.and_then(|info| info.send_date), info.and_then(|info| info.extra.as_ref())))
            })
        };
        let mut versions: Vec<_> = others(0..chosen).collect();
        let position = versions.len();
        versions.extend([current].into_iter().chain(others(chosen + 1..swipes.len())));
        Some((versions, position))
    }
}
