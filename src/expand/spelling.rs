//! How the Diagram spells IDs, choices and the rows of its tables.

use crate::model::{Arrival, Encounter, Spread, TypeId, Variant};

/// In a morph or the matrix, where a long one needs parentheses.
fn symbol(variant: &Variant, kind: TypeId) -> String {
    match variant[kind].id.as_str() {
        id if id.len() == 1 => id.to_owned(),
        id => format!("({id})"),
    }
}

/// `None` for a race, and for a choice set that has no digit.
pub fn arrival(variant: &Variant, arrival: Arrival) -> Option<String> {
    Some(match arrival {
        Arrival::Nothing => ".".into(),
        Arrival::Become(kind) => symbol(variant, kind),
        Arrival::Choose(set) => char::from_digit(set as u32 + 1, 10)?.into(),
        Arrival::Barred => "!".into(),
        Arrival::NoCapture => "=".into(),
        Arrival::Win => "#".into(),
        Arrival::DelayedWin => "$".into(),
        Arrival::Race => return None,
    })
}

pub fn encounter(variant: &Variant, encounter: Encounter) -> Option<String> {
    Some(match encounter {
        Encounter::Normal => ".".into(),
        Encounter::Become(kind) => symbol(variant, kind),
        Encounter::NoCapture => "!".into(),
        Encounter::NoHop => "^".into(),
        Encounter::NoCaptureOrHop => "$".into(),
        Encounter::OnlyIfSafe => "?".into(),
        Encounter::Blast => "@".into(),
        Encounter::OnlyUnmoved => "~".into(),
        Encounter::Kamikaze => "0".into(),
        Encounter::Convert | Encounter::Reborn => return None,
    })
}

/// Entries of `promoChoice` or `royal`, which need commas only if an ID is long.
pub fn entries(entries: &[String]) -> String {
    let is_short =
        |entry: &String| entry.trim_matches(|c| matches!(c, '*' | '!' | '0'..='9')).len() == 1;
    entries.join(if entries.iter().all(is_short) { "" } else { "," })
}

pub fn morph_row(cells: &[String]) -> String {
    match cells.iter().all(|cell| *cell == cells[0]) {
        true => cells[0].replace('.', ""),
        false => cells.concat(),
    }
}

pub fn matrix_row(cells: &[String]) -> String {
    let used = cells.iter().rposition(|cell| cell != ".").map_or(0, |last| last + 1);
    let mut runs = cells[..used].chunk_by(String::eq).peekable();
    let mut row = String::new();
    while let Some(run) = runs.next() {
        // A `0` after a count would be read as one of its digits.
        let is_counted = run.len() > 3 && runs.peek().is_none_or(|next| next[0] != "0");
        row += &if is_counted { format!("{}{}", run[0], run.len()) } else { run.concat() };
    }
    row
}

/// With a ditto mark for each row that repeats. `None` if all are empty.
pub fn table(rows: &[String]) -> Option<String> {
    let used = rows.iter().rposition(|row| !row.is_empty())? + 1;
    let written = (0..used).map(|at| match &rows[at] {
        row if at > 0 && !row.is_empty() && *row == rows[at - 1] => "\"",
        row => row,
    });
    Some(written.collect::<Vec<_>>().join("/"))
}

pub fn shuffle(variant: &Variant) -> Option<String> {
    let member = |&(kind, spread): &(TypeId, Spread)| {
        let sign = match spread {
            Spread::Anywhere => "",
            Spread::Shades => "!",
            Spread::Mirrored => ":",
        };
        format!("{sign}{}", variant[kind].id)
    };
    let groups = variant.shuffle.as_ref()?.groups.iter();
    Some(groups.map(|group| group.iter().map(member).collect()).collect::<Vec<String>>().join(","))
}
