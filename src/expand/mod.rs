//! Rewrites the lines that state rules by name as the Interactive Diagram reads them.
//!
//! The tables are printed from the model, read back, and compared with the rules as written. A line
//! that does not come through that stays as it is.

mod draft;
mod listing;
mod promotion;
mod spelling;
#[cfg(test)]
mod tests;
mod twins;

use std::collections::BTreeSet;

use self::draft::Draft;
use self::listing::Line;
use self::promotion::Plan;
use crate::diagnostic::Diagnostic;
use crate::diagram::named::is_named;
use crate::findings::Findings;
use crate::model::Variant;
use crate::{diff, lower};

/// The lines that become morphs, a promotion zone or the matrix.
const TABLES: [&str; 6] = ["confine", "goal", "promote", "promoPair", "capture", "noHop"];
const PRIVILEGES: [&str; 3] = ["once", "oncePerSide", "swap"];
/// The most drafts that are read back. The lines that are left then stay as they are.
const TRIES: usize = 200;

/// The definition for the Diagram, and a note on each line that had to stay.
///
/// `text` has no error, and `number` picks one of a page's diagrams.
pub fn expand(text: &str, number: Option<usize>) -> (String, Vec<Diagnostic>) {
    rewrite(text, number).unwrap_or_else(|| {
        let message = "the definition could not be rewritten, so it stays as it is";
        (text.to_owned(), vec![Diagnostic::note("not-expanded", message)])
    })
}

fn rewrite(text: &str, number: Option<usize>) -> Option<(String, Vec<Diagnostic>)> {
    let variant = &lower::draft(text, number, &mut Findings::default())?;
    let lines = listing::read(text, number)?;
    let mut search = Search { variant, lines: &lines, best: None, tries: TRIES };
    let tables: Vec<usize> =
        (0..lines.len()).filter(|&at| TABLES.contains(&lines[at].name())).collect();
    search.add(&[]);
    search.add(&tables);
    let mut draft = search.best.take()?;
    for line in lines.iter().enumerate().filter(|(_, line)| PRIVILEGES.contains(&line.name())) {
        draft = twins::expand(variant, &draft, line, |draft| search.holds(draft)).unwrap_or(draft);
    }
    draft.drop_unused_names();
    Some((draft.print(), notes(&draft)))
}

struct Search<'a> {
    variant: &'a Variant,
    lines: &'a [Line],
    best: Option<Draft<'a>>,
    tries: usize,
}

impl<'a> Search<'a> {
    /// Expands as many of these lines as it can, beside those that it has.
    fn add(&mut self, more: &[usize]) {
        if self.tries == 0 {
            return;
        }
        let mut chosen = self.best.as_ref().map(|best| best.expanded.clone()).unwrap_or_default();
        chosen.extend(more);
        if let Some(draft) = self.attempt(&chosen) {
            self.best = Some(draft);
        } else if more.len() > 1 {
            // Lines of one kind often need each other, so they are parted last.
            let mut sorted = more.to_vec();
            let family = |&at: &usize| self.lines[at].name();
            sorted.sort_by_key(family);
            let families: Vec<_> =
                sorted.chunk_by(|one, next| family(one) == family(next)).map(Vec::from).collect();
            match families.len() {
                1 => sorted.chunks(sorted.len().div_ceil(2)).for_each(|half| self.add(half)),
                _ => families.iter().for_each(|family| self.add(family)),
            }
        }
    }

    fn attempt(&mut self, chosen: &BTreeSet<usize>) -> Option<Draft<'a>> {
        let partial = self.with_only(chosen)?;
        [Plan::Zone, Plan::Morphs].into_iter().find_map(|plan| {
            let draft = Draft::new(self.lines, partial.clone(), chosen, plan)?;
            self.holds(&draft).then_some(draft)
        })
    }

    /// Whether the draft reads back with no error, and as the same rules.
    fn holds(&mut self, draft: &Draft) -> bool {
        let Some(tries) = self.tries.checked_sub(1) else { return false };
        self.tries = tries;
        let mut findings = Findings::default();
        let reread = lower::draft(&draft.print(), None, &mut findings);
        findings.errors().next().is_none()
            && reread.is_some_and(|reread| diff::have_same_rules(self.variant, &reread))
    }

    /// The variant with no named rules but these. It may have errors for want of the others.
    fn with_only(&self, chosen: &BTreeSet<usize>) -> Option<Variant> {
        let is_rule =
            |line: &Line| is_named(line.name()) && !["group", "region"].contains(&line.name());
        let has = |name: &str| self.lines.iter().any(|line| line.name() == name);
        let default = (has("promote") || has("promoPair")) && !has("maxPromote");
        let kept = (0..).zip(self.lines).filter(|(at, line)| chosen.contains(at) || !is_rule(line));
        let kept =
            kept.map(|(_, line)| line.text.as_str()).chain(default.then_some("maxPromote=0"));
        lower::draft(&kept.collect::<Vec<_>>().join("\n"), None, &mut Findings::default())
    }
}

fn notes(draft: &Draft) -> Vec<Diagnostic> {
    let mut has_test = false;
    let note = |line: &Line| {
        let note = |message: &str| Diagnostic::note("not-expanded", message).at(line.span);
        match line.name() {
            "group" | "region" => None,
            "test" => (!std::mem::replace(&mut has_test, true)).then(|| {
                note("the Diagram has no tests, so the `test=` lines stay as they are")
                    .help("they state no rule, and you may leave them out of your page")
            }),
            _ => Some(
                note("this line has no form that the Diagram reads, so it stays as it is")
                    .help("the preset enforces it, but the Diagram will play without it"),
            ),
        }
    };
    draft.kept().filter(|line| is_named(line.name())).filter_map(note).collect()
}
