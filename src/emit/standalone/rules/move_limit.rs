//! The draw after so many half-moves without progress.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/move-limit.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("moveLimit", plan.variant.endings.count(Condition::MoveLimit).unwrap_or(0));
    values.marks("makesProgress", |man| plan.variant.restarts_move_limit(man.piece.kind));
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
