//! `presetc diff`

use std::path::PathBuf;

use anyhow::Result;
use presetc::Target;

use super::input::{self, Reader};
use super::status::wrong_usage;
use super::target::Choice;
use super::{Status, progress, terminal};

/// Compare two definitions by their rules, and say whether running games survive the change
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  presetc diff old.txt new.txt
  git show HEAD:variant.txt | presetc diff - variant.txt

The exit status is 1 if the change is not safe, or not shown to be. With --log, it is 1 if one of those games breaks.")]
pub struct Args {
    /// The definition that games were started with, or - for standard input
    old: PathBuf,
    /// The definition that is to replace it, or - for standard input
    new: PathBuf,
    /// The target of the preset that games were started with, and of the new one
    #[arg(long, default_value = "auto")]
    target: Choice,
    /// Say for each of these games, as the site logs them, whether it survives
    #[arg(long, value_name = "FILE", num_args = 1..)]
    log: Vec<PathBuf>,
    /// Your own GAME Code, which both presets have; no change is then shown to be safe
    #[arg(long, value_name = "FILE")]
    house_rules: Option<PathBuf>,
    #[command(flatten)]
    reader: Reader,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if input::is_stdin(&self.old) && input::is_stdin(&self.new) {
            return Err(wrong_usage("diff", "only one of OLD and NEW can be standard input"));
        }
        let files = [&self.old, &self.new].into_iter().chain(&self.log).chain(&self.house_rules);
        input::check_stdin("diff", files.map(PathBuf::as_path))?;
        if self.house_rules.is_some() && self.target.target() == Some(Target::Betza) {
            return Err(wrong_usage("diff", "the betza target cannot run house rules"));
        }
        let rules = self.house_rules.as_deref().map(input::house_rules).transpose()?;
        let old = self.reader.read_beside(&self.old, rules.as_ref())?;
        let new = self.reader.read_beside(&self.new, rules.as_ref())?;
        let diff = progress::timed("comparing".into(), || match (&rules, self.target.target()) {
            (Some(rules), _) => old.diff_with(&new, rules),
            (None, Some(target)) => old.diff_for(&new, target),
            (None, None) => Ok(old.diff(&new)),
        })??;
        terminal::print(diff.to_string())?;
        if self.log.is_empty() {
            return Ok(Status::failed_if(!diff.is_safe()));
        }
        terminal::print("\n")?;
        Ok(Status::of_each(&self.log, |path| {
            let log = input::log(path)?;
            let survival = progress::timed(input::name(path), || match &rules {
                Some(rules) => old.survival_with(&new, rules, &log),
                None => old.survival(&new, self.target.target(), &log),
            })??;
            terminal::print(format!("{}: {survival}\n", input::name(path)))?;
            Ok(Status::failed_if(!survival.survives()))
        }))
    }
}
