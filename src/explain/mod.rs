//! The rules in plain English, told from the model.
//!
//! Each part of the model is destructured in full, so a new rule does not compile until it is told.

mod cast;
mod changes;
mod ending;
mod game;
mod moves;
mod pieces;
mod recipes;
#[cfg(test)]
mod tests;

use serde::Serialize;

use self::cast::Cast;
use crate::emit::template::{Template, template};
use crate::english;
use crate::model::Variant;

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

/// `text` is the definition that the model's spans point into.
pub fn explain(variant: &Variant, text: &str) -> Explanation {
    let cast = Cast::new(variant, text);
    let chapter = |title: &str, is_piece, points: Vec<String>| Chapter {
        title: english::one_line(title),
        is_piece,
        points: points.iter().map(|point| english::one_line(point)).collect(),
    };
    let game::Points { setup, special, ending, unknown } = game::points(&cast);
    let mut chapters =
        vec![chapter("Setup", false, setup), chapter("Pieces", false, pieces::preface(&cast))];
    for kind in cast.seen() {
        chapters.push(chapter(&cast.title(kind), true, pieces::points(&cast, kind)));
    }
    let rest = [("Special rules", special), ("End of the game", ending), ("Not known", unknown)];
    chapters.extend(rest.map(|(title, points)| chapter(title, false, points)));
    chapters.retain(|chapter| !chapter.points.is_empty());
    Explanation { chapters }
}

impl Explanation {
    /// With a heading for each chapter and each piece, and a list under each.
    pub fn to_markdown(&self) -> String {
        let set = |Chapter { title, is_piece, points }: &Chapter| {
            let list: String = points.iter().map(|it| format!("- {}\n", escaped(it))).collect();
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
