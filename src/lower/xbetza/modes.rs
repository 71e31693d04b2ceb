//! The modifiers of one leg, other than its directions.

use super::atom::Atom;
use crate::model::{Ends, Leg, Passage, Prey, Range, Step, Wrap};

/// The longest lame leap that leaves e.p. squares.
const LONGEST_EP_LEAP: i16 = 4;

#[derive(Clone, Copy)]
pub struct Modes<'t>(pub &'t [char]);

impl Modes<'_> {
    pub fn has(self, letter: char) -> bool {
        self.0.contains(&letter)
    }

    pub fn has_any(self, letters: &str) -> bool {
        letters.chars().any(|letter| self.has(letter))
    }

    pub fn count(self, letter: char) -> usize {
        self.0.iter().filter(|&&other| other == letter).count()
    }

    /// Whether the legs after this one switch between leaping and sliding.
    pub fn flips_range(self) -> bool {
        self.has_any("yg")
    }

    pub fn hops(self) -> bool {
        self.has_any("pg")
    }

    /// `j` on a one-square atom skips a square. `jj` does nothing.
    pub fn skis(self, atom: Atom) -> bool {
        atom.length() == 1 && self.count('j') == 1
    }

    fn written_ends(self) -> Ends {
        Ends {
            empty: self.has('m') || self.has('y') && !self.hops(),
            enemy: match (self.has('c'), self.has('k')) {
                (true, true) => Prey::NonRoyal,
                (true, false) => Prey::Any,
                (false, true) => Prey::Royal,
                (false, false) => Prey::None,
            },
            friend: self.has('d'),
            en_passant: self.has('e'),
            relay: self.has('x'),
            ..Ends::default()
        }
    }

    pub fn final_ends(self) -> Ends {
        let ends = self.written_ends();
        if ends == Ends::default() { MOVE_OR_CAPTURE } else { ends }
    }

    /// The ends of a final hop or a curve, where only `m` and `c` count.
    pub fn plain_ends(self) -> Ends {
        match (self.has('m'), self.has('c')) {
            (true, false) => Ends::QUIET,
            (false, true) => Ends { empty: false, ..MOVE_OR_CAPTURE },
            _ => MOVE_OR_CAPTURE,
        }
    }

    fn inner_ends(self) -> Ends {
        let off_board = self.count('o') == 1;
        let mut ends = Ends { hop: self.hops(), off_board, ..self.written_ends() };
        ends.empty |= !off_board && !self.has_any("mycdexpg");
        ends
    }

    pub fn leg(self, atom: Atom, step: Step, range: Range, place: Place) -> Leg {
        let long = atom.length() > 1;
        let passage = match (self.has('n'), self.count('j') == 1) {
            (true, _) if long => Passage::Lame,
            (_, true) if long => Passage::Jumping,
            _ => Passage::Free,
        };
        let before_n = self.0.iter().rposition(|&letter| letter == 'n').map(|at| &self.0[..at]);
        let by_n = before_n.is_some_and(|before| {
            let marked = before.contains(&'n') || place.first && before.contains(&'i');
            if long { marked && atom.length() <= LONGEST_EP_LEAP } else { passes(range, place) }
        });
        let has_many_ways = passage == Passage::Lame && step.is_oblique();
        Leg {
            step,
            range,
            ends: if place.last { self.final_ends() } else { self.inner_ends() },
            passage,
            wrap: match self.count('o') {
                0 => Wrap::None,
                1 if place.last => Wrap::Cylinder,
                1 => Wrap::None,
                _ => Wrap::Torus,
            },
            unloads: self.has('u'),
            leaves_ep: !has_many_ways && (by_n || matches!(range, Range::OwnHalf { .. })),
        }
    }
}

/// Whether a leg of single steps can land anywhere but on the move's destination.
fn passes(range: Range, place: Place) -> bool {
    range.is_slide() || !place.last
}

/// Where a leg stands in its path.
#[derive(Clone, Copy)]
pub struct Place {
    pub first: bool,
    pub last: bool,
}

pub const HOP: Ends = Ends { empty: false, ..PASS_OVER };
pub const PASS_OVER: Ends = Ends { hop: true, ..Ends::QUIET };
const MOVE_OR_CAPTURE: Ends = Ends { enemy: Prey::Any, ..Ends::QUIET };

/// A leg with no modifier but its ends.
pub fn plain_leg(step: Step, range: Range, ends: Ends) -> Leg {
    let (passage, wrap) = (Passage::Free, Wrap::None);
    Leg { step, range, ends, passage, wrap, unloads: false, leaves_ep: false }
}
