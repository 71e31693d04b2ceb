//! `giveCheck=0`: a move may not give check.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/give-check.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ListQuiet | ListCapture | ListDrop => Unsound,
        OwnMoves | PlainPaths | ReplayQuiet | ReplayCapture | AttackTable | ReplayWritten => Sound,
    }
}
