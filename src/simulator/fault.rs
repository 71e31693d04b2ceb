//! Why a program could not be compiled or run.

use std::fmt;

use super::Value;

/// Code that is wrong, that depends on unknown behaviour of the site, or that passed a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub cause: Cause,
    pub message: String,
    /// The form's box, or the include's name.
    pub section: String,
    /// Counted from 1 within the section; 0 if the fault is not in code.
    pub line: u32,
    /// The calls that led here, innermost first.
    pub stack: Vec<Call>,
}

/// Why a run stopped. Only the first says anything about the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Wrong,
    /// Nobody has said what the site does. In the strict mode that counts as wrong.
    Unknown,
    /// The simulator lacks a word.
    Lacking,
    /// One of the simulator's [`limits`](super::limits).
    Limit,
}

/// A fault that has no place yet.
#[derive(Debug)]
pub struct Problem {
    pub cause: Cause,
    pub message: String,
}

impl Problem {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into() }
    }

    pub fn wrong(message: impl Into<String>) -> Self {
        Self::new(Cause::Wrong, message)
    }

    pub fn lacking(what: &str) -> Self {
        Self::new(Cause::Lacking, format!("the simulator lacks {what}"))
    }

    #[cold]
    pub fn expected(wanted: &str, found: &Value) -> Self {
        format!("expected {wanted}, but found {}", found.describe()).into()
    }

    pub(super) fn at(self, section: &str, line: u32) -> Fault {
        Fault { cause: self.cause, ..Fault::new(section, line, self.message) }
    }
}

impl From<String> for Problem {
    fn from(message: String) -> Self {
        Self::new(Cause::Unknown, message)
    }
}

/// A running subroutine, and where it was called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: String,
    pub section: String,
    pub line: u32,
}

impl Fault {
    pub(super) fn new(section: &str, line: u32, message: impl Into<String>) -> Self {
        let (message, section) = (message.into(), section.to_owned());
        Self { cause: Cause::Wrong, message, section, line, stack: Vec::new() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_CALLS: usize = 12;
        match self.line {
            0 => write!(f, "{}: {}", self.section, self.message)?,
            line => write!(f, "{}, line {line}: {}", self.section, self.message)?,
        }
        for Call { name, section, line } in self.stack.iter().take(SHOWN_CALLS) {
            write!(f, "\n  in {name}, called from {section}, line {line}")?;
        }
        if self.stack.len() > SHOWN_CALLS {
            write!(f, "\n  and {} more calls", self.stack.len() - SHOWN_CALLS)?;
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}
