//! The fields of a room's record that are not plain text.

use chrono::{Datelike, NaiveDate};
use household::Kept;
use leptos::prelude::*;
use model::{numbers::Misread, time::parse_date};

use super::Editing;
use crate::{Choice, Field, FieldKind, LocalZone, Select, Switch, Text, t};

/// A field's text, read into a record. An error says what to type instead.
type Reader<T> = fn(&mut T, &str) -> Result<(), Text>;

impl From<Misread> for Text {
    fn from(misread: Misread) -> Self {
        match misread {
            Misread::NotANumber => t("Type a number, such as 12.50.", "请输入数字，例如 12.50。"),
            Misread::Ambiguous => t(
                "That could mean thousands or decimals. Type it as 1234 or as 1.23.",
                "这既可能是千分位，也可能是小数点。请写成 1234 或 1.23。",
            ),
            Misread::TooFine => t("That has more decimals than can be kept.", "小数位数太多了。"),
            Misread::OtherCurrency => t(
                "That sign is another currency’s. Change one or the other.",
                "这个符号属于另一种货币。请改掉其中之一。",
            ),
        }
    }
}

pub fn read_day(typed: &str) -> Result<NaiveDate, Text> {
    parse_date(typed).filter(|day| (1000..3000).contains(&day.year())).ok_or(t("Choose a day.", "请选择日期。"))
}

impl<T: Kept> Editing<T> {
    /// A change that may alter where the record is listed.
    pub fn refile(self, change: impl FnOnce(&mut T)) {
        self.change(|record| {
            change(record);
            record.refile();
        });
    }

    /// `read` must accept whatever `show` gives.
    pub fn typed(self, kind: FieldKind, label: Text, show: fn(&T) -> String, read: Reader<T>) -> AnyView {
        let value = RwSignal::new(show(&self.value()));
        let restore =
            move |record: &mut T, opened: &T| read(record, &show(opened)).map(|()| record.refile()).unwrap_or_default();
        view! { <Field label kind value on_input=move || self.check(label, &|record| read(record, value.get_untracked().trim()).map(|()| record.refile()), &restore) /> }.into_any()
    }

    pub fn day(self, label: Text) -> AnyView {
        self.typed(
            FieldKind::Date,
            label,
            |record| record.day().to_string(),
            |record, typed| read_day(typed).map(|day| record.move_to(day, &LocalZone)),
        )
    }

    pub fn choice(self, label: Text, options: Vec<Text>, get: fn(&T) -> usize, set: fn(&mut T, usize)) -> AnyView {
        view! { <Choice label options chosen=self.get(get) on_choose=move |index: usize| self.refile(|record| set(record, index)) /> }.into_any()
    }

    /// `options` are values and their names. Any other value that the record has is offered as `other` names it.
    pub fn select(
        self,
        label: Text,
        options: &'static [(&str, Text)],
        other: fn(&str) -> String,
        get: fn(&T) -> String,
        set: fn(&mut T, &str),
    ) -> AnyView {
        let chosen = self.get(get);
        let options = Signal::derive(move || {
            let own = Some(chosen.get())
                .filter(|value| options.iter().all(|(known, _)| known != value))
                .map(|value| (value.clone(), other(&value)));
            options.iter().map(|(value, name)| ((*value).into(), (*name).into())).chain(own).collect()
        });
        view! { <Select label options chosen on_choose=move |value: String| self.refile(|record| set(record, &value)) /> }.into_any()
    }

    pub fn switch(self, label: Text, get: fn(&T) -> bool, toggle: fn(&mut T)) -> AnyView {
        view! { <Switch label is_on=self.get(get) on_toggle=move || self.refile(toggle) /> }.into_any()
    }
}
