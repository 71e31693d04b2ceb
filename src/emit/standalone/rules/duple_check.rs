//! `dupleCheck=1`: a side with spare royals is in check while all of them are attacked.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/duple-check.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    // What is watched settles an attack on every royal, or else that one of them is safe.
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
