//! A user's own GAME Code, which goes into a standalone preset.
//!
//! The site runs almost any slip without a word, so the file is checked first:
//!
//! | module | finds |
//! |---|---|
//! | `punctuation` | wrong quotes, a lost colon or semicolon, a first word that is no command |
//! | `expression` | an operator between its operands, with too few, or unknown |
//! | `names` | a variable or subroutine that nothing declares, and wrong parameters |
//! | `roles` | what a hook may not do |
//! | `sorts`, `mention` | a test that can never hold, and a square or label that the variant lacks |

mod constant;
mod expression;
mod interface;
mod mention;
mod names;
mod outline;
mod punctuation;
mod report;
mod roles;
mod section;
mod sorts;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub use interface::Hook;
pub use section::{Part, REPLACED};

use self::interface::{ATTACKED, Job, PLACE, Service, TAKE};
use self::mention::Mention;
use self::outline::{Outline, Step};
use self::report::Report;
use self::section::Section;
use super::Labels;
use crate::diagnostic::Diagnostic;
use crate::gamecode::portable::{Unportable, check_text};
use crate::gamecode::tokens::{Tokenized, tokenize};
use crate::gamecode::{Dialect, parse};
use crate::model::Variant;

/// The operators that look at the site's board. A function may hold any of them.
const LOOKS: [&str; 13] = [
    "space",
    "empty",
    "findpiece",
    "onlyupper",
    "onlylower",
    "fencode",
    "piececount",
    "checkride",
    "checkaride",
    "checkhop",
    "checkahop",
    "checkatwostep",
    "fn",
];

/// What the code does, as far as the preset must know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hooks {
    pub forbids: bool,
    pub affects: bool,
    pub follows: bool,
    /// It changes the position in any way, and by `HousePlace`.
    pub changes: bool,
    pub places: bool,
    /// It calls `HouseAttacked`.
    pub asks_about_attacks: bool,
    /// `HouseEffects` calls `HouseTake`, and looks at the site's board.
    pub threatens: bool,
    pub looks_at_site: bool,
}

/// GAME Code for a rule that no definition can state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HouseRules {
    /// What messages call the file.
    pub(crate) name: String,
    pub(crate) text: String,
    pub(super) hooks: Hooks,
    /// Its warnings and notes.
    pub(crate) findings: Vec<Diagnostic>,
    section: Section,
    services: Vec<&'static str>,
    mentions: Vec<Mention>,
    /// Every run of letters and digits in it, in lower case.
    words: BTreeSet<String>,
}

impl HouseRules {
    /// After an error, gives the text that the findings point into.
    pub(crate) fn check(name: &str, text: &str) -> Result<HouseRules, (String, Vec<Diagnostic>)> {
        let text = punctuation::tidy(text);
        HouseRules::check_tidy(name, &text).map_err(|findings| (text, findings))
    }

    /// Each stage needs the one before it to have passed.
    fn check_tidy(name: &str, text: &str) -> Result<HouseRules, Vec<Diagnostic>> {
        let passed = |report: &mut Report| match report.has_error() {
            true => Err(std::mem::take(&mut report.findings).finish()),
            false => Ok(()),
        };
        let refusal = |line, message: &str| {
            let report = Report::new(text);
            vec![Diagnostic::error("house-rules", message).at(report.span(report.line(line)))]
        };
        let tokenized = tokenize(text, &mut BTreeSet::new());
        let mut report = Report::new(text);
        punctuation::check_lines(&mut report);
        passed(&mut report)?;
        let Tokenized { statements, comments } =
            tokenized.as_ref().map_err(|flaw| refusal(flaw.line, &flaw.message))?;
        punctuation::check_statements(statements, &mut report);
        passed(&mut report)?;
        parse("", text, Dialect::Site).map_err(|flaw| refusal(flaw.line, &flaw.message))?;
        let outline = Outline::read(statements, &mut report);
        passed(&mut report)?;
        names::check(&outline, &mut report);
        roles::check(&outline, &mut report);
        let mentions = sorts::check(&outline, &mut report);
        let section = Section::new(&outline, comments, &report);
        if let (Some(first), [], false) =
            (statements.first(), &section.parts[..], report.has_error())
        {
            let help = format!("define {}", Hook::ALL.map(Hook::header).join(" or "));
            report.error(report.line(first.line), "the preset would never call this code", help);
        }
        passed(&mut report)?;

        let called: Vec<_> = outline.steps.iter().flat_map(|step| outline.services(step)).collect();
        let notes = unportable(&section.code, &report);
        report.findings.extend(notes);
        let words = [&section.code, &section.counted_code].into_iter();
        let words = words.flat_map(|code| code.split(|c: char| !c.is_alphanumeric()));
        Ok(HouseRules {
            name: name.to_owned(),
            text: text.to_owned(),
            hooks: Hooks::of(&outline, &called),
            findings: report.findings.finish(),
            services: Service::ALL
                .iter()
                .filter(|service| called.contains(service))
                .map(|service| service.name)
                .collect(),
            mentions,
            words: words.map(str::to_lowercase).collect(),
            section,
        })
    }

    /// An error for each square or label that it names, and that the variant lacks.
    pub(crate) fn misfits(&self, variant: &Variant, labels: &Labels) -> Vec<Diagnostic> {
        mention::check(&self.mentions, variant, labels)
    }

    /// Each definition of a hook, in the order of the file.
    pub(crate) fn parts(&self) -> &[Part] {
        &self.section.parts
    }

    /// Whether it can put a piece on the board, which may be of any type.
    pub(crate) fn places(&self) -> bool {
        self.hooks.places
    }

    /// Whether the preset must keep clear of this name.
    pub(super) fn mentions(&self, name: &str) -> bool {
        self.words.contains(&name.to_lowercase())
    }

    /// What the preset must keep for it, under these names.
    pub(super) fn exports(&self) -> Vec<&'static str> {
        self.services.iter().copied().chain(self.hooks.changes.then_some(REPLACED)).collect()
    }

    /// The end of Pre-Game. Its lines are numbered as those of the file.
    pub(crate) fn code(&self) -> &str {
        &self.section.code
    }

    /// The same, with a count of what each part does.
    pub(crate) fn counted_code(&self) -> &str {
        &self.section.counted_code
    }
}

impl Hooks {
    fn of(outline: &Outline, called: &[Service]) -> Hooks {
        let [forbids, affects, follows] =
            Hook::ALL.map(|hook| outline.by_name.contains_key(hook.name()));
        let effects = outline.steps_of(Hook::Effects);
        Hooks {
            forbids,
            affects,
            follows,
            changes: called.iter().any(|service| service.job == Job::Changes),
            places: called.contains(&PLACE),
            asks_about_attacks: called.contains(&ATTACKED),
            threatens: effects.iter().any(|step| outline.services(step).contains(&TAKE)),
            looks_at_site: effects
                .into_iter()
                .flat_map(Step::nodes)
                .any(|node| LOOKS.contains(&node.word)),
        }
    }
}

/// A note for each construct outside the portable subset.
fn unportable(code: &str, report: &Report) -> Vec<Diagnostic> {
    // The hooks are meant to have the same parameters, and none calls another.
    let is_shared = |reason: &str| {
        Hook::AfterMove
            .parameters()
            .iter()
            .any(|parameter| reason.starts_with(&format!("`{parameter}` serves")))
    };
    let found = check_text(&[("", code)]).into_iter().filter(|flaw| !is_shared(&flaw.reason));
    let lines: Vec<&str> = report.text.lines().map(str::trim).collect();
    let note = |Unportable { origin, reason }| {
        let line = lines.get(origin.line.saturating_sub(1) as usize)?;
        Some(Diagnostic::note("unportable", reason).at(report.span(line)))
    };
    found.filter_map(note).collect()
}
