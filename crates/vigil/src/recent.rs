//! The days just past, as a model may see them.

use model::time::{DAY, Millis, short_date, spell_clock};
use recall::{Passage, Scene};
use sync::Result;

pub struct Recent(pub Vec<Passage>);

impl Recent {
    /// About `most` lines, shared out among the days.
    pub async fn since(scene: Scene<'_>, from: Millis, most: usize) -> Result<Self> {
        let (now, mut passages) = (scene.moment.now, Vec::new());
        // A line takes up to a hundred tokens, and these may take half of a budget.
        let most = scene.budget.map_or(most, |budget| most.min(budget as usize / 200));
        let days = ((now - from + DAY / 2) / DAY).max(1);
        let edge = |day| from + (now + 1 - from) * day / days;
        for day in 0..days {
            let (stretch, most) = (edge(day)..edge(day + 1), most.div_ceil(days as usize));
            passages.extend(scene.library.passages_in(scene.database, stretch, most, scene.moment.language).await?);
        }
        Ok(Self(passages))
    }

    /// With each line's number, so that an answer can name its source.
    pub fn text(&self, scene: Scene<'_>) -> String {
        let language = scene.moment.language;
        let line = |(passage, number): (&Passage, u32)| {
            let at = scene.moment.zone.local(passage.at);
            format!(
                "[{number}] {} {} {}\n",
                short_date(at.date(), language),
                spell_clock(at),
                passage.excerpt(language, 100)
            )
        };
        format!("<recent>\n{}</recent>", self.0.iter().zip(1..).map(line).collect::<String>())
    }

    pub fn threads(&self) -> Vec<String> {
        let threads: std::collections::BTreeSet<_> =
            self.0.iter().filter_map(|passage| passage.thread.clone()).collect();
        threads.into_iter().collect()
    }
}
