//! The board that a move would leave, without making it.

use super::moves::Move;
use super::position::Position;
use crate::model::notation::Written;
use crate::model::{Piece, Square};

impl Move {
    /// What `square` holds after this move is made in `position`.
    pub(super) fn after(&self, position: &Position, square: Square) -> Option<Piece> {
        match self.edits.iter().rfind(|&&(edited, _)| edited == square) {
            Some(&(_, content)) => content,
            None if square == self.to => Some(self.arriving()),
            None if Some(square) == self.from => None,
            None => position.piece_at(square),
        }
    }

    /// Takes whatever stands on `square` after the move so far off the board.
    pub(super) fn remove(&mut self, position: &Position, square: Square) {
        if let Some(piece) = self.after(position, square) {
            let unloaded = self.unloaded.iter().rfind(|&&(_, target)| target == square);
            let stood = match (unloaded, self.from) {
                (Some(&(source, _)), _) => source,
                (None, Some(from)) if square == self.to => from,
                _ => square,
            };
            self.taken.push((stood, piece));
            self.edits.push((square, None));
        }
    }

    pub fn written(&self, position: &Position) -> Written {
        let changed = self.edits.iter().map(|&(square, _)| square);
        let before = |square| position.piece_at(square);
        let after = |square| self.after(position, square);
        Written::between(self.mover, self.from, self.to, changed, before, after)
    }
}
