//! `protected`, and `?` in the matrix: captures that must be safe from recapture.

use super::module::*;

pub const MODULE: Module = Module {
    template: template!("standalone/rules/recapture.tera"),
    is_used: |plan| plan.has.guarded,
    give,
    allows,
};

fn give(plan: &Plan, values: &mut Values) {
    values.marks("isProtected", |man| plan.piece(man).protected);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ListCapture => Soundness::unless(plan.piece(moves.man).protected),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop => Sound,
    }
}
