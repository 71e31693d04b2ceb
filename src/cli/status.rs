//! Exit statuses, and how an error becomes one.

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use presetc::ErrorKind;

use super::{Cli, terminal};

/// In rising order of weight: a command that works through several files ends with the heaviest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine,
    Unenforceable,
    Failed,
    Usage,
}

impl Status {
    /// Tells the user of an error, if there is one.
    pub fn of(outcome: Result<Status>) -> Status {
        outcome.unwrap_or_else(|error| {
            if let Some(error) = error.downcast_ref::<presetc::Error>() {
                terminal::tell_diagnostics(error.diagnostics());
                return match error.kind() {
                    ErrorKind::Unenforceable => Status::Unenforceable,
                    _ => Status::Failed,
                };
            }
            if let Some(error) = error.downcast_ref::<clap::Error>() {
                terminal::tell(&error.render().ansi().to_string());
                return Status::Usage;
            }
            terminal::tell_error(&format!("{error:#}"));
            Status::Failed
        })
    }

    /// Runs `job` on every item, so that one failure does not stop the rest.
    pub fn of_each<T>(
        items: impl IntoIterator<Item = T>,
        job: impl FnMut(T) -> Result<Status>,
    ) -> Status {
        items.into_iter().map(job).map(Status::of).max().unwrap_or(Status::Fine)
    }

    pub fn failed_if(failed: bool) -> Status {
        if failed { Status::Failed } else { Status::Fine }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Fine => 0,
            Status::Failed => 1,
            Status::Usage => 2,
            Status::Unenforceable => 3,
        })
    }
}

/// Wrong usage that clap cannot see for itself, in the form of clap's own errors.
pub fn wrong_usage(command: &str, message: &str) -> anyhow::Error {
    let mut cli = Cli::command();
    cli.build();
    let mut command = cli.find_subcommand(command).unwrap_or(&cli).clone();
    command.error(clap::error::ErrorKind::ArgumentConflict, message).into()
}
