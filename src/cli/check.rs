//! `presetc check`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use presetc::{Definition, Diagnostics, Enforcement, HouseRules, Severity};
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
    /// Your own GAME Code, which is checked against each definition
    #[arg(long, value_name = "FILE")]
    house_rules: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    /// One object a line, for each file
    Json,
}

/// Its name, and what it holds.
type HouseFile = (String, Result<HouseRules, presetc::Error>);

#[derive(Serialize)]
struct Checked {
    file: String,
    diagnostics: Diagnostics,
    /// `None` if the definition has an error.
    targets: Option<Enforcement>,
    #[serde(skip_serializing_if = "Option::is_none")]
    house_rules: Option<Box<Checked>>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let include = self.include.as_deref().map(input::text).transpose()?;
        input::check_stdin(
            "check",
            self.inputs.files.iter().chain(&self.house_rules).map(PathBuf::as_path),
        )?;
        let read = |path| anyhow::Ok((input::name(path), input::try_house_rules(path)?));
        let house = self.house_rules.as_deref().map(read).transpose()?;
        Ok(Status::of_each(&self.inputs.files, |file| {
            self.check(file, include.as_deref(), house.as_ref())
        }))
    }

    fn check(
        &self,
        path: &Path,
        include: Option<&str>,
        house: Option<&HouseFile>,
    ) -> Result<Status> {
        let read = self.inputs.reader.try_read(path)?;
        let mut checked = Checked {
            house_rules: None,
            file: input::name(path),
            targets: read.as_ref().ok().map(Definition::enforcement),
            diagnostics: match (&read, include) {
                (Ok(definition), Some(include)) => definition.diagnostics_with_include(include),
                (Ok(definition), None) => definition.check(),
                (Err(error), _) => error.diagnostics().clone(),
            },
        };
        if let Some(house) = house {
            checked = checked.beside(read.as_ref().ok(), house);
        }
        match self.format {
            Format::Text => terminal::print_styled(&checked.to_styled(self.all_rules))?,
            Format::Json => terminal::print(serde_json::to_string(&checked)? + "\n")?,
        }
        let is_denied = self.deny_warnings && checked.has(Severity::Warning);
        Ok(Status::failed_if(
            read.is_err()
                || checked.house_rules.is_some_and(|found| found.has(Severity::Error))
                || is_denied,
        ))
    }
}

impl Checked {
    fn beside(self, definition: Option<&Definition>, (file, rules): &HouseFile) -> Checked {
        let (own, diagnostics) = match rules {
            Ok(rules) => {
                let misfit =
                    definition.and_then(|definition| definition.check_house_rules(rules).err());
                let found =
                    misfit.map_or_else(|| rules.diagnostics(), |error| error.diagnostics().clone());
                (rules.excuse(self.diagnostics), found)
            }
            Err(error) => (self.diagnostics, error.diagnostics().clone()),
        };
        let house = Checked { file: file.clone(), diagnostics, targets: None, house_rules: None };
        let targets = self.targets.map(Enforcement::with_house_rules);
        Checked { file: self.file, diagnostics: own, targets, house_rules: Some(Box::new(house)) }
    }

    fn has(&self, severity: Severity) -> bool {
        self.diagnostics.count(severity) > 0
            || self.house_rules.iter().any(|found| found.has(severity))
    }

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
        let house: String =
            self.house_rules.iter().map(|found| found.to_styled(all_rules)).collect();
        format!("{findings}{table}{}: {}\n{house}", self.file, nouns.map(count).join(", "))
    }
}
