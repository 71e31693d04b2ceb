//! Which rules of the table a variant uses. Those that no game can reach are left out.

use std::fmt;

use indexmap::IndexSet;

use super::betza::Plan;
use super::{Rule, Standing, Target, safe_text};
use crate::diagnostic::{Diagnostic, Span};
use crate::model::{PieceType, Undefined, Usage, Variant};
use crate::rule::{Listing, Scope};

/// A rule that a definition uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleUse {
    pub rule: Rule,
    /// The first place that states it, unless it holds by default.
    pub span: Option<Span>,
    /// The pieces that it concerns, by name; for an undefined rule, its spelling.
    pub subjects: IndexSet<String>,
    /// What is known of it, if it is undefined.
    pub(super) undefined: Option<Undefined>,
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
        write!(
            formatter,
            ": {}",
            Vec::from_iter(self.subjects.iter().map(String::as_str)).join(", ")
        )
    }
}

/// The rules that a variant uses, in the order of the table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    pub uses: Vec<RuleUse>,
}

impl Survey {
    pub fn of(variant: &Variant) -> Survey {
        Self::with_betza_plan(variant).0
    }

    /// Where the include's limits lie shows only in writing its tables, so that is done here too.
    pub(super) fn with_betza_plan(variant: &Variant) -> (Survey, Plan<'_>) {
        let usage = Usage::of(variant);
        let mut survey = Survey::stated(variant, &usage);
        let plan = Plan::new(variant, &usage, &mut survey);
        survey.uses.sort_by_key(|used| used.rule);
        (survey, plan)
    }

    /// Without the include's limits, and not in order. That is enough for the standalone target.
    pub(super) fn stated(variant: &Variant, usage: &Usage) -> Survey {
        let mut survey = Survey::default();
        let scope = Scope::with_usage(variant, usage.clone(), false);
        for &rule in Rule::ALL.iter().filter(|rule| rule.descriptor().listing == Listing::InPlay) {
            for (kind, span) in scope.uses(rule) {
                match kind {
                    Some(kind) => survey.add_for(rule, &variant[kind], span),
                    None => _ = survey.entry(rule, span),
                }
            }
        }
        for undefined in &variant.undefined {
            let subjects = IndexSet::from([undefined.name.replace(char::is_control, " ")]);
            let (span, undefined) = (Some(undefined.span), Some(undefined.clone()));
            survey.uses.push(RuleUse { rule: Rule::Undefined, span, subjects, undefined });
        }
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
        let holds = |used: &RuleUse, target| used.rule.standing(target).is_known_to_hold();
        self.uses
            .iter()
            .filter(move |used| holds(used, Target::Standalone) && !holds(used, Target::Betza))
    }

    /// The target that `auto` picks.
    pub fn best_target(&self) -> Target {
        if self.beyond_betza().next().is_some() { Target::Standalone } else { Target::Betza }
    }

    /// What to say of the rules when a preset is built all the same.
    pub(super) fn notes(&self, target: Target) -> Vec<Diagnostic> {
        let note = |used: &RuleUse| match used.rule.standing(target) {
            // Nearly every variant has repetition, so its flaw is not worth a note.
            Standing::Flawed(flaw) | Standing::Risky(flaw) if used.rule != Rule::Repetition => {
                Some(
                    Diagnostic::note("include-flaw", format!("{}: {flaw}", used.rule.name()))
                        .help("`--target standalone` has no such flaw"),
                )
            }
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

    /// Records a rule of the whole game, stated by the first of these parameters that is given.
    pub(super) fn add(&mut self, rule: Rule, variant: &Variant, parameters: &[&str]) {
        self.entry(rule, parameters.iter().find_map(|name| variant.sources.of(name)));
    }

    /// Records a rule of one piece, stated at `span` or else by its line.
    pub(super) fn add_for(&mut self, rule: Rule, piece: &PieceType, span: impl Into<Option<Span>>) {
        let subjects = &mut self.entry(rule, span.into().or(Some(piece.span))).subjects;
        let name = safe_text::comment(&piece.name);
        if !name.is_empty() {
            subjects.insert(name);
        }
    }

    fn entry(&mut self, rule: Rule, span: Option<Span>) -> &mut RuleUse {
        let index = self.uses.iter().position(|used| used.rule == rule).unwrap_or_else(|| {
            self.uses.push(RuleUse { rule, span, subjects: IndexSet::new(), undefined: None });
            self.uses.len() - 1
        });
        &mut self.uses[index]
    }
}
