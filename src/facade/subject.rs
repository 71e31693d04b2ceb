//! Which code the simulator runs, and the files that a user gives beside a definition.

use std::sync::Arc;

use super::diagnostics::Source;
use super::{Diagnostics, Error, ErrorKind};
use crate::diagnostic::Diagnostic;
use crate::emit::{Options, Target};
use crate::simulator::CODE_BYTES;
use crate::verify::log::{self, Logged};
use crate::verify::{Pasted, Supplied};

/// The preset to run. The default is a fresh build for the target that `auto` picks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Subject {
    /// How to build it.
    pub options: Options,
    /// Runs in place of that build, and decides the target.
    pub preset: Option<PresetFile>,
    /// Runs in place of the stand-in, and makes `betza` the default target.
    pub include: Option<IncludeFile>,
}

/// A preset as [`Preset::to_text`](crate::emit::Preset::to_text) gave it, perhaps edited since.
#[derive(Clone, Debug)]
pub struct PresetFile {
    name: String,
    pasted: Pasted,
}

/// A copy of the site's `betza.txt`.
#[derive(Clone, Debug)]
pub struct IncludeFile {
    name: String,
    text: String,
}

/// The moves of a game, as people copy them from the site.
#[derive(Clone, Debug)]
pub struct Log {
    source: Arc<Source>,
    pub(super) moves: Vec<Logged>,
}

fn source(name: &str, text: &str) -> Arc<Source> {
    Arc::new(Source { name: name.to_owned(), text: text.to_owned() })
}

fn error(kind: ErrorKind, source: Arc<Source>, why: Diagnostic) -> Error {
    Error { kind, diagnostics: Diagnostics { source, list: vec![why] } }
}

fn check_size(name: &str, text: &str) -> Result<(), Error> {
    if text.len() <= CODE_BYTES {
        return Ok(());
    }
    let message = format!("this code has more bytes than the limit of {CODE_BYTES}");
    let why = Diagnostic::error("too-large", message)
        .help("the simulator cannot run a file of this size");
    Err(error(ErrorKind::Input, source(name, ""), why))
}

impl PresetFile {
    /// `name` is what messages call it.
    pub fn read(name: &str, text: &str) -> Result<PresetFile, Error> {
        check_size(name, text)?;
        let pasted =
            Pasted::read(text).map_err(|why| error(ErrorKind::Input, source(name, text), why))?;
        Ok(PresetFile { name: name.to_owned(), pasted })
    }

    /// The target that it was built for.
    pub fn target(&self) -> Target {
        self.pasted.target
    }
}

impl IncludeFile {
    /// `name` is what messages call it.
    pub fn read(name: &str, text: &str) -> Result<IncludeFile, Error> {
        check_size(name, text)
            .map(|()| IncludeFile { name: name.to_owned(), text: text.to_owned() })
    }
}

impl Log {
    /// `name` is what messages call it.
    pub fn read(name: &str, text: &str) -> Result<Log, Error> {
        let source = source(name, text);
        match log::read(text) {
            Ok(moves) => Ok(Log { source, moves }),
            Err(why) => Err(error(ErrorKind::Input, source, why)),
        }
    }

    pub(super) fn illegal(&self, why: Diagnostic) -> Error {
        error(ErrorKind::IllegalMove, self.source.clone(), why)
    }
}

impl Subject {
    /// The options of the fresh build. Beside a supplied preset, that only gives the labels.
    pub(super) fn build_options(&self) -> Options {
        // The simulator has its stand-ins at the usual path.
        let mut options = Options { include_path: Default::default(), ..self.options.clone() };
        options.target = options.target.or(self.include.as_ref().map(|_| Target::Betza));
        if let Some(file) = &self.preset {
            (options.target, options.allow_unenforced) = (Some(file.target()), true);
        }
        options
    }

    pub(super) fn supplied(&self) -> Supplied<'_> {
        Supplied {
            preset: self.preset.as_ref().map(|file| (&*file.name, &file.pasted)),
            include: self.include.as_ref().map(|file| (&*file.name, &*file.text)),
            setup: None,
        }
    }
}
