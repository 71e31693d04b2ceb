//! `spell=burn`: a piece that lands in an enemy caster's zone is removed.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/burn.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let Some(burn) = &plan.variant.burn else { return };
    values.marks("isBurner", |man| {
        burn.casters.contains(&man.piece.kind) && man.state != State::Waiting
    });
    // A caster faces the other way, and its zone is looked for from the far end.
    values.set("burnZone", Expr::list(plan.zone_steps(&burn.zone)));
}

fn allows(_: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop => Unsound,
        PlainPaths | AttackTable | ReplayWritten => Sound,
    }
}
