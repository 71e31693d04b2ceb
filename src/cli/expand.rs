//! `presetc expand`

use std::path::PathBuf;

use anyhow::Result;

use super::input::Reader;
use super::{Status, terminal};

/// Print a definition as the Interactive Diagram reads it, without the rules by name
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc expand variant.txt > diagram.txt")]
pub struct Args {
    /// The definition, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reader: Reader,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (text, notes) = self.reader.read(&self.file)?.expand();
        terminal::tell_diagnostics(&notes);
        terminal::print(text)?;
        Ok(Status::Fine)
    }
}
