//! Fast castling: the king leaps toward its partner, which comes to the king's starting square.

use std::iter::successors;

use super::trace::{Partner, Tracer};
use crate::model::{Castle, Square, Step};

impl Tracer<'_> {
    /// Where the king and its partner go. Pieces between them do not matter, but a hole does.
    pub fn fast_castling_squares(&self, castle: &Castle, step: Step) -> Option<(Square, Partner)> {
        let (variant, king) = (self.rules.variant, self.trail.from);
        let line = successors(Some(king), |&square| variant.board.offset(square, step)).skip(1);
        let line: Vec<Square> = line.take_while(|&s| self.rules.exists(self.position, s)).collect();
        let partners = line.iter().enumerate().filter_map(|(index, &square)| {
            let other = self.position.at(square)?;
            let is_partner = match self.fischer(step) {
                Some(fischer) => other.piece.kind == fischer.partner,
                None => variant.on_partner_file(self.color(), castle, square),
            };
            (is_partner && other.piece.color == self.color()).then_some((!other.unmoved, index))
        });
        // The nearest that has not moved; one that has serves only to explain the refusal.
        let (_, between) = partners.min()?;
        let to = *line[..between].get(usize::from(castle.distance) - 1)?;
        self.position.at(to).is_none().then_some((to, Partner { from: line[between], to: king }))
    }
}
