//! A computer player for any variant. It knows the rules only by the engine's moves and results.
//!
//! Not part of the stable interface.

mod judge;
mod search;
mod sparring;
#[cfg(test)]
mod tests;
mod worth;

use fastrand::Rng;
use serde::Deserialize;

use crate::engine::Game;
use crate::model::Variant;
use judge::Judge;
use search::Search;
pub use sparring::Sparring;

/// In hundredths of a chess pawn, roughly.
pub(crate) type Score = i32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strength {
    Easy,
    Medium,
    Strong,
}

impl Strength {
    /// In half-moves.
    fn depth(self) -> u32 {
        match self {
            Strength::Easy => 1,
            Strength::Medium => 2,
            Strength::Strong => 40,
        }
    }

    /// The most by which it overrates a move. This also makes its games differ.
    fn whim(self) -> Score {
        match self {
            Strength::Easy => 300,
            Strength::Medium => 30,
            Strength::Strong => 6,
        }
    }
}

pub(crate) struct Opponent {
    pub judge: Judge,
}

impl Opponent {
    pub fn new(variant: &Variant) -> Opponent {
        Opponent { judge: Judge::new(variant) }
    }

    /// The index of each legal move, with its choice first.
    ///
    /// `is_time_up` is asked before each position that it looks at, since the library has no clock.
    pub fn rank(
        &self,
        game: &Game,
        strength: Strength,
        seed: u64,
        is_time_up: &mut dyn FnMut() -> bool,
    ) -> Vec<usize> {
        let mut rng = Rng::with_seed(seed);
        let whims: Vec<_> = game.legal().iter().map(|_| rng.i32(0..=strength.whim())).collect();
        Search::new(&self.judge, is_time_up).rank(game, strength.depth(), &whims)
    }
}
