//! `u`: a victim is put back where a leg starts.

use super::module::*;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/unload.tera"), give, allows };

fn give(_: &Plan, values: &mut Values) {
    values.mask("unloads", Bits::OfLegs, leg::UNLOADS);
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        // A piece that is put down where one like it stood has moved, and the text does not say so.
        ReplayWritten => Soundness::unless(
            moves.any_leg(|leg| leg.unloads)
                && plan.codes.men().any(|man| man.state == State::Unmoved),
        ),
        PlainPaths | AttackTable => Soundness::unless(moves.any_leg(|leg| leg.unloads)),
        ReplayQuiet | ReplayCapture => {
            Soundness::unless(!plan.facts.written_effects && moves.any_leg(|leg| leg.unloads))
        }
        OwnMoves | ListQuiet | ListCapture | ListDrop => Sound,
    }
}
