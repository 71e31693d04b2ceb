//! `mustCapture`: if a move that takes an enemy is legal, only such moves are.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/must-capture.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    // While a capture is available, the template has every piece searched.
    match shortcut {
        ListDrop => Unsound,
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ReplayWritten => Sound,
    }
}
