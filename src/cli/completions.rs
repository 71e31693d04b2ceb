//! `presetc completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Status, terminal};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  presetc completions bash > ~/.local/share/bash-completion/completions/presetc")]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "presetc", &mut script);
        terminal::print(script)?;
        Ok(Status::Fine)
    }
}
