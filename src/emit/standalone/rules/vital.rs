//! The endings for a side that runs out of pieces, or of those with a `vital` ID.

use super::module::*;
use crate::model::{TypeId, Verdict};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/vital.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let groups = |color| {
        let codes = |group: Vec<TypeId>| {
            let present = group.into_iter().filter(|kind| plan.usage.on_board.contains(kind));
            Expr::list(present.map(|kind| plan.codes.moved(color, kind)))
        };
        Expr::list(plan.variant.vital_groups(color).into_iter().map(codes))
    };
    values.set("vitalGroups", by_side(groups));
    values.set("hasVital", plan.has(Rule::Vital));
    values.set("piecesRunOut", plan.has(Rule::LastPiece));
    let endings = &plan.variant.endings;
    values.set("fewPieces", endings.count(Condition::PiecesLeft).unwrap_or(0));
    values.set("fewPiecesWin", endings.verdict(Condition::PiecesLeft) == Some(Verdict::Win));
    values.set("fewPiecesDraw", endings.verdict(Condition::PiecesLeft) == Some(Verdict::Draw));
    let held = || plan.usage.drawn_on.iter().filter(|&&kind| plan.variant.is_droppable(kind));
    values.set(
        "reserves",
        by_side(|color| Expr::list(held().map(|&kind| plan.codes.moved(color, kind)))),
    );
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
