//! What every record of a room has in common.

use chrono::{NaiveDate, NaiveTime};
use model::time::{Millis, Zone};
use sync::{Collection, Record, Span, Window};

pub trait Kept: Collection + PartialEq + Send + Sync {
    fn at(&self) -> Millis;
    /// Where the person was when they wrote it. It does not move when they travel.
    fn day(&self) -> NaiveDate;
    fn set_time(&mut self, at: Millis, day: NaiveDate);
    fn is_sample(&self) -> bool;

    /// Call it after changing what the record is listed by.
    fn refile(&mut self) {
        self.set_time(self.at(), self.day());
    }

    #[must_use]
    fn made_at(mut self, at: Millis, zone: &dyn Zone) -> Self {
        self.set_time(at, zone.local(at).date());
        self
    }

    /// At noon.
    #[must_use]
    fn made_on(self, day: NaiveDate, zone: &dyn Zone) -> Self {
        self.made_at(zone.instant(day.and_time(NaiveTime::MIN + chrono::Duration::hours(12))), zone)
    }

    /// At the same time of day.
    fn move_to(&mut self, day: NaiveDate, zone: &dyn Zone) {
        self.set_time(zone.instant(day.and_time(zone.local(self.at()).time())), day);
    }
}

/// Declares a record. It is listed by its day and time, unless `listed by` gives another `order`.
macro_rules! kept {
    ($(#[$about:meta])* $name:ident in $collection:literal { $($(#[$note:meta])* $field:ident: $type:ty,)* } $(listed by $order:expr)?) => {
        $(#[$about])*
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$note])* #[serde(skip_serializing_if = "model::is_default")] pub $field: $type,)*
            pub at: model::time::Millis,
            /// `YYYY-MM-DD`.
            pub day: String,
            pub order: String,
            #[serde(skip_serializing_if = "model::is_default")]
            pub deleted: bool,
            #[serde(skip_serializing_if = "model::is_default")]
            pub is_sample: bool,
        }

        impl sync::Collection for $name {
            const NAME: &'static str = $collection;
        }

        impl $crate::Kept for $name {
            fn at(&self) -> model::time::Millis {
                self.at
            }

            fn day(&self) -> chrono::NaiveDate {
                model::time::parse_date(&self.day).unwrap_or_default()
            }

            fn is_sample(&self) -> bool {
                self.is_sample
            }

            fn set_time(&mut self, at: model::time::Millis, day: chrono::NaiveDate) {
                (self.at, self.day) = (at, day.to_string());
                let orders: &[fn(&Self) -> String] = &[$($order,)? |it| format!("{}/{}", it.day, sync::order_at(it.at))];
                self.order = orders[0](self);
            }
        }
    };
}
pub(crate) use kept;

/// For what is added up: samples only where the person has none of their own.
pub fn unmixed<T: Kept>(mut records: Vec<Record<T>>) -> Vec<Record<T>> {
    let has_own = records.iter().any(|record| !record.value.is_sample());
    records.retain(|record| !(has_own && record.value.is_sample()));
    records
}

/// From the first to the last, both included.
pub fn days(first: NaiveDate, last: NaiveDate) -> Window {
    Window { from: Some(first.to_string()), to: Some(format!("{last}0")), ..Window::default() }
}

/// Every `order` that starts with `folder/`.
pub fn under(folder: &str) -> Window {
    let Span { from, to, .. } = Span::under(folder);
    Window { from: Some(from), to: Some(to), ..Window::default() }
}
