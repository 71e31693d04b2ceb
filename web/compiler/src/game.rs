//! A game in the simulator.

use presetc::web;
use serde_json::{from_str, from_value, to_string};
use wasm_bindgen::prelude::*;

use crate::source::Source;
use crate::{milliseconds, thrown};

#[wasm_bindgen]
pub struct Game(web::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, seed: u32, position: &str) -> Result<Game, JsError> {
        let (definition, options) = Source::read(source)?;
        let game = web::Game::open(&definition, &options, seed.into(), position);
        game.map(Game).map_err(thrown)
    }

    pub fn scene(&self) -> Result<String, JsError> {
        Ok(to_string(&self.0.scene())?)
    }

    pub fn attempt(&self, text: &str) -> Result<String, JsError> {
        Ok(to_string(&self.0.attempt(text).map_err(thrown)?)?)
    }

    pub fn click(&self, from: &str, to: &str) -> Result<String, JsError> {
        Ok(to_string(&self.0.click(from, to).map_err(thrown)?)?)
    }

    pub fn enter(&mut self, entered: &str) -> Result<(), JsError> {
        self.0.enter(entered).map_err(thrown)
    }

    pub fn may_meet(&self, from: &str, to: &str) -> bool {
        self.0.may_meet(from, to)
    }

    /// `deadline` is a time as `Date.now` gives it.
    pub fn suggest(&mut self, strength: &str, seed: u32, deadline: f64) -> Result<String, JsError> {
        let is_time_up = &mut || milliseconds() >= deadline;
        let suggestion = self.0.suggest(from_value(strength.into())?, seed.into(), is_time_up);
        Ok(to_string(&suggestion.map_err(thrown)?)?)
    }

    pub fn with_test(&mut self, source: &str, refused: Option<String>) -> Result<String, JsError> {
        self.0.with_test(from_str::<Source>(source)?.text(), refused.as_deref()).map_err(thrown)
    }

    pub fn rewind(&mut self, moves: usize) {
        self.0.rewind(moves);
    }
}

/// The moves of a log that was pasted.
#[wasm_bindgen]
pub fn read_log(text: &str) -> Result<Vec<String>, JsError> {
    web::read_log(text).map_err(thrown)
}
