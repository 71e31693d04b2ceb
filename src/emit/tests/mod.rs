mod encodings;
mod form;
mod labels;
mod lean;
mod manual;
mod presets;
mod refusals;
mod stand_in;
mod standalone;

use std::path::Path;

use super::*;
use crate::lower;

const CHESS: &str = include_str!("../../../fixtures/chess.txt");

fn read(source: &str) -> Variant {
    let reading = lower::read(source);
    reading.variant.unwrap_or_else(|| panic!("{source}\n{:?}", reading.diagnostics))
}

/// Each definition of `fixtures/`, by name.
fn fixtures() -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut fixtures: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "txt"))
        .map(|path| {
            let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
            (name, std::fs::read_to_string(path).unwrap())
        })
        .collect();
    fixtures.sort();
    fixtures
}

fn betza(source: &str, allow_unenforced: bool) -> Result<Preset, Refusal> {
    let options = Options { target: Some(Target::Betza), allow_unenforced, ..Options::default() };
    build(&read(source), &options)
}

fn pre_game(source: &str) -> String {
    betza(source, false).unwrap().code.pre_game
}

/// Chess with these changes to its text.
fn chess_with(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(CHESS.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replacen(old, new, 1)
    })
}
