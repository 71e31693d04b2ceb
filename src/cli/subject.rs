//! The flags that give the simulator code beside presetc's own, or in its place.

use std::path::{Path, PathBuf};

use anyhow::Result;
use presetc::{IncludeFile, Options, PresetFile, Subject, Target};

use super::input;
use super::status::wrong_usage;

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// Run this preset, as `build` printed it and perhaps edited since, in place of a fresh build
    #[arg(long, value_name = "FILE")]
    pub preset: Option<PathBuf>,
    /// Run this copy of the site's betza.txt in place of the stand-in
    #[arg(long, value_name = "FILE")]
    pub include: Option<PathBuf>,
    /// Add your own GAME Code to the preset. It needs the standalone target
    #[arg(long, value_name = "FILE", conflicts_with_all = ["preset", "include"])]
    house_rules: Option<PathBuf>,
}

impl SubjectArgs {
    /// Each flag that is given, with its file.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let flags = [
            ("--preset", &self.preset),
            ("--include", &self.include),
            ("--house-rules", &self.house_rules),
        ];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    /// `options` has the target that `command` was asked for, if any, and `others` its other files.
    pub fn read(&self, command: &str, options: Options, others: &[&Path]) -> Result<Subject> {
        let files = self.files().map(|(_, path)| path).chain(others.iter().copied());
        input::check_stdin(command, files)?;
        let mut subject = Subject::default();
        if let Some(path) = &self.preset {
            subject.preset = Some(PresetFile::read(&input::name(path), &input::text(path)?)?);
        }
        if let Some(path) = &self.include {
            subject.include = Some(IncludeFile::read(&input::name(path), &input::text(path)?)?);
        }
        let pasted = subject.preset.as_ref().map(PresetFile::target);
        if let Some((pasted, asked)) =
            pasted.zip(options.target).filter(|(pasted, asked)| pasted != asked)
        {
            return Err(wrong_usage(
                command,
                &format!("--preset holds a {pasted} preset, not a {asked} one"),
            ));
        }
        if self.include.is_some() && pasted.or(options.target) == Some(Target::Standalone) {
            return Err(wrong_usage(
                command,
                "--include is for a betza preset; a standalone one includes nothing",
            ));
        }
        subject.options = options;
        subject.options.house_rules =
            self.house_rules.as_deref().map(input::house_rules).transpose()?;
        Ok(subject)
    }
}
