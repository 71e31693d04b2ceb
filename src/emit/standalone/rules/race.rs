//! `race`: a goal at which Black may equal White.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/race.tera"), give: |_, _| {}, allows };

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
