//! `spell=freeze` and `spell=protect`, which act on the position before a move.

use super::module::*;
use crate::model::Spell;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/spells.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.marks("isCaster", |man| casts(plan, man));
    values.set(
        "spellZone",
        Expr::list(spell(plan).iter().flat_map(|spell| plan.zone_steps(&spell.zone))),
    );
    values.set("spellFreezes", plan.variant.freeze.is_some());
    values.set("spellProtects", plan.variant.protect.is_some());
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        ListQuiet | ListDrop => Soundness::unless(casts(plan, moves.man)),
        ListCapture => Soundness::unless(casts(plan, moves.man) || plan.variant.protect.is_some()),
        AttackTable => Soundness::unless(plan.variant.protect.is_some()),
        OwnMoves | PlainPaths | ReplayQuiet | ReplayCapture | ReplayWritten => Sound,
    }
}

/// A variant has at most one.
fn spell<'v>(plan: &Plan<'v>) -> Option<&'v Spell> {
    plan.variant.freeze.as_ref().or(plan.variant.protect.as_ref())
}

fn casts(plan: &Plan, man: Man) -> bool {
    man.state != State::Waiting
        && spell(plan).is_some_and(|spell| spell.casters.contains(&man.piece.kind))
}
