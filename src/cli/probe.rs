//! `presetc probe`

use std::path::PathBuf;

use anyhow::Result;
use presetc::{IncludePath, probe};

use super::{Status, input, terminal};

/// Print a preset that tests presetc's assumptions on the real site
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  presetc probe > probe.txt\n  presetc probe --target betza > include-probe.txt\n  presetc probe --check pages.txt"
)]
pub struct Args {
    /// Judge the pages that the probe showed, copied into this file (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    check: Option<PathBuf>,
    /// `betza` prints a second probe, which shows what the site's betza.txt holds
    #[arg(long, value_name = "TARGET", conflicts_with = "check", value_parser = ["standalone", "betza"])]
    target: Option<String>,
    /// Where the site keeps betza.txt; implies `--target betza`
    #[arg(long, value_name = "PATH", conflicts_with = "check")]
    include_path: Option<IncludePath>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let Some(path) = self.check else {
            let is_betza = self.target.as_deref() == Some("betza");
            let form = match self.include_path.or(is_betza.then(IncludePath::default)) {
                Some(path) => probe::include_form(&path),
                None => probe::form(),
            };
            terminal::print(form.to_string())?;
            return Ok(Status::Fine);
        };
        let report = probe::check(&input::text(&path)?);
        terminal::print(report.to_string())?;
        Ok(Status::failed_if(!report.passed()))
    }
}
