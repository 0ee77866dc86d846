//! The month's grid.

use chrono::{Datelike, NaiveDate, Weekday};
use household::{
    Kept,
    calendar::{
        Dose, Event, Note, Stretch,
        almanac::{LunarDate, moon_quarter, solar_term},
        cycle::{self, Flow},
    },
    unmixed,
};
use leptos::prelude::*;
use model::{
    almanac::Hemisphere,
    time::{short_date, short_weekday, spell_day, spell_month},
    words::joined,
};
use sync::{Collection, Window};
use ui::{
    Button, DropZone, LocalZone, ReadError, Row, Tone, attempt, browser::now, database, dynamic, language, listed,
    live, moment, part, save_file, settings, t, zone_name,
};

use crate::{
    leaf::leaf,
    pager::{MONTHS, month_beside, month_of, pager},
    styles::{DAY, MARK, MONTH},
};

#[derive(Clone, PartialEq)]
pub struct Month {
    first: NaiveDate,
    pub stretch: Stretch,
    pub estimate: Option<(NaiveDate, NaiveDate)>,
}

impl Month {
    pub fn flow_on(&self, day: NaiveDate) -> u8 {
        self.stretch.flows.iter().rfind(|flow| flow.value.day() == day).map_or(0, |flow| flow.value.level)
    }

    pub fn expects(&self, day: NaiveDate) -> bool {
        self.estimate.is_some_and(|(first, last)| (first..=last).contains(&day)) && self.flow_on(day) == 0
    }
}

pub fn mark(name: &'static str) -> AnyView {
    view! { class=MARK, <span class="mark" data-mark=name></span> }.into_any()
}

fn cell(
    day: NaiveDate,
    month: &Month,
    chosen: RwSignal<NaiveDate>,
    (today, is_southern): (NaiveDate, bool),
) -> AnyView {
    let (language, Stretch { occurrences, notes, doses, .. }) = (language(), &month.stretch);
    let events: Vec<_> = occurrences.iter().filter(|it| it.day == day).map(|it| &it.event.value).collect();
    let (term, flow) = (solar_term(day, language), month.flow_on(day));
    let lunar =
        term.map(String::from).or_else(|| LunarDate::of(day).map(|date| date.short(language))).unwrap_or_default();
    let moon = moon_quarter(day, &LocalZone)
        .map(|quarter| ["new", "first", "full", "last"][if is_southern { (4 - quarter) % 4 } else { quarter }]);
    let marks = [
        ("anniversary", events.iter().any(|event| event.is_anniversary), t("anniversary", "纪念日")),
        ("note", notes.iter().any(|note| note.value.day() == day), t("note", "随记")),
        ("dose", doses.iter().any(|dose| dose.value.day() == day), t("medication", "用药")),
        ("", flow > 0, t("period", "经期")),
        ("", month.expects(day), t("period, estimated", "经期（估计）")),
    ];
    let said = marks
        .iter()
        .filter(|(_, is_so, _)| *is_so)
        .map(|(.., name)| name.get())
        .chain(events.iter().map(|event| &*event.title))
        .collect::<Vec<_>>();
    view! { class=DAY,
        <button type="button" class="day" data-day=day.to_string() aria-label=joined(", ", [&spell_day(day, language), term.unwrap_or_default(), &said.join(", ")])
            aria-pressed=move || (chosen.get() == day).to_string() style=("--column", if day.day() == 1 { day.weekday().number_from_monday().to_string() } else { "auto".into() })
            data-today=day == today data-weekend={day.weekday().number_from_monday() > 5} data-moon=moon data-flow={(flow > 0).then_some(flow)} data-estimate=month.expects(day)
            on:click=move |_| chosen.set(day)>
            <span class="number">{day.day()}</span>
            <span class="lunar" data-term=term.is_some()>{lunar}</span>
            {listed(events.iter().take(2).map(|event| part(DAY, "event", &event.title, 24)))}
            {listed((events.len() > 2).then(|| part(DAY, "more", &format!("+{}", events.len() - 2), 9)))}
            {listed(marks[..3].iter().filter(|(_, is_so, _)| *is_so).map(|(name, ..)| mark(name)))}
        </button>
    }
    .into_any()
}

fn export() {
    attempt(async {
        let events = database().list::<Event>(&Window::default()).await?;
        save_file("kimi-room.ics", "text/calendar", &import::ical::write(&events, &LocalZone, now()));
        Ok(())
    });
}

pub fn month() -> AnyView {
    let (time, chosen) = (ui::use_now(), RwSignal::new(moment().today()));
    let (span, today) =
        (Memo::new(move |_| month_of(chosen.get())), Memo::new(move |_| (time.track(), moment().today()).1));
    let found = live(&[Event::NAME, Note::NAME, Dose::NAME, Flow::NAME], move |database| {
        let ((first, last), lately) = (span.get(), Window::last(cycle::DAYS_READ));
        async move {
            let (stretch, flows) =
                futures::try_join!(Stretch::read(&database, first, last, moment()), database.list::<Flow>(&lately))?;
            Ok(Month {
                first,
                stretch,
                estimate: cycle::estimate(&unmixed(flows).iter().map(|flow| flow.value.day()).collect::<Vec<_>>()),
            })
        }
    });
    let days = move |first: NaiveDate| first.iter_days().take(first.num_days_in_month().into());
    let beneath = Signal::derive(move || {
        let terms = days(span.get().0)
            .filter_map(|day| Some(format!("{} {}", solar_term(day, language())?, short_date(day, language()))));
        LunarDate::of(chosen.get()).map(|date| date.year(language())).into_iter().chain(terms).collect()
    });
    let cells = move || {
        let sky = (today.get(), settings(|settings| settings.hemisphere(zone_name)) == Hemisphere::South);
        listed(found.map(|month| listed(days(month.first).map(|day| cell(day, month, chosen, sky)))))
    };
    let weekday = |index: u8| view! { class=MONTH, <span class="weekday" aria-hidden="true">{move || short_weekday(Weekday::try_from(index).unwrap_or(Weekday::Mon), language())}</span> };
    let legend = [
        ("event", t("Event", "日程")),
        ("anniversary", t("Anniversary", "纪念日")),
        ("note", t("Note", "随记")),
        ("dose", t("Medication", "用药")),
        ("flow", t("Period", "经期")),
        ("estimate", t("Estimate", "估计")),
    ];
    let step = Callback::new(move |is_onward| chosen.update(|day| *day = month_beside(*day, is_onward)));
    view! { class=MONTH,
        <ReadError of=found.reading />
        <div class="almanac">
            <section class="month">
                <div class="lunette">{pager(MONTHS, Signal::derive(move || spell_month(span.get().0, language())), step, beneath)}</div>
                <div class="days">{listed((0..7).map(weekday))}{dynamic(cells)}</div>
                <p class="legend" aria-hidden="true">{listed(legend.map(|(name, label)| view! { class=MONTH, <span class="key">{mark(name)}{label}</span> }))}</p>
            </section>
            {leaf(chosen, found)}
        </div>
        <Row>
            <Button label=t("Today", "今天") disabled=Signal::derive(move || chosen.get() == today.get()) on_press=move || chosen.set(today.get_untracked()) />
            <Button label=t("Export as iCalendar", "导出为 iCalendar") tone=Tone::Quiet icon="download" on_press=export />
        </Row>
        <DropZone label=t("Import an iCalendar file", "导入 iCalendar 文件") />
    }
    .into_any()
}
