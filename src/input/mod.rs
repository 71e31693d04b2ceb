//! From a file's bytes to its variant, with every finding. All commands come in this way.

use crate::findings::Findings;
use crate::lower::{self, Reading};
use crate::{diagram, lint};

/// The findings that a piece line causes by going missing, and that would bury its error.
const NEED_EVERY_TYPE: &[&str] = &[
    "never-in-hand",
    "no-castling-partner",
    "no-promoted-type",
    "no-twin",
    "past-last-type",
    "royal-by-default",
    "starts-in-check",
    "stuck-pawn",
    "table-size",
    "uncapturable-royal",
    "unknown-id",
    "unused-type",
];

#[derive(Debug)]
pub struct Input {
    /// The decoded text, which the findings' spans point into.
    pub text: String,
    pub reading: Reading,
}

/// `diagram` picks one of a page's diagrams, counted from 1.
pub fn load(bytes: &[u8], diagram: Option<usize>) -> Input {
    let mut findings = Findings::default();
    let text = diagram::decode(bytes).map_err(|refusal| findings.push(refusal)).ok();
    let draft = text.as_ref().and_then(|text| lower::draft(text, diagram, &mut findings));
    if let Some(draft) = &draft {
        lint::run(draft, &mut findings);
    }
    if findings.errors().any(|error| ["lost-colon", "extra-field"].contains(&error.code)) {
        findings.withdraw(NEED_EVERY_TYPE);
    }
    Input { text: text.unwrap_or_default(), reading: Reading::new(draft, findings) }
}

#[cfg(test)]
mod tests;
