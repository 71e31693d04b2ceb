//! `atomicCheck=1`: a blast gives no check, and one that removes the enemy royal answers any.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/atomic-check.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    // An attack that may blast is traced in any case.
    match shortcut {
        ListCapture => Unsound,
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | AttackTable
        | ListDrop | ReplayWritten => Sound,
    }
}
