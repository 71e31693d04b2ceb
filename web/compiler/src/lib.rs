//! The library as the page's workers call it. Values cross as JSON, typed in `web/src/work/protocol.ts`.

mod compile;
mod game;
mod source;
mod text;

use presetc::{HouseRules, Schedule, Starter, probe, web};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use source::Source;

#[wasm_bindgen]
extern "C" {
    /// Takes the message of a panic, after which the module traps.
    #[wasm_bindgen(js_namespace = presetcHost)]
    fn panicked(message: &str);

    #[wasm_bindgen(js_namespace = presetcHost)]
    fn progressed();

    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds() -> f64;
}

#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|info| panicked(&info.to_string())));
}

/// The paste sheet.
#[wasm_bindgen]
pub fn sheet(source: &str, title: &str) -> Result<String, JsError> {
    let (definition, options) = Source::read(source)?;
    Ok(definition.sheet(title, &options)?.0)
}

#[wasm_bindgen]
pub fn verify(source: &str, games: u32) -> Result<String, JsError> {
    let (definition, options) = Source::read(source)?;
    let mut schedule = Schedule::default();
    schedule.games = games;
    let verification = definition.verify(&options, schedule, progressed)?;
    let difference = verification.counterexample().map(
        |found| json!({ "seed": found.seed, "moves": found.moves, "description": found.description }),
    );
    Ok(json!({ "report": verification.to_string(), "difference": difference }).to_string())
}

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Result<String, JsError> {
    web::decode(bytes).map_err(thrown)
}

#[wasm_bindgen]
pub fn starters() -> String {
    let describe = |starter: &Starter| json!({ "name": starter.name, "summary": starter.summary, "text": starter.text });
    Value::from_iter(Starter::ALL.iter().map(describe)).to_string()
}

#[wasm_bindgen]
pub fn house_guide() -> String {
    json!({ "primer": HouseRules::PRIMER, "examples": HouseRules::EXAMPLES }).to_string()
}

/// With a path, the probe of the include. An empty one is the usual place.
#[wasm_bindgen]
pub fn probe_form(include_path: Option<String>) -> Result<String, JsError> {
    let form = match include_path {
        Some(path) => probe::include_form(&source::include_path(&path).map_err(thrown)?),
        None => probe::form(),
    };
    Ok(json!(form).to_string())
}

#[wasm_bindgen]
pub fn probe_check(pages: &str) -> String {
    let report = probe::check(pages);
    json!({ "findings": json!(report)["findings"], "text": report.to_string() }).to_string()
}

fn thrown(message: String) -> JsError {
    JsError::new(&message)
}
