//! `ii`: moves from any square where the type starts.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/home-moves.tera"), give, allows };

fn give(_: &Plan, values: &mut Values) {
    values.set("isHomeMove", traits::HOME);
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | AttackTable => {
            Soundness::unless(moves.term_is(|term| term.only_from.is_some()))
        }
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}
