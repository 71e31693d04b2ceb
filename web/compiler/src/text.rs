//! Readings and edits of the definition's text.

use presetc::web::{self, Text};
use presetc::{Color, Definition, Options};
use serde_json::{from_str, json, to_string};
use wasm_bindgen::prelude::*;

use crate::source::Source;
use crate::thrown;

#[wasm_bindgen]
pub fn diagrams(text: &str) -> String {
    json!(web::diagrams(text)).to_string()
}

#[wasm_bindgen]
pub fn is_definition(text: &str) -> bool {
    Text::new(text, 0).is_definition()
}

#[wasm_bindgen]
pub fn shareable(source: &str) -> Result<String, JsError> {
    from_str::<Source>(source)?.text().shareable().map_err(thrown)
}

/// The definition as the Interactive Diagram reads it, and notes on what it cannot express.
#[wasm_bindgen]
pub fn expand(source: &str) -> Result<String, JsError> {
    let (text, notes) = from_str::<Source>(source)?.definition()?.expand();
    Ok(json!({ "text": text, "notes": notes }).to_string())
}

#[wasm_bindgen]
pub fn workbench(source: &str) -> Result<String, JsError> {
    Ok(to_string(&from_str::<Source>(source)?.text().workbench().map_err(thrown)?)?)
}

#[wasm_bindgen]
pub fn fen(source: &str, pieces: &str, to_move: &str) -> Result<String, JsError> {
    let to_move = if to_move == "white" { Color::White } else { Color::Black };
    from_str::<Source>(source)?.text().fen(&from_str(pieces)?, to_move).map_err(thrown)
}

#[wasm_bindgen]
pub fn with_setup(source: &str, pieces: &str) -> Result<String, JsError> {
    from_str::<Source>(source)?.text().with_setup(&from_str(pieces)?).map_err(thrown)
}

#[wasm_bindgen]
pub fn with_piece(source: &str, name: &str) -> Result<String, JsError> {
    from_str::<Source>(source)?.text().with_piece(name).map_err(thrown)
}

/// A sheet with a card for each well-known piece.
#[wasm_bindgen]
pub fn gallery() -> Result<String, JsError> {
    let definition = Definition::read("gallery", web::gallery().as_bytes(), None)?;
    Ok(definition.sheet("", &Options::default())?.0)
}

#[wasm_bindgen]
pub fn vocabulary() -> String {
    json!({ "pieces": web::CATALOGUE, "parameters": web::glossary() }).to_string()
}
