//! Findings that point into the user's file.

use crate::diagnostic::{Diagnostic, Span};
use crate::findings::Findings;

const CODE: &str = "house-rules";
/// How many names a misspelt one is compared with. Only a file of absurd size has more.
const MOST_NAMES: usize = 300;

/// A place in the file is a slice of its text, which is what the tokens are.
pub struct Report<'t> {
    pub text: &'t str,
    pub findings: Findings,
}

impl<'t> Report<'t> {
    pub fn new(text: &'t str) -> Self {
        Report { text, findings: Findings::default() }
    }

    pub fn span(&self, place: &str) -> Span {
        let start = place.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start, start + place.len())
    }

    /// The line on which a place starts, without the space around it.
    pub fn line_of(&self, place: &str) -> &'t str {
        let start = self.text[..self.span(place).start].rfind('\n').map_or(0, |end| end + 1);
        self.text[start..].lines().next().unwrap_or(&self.text[start..]).trim()
    }

    /// The same for a line that is counted from 1.
    pub fn line(&self, number: u32) -> &'t str {
        let line = self.text.lines().nth(number.saturating_sub(1) as usize);
        line.unwrap_or(&self.text[self.text.len()..]).trim()
    }

    pub fn error(&mut self, place: &str, message: impl Into<String>, help: impl Into<String>) {
        self.findings.push(error(self.span(place), message, help));
    }

    pub fn warn(&mut self, place: &str, message: impl Into<String>, help: impl Into<String>) {
        self.findings.push(Diagnostic::warning(CODE, message).at(self.span(place)).help(help));
    }

    pub fn has_error(&self) -> bool {
        self.findings.errors().next().is_some()
    }
}

pub fn error(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(CODE, message).at(span).help(help)
}

/// The name that `word` may be a slip for.
pub fn nearest<'n>(word: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    let slips = (word.len() / 3).min(3);
    let distance = |name: &str| strsim::osa_distance(&word.to_lowercase(), &name.to_lowercase());
    let near =
        names.into_iter().take(MOST_NAMES).filter(|name| name.len().abs_diff(word.len()) <= slips);
    let scored = near.map(|name| (distance(name), name)).filter(|&(apart, _)| apart <= slips);
    scored.min().map(|(_, name)| name)
}
