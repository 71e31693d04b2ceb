//! What a shuffle needs to know of the setup.

use std::collections::BTreeSet;

use super::{BlackShuffle, Piece, Square, Variant};

impl Variant {
    /// Where the black counterpart of a white piece on `square` stands.
    pub fn counterpart(&self, square: Square, follows: BlackShuffle) -> Square {
        let rank = self.board.ranks - 1 - square.rank;
        match follows {
            BlackShuffle::Rotate => Square { file: self.board.files - 1 - square.file, rank },
            _ => Square { rank, ..square },
        }
    }

    /// How Black is shuffled. It can follow White only if its shuffled pieces start as White's do.
    pub fn black_shuffle(&self) -> BlackShuffle {
        let Some(shuffle) = &self.shuffle else { return BlackShuffle::Independent };
        let kinds = self.shuffled_types();
        let placed = self.setup.pieces.iter().filter(|placed| kinds.contains(&placed.piece.kind));
        let shuffled: BTreeSet<(Square, Piece)> =
            placed.map(|put| (put.square, put.piece)).collect();
        let is_symmetric = shuffled.iter().all(|&(square, piece)| {
            let opposite = Piece { color: !piece.color, ..piece };
            shuffled.contains(&(self.counterpart(square, shuffle.black), opposite))
        });
        if is_symmetric { shuffle.black } else { BlackShuffle::Independent }
    }
}
