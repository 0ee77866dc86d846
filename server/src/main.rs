mod doctor;
mod exporting;
mod guard;
mod harnessing;
mod home;
mod importing;
mod mcp;
mod memory;
#[cfg(feature = "probes")]
mod probes;
mod recalling;
mod records;
mod resident;
mod serve;
mod site;
mod terminal;
mod watch;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::home::Whereabouts;

/// A home for one person and their AI companion.
#[derive(Parser)]
#[command(name = "kimi-room", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

impl Arguments {
    fn read() -> Self {
        // cargo-leptos starts its server with an address and no arguments.
        let is_for_leptos = std::env::args_os().len() == 1 && std::env::var_os("LEPTOS_SITE_ADDR").is_some();
        Self::parse_from(std::env::args_os().chain(is_for_leptos.then(|| "serve".into())))
    }
}

#[derive(Subcommand)]
enum Command {
    /// Serve the app
    Serve {
        /// Where to listen
        #[arg(
            long,
            value_name = "HOST:PORT",
            env = "LEPTOS_SITE_ADDR",
            hide_env = true,
            default_value = "127.0.0.1:3000"
        )]
        addr: String,
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Say what is configured, what works, and what to do next
    Doctor {
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Print a link that signs in once, and chooses a new password unless KIMI_OWNER_PASSWORD is set
    Link {
        /// Where a browser reaches the server
        #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:3000")]
        origin: String,
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Write the app as files for a static host
    Site {
        /// A new or empty folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Bring chats, cards, calendars, statements, books and backups into the server's store
    Import {
        #[command(flatten)]
        request: importing::Request,
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Show what the companion would recall
    Recall {
        /// Without one, each line of standard input is a query
        query: Option<String>,
        #[arg(long, value_name = "N", default_value_t = 10)]
        limit: usize,
        /// Print one JSON object a query
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Be an MCP server on standard input and output
    Mcp {
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Make and print a bearer token for /mcp
    Token {
        /// Revoke every token instead
        #[arg(long)]
        revoke: bool,
        #[command(flatten)]
        home: Whereabouts,
    },
    /// Install a profile of rules, skills and subagents into Kimi Code, Claude Code or Codex
    #[command(subcommand)]
    Harness(harnessing::Request),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write out everything in the server's store
    Export {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[arg(long, default_value = "backup")]
        format: exporting::Format,
        #[command(flatten)]
        home: Whereabouts,
    },
}

async fn run(command: Command) -> Result<()> {
    match command {
        Command::Serve { addr, home } => serve::serve(&addr, &home.open()?).await,
        Command::Doctor { home } => doctor::report(&home.open()?).await,
        Command::Link { origin, home } => home.open()?.link(&origin).map(|link| println!("{link}")),
        Command::Site { out } => site::write_static(&out).await,
        Command::Import { request, home } => importing::import(&request, &home.open()?).await,
        Command::Recall { query, limit, json, home } => recalling::recall(&home.open()?, query, limit, json).await,
        Command::Mcp { home } => mcp::on_standard_input(&home.open_from_project()?).await,
        Command::Token { revoke: true, home } => Ok(home.open()?.lock().revoke_tokens(None)?),
        Command::Token { home, .. } => {
            Ok(home.open()?.lock().new_token(backends::now()).map(|token| println!("{token}"))?)
        }
        Command::Harness(request) => harnessing::run(request).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "kimi-room", &mut script);
            Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
        }
        Command::Export { out, format, home } => exporting::export(&home.open()?, format, &out).await,
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    match run(Arguments::read().command).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("kimi-room: {error:#}");
            ExitCode::FAILURE
        }
    }
}
