//! `kimi-room import`. Every file is read and checked before anything is stored.

use std::{
    fs::{self, File},
    io::BufReader,
    path::PathBuf,
    rc::Rc,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, ValueEnum};
use futures::io::AllowStdIo;
use import::{
    Mover, Report, Setting, Stop, Upload,
    backup::Backup,
    check_size,
    statement::{Answers, Column, Doubt},
};
use model::{contents::Moment, words::Sentence};
use serde_json::json;
use sync::Database;

use crate::{home::Home, records::Records, terminal::plain};

/// For all but a backup.
const LARGEST_FILE: u64 = 4 << 30;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Dates {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Positive {
    Spent,
    Received,
}

#[derive(Args)]
pub struct Request {
    /// A file, or the postgres:// address of the original kimi-room's database
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Say what would be new, and store nothing
    #[arg(long)]
    dry_run: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// For a statement whose dates could be read either way
    #[arg(long)]
    dates: Option<Dates>,
    /// For a statement that names no currency
    #[arg(long, value_name = "CODE", value_parser = |code: &str| household::finance::parse_currency(code).ok_or("give three letters, such as EUR"))]
    currency: Option<String>,
    /// For a statement whose amounts are mostly positive
    #[arg(long)]
    positive: Option<Positive>,
    /// For a statement whose header is missing or misread, in order: date, description, amount, spent, received, currency, category, or - for any other
    #[arg(long, value_name = "NAMES", value_delimiter = ',', allow_hyphen_values = true, value_parser = |name: &str| Column::all().find(|column| column.name() == name).ok_or("no such column"))]
    columns: Option<Vec<Column>>,
}

fn worded(stop: Stop) -> anyhow::Error {
    let advice = match &stop {
        Stop::Asks(question) => match &question.doubt {
            Doubt::Columns(guess) => format!(
                " If this is right, add --columns {}",
                guess.iter().map(|column| column.name()).collect::<Vec<_>>().join(",")
            ),
            Doubt::DateOrder => " Add --dates day-first or --dates month-first.".into(),
            Doubt::Currency => " Add --currency.".into(),
            Doubt::Sign => " Add --positive spent or --positive received.".into(),
        },
        _ => String::new(),
    };
    anyhow!(plain(&format!("{}{advice}", stop.sentence().english)))
}

async fn upload(path: PathBuf) -> Result<(String, Upload)> {
    let named = path.display().to_string();
    if named.starts_with("postgres://") || named.starts_with("postgresql://") {
        // The address holds a password, so it is never printed.
        return Ok((
            "store_rows".into(),
            Upload::of_bytes("store_rows.json", backends::original_stores(&named).await?.into()),
        ));
    }
    let about = fs::metadata(&path).context(named.clone())?;
    ensure!(!about.is_dir(), "{named} is a folder. Name the files in it, or a ZIP of it.");
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !about.is_file() {
        // A pipe can be read only once.
        return Ok((named, Upload::of_bytes(&name, fs::read(&path)?)));
    }
    Ok((
        named,
        Upload {
            name,
            size: about.len(),
            open: Rc::new(move || Ok(Box::new(AllowStdIo::new(BufReader::with_capacity(1 << 16, File::open(&path)?))))),
        },
    ))
}

async fn backup_in(upload: &Upload, database: &Database) -> Result<Option<Backup>, Stop> {
    Ok(if upload.is_zip().await? { Backup::open((upload.open)()?, database, &|_| {}).await? } else { None })
}

async fn take_all(mover: &mut Mover<'_>, files: &[(String, Upload)]) -> Result<()> {
    for (named, upload) in files {
        let known = mover.report.skipped.len();
        mover.take(upload).await.map_err(worded).context(named.clone())?;
        mover.report.skipped[known..]
            .iter_mut()
            .for_each(|skip| skip.what.english.insert_str(0, &format!("{named}: ")));
    }
    Ok(())
}

fn print(report: &Report, request: &Request) {
    let unlisted = Some(report.skipped_count - report.skipped.len())
        .filter(|count| *count > 0)
        .map(|count| (format!("{count} more"), "Only the first thousand are listed."));
    let skipped = report.skipped.iter().map(|skip| (skip.what.english.clone(), &*skip.why.english)).chain(unlisted);
    let remarks: Vec<_> = report.remarks.iter().map(|Sentence { english, .. }| plain(english)).collect();
    if request.json {
        let skipped: Vec<_> = skipped.map(|(what, why)| json!({"what": what, "why": why})).collect();
        return println!("{}", json!({"imported": report.new, "skipped": skipped, "remarks": remarks}));
    }
    remarks.iter().for_each(|remark| println!("{remark}"));
    let news: Vec<_> =
        report.new.iter().filter(|(_, count)| **count > 0).map(|(name, count)| format!("{name} {count}")).collect();
    println!(
        "{}: {}",
        if request.dry_run { "Would be new" } else { "New" },
        if news.is_empty() { "nothing".into() } else { news.join(", ") }
    );
    skipped.for_each(|(what, why)| println!("{}", plain(&format!("Skipped {what}. {why}"))));
}

pub async fn import(request: &Request, home: &Home) -> Result<()> {
    let records = Records::open(&home.backend()?).await?;
    let (database, zone, mut files, mut backups) = (&records.database, records.zone().await?, Vec::new(), Vec::new());
    for path in &request.files {
        let (named, upload) = upload(path.clone()).await?;
        match backup_in(&upload, database).await.map_err(worded).context(named.clone())? {
            Some(backup) => backups.push(backup),
            None => {
                check_size(upload.size, LARGEST_FILE).map_err(|why| worded(why.into())).context(named.clone())?;
                files.push((named, upload));
            }
        }
    }
    let answers = Answers {
        columns: request.columns.clone(),
        is_day_first: request.dates.map(|dates| dates == Dates::DayFirst),
        currency: Some(request.currency.clone().unwrap_or_default()),
        is_spending_positive: request.positive.map(|positive| positive == Positive::Spent),
    };
    let moment = Moment { now: backends::now(), zone: &zone, language: Default::default() };
    let setting = Setting {
        database,
        moment,
        answers: &|_| answers.clone(),
        keeps_keys: false,
        pace: &|_| Box::pin(async { true }),
    };
    let mut mover = Mover::new(setting, false);
    take_all(&mut mover, &files).await?;
    if !request.dry_run {
        for backup in &mut backups {
            backup.restore(database, &|_| {}).await?;
        }
        mover = Mover::new(setting, true);
        if let Err(error) = take_all(&mut mover, &files).await {
            mover.undoing.run(database).await.with_context(|| {
                format!("{error:#}. What was stored could not be taken back, and importing again will finish it")
            })?;
            return Err(error);
        }
        records.exchange().await?;
    }
    for (name, count) in backups.iter().flat_map(|backup| &backup.contents.new_records) {
        *mover.report.new.entry(name.clone()).or_default() += count;
    }
    print(&mover.report, request);
    Ok(())
}
