//! `0` in the matrix: the mover leaves the board with its victim.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/kamikaze.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    // The matrix rules them out wherever it has this entry.
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
