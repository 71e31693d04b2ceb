//! `safeLeap`: a royal's initial leap needs a way that is not attacked.

use std::collections::BTreeSet;

use super::module::*;
use crate::model::{Path, Step, TermKind};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/safe-leap.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let paths = plan.pieces().flat_map(|piece| &piece.terms).flat_map(|term| plan.paths(term));
    let mut steps: BTreeSet<Step> =
        paths.filter(|path| is_leap(path)).flat_map(|path| [path[0].step, -path[0].step]).collect();
    if plan.any_term(|term| matches!(term.kind, TermKind::Anywhere(_))) {
        steps.extend(Offsets::all(&plan.variant.board).iter());
    }
    let long = steps.into_iter().filter(|step| step.x.abs().max(step.y.abs()) > 1);
    values.set("leapWays", Expr::list(long.map(|step| way(plan, step))));
    values.set("isLeap", traits::LEAP | traits::ANYWHERE);
    values.mask("leapsFreely", Bits::OfRoutes, traits::ANYWHERE);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths => {
            Soundness::unless(plan.piece(moves.man).royal && moves.term_is(|term| term.initial))
        }
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop | ReplayWritten => Sound,
    }
}

pub fn is_leap(path: &Path) -> bool {
    matches!(path[..], [leg] if !leg.range.is_slide())
}

fn way(plan: &Plan, step: Step) -> Expr {
    let (wide, high) = (i32::from(step.x.abs()), i32::from(step.y.abs()));
    let diagonal = Step { x: step.x.signum(), y: step.y.signum() };
    let straight = if wide > high { Step { y: 0, ..diagonal } } else { Step { x: 0, ..diagonal } };
    let [step, straight, diagonal] =
        [step, straight, diagonal].map(|part| plan.grid.step(part).into());
    record("way", [step, straight, (wide - high).abs().into(), diagonal, wide.min(high).into()])
}
