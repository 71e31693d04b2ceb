//! `counterStrike`: the reply to the capture of such a piece may not take its like.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/counter-strike.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.by_piece("avenged", |man| match plan.piece(man).counter_strike {
        true => plan.codes.moved(!man.piece.color, man.piece.kind),
        false => 0,
    });
}

fn allows(plan: &Plan, shortcut: Shortcut, _: Moves) -> Soundness {
    match shortcut {
        ListCapture => Unsound,
        // The text does not tell a piece that is put back from one that is taken.
        ReplayWritten => Soundness::unless(plan.facts.unload),
        AttackTable => Soundness::unless(plan.any_royal(|royal| royal.counter_strike)),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | ListDrop => Sound,
    }
}
