//! `baring`: a side that has lost all of some types loses.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/baring.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.marks("keepsFromBaring", |man| plan.piece(man).baring);
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
