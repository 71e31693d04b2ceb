//! `safeLeap=1`: a royal's initial leap needs a way that is not attacked.

use std::collections::BTreeSet;

use super::fault::Fault;
use super::moves::Move;
use super::position::Position;
use super::rulebook::Rulebook;
use super::threat;
use super::trace::Tracer;
use crate::model::{Square, Step, Switch};

impl Tracer<'_> {
    /// Records the step of the path that is traced next, or that it is not a single leap.
    pub fn note_leap(&mut self, step: Option<Step>) {
        let (variant, trail) = (self.rules.variant, &mut self.trail);
        let is_bound = trail.manner.initial && variant[trail.mover.piece.kind].royal;
        trail.manner.leap = step.filter(|_| variant.has(Switch::SafeLeap) && is_bound);
    }
}

/// Why `mv` may not leap, if no shortest way by king steps is open to it.
pub fn fault(rules: &Rulebook, position: &Position, mv: &Move) -> Option<Fault> {
    let (leap, from, board) = (mv.manner.leap?, mv.from?, &rules.variant.board);
    let (wide, high) = (leap.x.abs(), leap.y.abs());
    let (long, short) = (wide.max(high), wide.min(high));
    // After so many steps, so many of them diagonal. Only a leap that wraps leaves the board.
    let square = |steps: i16, diagonal: i16| {
        let (x, y) = if wide == long { (steps, diagonal) } else { (diagonal, steps) };
        let along = |start: u8, offset: i16, size: u8| {
            (i16::from(start) + offset).rem_euclid(size.into()) as u8
        };
        Square {
            file: along(from.file, x * leap.x.signum(), board.files),
            rank: along(from.rank, y * leap.y.signum(), board.ranks),
        }
    };
    let mut crossing = position.for_crossing(rules.variant);
    let enemies = position.army(!mv.mover.color);
    let mut is_safe = |square: Square| {
        if !rules.exists(position, square) {
            return false;
        }
        let stood = crossing.replace(square, position.at(from));
        let threat = threat::find(rules, &crossing, &enemies, &[(square, mv.mover)], 1);
        crossing.replace(square, stood);
        threat.is_none()
    };
    // The numbers of diagonal steps with which some way has got this far.
    let mut reached = BTreeSet::from([0]);
    for steps in 1..long {
        reached = reached.iter().flat_map(|&diagonal| [diagonal, diagonal + 1]).collect();
        reached.retain(|&diagonal| {
            diagonal <= short
                && steps - diagonal <= long - short
                && is_safe(square(steps, diagonal))
        });
    }
    reached.is_empty().then_some(Fault::NoSafeWay)
}
