//! `antiTrade`: groups of pieces that cannot capture each other.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/anti-trade.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.by_piece("tradeGroups", |man| {
        plan.piece(man).anti_trade.map_or(0, |class| u32::from(class) + 1)
    });
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ListCapture => Soundness::unless(plan.piece(moves.man).anti_trade.is_some()),
        AttackTable => Soundness::unless(plan.any_royal(|royal| royal.anti_trade.is_some())),
        OwnMoves | PlainPaths | ListQuiet | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}
