//! Expected values come from the published descriptions of the Diagram, or are worked out by hand.

mod examples;
mod findings;
mod forms;
mod limits;
mod lints;
mod named;
mod pages;
mod parameters;
mod prose;
mod slips;
mod spellings;
mod squares;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::load;
use crate::diagnostic::Severity;
use crate::model::{Square, TypeId, Variant};

const CHESS: &str = include_str!("../../../fixtures/chess.txt");
const MAKRUK: &str = include_str!("../../../fixtures/makruk.txt");
const KING: &str = "king:K:K:king:e1\n";

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Each fixture's name and text.
fn fixtures() -> Vec<(String, String)> {
    let paths = fs::read_dir(in_project("fixtures")).unwrap().map(|entry| entry.unwrap().path());
    let definitions =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    let fixtures: Vec<_> = definitions
        .map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(fixtures.len() > 20);
    fixtures
}

#[track_caller]
fn variant(text: &str) -> Variant {
    let reading = load(text.as_bytes(), None).reading;
    reading.variant.unwrap_or_else(|| panic!("{text}\n{:#?}", reading.diagnostics))
}

/// Chess with more lines above it.
#[track_caller]
fn chess_with(lines: &str) -> Variant {
    variant(&format!("{lines}\n{}", CHESS.replace("promoChoice=QRBN\n", "")))
}

/// The code of each error, with the text that it marks.
fn errors(text: &str) -> Vec<(&'static str, &str)> {
    let found = load(text.as_bytes(), None).reading.diagnostics.into_iter();
    let errors = found.filter(|finding| finding.severity == Severity::Error);
    errors
        .map(|error| (error.code, error.span.map_or("", |span| &text[span.start..span.end])))
        .collect()
}

/// The code of each error and warning, with the text that it marks.
fn faults(text: &str) -> Vec<(&'static str, String)> {
    let input = load(text.as_bytes(), None);
    let faults =
        input.reading.diagnostics.iter().filter(|finding| finding.severity != Severity::Note);
    faults
        .map(|finding| {
            (
                finding.code,
                finding.span.map_or("", |span| &input.text[span.start..span.end]).to_owned(),
            )
        })
        .collect()
}

fn codes(text: &str) -> Vec<&'static str> {
    load(text.as_bytes(), None).reading.diagnostics.iter().map(|finding| finding.code).collect()
}

/// The model as JSON, less the places in the text.
#[track_caller]
fn meaning(bytes: &[u8], diagram: Option<usize>) -> Value {
    fn forget_spans(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.remove("span");
                fields.values_mut().for_each(forget_spans);
            }
            Value::Array(items) => items.iter_mut().for_each(forget_spans),
            _ => {}
        }
    }
    let input = load(bytes, diagram);
    // That warning is about the position, however the text is written.
    let found = input.reading.diagnostics.iter().filter(|found| found.code != "starts-in-check");
    let faults = found.filter(|finding| finding.severity != Severity::Note);
    assert_eq!(
        faults.collect::<Vec<_>>(),
        Vec::<&crate::diagnostic::Diagnostic>::new(),
        "{}",
        input.text
    );
    let mut json = serde_json::to_value(input.reading.variant.unwrap()).unwrap();
    forget_spans(&mut json);
    json
}

/// Asserts that `text` gives the model of `clean`, with no warning.
#[track_caller]
fn assert_means(text: &str, clean: &str) {
    assert!(meaning(text.as_bytes(), None) == meaning(clean.as_bytes(), None), "{text}");
}

fn element(text: &str) -> String {
    format!("<div class=\"idiagram\">\n{text}</div>")
}

fn page(body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html><head><title>ranks=3</title><style>a{{b:c;d:e;f:g;h:i}}</style>\n\
         <script>files=3;\nif (1 < 2) x = '</div>';</script></head>\n\
         <body><h1>My game</h1><!-- files=4 --><p>Rules: see below.</p>{body}<p>Posted 12:30:45</body></html>"
    )
}

/// A type by the number that a user gives it.
fn kind(number: u16) -> TypeId {
    TypeId(number - 1)
}
