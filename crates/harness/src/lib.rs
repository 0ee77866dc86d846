//! Installs one profile of rules, skills and subagents into the coding agents of a project.
//!
//! A profile is read and checked (`source`), turned into the files that one harness wants (`rendering`), set against what
//! is there (`plan`), and written all or not at all (`applying`).

pub mod adapters;
mod applying;
mod block;
mod document;
mod instructions;
mod manifest;
mod plan;
mod profile;
mod project;
mod rendering;
mod source;
mod verifying;

pub use applying::Backups;
pub use plan::{Change, Plan};
pub use project::Project;
pub use rendering::Wanted;
pub use source::{Source, write_starter};
pub use verifying::verify;
