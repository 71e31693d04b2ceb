//! `presetc diff`

use std::path::PathBuf;

use anyhow::Result;

use super::input::{self, Reader};
use super::status::wrong_usage;
use super::target::Choice;
use super::{Status, terminal};

/// Compare two definitions by their rules, and say whether running games survive the change
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  presetc diff old.txt new.txt
  git show HEAD:variant.txt | presetc diff - variant.txt

The exit status is 1 if the change is not safe, or not shown to be.")]
pub struct Args {
    /// The definition that games were started with, or - for standard input
    old: PathBuf,
    /// The definition that is to replace it, or - for standard input
    new: PathBuf,
    /// The target of the preset that games were started with, and of the new one
    #[arg(long, default_value = "auto")]
    target: Choice,
    #[command(flatten)]
    reader: Reader,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if input::is_stdin(&self.old) && input::is_stdin(&self.new) {
            return Err(wrong_usage("diff", "only one of OLD and NEW can be standard input"));
        }
        let old = self.reader.read(&self.old)?;
        let new = self.reader.read(&self.new)?;
        let diff = match self.target.target() {
            Some(target) => old.diff_for(&new, target)?,
            None => old.diff(&new),
        };
        terminal::print(diff.to_string())?;
        Ok(Status::failed_if(!diff.is_safe()))
    }
}
