//! A build, with its findings sorted by the editor that they belong in.

use presetc::{Diagnostics, Error, HouseRules, Preset};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::source::Source;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Findings {
    definition: Vec<Diagnostics>,
    house_rules: Vec<Diagnostics>,
    setting: Option<String>,
}

/// The findings and, if none is an error, the preset as `presetc build` prints it.
#[wasm_bindgen]
pub fn build(source: &str) -> Result<String, JsError> {
    let mut findings = Findings::default();
    let source: Source = serde_json::from_str(source)?;
    let preset = compile(&source, &mut findings)
        .map(|preset| json!({ "target": preset.target().to_string(), "text": preset.to_text() }));
    let is_chosen = source.text().number.is_some();
    Ok(json!({ "preset": preset, "findings": findings, "isChosen": is_chosen }).to_string())
}

fn compile(source: &Source, findings: &mut Findings) -> Option<Preset> {
    let house_rules = noting(source.house_rules(), &mut findings.house_rules);
    findings.house_rules.extend(house_rules.iter().flatten().map(HouseRules::diagnostics));
    let definition = noting(source.definition(), &mut findings.definition)?;
    findings.definition.push(definition.diagnostics());
    if let Some(Some(rules)) = &house_rules {
        noting(definition.check_house_rules(rules), &mut findings.house_rules)?;
    }
    let options = source.options(house_rules?).map_err(|why| findings.setting = Some(why)).ok()?;
    let (preset, notes) = noting(definition.build(&options), &mut findings.definition)?;
    findings.definition.push(notes);
    Some(preset)
}

fn noting<T>(result: Result<T, Error>, findings: &mut Vec<Diagnostics>) -> Option<T> {
    result.map_err(|error| findings.push(error.diagnostics().clone())).ok()
}
