//! Lists, numbers and articles.

use indexmap::IndexSet;

/// "a, b and c", with each item once.
pub fn all_of(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    list(items, "and")
}

/// "a, b or c", with each item once.
pub fn one_of(items: impl IntoIterator<Item = impl Into<String>>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Into<String>>, word: &str) -> String {
    let mut items: IndexSet<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {word} {last}", Vec::from_iter(items).join(", "))
    }
}

pub fn number(count: impl Into<u32>) -> String {
    let count = count.into();
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(count as usize).map_or(count.to_string(), |&word| word.to_owned())
}

/// "one square", "two squares".
pub fn counted(count: impl Into<u32>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// "kings", "princesses", "deputies".
pub fn plural(noun: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
    match noun.strip_suffix('y') {
        Some(stem) if !ends(&["ay", "ey", "oy", "uy"]) => format!("{stem}ies"),
        _ if ends(&["s", "x", "z", "ch", "sh"]) && !ends(&["arch"]) => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// "once", "three times".
pub fn times(count: impl Into<u32>) -> String {
    match count.into() {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        count => counted(count, "time"),
    }
}

/// "2nd", "11th".
pub fn ordinal(place: u8) -> String {
    let ending = match (place / 10 % 10, place % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{place}{ending}")
}

/// The noun with "a" or "an", by its first sound: "a unicorn", "an uhlan", "an heir", "an 8-ball".
pub fn a(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let word = lower.split([' ', '-', ',']).next().unwrap_or_default();
    let begins = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    let is_vowel = match word {
        "11" | "18" => true,
        "one" => false,
        _ if word.len() == 1 => "aefhilmnorsx8".contains(word),
        _ if begins(&["uni", "usu", "use", "uti", "ura", "eu", "ewe"]) => false,
        _ => begins(&["a", "e", "i", "o", "u", "8", "heir", "hono", "hour"]),
    };
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `text` if `holds`, and otherwise nothing.
pub fn when(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}

/// Names are the user's text, and the result may go to a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
