//! Which enemies are worth tracing in a test for check.

use super::leg_graph::Fork;
use super::position::Occupant;
use super::rulebook::Rulebook;
use super::sight::{Outset, Sight, slot};
use crate::model::{Color, Square, Step};

impl Rulebook<'_> {
    /// How the moves begin by which `attacker` could take a piece on `target`, on some board.
    /// `None` if any might.
    #[inline]
    pub fn outsets(
        &self,
        (from, attacker): (Square, Occupant),
        target: Square,
    ) -> Option<&[Outset]> {
        let Sight::ByOffset(outsets) = self.sight(attacker.piece.kind) else { return None };
        let slot = slot(&self.variant.board, offset(attacker.piece.color, from, target));
        Some(slot.map_or(&[], |slot| &outsets[slot]))
    }

    #[inline]
    pub fn may_reach(&self, attacker: (Square, Occupant), target: Square) -> bool {
        self.outsets(attacker, target).is_none_or(|outsets| !outsets.is_empty())
    }

    /// Whether a move from `origin` could open a way from `attacker` to `target`.
    pub fn may_uncover(
        &self,
        attacker: (Square, Occupant),
        target: Square,
        origin: Option<Square>,
    ) -> bool {
        let toward = |square| offset(Color::White, target, square);
        let is_in_line = |a: Step, b: Step| a.x * b.y == a.y * b.x;
        let is_intricate = |outset: &Outset| outset.next != Fork::END || !outset.leg.is_plain();
        self.outsets(attacker, target).is_none_or(|outsets| outsets.iter().any(is_intricate))
            || origin.is_some_and(|origin| is_in_line(toward(origin), toward(attacker.0)))
    }
}

fn offset(color: Color, from: Square, to: Square) -> Step {
    let apart = |from: u8, to: u8| i16::from(to) - i16::from(from);
    Step { x: apart(from.file, to.file), y: apart(from.rank, to.rank) }.for_color(color)
}
