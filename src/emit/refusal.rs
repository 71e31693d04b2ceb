//! Why a preset was not built.

use std::error::Error;
use std::fmt;

use super::{RuleUse, Standing, Survey, Target};
use crate::diagnostic::{Diagnostic, Severity};
use crate::limits;
use crate::model::{PieceType, Usage, Variant};

/// The rules that the chosen target cannot enforce, each with its place in the definition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    pub diagnostics: Vec<Diagnostic>,
}

impl Refusal {
    pub(super) fn of(survey: &Survey, target: Target, allow_unenforced: bool) -> Option<Refusal> {
        let is_impossible = |used: &&RuleUse| used.rule.standing(target).remark().is_some();
        let can_be_lenient = !survey.unenforced(target).any(|used| is_impossible(&used));
        let diagnostics: Vec<_> = (survey.unenforced(target))
            .filter(|used| !allow_unenforced || is_impossible(used))
            .map(|used| used.locate(explain(used, target, can_be_lenient)))
            .collect();
        (!diagnostics.is_empty()).then_some(Refusal { diagnostics })
    }
}

/// An error for each piece whose moves no page could list in time.
pub(super) fn too_many_routes(variant: &Variant) -> Vec<Diagnostic> {
    let pieces = Usage::of(variant).on_board.into_iter().map(|kind| &variant[kind]);
    let heavy = pieces.filter(|piece| piece.routes(&variant.board) > limits::PRESET_ROUTES);
    let refusal = |piece: &PieceType| {
        let what = "no preset can list these moves in time: their slides combine in more ways";
        limits::exceeded(what, limits::PRESET_ROUTES)
            .at(piece.span)
            .help("use fewer sliding legs, or give the later legs directions")
    };
    heavy.map(refusal).collect()
}

/// A warning for each rule or piece that stops every build.
pub fn beyond_every_target(variant: &Variant) -> Vec<Diagnostic> {
    let survey = Survey::of(variant);
    let rules = survey.unenforced(survey.best_target()).map(|used| {
        let message = format!("no target can enforce {used}, so `build` will refuse it");
        used.locate(Diagnostic { message, ..explain(used, Target::Standalone, false) })
    });
    (rules.chain(too_many_routes(variant)))
        .map(|refusal| Diagnostic { severity: Severity::Warning, ..refusal })
        .collect()
}

fn explain(used: &RuleUse, target: Target, can_be_lenient: bool) -> Diagnostic {
    if let Some(undefined) = &used.undefined {
        return Diagnostic::error("undefined-rule", format!("no target can enforce {used}"))
            .help(undefined.help("remove it, or build without it by `--allow-unenforced`"));
    }
    let help = match used.rule.standing(target) {
        Standing::Impossible(reason) => format!(
            "use `--target standalone`; even with `--allow-unenforced` this preset would refuse \
             legal moves, since {reason}"
        ),
        _ if can_be_lenient => {
            "use `--target standalone`, or leave it to the players by `--allow-unenforced`".into()
        }
        _ => "use `--target standalone`".into(),
    };
    Diagnostic::error("unenforced", format!("the {target} target cannot enforce {used}")).help(help)
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let messages: Vec<_> = self.diagnostics.iter().map(|found| &*found.message).collect();
        formatter.write_str(&messages.join("; "))
    }
}

impl Error for Refusal {}
