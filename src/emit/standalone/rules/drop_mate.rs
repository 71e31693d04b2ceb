//! `noDropMate`: a drop of some types may not give checkmate.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/drop-mate.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.marks("mayNotMate", |man| plan.piece(man).no_drop_mate);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ListDrop => Soundness::unless(plan.piece(moves.man).no_drop_mate),
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ReplayWritten => Sound,
    }
}
