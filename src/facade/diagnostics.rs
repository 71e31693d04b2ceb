//! Findings together with the text that they point into.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::diagnostic::{Diagnostic, Severity};
use crate::report;

/// An input, as messages name and quote it.
#[derive(Debug)]
pub(super) struct Source {
    pub name: String,
    pub text: String,
}

/// Errors, warnings and notes about one input.
///
/// They display with the source line and a mark, and serialize as a list of records.
///
/// ```
/// use presetc::{Definition, Severity};
///
/// let text = "files=8\nranks=8\ndarkShade=#12345\nking:K:K:king:e1\n";
/// let warnings = Definition::read("typo.txt", text.as_bytes(), None)?.diagnostics();
/// assert!(warnings.count(Severity::Warning) > 0);
/// assert!(warnings.to_string().contains("typo.txt:3:1"));
/// # Ok::<(), presetc::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostics {
    pub(super) source: Arc<Source>,
    pub(super) list: Vec<Diagnostic>,
}

impl Diagnostics {
    /// How many have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.list.iter().filter(|found| found.severity == severity).count()
    }

    /// As displayed, with a terminal's colour codes.
    pub fn to_styled(&self) -> String {
        self.render(true)
    }

    fn render(&self, color: bool) -> String {
        report::render(&self.list, &self.source.name, &self.source.text, color)
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl Serialize for Diagnostics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        report::records(&self.list, &self.source.text).serialize(serializer)
    }
}
