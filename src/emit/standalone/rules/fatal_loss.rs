//! Whether the royals that a move removes lose the game, for the rules that ask.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/fatal-loss.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
