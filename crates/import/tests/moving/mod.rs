#![allow(dead_code, reason = "each test file uses some of these")]

use import::{
    Mover, Report, Setting, Stop, Undoing, Upload,
    archive::{Files, ZipWriter},
    statement::Answers,
};
use model::{
    contents::Moment,
    time::{Iana, Zone},
    words::Language,
};
use pollster::block_on;
use sync::{Collection, Database, memory::device};

pub const NOW: i64 = 1_800_000_000_000;

pub struct Imported {
    pub database: Database,
    pub report: Report,
    pub undoing: Undoing,
}

impl Imported {
    pub fn news(&self) -> String {
        self.report
            .new
            .iter()
            .filter(|(_, count)| **count > 0)
            .map(|(name, count)| format!("{name} {count}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn skips(&self) -> String {
        self.report.skipped.iter().map(|skip| format!("{}: {}\n", skip.what.english, skip.why.english)).collect()
    }

    pub fn all<T: Collection>(&self) -> Vec<T> {
        block_on(self.database.list::<T>(&Default::default())).unwrap().into_iter().map(|record| record.value).collect()
    }

    pub fn then(&self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        import_in(&self.database, &Iana::default(), name, bytes, &Answers::default()).unwrap()
    }
}

/// As the app does it: a pass that counts, and then one that stores, which must agree.
pub fn import_in(
    database: &Database,
    zone: &dyn Zone,
    name: &str,
    bytes: impl AsRef<[u8]>,
    answers: &Answers,
) -> Result<Imported, Stop> {
    let moment = Moment { now: NOW, zone, language: Language::English };
    let (setting, upload) = (
        Setting {
            database,
            moment,
            answers: &|_| answers.clone(),
            keeps_keys: true,
            pace: &|_| Box::pin(async { true }),
        },
        Upload::of_bytes(name, bytes.as_ref().into()),
    );
    let [mut counting, mut storing] = [false, true].map(|stores| Mover::new(setting, stores));
    block_on(counting.take(&upload))?;
    block_on(storing.take(&upload)).unwrap();
    assert_eq!(counting.report, storing.report);
    Ok(Imported { database: database.clone(), report: storing.report, undoing: storing.undoing })
}

pub fn answering(name: &str, bytes: impl AsRef<[u8]>, answers: &Answers) -> Result<Imported, Stop> {
    import_in(&device(1, NOW), &Iana::default(), name, bytes, answers)
}

pub fn import(name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    answering(name, bytes, &Answers::default()).unwrap()
}

pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    answering(name, bytes, &Answers::default()).err().unwrap().sentence().english
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = ZipWriter::new(&mut bytes);
    files.iter().for_each(|(name, bytes)| block_on(writer.add(name, bytes)).unwrap());
    block_on(writer.finish()).unwrap();
    bytes
}

pub fn png() -> Vec<u8> {
    import::cards::write_png(
        &model::persona::Persona { name: "Dot".into(), text: "A dot.".into(), ..Default::default() },
        &[],
        &[0; 8],
        [2, 1],
    )
    .unwrap()
}
