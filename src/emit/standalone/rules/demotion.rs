//! `demote`: a piece that came from zone promotion goes to a hand as what it was.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/demotion.tera"), give, allows };

fn give(_: &Plan, _: &mut Values) {}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop => Sound,
    }
}
