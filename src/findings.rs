//! Collects findings, and keeps a faulty file from burying the reader in them.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Severity};
use crate::limits::FINDINGS_OF_A_KIND;

#[derive(Debug, Default)]
pub struct Findings {
    shown: Vec<Diagnostic>,
    counts: BTreeMap<(&'static str, Severity), usize>,
}

impl Findings {
    pub fn push(&mut self, finding: Diagnostic) {
        let count = self.counts.entry((finding.code, finding.severity)).or_default();
        *count += 1;
        if *count <= FINDINGS_OF_A_KIND {
            self.shown.push(finding);
        }
    }

    pub fn extend(&mut self, findings: impl IntoIterator<Item = Diagnostic>) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shown.iter().filter(|finding| finding.severity == Severity::Error)
    }

    pub fn withdraw(&mut self, codes: &[&str]) {
        self.shown.retain(|finding| !codes.contains(&finding.code));
        self.counts.retain(|(code, _), _| !codes.contains(code));
    }

    /// In the order of the text.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.shown.sort_by_key(|finding| finding.span.map_or(usize::MAX, |span| span.start));
        self.shown.dedup();
        for ((code, _), count) in self.counts {
            if let Some(hidden @ 1..) = count.checked_sub(FINDINGS_OF_A_KIND) {
                let message = format!("{hidden} more of the kind `{code}` not shown");
                self.shown.push(Diagnostic::note("more-findings", message));
            }
        }
        self.shown
    }
}

/// A user's text for a message: in backquotes, cut short, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut quoted = String::from("`");
    for (index, character) in text.chars().take(LONGEST + 1).enumerate() {
        match character {
            _ if index == LONGEST => quoted.push_str("..."),
            _ if character.is_control() => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    quoted + "`"
}
