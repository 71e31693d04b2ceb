//! The calls to and from a user's own GAME Code.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/house.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("houseForbids", plan.house.forbids);
    values.set("houseFollows", plan.house.follows);
}

fn allows(plan: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ReplayWritten => Unsound,
        ListQuiet | ListCapture | ListDrop => Soundness::unless(plan.house.forbids),
        OwnMoves | PlainPaths | ReplayQuiet | ReplayCapture | AttackTable => Sound,
    }
}
