//! A game against the opponent in the engine alone, for the tests and the benchmark.

use super::{Opponent, Strength};
use crate::engine::Game;
use crate::facade::Definition;
use crate::model::Color;

pub struct Sparring<'d> {
    opponent: Opponent,
    game: Game<'d>,
}

impl<'d> Sparring<'d> {
    pub fn new(definition: &'d Definition) -> Self {
        let variant = &definition.variant;
        Sparring { opponent: Opponent::new(variant), game: Game::new(variant) }
    }

    /// Empty once the game is over.
    pub fn moves(&self) -> Vec<String> {
        self.game.notation()
    }

    pub fn winner(&self) -> Option<Color> {
        self.game.outcome()?.winner
    }

    pub fn play(&mut self, text: &str) -> Result<(), String> {
        self.game.find(text).and_then(|mv| self.game.play(&mv)).map_err(|why| why.0)
    }

    /// The opponent's move, after it has looked at no more than so many positions.
    pub fn choose(&self, strength: Strength, seed: u64, positions: u32) -> Option<String> {
        let mut left = 0..positions;
        let ranking = self.opponent.rank(&self.game, strength, seed, &mut || left.next().is_none());
        Some(self.moves().swap_remove(*ranking.first()?))
    }
}
