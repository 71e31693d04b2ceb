//! `n` and `j`: leaps that ask what the squares that they cross hold.

use super::module::*;
use crate::model::Passage;

pub const MODULE: Module =
    Module { template: template!("standalone/rules/lame.tera"), give, allows };

fn give(_: &Plan, values: &mut Values) {
    values.mask("mustJump", Bits::OfLegs, leg::JUMPS);
    values.mask("hasManyWays", Bits::OfLegs, leg::MANY_WAYS);
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths => Soundness::unless(
            moves.any_leg(|leg| leg.passage == Passage::Jumping || leg.has_many_ways()),
        ),
        AttackTable => Soundness::unless(
            moves.any_leg(|leg| leg.passage != Passage::Free && leg.ends.captures()),
        ),
        OwnMoves | ListQuiet | ListCapture | ReplayQuiet | ReplayCapture | ListDrop
        | ReplayWritten => Sound,
    }
}
