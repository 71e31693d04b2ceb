//! `protected`, and `?` in the matrix: captures that must be safe from recapture.

use super::module::*;
use crate::model::{Step, Switch};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/recapture.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.marks("isBridge", |man| plan.piece(man).bridge);
    let around = (-1..=1).flat_map(|y| (-1..=1).map(move |x| Step { x, y }));
    let free = Vec::from_iter(
        around.filter(|&step| plan.variant.has(Switch::AdjacentTrade) && step != Step::default()),
    );
    values.set("freeSteps", Expr::list(plan.zone_steps(&free)));
    values.marks("isProtected", |man| plan.piece(man).protected);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ListCapture => Soundness::unless(plan.piece(moves.man).protected),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop | ReplayWritten => Sound,
    }
}
