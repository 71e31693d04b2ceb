//! Reading a definition from a file or from standard input.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use presetc::{Definition, HouseRules, Log};

use super::status::wrong_usage;
use super::terminal;

/// The arguments of a command that takes several definitions.
#[derive(clap::Args)]
pub struct Inputs {
    /// The definitions, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reader: Reader,
}

/// The flags of every command that reads a definition.
#[derive(clap::Args)]
pub struct Reader {
    /// Which diagram to read, counted from 1, when the input holds several
    #[arg(long, value_name = "N")]
    pub diagram: Option<NonZeroUsize>,
}

impl Reader {
    /// Reads a definition, and shows its findings.
    pub fn read(&self, path: &Path) -> Result<Definition> {
        self.read_beside(path, None)
    }

    /// The same for a definition that these house rules must fit.
    pub fn read_beside(&self, path: &Path, rules: Option<&HouseRules>) -> Result<Definition> {
        let definition = self.try_read(path)??;
        let findings =
            rules.into_iter().fold(definition.diagnostics(), |all, house| house.excuse(all));
        terminal::tell_diagnostics(&findings);
        rules.into_iter().try_for_each(|rules| definition.check_house_rules(rules))?;
        Ok(definition)
    }

    /// The outer error is about the file, and the inner one about what it holds.
    pub fn try_read(&self, path: &Path) -> Result<Result<Definition, presetc::Error>> {
        let diagram = self.diagram.map(NonZeroUsize::get);
        Ok(Definition::read(&name(path), &bytes(path)?, diagram))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses a command line that would read standard input twice.
pub fn check_stdin<'a>(command: &str, files: impl Iterator<Item = &'a Path>) -> Result<()> {
    if files.filter(|path| is_stdin(path)).count() > 1 {
        return Err(wrong_usage(command, "only one file can be standard input"));
    }
    Ok(())
}

/// What messages call this input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// A file that is not a definition. A byte order mark overrides UTF-8, which admits what Notepad
/// saves as "Unicode".
pub fn text(path: &Path) -> Result<String> {
    let (bytes, limit) = (bytes(path)?, Definition::MAX_BYTES);
    ensure!(bytes.len() <= limit, "{} has more bytes than the limit of {limit}", name(path));
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn log(path: &Path) -> Result<Log> {
    Ok(Log::read(&name(path), &text(path)?)?)
}

/// Reads house rules, and shows their notes.
pub fn house_rules(path: &Path) -> Result<HouseRules> {
    let rules = try_house_rules(path)??;
    terminal::tell_diagnostics(&rules.diagnostics());
    Ok(rules)
}

/// The outer error is about the file, and the inner one about what it holds.
pub fn try_house_rules(path: &Path) -> Result<Result<HouseRules, presetc::Error>> {
    Ok(HouseRules::read(&name(path), &bytes(path)?))
}

/// Stops one byte past the limit on a definition's size, so an endless input is refused too.
fn bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let stream: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        stream.take(Definition::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        io::Result::Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", name(path)))
}
