//! `presetc probe`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use presetc::{Definition, probe};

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
        let bytes = input::bytes(&path)?;
        ensure!(
            bytes.len() <= Definition::MAX_BYTES,
            "{} has more than {} bytes; copy only the text of the probe's pages",
            input::name(&path),
            Definition::MAX_BYTES
        );
        // A byte order mark overrides UTF-8, which admits what Notepad saves as "Unicode".
        let report = probe::check(&encoding_rs::UTF_8.decode(&bytes).0);
        terminal::print(report.to_string())?;
        Ok(Status::failed_if(!report.passed()))
    }
}
