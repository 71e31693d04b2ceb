//! Moves that involve another piece: relayed, borrowed and imitated ones, and succession.

use super::trace::{Copying, Tracer, Trail};
use crate::model::{Imitation, Square, TypeId};

impl Tracer<'_> {
    /// Lets the friend on `square` make the remaining legs.
    pub fn relay(&mut self, square: Square, go_on: impl Fn(&mut Self)) {
        let friend = self.position.at(square).filter(|_| !self.trail.victims.contains(&square));
        let Some(friend) = friend else { return };
        let own = self.trail.clone();
        (self.trail.from, self.trail.mover, self.trail.opening) = (square, friend, None);
        self.trail.manner.relayed = true;
        // It was not the friend that had to be unmoved.
        (self.trail.manner.initial, self.trail.manner.leap) = (false, None);
        self.trail.fault = own.fault.or(self.frozen());
        if self.trail.fault.is_none() || self.with_faults {
            go_on(self);
        }
        self.trail = own;
    }

    /// Makes the moves of a friend's type from the mover's own square. Finding the friend leaves
    /// no other trace.
    pub fn borrow(&mut self, kind: TypeId) {
        let Trail { from, mover, opening, privilege, manner, fault, .. } = self.trail;
        if kind == mover.piece.kind {
            return;
        }
        let fresh = Trail { opening, privilege, manner, fault, ..Trail::starting(from, mover) };
        let (trail, copying) = (std::mem::replace(&mut self.trail, fresh), self.copying);
        self.trail.manner.borrowed = true;
        (self.trail.manner.en_passant, self.trail.manner.leap) = (false, None);
        self.copying.borrowed = true;
        self.terms(kind);
        (self.trail, self.copying) = (trail, copying);
    }

    pub fn imitate(&mut self, imitation: Imitation) {
        let own = self.copying;
        let Some(kind) = self.position.memory.imitated.filter(|_| own.imitation.is_none()) else {
            return;
        };
        self.trail.manner.imitated = true;
        for (turned, wanted) in [(false, imitation.forward), (true, imitation.backward)] {
            if wanted {
                self.copying = Copying { imitation: Some(imitation), turned, ..own };
                self.terms(kind);
            }
        }
        self.copying = own;
    }

    /// The royal's swap with each friend of the successor's type. It is never copied.
    pub fn succession(&mut self) {
        if self.is_copying() || !self.rules.is_lasting(self.trail.from) {
            return;
        }
        self.trail.manner.succession = true;
        self.trail.marks.push((self.trail.from, 0));
        for (square, friend) in self.position.army(self.color()) {
            let succeeds = Some(friend.piece.kind) == self.rules.variant.successor;
            if succeeds && square != self.trail.from && self.rules.is_playable(square) {
                self.trail.victims.push(square);
                self.finish(square);
                self.trail.victims.pop();
            }
        }
        self.trail.marks.pop();
    }
}
