//! All that the user has written or chosen which shapes the preset.

use std::str::FromStr;

use presetc::web::Text;
use presetc::{Definition, Error, HouseRules, IncludePath, Options, Target};
use serde::Deserialize;
use wasm_bindgen::JsError;

use crate::thrown;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    definition: String,
    house_rules: String,
    target: String,
    allow_unenforced: bool,
    /// 0 if none is chosen.
    diagram: usize,
    include_path: String,
    piece_set: String,
}

impl Source {
    /// For the jobs that follow a build which found no error.
    pub fn read(json: &str) -> Result<(Definition, Options), JsError> {
        let source: Source = serde_json::from_str(json)?;
        Ok((source.definition()?, source.options(source.house_rules()?).map_err(thrown)?))
    }

    pub fn definition(&self) -> Result<Definition, Error> {
        Definition::read("definition", self.definition.as_bytes(), self.text().number)
    }

    pub fn text(&self) -> Text<'_> {
        Text::new(&self.definition, self.diagram)
    }

    pub fn house_rules(&self) -> Result<Option<HouseRules>, Error> {
        let code = Some(&self.house_rules).filter(|code| !code.trim().is_empty());
        code.map(|code| HouseRules::read("house rules", code.as_bytes())).transpose()
    }

    pub fn options(&self, house_rules: Option<HouseRules>) -> Result<Options, String> {
        let mut options = Options::default();
        let targets = [Target::Betza, Target::Standalone];
        options.target = targets.into_iter().find(|target| target.to_string() == self.target);
        options.allow_unenforced = self.allow_unenforced;
        options.include_path = include_path(&self.include_path)?;
        options.set = setting("the piece set", &self.piece_set)?;
        options.house_rules = house_rules;
        Ok(options)
    }
}

pub fn include_path(text: &str) -> Result<IncludePath, String> {
    Ok(setting("the place of betza.txt", text)?.unwrap_or_default())
}

fn setting<T: FromStr<Err = String>>(name: &str, text: &str) -> Result<Option<T>, String> {
    let given = Some(text.trim()).filter(|text| !text.is_empty());
    let place = |why| format!("{name}, under More options in Paste, cannot be used: {why}");
    given.map(str::parse).transpose().map_err(place)
}
