//! Reads an answer as its writer meant it: `Yes.`, `three squares`, `"White wins"`.

pub const YES_NO: &[&str] = &["yes", "no"];
pub const WINNER: &[&str] = &["White", "Black", "draw", "nobody"];
pub const COUNT: &[&str] = &["0", "1", "2", "3"];

/// Each choice, with the other words for it.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("yes", &["y", "yeah", "yep", "true"]),
    ("no", &["n", "nope", "false"]),
    ("draw", &["drawn", "tie"]),
    ("nobody", &["no", "none", "noone", "neither"]),
    ("0", &["zero", "no", "none"]),
    ("1", &["one"]),
    ("2", &["two"]),
    ("3", &["three"]),
];

/// With one of these, as in `Black lost`, an answer may mean the opposite of the choice it names.
const REVERSING: &[&str] = &["not", "but", "lost", "lose", "loses", "resigned", "resigns"];

/// The one choice that `answer` names, if that is clear.
pub fn meaning(answer: &str, choices: &[&'static str]) -> Option<&'static str> {
    let answer = answer.to_lowercase();
    let has =
        |wanted: &&str| answer.split(|c: char| !c.is_alphanumeric()).any(|word| word == *wanted);
    let is_named = |choice: &&'static str| {
        has(&&*choice.to_lowercase())
            || SYNONYMS.iter().any(|(name, words)| name == choice && words.iter().any(has))
    };
    match choices.iter().copied().filter(is_named).collect::<Vec<_>>()[..] {
        [choice] if choice == "no" || !REVERSING.iter().any(has) => Some(choice),
        _ => None,
    }
}
