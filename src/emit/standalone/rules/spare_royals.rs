//! Several royals, of which only the last counts.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/spare-royals.tera"), give, allows };

/// Its two tables come with the others for attacks.
fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
