//! `iron`: pieces that cannot be captured.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/iron.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.marks("isIron", |man| plan.piece(man).iron);
}

fn allows(plan: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ListCapture => Unsound,
        AttackTable => Soundness::unless(plan.any_royal(|royal| royal.iron)),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}
