//! `presetc check`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use presetc::{Definition, Diagnostics, Enforcement, Severity};
use serde::Serialize;

use super::input::{self, Inputs};
use super::{Status, terminal};

/// Find mistakes in a definition, and show the rules that a target may not enforce
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc check variant.txt --deny-warnings")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also list the rules that both targets enforce; JSON always does
    #[arg(long)]
    all_rules: bool,
    /// Exit 1 on a warning too; notes never count
    #[arg(long)]
    deny_warnings: bool,
    /// A copy of the site's betza.txt; warns of each name that the preset uses and it lacks
    #[arg(long, value_name = "PATH")]
    include: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// One object a line, for each file
    Json,
}

#[derive(Serialize)]
struct Checked {
    file: String,
    diagnostics: Diagnostics,
    /// `None` if the definition has an error.
    targets: Option<Enforcement>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let include = self.include.as_deref().map(input::text).transpose()?;
        Ok(Status::of_each(&self.inputs.files, |file| self.check(file, include.as_deref())))
    }

    fn check(&self, path: &Path, include: Option<&str>) -> Result<Status> {
        let read = self.inputs.reader.try_read(path)?;
        let checked = Checked {
            file: input::name(path),
            targets: read.as_ref().ok().map(Definition::enforcement),
            diagnostics: match (&read, include) {
                (Ok(definition), Some(include)) => definition.diagnostics_with_include(include),
                (Ok(definition), None) => definition.check(),
                (Err(error), _) => error.diagnostics().clone(),
            },
        };
        match self.format {
            Format::Text => terminal::print_styled(&checked.to_styled(self.all_rules))?,
            Format::Json => terminal::print(serde_json::to_string(&checked)? + "\n")?,
        }
        let is_denied = self.deny_warnings && checked.diagnostics.count(Severity::Warning) > 0;
        Ok(Status::failed_if(read.is_err() || is_denied))
    }
}

impl Checked {
    fn to_styled(&self, all_rules: bool) -> String {
        let count = |(severity, noun)| match self.diagnostics.count(severity) {
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        };
        let nouns =
            [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Note, "note")];
        let table = match &self.targets {
            Some(targets) if all_rules => targets.to_string(),
            Some(targets) => targets.notable().to_string(),
            None => String::new(),
        };
        let findings = self.diagnostics.to_styled();
        format!("{findings}{table}{}: {}\n", self.file, nouns.map(count).join(", "))
    }
}
