//! Moves in the terms that the include knows: no wrapping, relays, copies or rank-bound ranges.

use std::collections::BTreeSet;

use crate::diagnostic::Span;
use crate::model::{Board, Castle, Ends, Leg, Passage, Prey, Range, Step, TypeId, Wrap};

/// The moves of one label.
pub struct Mover {
    /// The first type with that label.
    pub kind: TypeId,
    pub routes: Vec<Route>,
    pub castlings: Vec<Castling>,
    /// It has moves that the rules do not give it.
    pub widened: bool,
    /// It may seem to give check when it does not.
    pub false_threats: bool,
}

/// One path of a term, or a wider one. It has at least one leg.
#[derive(Clone)]
pub struct Route {
    pub initial: bool,
    pub legs: Vec<Leg>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Castling {
    pub initial: bool,
    pub castle: Castle,
    pub span: Span,
}

impl Route {
    pub fn last(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    pub fn inner(&self) -> &[Leg] {
        &self.legs[..self.legs.len() - 1]
    }

    pub fn captures(&self) -> bool {
        self.legs.iter().any(|leg| leg.ends.captures())
    }

    pub fn has_side_effects(&self) -> bool {
        self.inner().iter().any(|leg| leg.ends.captures())
            || self.legs.iter().any(|leg| leg.unloads)
    }

    pub fn leaves_ep(&self) -> bool {
        self.legs.iter().any(|leg| leg.leaves_ep)
    }

    /// Every offset from its origin at which it might end, while the offsets `vacant` are empty.
    pub fn reach(&self, board: &Board, vacant: &[Step]) -> BTreeSet<Step> {
        let after = |reached: BTreeSet<Step>, leg: &Leg| {
            let lengths = match leg.range {
                Range::Exactly(steps) => steps..=steps,
                _ => 1..=longest(leg, board),
            };
            let ends =
                |from: Step| lengths.clone().map(move |steps| advance(from, leg.step, steps));
            let needs_piece = !leg.ends.empty && !leg.ends.en_passant;
            let can_end = |end: &Step| fits(*end, board) && !(needs_piece && vacant.contains(end));
            reached.into_iter().flat_map(ends).filter(can_end).collect()
        };
        self.legs.iter().fold(BTreeSet::from([Step::default()]), after)
    }
}

pub fn leap(step: Step, ends: Ends) -> Leg {
    let (range, passage, wrap) = (Range::UpTo(1), Passage::Free, Wrap::None);
    Leg { step, range, ends, passage, wrap, unloads: false, leaves_ep: false }
}

pub fn advance(from: Step, step: Step, times: u16) -> Step {
    let times = i16::try_from(times).unwrap_or(i16::MAX);
    let along = |from: i16, step: i16| from.saturating_add(step.saturating_mul(times));
    Step { x: along(from.x, step.x), y: along(from.y, step.y) }
}

/// Whether two squares of the board lie this far apart.
pub fn fits(offset: Step, board: &Board) -> bool {
    offset.x.unsigned_abs() < board.files.into() && offset.y.unsigned_abs() < board.ranks.into()
}

/// The most steps that the leg's range and the board allow, and at least one.
pub fn longest(leg: &Leg, board: &Board) -> u16 {
    let room = |size: u8, step: i16| (u16::from(size) - 1).checked_div(step.unsigned_abs());
    let limit = match leg.range {
        Range::UpTo(steps) | Range::Exactly(steps) => Some(steps),
        _ => None,
    };
    let bounds = [room(board.files, leg.step.x), room(board.ranks, leg.step.y), limit];
    bounds.into_iter().flatten().min().unwrap_or(1).max(1)
}

/// Whether a leg could end anywhere at all.
pub fn can_end(ends: Ends) -> bool {
    ends != Ends::default()
}

/// Whether two final legs could end on the same square in the same position.
pub fn may_coincide(one: Ends, other: Ends) -> bool {
    let vacant = |ends: Ends| ends.empty || ends.en_passant;
    vacant(one) && vacant(other)
        || one.friend && other.friend
        || one.enemy != Prey::None && other.enemy != Prey::None
}
