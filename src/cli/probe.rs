//! `presetc probe`

use std::path::PathBuf;

use anyhow::Result;
use presetc::probe;

use super::{Status, input, terminal};

/// Print a preset that tests presetc's assumptions on the real site
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc probe > probe.txt\n  presetc probe --check pages.txt")]
pub struct Args {
    /// Judge the pages that the probe showed, copied into this file (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let Some(path) = self.check else {
            terminal::print(probe::preset())?;
            return Ok(Status::Fine);
        };
        let report = probe::check(&input::text(&path)?);
        terminal::print(report.to_string())?;
        Ok(Status::failed_if(!report.passed()))
    }
}
