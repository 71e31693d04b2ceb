//! `presetc build`

use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use presetc::{IncludePath, Options, Preset, Section, SiteSet};

use super::input::{self, Inputs};
use super::status::wrong_usage;
use super::target::TargetArgs;
use super::{Status, out_dir, progress, terminal};

/// Print the preset: the form's fields, then the code for each box
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  presetc build variant.txt
  presetc build variant.txt --format html > sheet.html
  presetc build variant.txt --section pre-game
  presetc build variants/*.txt --out presets --check")]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    target: TargetArgs,
    /// Where the site keeps betza.txt
    #[arg(long, value_name = "PATH")]
    include_path: Option<IncludePath>,
    /// Use one of the site's piece sets, and list the labels that it must have
    #[arg(long, value_name = "GROUP/NAME")]
    set: Option<SiteSet>,
    /// Add your own GAME Code to the preset. It needs the standalone target
    #[arg(long, value_name = "FILE")]
    house_rules: Option<PathBuf>,
    /// Print just this section, bare
    #[arg(long, value_parser = sections(), conflicts_with = "out")]
    section: Option<Section>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write DIR/<stem>.preset.txt for each definition, with the extension of the format
    #[arg(long, value_name = "DIR", verbatim_doc_comment)]
    out: Option<PathBuf>,
    /// Write nothing; print a diff and exit 1 if a file in DIR is stale or missing
    #[arg(long, requires = "out")]
    check: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The paste sheet: a page with copy buttons and move diagrams
    Html,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Json => "json",
            Format::Html => "html",
        }
    }
}

fn sections() -> impl TypedValueParser<Value = Section> {
    let value = |section: Section| PossibleValue::new(section.name()).aliases(section.alias());
    PossibleValuesParser::new(Section::ALL.map(value)).try_map(|name| name.parse::<Section>())
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let house_rules = self.house_rules.as_deref();
        let inputs = self.inputs.files.iter().map(PathBuf::as_path).chain(house_rules);
        input::check_stdin("build", inputs)?;
        let mut options = self.target.options();
        options.include_path = self.include_path.clone().unwrap_or_default();
        options.set = self.set.clone();
        options.house_rules = house_rules.map(input::house_rules).transpose()?;

        let Some(folder) = &self.out else {
            return self.print(&options);
        };
        let paths =
            out_dir::paths(&self.inputs.files, house_rules, folder, self.format.extension())?;
        let keep = if self.check { out_dir::check } else { out_dir::write };
        let jobs = self.inputs.files.iter().zip(paths);
        Ok(Status::of_each(jobs, |(file, path)| keep(&path, &self.build(file, &options)?)))
    }

    fn print(&self, options: &Options) -> Result<Status> {
        let is_text = self.format == Format::Text;
        if self.section.is_some() && !is_text {
            return Err(wrong_usage(
                "build",
                "--section prints bare text, so it takes no --format",
            ));
        }
        if self.section == Some(Section::PieceSet) && self.set.is_some() {
            return Err(wrong_usage("build", "with --set, Custom Sets stays empty"));
        }
        if self.format == Format::Html && self.inputs.files.len() > 1 {
            return Err(wrong_usage("build", "each sheet is a page of its own, so use --out DIR"));
        }
        Ok(Status::of_each(&self.inputs.files, |file| {
            let preset = self.build(file, options)?;
            if is_text && self.inputs.files.len() > 1 {
                terminal::print(format!("==> {} <==\n{preset}\n", input::name(file)))?;
            } else {
                terminal::print(preset)?;
            }
            Ok(Status::Fine)
        }))
    }

    fn build(&self, file: &Path, options: &Options) -> Result<String> {
        let definition = self.inputs.reader.read_beside(file, options.house_rules.as_ref())?;
        let built = |write: &dyn Fn(&Preset) -> String| {
            definition.build(options).map(|(preset, notes)| (write(&preset), notes))
        };
        let output = || match (self.section, self.format) {
            (Some(section), _) => {
                built(&|preset| format!("{}\n", preset.section(section).trim_end_matches('\n')))
            }
            (None, Format::Text) => built(&Preset::to_text),
            (None, Format::Json) => built(&Preset::to_json),
            (None, Format::Html) => definition.sheet(&title(file), options),
        };
        let (text, notes) = progress::timed(input::name(file), output)??;
        terminal::tell_diagnostics(&notes);
        Ok(text)
    }
}

/// Only the stem, so that a sheet does not depend on where it was built.
fn title(file: &Path) -> Cow<'_, str> {
    let stem = file.file_stem().filter(|_| !input::is_stdin(file));
    stem.map_or("Preset".into(), OsStr::to_string_lossy)
}
