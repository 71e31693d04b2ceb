//! Changes to the starting position.

use crate::diagnostic::Diagnostic;
use crate::findings::quoted;
use crate::model::{Color, Variant};
use crate::{engine, fen};

/// Where a game starts. The default is the setup as written, unshuffled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Start {
    /// A position in FEN, in place of the setup. The other fields act on it, but for the shuffle.
    pub fen: Option<String>,
    /// The side that moves first, if not the definition's.
    pub to_move: Option<Color>,
    /// The names of squares whose pieces count as having moved.
    pub moved: Vec<String>,
    /// Shuffles the setup as the definition says, with this seed.
    pub shuffle_seed: Option<u64>,
}

impl Start {
    /// The variant with this position as its one setup, so that the engine and every preset
    /// start alike.
    pub(super) fn apply(&self, variant: &Variant) -> Result<Variant, Diagnostic> {
        let (mut variant, passed) = match (&self.fen, self.shuffle_seed) {
            (Some(text), _) => fen::read(variant, text)?,
            (None, Some(seed)) => {
                (Variant { setup: engine::shuffle(variant, seed), ..variant.clone() }, None)
            }
            (None, None) => (variant.clone(), None),
        };
        variant.shuffle = None;
        let setup = &mut variant.setup;
        setup.to_move = self.to_move.unwrap_or(setup.to_move);
        for name in self.moved.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
            let refusal = |why: &str| {
                Diagnostic::error("bad-moved-square", format!("{} {why}", quoted(name)))
                    .help("`--moved` takes squares that hold a piece at the start, such as e1,h1")
            };
            let square = variant.board.square_named(name);
            let square = square.ok_or_else(|| refusal("is not a square of this board"))?;
            let placed = setup.pieces.iter_mut().find(|placed| placed.square == square);
            placed.ok_or_else(|| refusal("is empty at the start"))?.unmoved = false;
        }
        match passed {
            Some(passed) => fen::open_en_passant(variant, passed),
            None => Ok(variant),
        }
    }
}
