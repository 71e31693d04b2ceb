//! The library's one error type.

use std::fmt;

use super::Diagnostics;

/// Why a definition could not be read, built or played.
///
/// ```
/// use presetc::{Definition, ErrorKind};
///
/// let error = Definition::read("empty.txt", b"", None).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Input);
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    pub(super) kind: ErrorKind,
    pub(super) diagnostics: Diagnostics,
}

/// Where the trouble lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// In the definition, or in the starting position that was asked for.
    Input,
    /// In a rule that the target cannot enforce, or that nobody has defined.
    Unenforceable,
    /// In a move that is not legal.
    IllegalMove,
    /// In the preset, which failed in the simulator. That is a fault of this library, unless some
    /// of the code is the user's.
    Preset,
    /// In the simulator, which lacks a word or has reached a limit. The preset may be sound.
    Simulator,
}

impl Error {
    /// Where the trouble lies.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, where, and what to do. At least one is an error.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.diagnostics.to_string().trim_end())
    }
}

impl std::error::Error for Error {}
