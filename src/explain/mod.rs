//! The rules in plain English, told from the model.
//!
//! Each part of the model is destructured in full, so a new rule does not compile until it is told.

mod arrivals;
mod captures;
mod ending;
mod game;
mod house;
pub mod pieces;
mod privilege;
mod scope;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use self::house::explain_with;
pub use self::scope::Scope;
use crate::emit::template::{Template, template};
use crate::english;
use crate::model::{TypeId, Variant};

/// Sets the value `explanation` as HTML.
pub const HTML: Template = template!("explanation.html");

/// A game's rules in plain English.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    chapters: Vec<Chapter>,
}

/// All of its text is plain, and is escaped by whatever sets it.
#[derive(Clone, Debug, Serialize)]
struct Chapter {
    title: String,
    /// It is a part of the chapter on the pieces.
    is_piece: bool,
    points: Vec<String>,
}

impl Chapter {
    fn new(title: &str, is_piece: bool, points: Vec<String>) -> Chapter {
        let points = points.iter().map(|point| english::one_line(point)).collect();
        Chapter { title: english::one_line(title), is_piece, points }
    }

    fn of_piece(scope: &Scope, kind: TypeId) -> Chapter {
        let mut points = pieces::moves(scope, kind, |_| true);
        points.extend(scope.terms(kind).is_empty().then(|| "It cannot move.".to_owned()));
        points.extend(pieces::rules(scope, kind));
        Chapter::new(&scope.names.title(kind), true, points)
    }
}

/// `text` is the definition that the model's spans point into.
pub fn explain(variant: &Variant, text: &str) -> Explanation {
    let scope = &Scope::new(variant, text);
    let game::Points { setup, special, ending, unknown } = game::points(scope);
    let mut chapters = vec![
        Chapter::new("Setup", false, setup),
        Chapter::new("Pieces", false, pieces::preface(scope)),
    ];
    chapters.extend(scope.names.seen().map(|kind| Chapter::of_piece(scope, kind)));
    let mut unenforced = left_to_players(text);
    if !unenforced.is_empty() {
        unenforced.insert(0, "The rules above are not all the rules of this game.".to_owned());
    }
    let rest = [
        ("Special rules", special),
        ("End of the game", ending),
        ("Left to the players", unenforced),
        ("Not known", unknown),
    ];
    chapters.extend(rest.map(|(title, points)| Chapter::new(title, false, points)));
    let told: Vec<&String> = chapters.iter().flat_map(|chapter| &chapter.points).collect();
    let meanings = game::meanings(scope, |name| told.iter().any(|point| point.contains(name)));
    chapters.insert(1, Chapter::new("Names", false, meanings));
    chapters.retain(|chapter| !chapter.points.is_empty());
    Explanation { chapters }
}

/// Each comment of a definition that opens "Left to the players", with the comment lines below it.
pub fn left_to_players(text: &str) -> Vec<String> {
    fn comment(line: &str) -> Option<&str> {
        let line = line.trim_start();
        Some(line.strip_prefix('#').or(line.strip_prefix("//"))?.trim())
    }
    let opens = |line: &str| line.to_lowercase().starts_with("left to the players");
    let comments: Vec<_> = text.lines().map(comment).collect();
    let blocks =
        comments.chunk_by(|_, next| next.is_some_and(|line| !line.is_empty() && !opens(line)));
    let told = blocks.filter(|block| block[0].is_some_and(opens));
    told.map(|block| block.iter().flatten().copied().collect::<Vec<_>>().join(" ")).collect()
}

impl Explanation {
    /// With a heading for each chapter and each piece, and a list under each.
    pub fn to_markdown(&self) -> String {
        let set = |Chapter { title, is_piece, points }: &Chapter| {
            let list: String =
                points.iter().map(|point| format!("- {}\n", escaped(point))).collect();
            format!("{} {}\n\n{list}", if *is_piece { "###" } else { "##" }, escaped(title))
        };
        self.chapters.iter().map(set).collect::<Vec<_>>().join("\n")
    }

    /// A fragment of HTML, for the preset form's Rules box.
    pub fn to_html(&self) -> String {
        HTML.render(&serde_json::json!({ "explanation": self }))
    }
}

/// No line starts with a user's text, so only the signs that act inside a line matter.
fn escaped(text: &str) -> String {
    let escape = |sign: char| match sign {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' => format!("\\{sign}"),
        _ => sign.to_string(),
    };
    text.chars().map(escape).collect()
}
