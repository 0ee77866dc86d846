//! `kimi-room harness`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use harness::{
    Backups, Plan, Project, Source, Wanted,
    adapters::{ADAPTERS, Adapter, INSTRUCTIONS},
};
use model::{persona::Persona, settings::Settings};

use crate::{home::Whereabouts, records::Records};

#[derive(clap::Subcommand)]
pub enum Request {
    /// Write the profile into a project
    Install(Target),
    /// Bring a project in line with the profile, and remove what the profile no longer has
    Update(Target),
    /// Check each installed file against its hash, and against the profile if one is named
    Verify(Target),
    /// Show what an update would change
    Diff(Target),
    /// Remove what was installed, and put back what --force replaced
    Uninstall(Target),
    /// List the harnesses, and which of them a project has
    List {
        #[arg(long, value_name = "DIR", default_value = ".")]
        project: PathBuf,
    },
    /// Write a starter profile
    Init(Choice),
    /// Check a profile with its skills and agents
    Check(Choice),
}

#[derive(clap::Args)]
pub struct Choice {
    /// A profile.yaml, or its folder [default: kimi-room in the user's configuration folder, or else the built-in one]
    #[arg(long, value_name = "PATH")]
    profile: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Target {
    #[arg(long, value_name = "ID", value_parser = PossibleValuesParser::new(ADAPTERS.iter().map(|adapter| adapter.id)).try_map(|id| Adapter::named(&id).ok_or("unknown")))]
    harness: &'static Adapter,
    /// The root of the repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    project: PathBuf,
    #[command(flatten)]
    choice: Choice,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace your own files of the same names, and ours that you have edited
    #[arg(long)]
    force: bool,
    /// Put the room's persona in AGENTS.md, from the server's store
    #[arg(long)]
    with_companion: bool,
    #[command(flatten)]
    home: Whereabouts,
}

/// A control character in a file or its name would be a command to the terminal.
fn say(mut to: impl Write, text: &str) -> Result<()> {
    Ok(writeln!(to, "{}", text.replace(|c: char| c.is_control() && !"\n\t".contains(c), "�"))?)
}

fn tell(text: &str) -> Result<()> {
    say(std::io::stdout(), text)
}

fn warn(text: &str) -> Result<()> {
    say(std::io::stderr(), &format!("warning: {text}"))
}

fn own_profile() -> Result<PathBuf> {
    Ok(dirs::config_dir()
        .context("this user has no configuration folder: name a --profile")?
        .join("kimi-room/profile.yaml"))
}

impl Choice {
    /// And what to call it.
    fn read(&self) -> Result<(Source, String)> {
        match self.profile.clone().or(own_profile().ok().filter(|path| path.exists())) {
            Some(path) => Ok((Source::read(&path)?, path.display().to_string())),
            None => Ok((Source::built_in()?, "the built-in profile".into())),
        }
    }

    fn start(self) -> Result<()> {
        let path = self.profile.map_or_else(own_profile, Ok)?;
        let is_file = path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml");
        let path = if is_file { path } else { path.join("profile.yaml") };
        harness::write_starter(&path, &std::env::var("USER").unwrap_or_else(|_| "me".into()))?;
        tell(&format!("Wrote {}, with skills and agents beside it. Put your name and rules in it.", path.display()))
    }
}

async fn companion(home: Whereabouts) -> Result<String> {
    warn(&format!(
        "your companion's persona and both your names go into {INSTRUCTIONS} and the manifest, which may be committed to a repository"
    ))?;
    let database = Records::of_words(&home.open_from_project()?.backend()?).await?.database;
    let settings = database.get::<Settings>(Settings::ID).await?.map(|settings| settings.value);
    if settings.is_none() {
        warn("the server's store has no settings, so this is the default persona. Turn on sync for your own")?;
    }
    let settings = settings.unwrap_or_default();
    Ok(Persona::in_use(&database, &settings).await?.value.character(&settings, settings.language.unwrap_or_default()))
}

fn backups() -> Result<Backups> {
    let folder =
        dirs::data_dir().context("this user has no data folder for backups")?.join("kimi-room/harness-backups");
    Ok(Backups { folder, stamp: chrono::Utc::now().format("%Y%m%dT%H%M%SZ").to_string() })
}

fn open(folder: &Path) -> Result<Project> {
    let project = Project::at(folder)?;
    let is_home = dirs::home_dir().and_then(|home| home.canonicalize().ok()).is_some_and(|home| home == project.root);
    ensure!(
        !is_home,
        "that is your home folder, where these would be the harness's own user-level files. Name a project"
    );
    Ok(project)
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Install,
    Update,
    Verify,
    Diff,
    Uninstall,
}

async fn act(action: Action, target: Target) -> Result<()> {
    let (adapter, project, backups) = (target.harness, open(&target.project)?, backups()?);
    project.doubt().filter(|_| action != Action::Uninstall).iter().try_for_each(|doubt| warn(doubt))?;
    let mut faults = if action == Action::Verify { harness::verify(&project, adapter)? } else { Vec::new() };
    let needs_profile = action != Action::Uninstall && (action != Action::Verify || target.choice.profile.is_some());
    let (source, origin) = needs_profile.then(|| target.choice.read()).transpose()?.unzip();
    let persona = if target.with_companion && needs_profile { Some(companion(target.home).await?) } else { None };
    let wanted = source.map(|source| Wanted::of(&source, adapter, persona.as_deref()));
    let plan = || {
        Plan::make(
            &project,
            &backups,
            adapter,
            wanted.as_ref(),
            target.force || matches!(action, Action::Diff | Action::Verify),
        )
    };

    if action == Action::Verify {
        if wanted.is_some() && faults.is_empty() {
            faults.extend(
                plan()?.changes.iter().map(|change| format!("{}: it is not what the profile gives", change.path)),
            );
        }
        ensure!(faults.is_empty(), "the install for {} does not hold:\n{}", adapter.name, faults.join("\n"));
        return tell(&format!("Everything for {} is as it was installed.", adapter.name));
    }
    let plan = plan()?;
    if action == Action::Diff {
        let shown = plan.changes.iter().filter(|change| !change.path.ends_with("/.kimi-room/manifest.json"));
        let text: String = shown.map(harness::Change::difference).collect();
        return tell(if text.is_empty() { "No differences." } else { text.trim_end() });
    }
    let advice = match action {
        Action::Uninstall if target.dry_run => "--force removes it, after a backup",
        Action::Uninstall => "It is yours now, to keep or to remove by hand",
        _ => "--force replaces it, after a backup",
    };
    plan.conflicts.iter().try_for_each(|conflict| warn(&format!("{conflict}, so it was left alone. {advice}")))?;
    plan.remarks.iter().chain(wanted.iter().flat_map(|wanted| &wanted.remarks)).try_for_each(|remark| warn(remark))?;
    let saved = if target.dry_run { None } else { plan.apply()? };
    let mut lines: Vec<_> = plan.changes.iter().map(|change| format!("{:<7}{}", change.verb(), change.path)).collect();
    lines.extend(saved.map(|folder| format!("What was there is in {}", folder.display())));
    lines.push(match (&plan.changes[..], origin) {
        ([], None) => format!("Nothing is installed there for {}.", adapter.name),
        ([], Some(origin)) => format!("Nothing to change: {} has {origin}.", adapter.name),
        _ if target.dry_run => "That was a dry run, and nothing was written.".into(),
        (_, None) => format!("Uninstalled from {}.", adapter.name),
        (_, Some(origin)) => format!("{} has {origin} from its next session on.", adapter.name),
    });
    lines.extend(
        (action == Action::Install)
            .then(|| format!("For recall and memories through the MCP server kimi-room, {}", adapter.mcp_line)),
    );
    tell(&lines.join("\n"))
}

pub async fn run(request: Request) -> Result<()> {
    match request {
        Request::Install(target) => act(Action::Install, target).await,
        Request::Update(target) => act(Action::Update, target).await,
        Request::Verify(target) => act(Action::Verify, target).await,
        Request::Diff(target) => act(Action::Diff, target).await,
        Request::Uninstall(target) => act(Action::Uninstall, target).await,
        Request::Init(choice) => choice.start(),
        Request::Check(choice) => {
            choice.read().and_then(|(source, origin)| tell(&format!("No faults in {origin} ({}).", source.summary())))
        }
        Request::List { project } => {
            let project = Project::at(&project)?;
            ADAPTERS.iter().try_for_each(|adapter| {
                let state = if project.has(adapter)? { "installed" } else { "not installed" };
                tell(&format!("{:<13}{:<13}{:<13}{state}", adapter.id, adapter.name, format!("{}/", adapter.home)))
            })
        }
    }
}
