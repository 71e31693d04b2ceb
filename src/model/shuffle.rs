//! What a shuffle needs to know of the setup.

use super::{BlackShuffle, Color, Piece, Square, Variant};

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
        let is_shuffled =
            |piece: Piece| shuffle.groups.iter().flatten().any(|&(kind, _)| kind == piece.kind);
        let shuffled = || self.setup.pieces.iter().filter(|placed| is_shuffled(placed.piece));
        let is_symmetric = shuffled().all(|placed| {
            let color: Color = !placed.piece.color;
            let other =
                (self.counterpart(placed.square, shuffle.black), Piece { color, ..placed.piece });
            shuffled().any(|candidate| (candidate.square, candidate.piece) == other)
        });
        if is_symmetric { shuffle.black } else { BlackShuffle::Independent }
    }
}
