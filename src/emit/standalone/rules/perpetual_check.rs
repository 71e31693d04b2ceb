//! `perpetualCheck`: a side that repeats a position by checking loses.

use super::module::*;

pub const MODULE: Module = Module {
    template: template!("standalone/rules/perpetual-check.tera"),
    give: |_, _| {},
    allows,
};

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
