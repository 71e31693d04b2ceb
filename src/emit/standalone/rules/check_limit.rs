//! `checkLimit`: a side wins by giving so many checks.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/check-limit.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.set("checkLimit", plan.variant.endings.count(Condition::CheckLimit).unwrap_or(0));
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | PlainPaths | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture
        | AttackTable | ListDrop | ReplayWritten => Sound,
    }
}
