//! `x` before the last leg: a friend makes the rest of the move.

use super::module::*;
use crate::model::{Path, Term};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/relay.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let relays = |term: &Term| term.copies() || term.legs().any(|leg| leg.ends.relay);
    values.marks("mayRelay", |man| plan.terms(man).any(relays));
    let relays_twice = |path: &Path| path.iter().filter(|leg| leg.ends.relay).count() > 1;
    values.set("relaysChain", plan.any_term(Term::copies) || plan.any_path(relays_twice));
    values
        .set("ofFirstMoves", traits::INITIAL | traits::ORDINARY_OPENING | traits::SPECIAL_OPENING);
    values.set("everySector", EVERY_SECTOR);
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        OwnMoves => Unsound,
        PlainPaths | AttackTable => Soundness::unless(moves.any_leg(|leg| leg.ends.relay)),
        ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop | ReplayWritten => Sound,
    }
}
