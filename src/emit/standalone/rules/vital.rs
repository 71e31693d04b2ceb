//! `vital`: a side loses when it runs out of one of some IDs.

use super::module::*;
use crate::model::TypeId;

pub const MODULE: Module = Module {
    template: template!("standalone/rules/vital.tera"),
    is_used: |plan| plan.pieces().any(|piece| piece.vital),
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
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
