//! Which rules of the table a variant uses. A rule that can never come into play is left out.

use std::fmt;

use super::{Rule, Standing, Target, safe_text};
use crate::diagnostic::{Diagnostic, Span};
use crate::model::Variant;

/// A rule that a definition uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleUse {
    pub rule: Rule,
    /// The first place that states it, unless it holds by default.
    pub span: Option<Span>,
    /// The pieces that it concerns, by name; for an undefined rule, its spelling.
    pub subjects: Vec<String>,
}

impl RuleUse {
    pub(super) fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        Diagnostic { span: self.span, ..diagnostic }
    }
}

impl fmt::Display for RuleUse {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.rule.name())?;
        if self.subjects.is_empty() {
            return Ok(());
        }
        write!(formatter, ": {}", self.subjects.join(", "))
    }
}

/// The rules that a variant uses, in the order of the table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub uses: Vec<RuleUse>,
}

impl Survey {
    pub fn of(variant: &Variant) -> Survey {
        let mut survey = Survey::default();
        for undefined in &variant.undefined {
            let subjects = vec![undefined.name.replace(char::is_control, " ")];
            survey.uses.push(RuleUse {
                rule: Rule::Undefined,
                span: Some(undefined.span),
                subjects,
            });
        }
        survey.uses.sort_by_key(|used| used.rule);
        survey
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.uses.iter().any(|used| used.rule == rule)
    }

    pub fn unenforced(&self, target: Target) -> impl Iterator<Item = &RuleUse> {
        self.uses.iter().filter(move |used| !used.rule.standing(target).is_enforced())
    }

    /// The rules for which it takes the standalone target.
    pub fn beyond_betza(&self) -> impl Iterator<Item = &RuleUse> {
        let standalone_can = |used: &&RuleUse| used.rule.standing(Target::Standalone).is_enforced();
        self.unenforced(Target::Betza).filter(standalone_can)
    }

    /// What to say of the rules when a preset is built all the same.
    pub(super) fn notes(&self, target: Target) -> Vec<Diagnostic> {
        let note = |used: &RuleUse| match used.rule.standing(target) {
            Standing::Flawed(flaw) if used.rule.is_worth_a_note() => Some(
                Diagnostic::note("include-flaw", format!("{}: {flaw}", used.rule.name()))
                    .help("`--target standalone` has no such flaw"),
            ),
            _ if used.rule == Rule::Undefined => Some(Diagnostic::warning(
                "undefined-rule",
                format!("built without {used}, so the preset may refuse legal moves"),
            )),
            Standing::LeftToPlayers => {
                Some(Diagnostic::warning("unenforced", format!("players must watch {used}")))
            }
            _ => None,
        };
        self.uses.iter().filter_map(|used| Some(used.locate(note(used)?))).collect()
    }

    fn add(&mut self, rule: Rule, span: Option<Span>, subject: Option<&str>) {
        let index = self.uses.iter().position(|used| used.rule == rule).unwrap_or_else(|| {
            self.uses.push(RuleUse { rule, span, subjects: Vec::new() });
            self.uses.len() - 1
        });
        let subjects = &mut self.uses[index].subjects;
        let subject = subject.map(safe_text::comment);
        subjects.extend(subject.filter(|name| !name.is_empty() && !subjects.contains(name)));
    }
}
