//! `presetc explain`

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;

use super::input::{self, Reader};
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
    /// Your own GAME Code; the comment at the top of each hook is told too
    #[arg(long, value_name = "FILE")]
    house_rules: Option<PathBuf>,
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
        let path = self.house_rules.as_deref();
        input::check_stdin("explain", [&*self.file].into_iter().chain(path))?;
        let rules = path.map(input::house_rules).transpose()?;
        let explanation =
            self.reader.read_beside(&self.file, rules.as_ref())?.explain_with(rules.as_ref());
        terminal::print(match self.format {
            Format::Markdown => explanation.to_markdown(),
            Format::Html => explanation.to_html(),
        })?;
        Ok(Status::Fine)
    }
}
