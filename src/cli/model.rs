//! `presetc model`

use std::path::PathBuf;

use anyhow::Result;

use super::input::Reader;
use super::{Status, terminal};

/// Print the rules model as JSON
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc model variant.txt > variant.json")]
pub struct Args {
    /// The definition, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reader: Reader,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let definition = self.reader.read(&self.file)?;
        terminal::print_json(&definition.model())?;
        Ok(Status::Fine)
    }
}
