//! `presetc explain`

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use super::input::Reader;
use super::{Status, terminal};

/// Tell the rules in plain English
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  presetc explain variant.txt
  presetc explain variant.txt --format html")]
pub struct Args {
    /// The definition, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reader: Reader,
    /// The form of the output
    #[arg(long, default_value = "markdown")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(aliases = ["text", "md"])]
    Markdown,
    /// For the preset form's Rules box
    Html,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let explanation = self.reader.read(&self.file)?.explain();
        terminal::print(match self.format {
            Format::Markdown => explanation.to_markdown(),
            Format::Html => explanation.to_html(),
        })?;
        Ok(Status::Fine)
    }
}
