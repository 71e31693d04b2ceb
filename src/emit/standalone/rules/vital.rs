//! The endings for a side that runs out of pieces, or of those with a `vital` ID.

use super::module::*;
use crate::model::{Color, Stalemate, TypeId};

pub const MODULE: Module = Module {
    template: template!("standalone/rules/vital.tera"),
    is_used: |plan| plan.pieces().any(|piece| piece.vital) || may_lose_all(plan),
    give,
    allows,
};

fn give(plan: &Plan, values: &mut Values) {
    let groups = |color| {
        let codes = |group: Vec<TypeId>| {
            let present = group.into_iter().filter(|kind| plan.usage.on_board.contains(kind));
            Expr::list(present.map(|kind| plan.codes.moved(color, kind)))
        };
        Expr::list(plan.variant.vital_groups(color).into_iter().map(codes))
    };
    values.set("vitalGroups", by_side(groups));
    values.set("hasVital", plan.pieces().any(|piece| piece.vital));
    values.set("piecesRunOut", may_lose_all(plan));
    values.set("lastPieceWins", plan.variant.ending.stalemate == Stalemate::Loss);
    let held = || plan.usage.drawn_on.iter().filter(|&&kind| !plan.variant[kind].drops.is_empty());
    values.set(
        "reserves",
        by_side(|color| Expr::list(held().map(|&kind| plan.codes.moved(color, kind)))),
    );
}

fn may_lose_all(plan: &Plan) -> bool {
    let is_royal = |kind: TypeId| plan.variant[kind].royal;
    Color::BOTH.into_iter().any(|color| plan.variant.royal_loss(color).is_none())
        || plan.house.places
        || plan.royals.iter().any(|&kind| !plan.targets.of(kind).all(is_royal))
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
