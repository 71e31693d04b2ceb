//! A game in the simulator.

use presetc::web;
use serde_json::to_string;
use wasm_bindgen::prelude::*;

use crate::source::Source;
use crate::thrown;

#[wasm_bindgen]
pub struct Game(web::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(source: &str, seed: u32) -> Result<Game, JsError> {
        let (definition, options) = Source::read(source)?;
        let game = web::Game::open(&definition, &options, seed.into());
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

    pub fn rewind(&mut self, moves: usize) {
        self.0.rewind(moves);
    }
}

/// The moves of a log that was pasted.
#[wasm_bindgen]
pub fn read_log(text: &str) -> Result<Vec<String>, JsError> {
    web::read_log(text).map_err(thrown)
}
