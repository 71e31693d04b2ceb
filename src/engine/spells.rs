//! Freezing and protection. Both act on the position before a move.

use super::position::Position;
use crate::model::{Color, Piece, Spell, Square, Variant};

/// The enemy caster that freezes a piece of `color` on `square`.
#[inline]
pub fn freezer(
    variant: &Variant,
    position: &Position,
    (square, color): (Square, Color),
) -> Option<(Square, Piece)> {
    caster(variant, variant.freeze.as_ref()?, position, (square, !color))
}

/// The friendly caster that protects a piece of `color` on `square`.
#[inline]
pub fn protector(
    variant: &Variant,
    position: &Position,
    (square, color): (Square, Color),
) -> Option<(Square, Piece)> {
    caster(variant, variant.protect.as_ref()?, position, (square, color))
}

/// A caster of `color` whose zone holds `square`.
fn caster(
    variant: &Variant,
    spell: &Spell,
    position: &Position,
    (square, color): (Square, Color),
) -> Option<(Square, Piece)> {
    let position = position.spells_from.as_deref().unwrap_or(position);
    let around = spell.zone.iter().map(|step| variant.board.offset(square, -step.for_color(color)));
    around.flatten().filter_map(|at| Some((at, position.piece_at(at)?))).find(|&(at, piece)| {
        piece.color == color && spell.casters.contains(&piece.kind) && variant.is_playable(at)
    })
}

impl Position {
    /// The same board with the other side to move, for trying a royal on a square that it would
    /// cross. The spells stay as they are, whatever is then put where.
    pub(super) fn for_crossing(&self, variant: &Variant) -> Position {
        let mut crossing = self.passed();
        if variant.freeze.is_some() || variant.protect.is_some() {
            crossing.spells_from = Some(Box::new(self.clone()));
        }
        crossing
    }
}
