//! Which target enforces each rule that a definition uses.

use std::fmt;

use serde::Serialize;

use crate::emit::{RuleUse, Standing, Survey, Target};
use crate::model::Variant;
use crate::report;

/// The rules of one definition against the targets. It displays as a table, and serializes as an
/// object with `auto` and `rules`.
#[derive(Clone, Debug, Serialize)]
pub struct Enforcement {
    /// The target that `auto` picks; `None` if no target enforces every rule.
    auto: Option<&'static str>,
    rules: Vec<Row>,
}

#[derive(Clone, Debug, Serialize)]
struct Row {
    rule: &'static str,
    subjects: Vec<String>,
    line: Option<usize>,
    betza: Cell,
    standalone: Cell,
    #[serde(skip)]
    in_words: String,
}

#[derive(Clone, Debug, Serialize)]
struct Cell {
    enforced: bool,
    standing: &'static str,
    remark: Option<&'static str>,
}

impl Enforcement {
    pub(super) fn of(variant: &Variant, text: &str) -> Enforcement {
        let survey = Survey::of(variant);
        let row = |used: &RuleUse| {
            let cell = |target| {
                let standing = used.rule.standing(target);
                let (enforced, remark) = (standing.is_enforced(), standing.remark());
                Cell { enforced, standing: standing.summary(), remark }
            };
            Row {
                rule: used.rule.name(),
                subjects: used.subjects.iter().cloned().collect(),
                line: used.span.map(|span| report::line(text, span)),
                betza: cell(Target::Betza),
                standalone: cell(Target::Standalone),
                in_words: used.to_string(),
            }
        };
        let enforces_all = |&target: &Target| survey.unenforced(target).next().is_none();
        Enforcement {
            auto: Some(survey.best_target()).filter(enforces_all).map(Target::name),
            rules: survey.uses.iter().map(row).collect(),
        }
    }
}

impl Enforcement {
    /// The same beside house rules, which need the standalone target.
    pub fn with_house_rules(self) -> Enforcement {
        Enforcement { auto: self.auto.map(|_| Target::Standalone.name()), ..self }
    }

    /// The same without the rules that both targets simply enforce.
    pub fn notable(&self) -> Enforcement {
        let is_plain = |cell: &Cell| cell.standing == Standing::Enforced.summary();
        let notable =
            self.rules.iter().filter(|row| !(is_plain(&row.betza) && is_plain(&row.standalone)));
        Enforcement { auto: self.auto, rules: notable.cloned().collect() }
    }
}

impl fmt::Display for Enforcement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.rules.is_empty() {
            true => writeln!(formatter, "Both targets enforce every rule.")?,
            false => writeln!(formatter, "betza    standalone  line  rule")?,
        }
        for Row { line, betza, standalone, in_words, .. } in &self.rules {
            let line = line.map(|line| line.to_string()).unwrap_or_default();
            let (first, second) = (betza.standing, standalone.standing);
            writeln!(formatter, "{first:<9}{second:<12}{line:>4}  {in_words}")?;
            if let Some(remark) = betza.remark {
                writeln!(formatter, "{:29}betza: {remark}", "")?;
            }
        }
        match self.auto {
            Some(target) => writeln!(formatter, "`build` picks the {target} target."),
            None => writeln!(formatter, "No target enforces every rule."),
        }
    }
}
