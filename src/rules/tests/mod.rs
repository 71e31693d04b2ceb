//! Expected values come from other programs, from published counts, or from the rules as written.

mod recorded;
mod vectors;

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::model::{self, Variant};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

#[track_caller]
fn variant(text: &str) -> Variant {
    let reading = model::read(text);
    let variant = reading.variant.unwrap_or_else(|| panic!("{text}\n{:#?}", reading.diagnostics));
    assert_eq!(variant.undefined, [], "{text}");
    variant
}

fn fixture(name: &str) -> Variant {
    variant(&fs::read_to_string(fixtures().join(name).with_extension("txt")).unwrap())
}

/// Each line of each file in `folder`, with the file's stem and the line's number.
fn records<T: DeserializeOwned>(folder: &Path) -> Vec<(String, usize, T)> {
    let mut records = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            let stem = path.file_stem().unwrap().to_string_lossy();
            for (number, line) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
                records.push((stem.to_string(), number, serde_json::from_str(line).unwrap()));
            }
        }
    }
    assert!(!records.is_empty(), "{} holds no records", folder.display());
    records
}

fn sorted<T: ToString>(moves: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut moves: Vec<_> = moves.into_iter().map(|mv| mv.to_string()).collect();
    moves.sort();
    moves
}
