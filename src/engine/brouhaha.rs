//! Squares that exist only while a piece stands on them.

use super::position::Position;
use super::rulebook::Rulebook;
use crate::model::Square;

impl Rulebook<'_> {
    /// Whether `square` exists when it is empty, so that a piece can be put down on it.
    #[inline]
    pub fn is_lasting(&self, square: Square) -> bool {
        self.is_playable(square) && !self.variant.brouhaha.contains(&square)
    }

    pub fn exists(&self, position: &Position, square: Square) -> bool {
        self.is_lasting(square) || self.is_playable(square) && position.at(square).is_some()
    }
}
