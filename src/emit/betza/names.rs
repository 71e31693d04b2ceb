//! Checks a preset against a copy of the real `betza.txt`. The include ignores a variable that it
//! does not know, so a wrong name would be a rule silently not enforced.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::emit::{Options, Preset, Section, Target, build};
use crate::model::Variant;

/// Each setting and subroutine of `betza.txt` that a preset may use, and what depends on it.
const NAMES: [(&str, &str); 15] = [
    ("HandleMove", "every move"),
    ("GameEnd", "highlighting and every ending"),
    ("legdefs", "the moves of all pieces"),
    ("partners", "castling"),
    ("promotables", "which pieces promote"),
    ("promotab", "the promotion zone and its choices"),
    ("supply", "which promotion choices need not have been captured"),
    ("wroyal", "which white piece is royal"),
    ("broyal", "which black piece is royal"),
    ("resetpieces", "which moves restart the count toward a draw"),
    ("checkrule", "turning the check rule off"),
    ("staledraw", "stalemate as a win"),
    ("repeats", "the repetition limit"),
    ("rulemoves", "the move limit"),
    ("conversion", "the conversion rule"),
];

/// A warning for each name that the variant's preset uses and the code of `include` never
/// mentions, or else a note that says how the scan went.
///
/// It only scans words, so the include need not be code that the simulator can run.
pub fn scan_include(variant: &Variant, include: &str) -> Vec<Diagnostic> {
    let note = |message| vec![Diagnostic::note("include-scan", message)];
    let options =
        Options { target: Some(Target::Betza), allow_unenforced: true, ..Options::default() };
    match build(variant, &options).map(|preset| unmentioned_names(&preset, include)) {
        Err(_) => note("the include was not scanned, since this definition has no betza preset"),
        Ok(missing) if missing.is_empty() => {
            note("the include has every name that the preset uses")
        }
        Ok(missing) => missing,
    }
}

fn unmentioned_names(preset: &Preset, include: &str) -> Vec<Diagnostic> {
    let code = Section::ALL.into_iter().filter(|section| section.is_code());
    let used: BTreeSet<&str> = code.flat_map(|section| words(preset.section(section))).collect();
    let mentioned: BTreeSet<&str> = words(include).collect();
    let missing = NAMES.iter().filter(|(name, _)| used.contains(name) && !mentioned.contains(name));
    let warn = |(name, purpose): &(&str, &str)| {
        Diagnostic::warning("unmentioned-name", format!("the include never mentions `{name}`"))
            .help(format!(
                "the preset relies on it for {purpose}; find the include's own name for it, or \
                 use `--target standalone`"
            ))
    };
    missing.map(warn).collect()
}

/// The words outside comments.
fn words(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    lines.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
}
