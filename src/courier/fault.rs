//! Why a program could not be compiled or run.

use std::fmt;

/// Code that is wrong, that depends on unknown behaviour of the site, or that passed a limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub message: String,
    /// The form's box, or the include's name.
    pub section: String,
    /// Counted from 1 within the section; 0 if the fault is not in code.
    pub line: u32,
    /// The calls that led here, innermost first.
    pub stack: Vec<Call>,
}

/// A running subroutine or function, and where it was called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: String,
    pub section: String,
    pub line: u32,
}

impl Fault {
    pub(super) fn new(section: &str, line: u32, message: impl Into<String>) -> Self {
        Self { message: message.into(), section: section.to_owned(), line, stack: Vec::new() }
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
