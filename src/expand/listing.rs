//! A definition as lines that can be dropped, changed and put in another order.

use std::collections::BTreeMap;

use crate::diagnostic::Span;
use crate::diagram::{self, Parameter, PieceLine, Token};
use crate::findings::Findings;

pub struct Line {
    pub text: String,
    /// In the user's text.
    pub span: Span,
    pub role: Role,
}

pub enum Role {
    Parameter {
        name: &'static str,
        value: String,
    },
    /// A parameter that belongs to the piece line above it, and goes where that goes.
    Attached {
        name: &'static str,
        piece: usize,
    },
    Piece(Fields),
    /// A hole, a comment or a parameter that only the Diagram knows.
    Other,
}

#[derive(Clone)]
pub struct Fields {
    pub name: String,
    pub id: String,
    pub moves: String,
    pub image: String,
    pub squares: String,
    pub hand: Option<String>,
}

impl Fields {
    pub fn joined(&self) -> String {
        let Fields { name, id, moves, image, squares, hand } = self;
        let hand = hand.as_ref().map(|count| format!(":{count}")).unwrap_or_default();
        format!("{name}:{id}:{moves}:{image}:{squares}{hand}")
    }
}

impl Line {
    /// Empty unless it is a parameter.
    pub fn name(&self) -> &'static str {
        match self.role {
            Role::Parameter { name, .. } | Role::Attached { name, .. } => name,
            Role::Piece(_) | Role::Other => "",
        }
    }

    pub fn value(&self) -> &str {
        if let Role::Parameter { value, .. } = &self.role { value } else { "" }
    }

    pub fn holds(&self, part: Span) -> bool {
        (self.span.start..self.span.end).contains(&part.start)
    }
}

/// In their order, without the page or the prose around them. `number` picks one of a page's diagrams.
pub fn read(text: &str, number: Option<usize>) -> Option<Vec<Line>> {
    let findings = &mut Findings::default();
    let excerpt = diagram::extract(text, number, findings)?;
    let definition = diagram::parse(excerpt.all(), findings)?;
    let mut lines = BTreeMap::new();
    let mut add = |token: Token, text: String, role| {
        lines.insert(token.span().start, Line { text, span: token.span(), role });
    };
    for line in excerpt.all().split('\n') {
        let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_alphabetic());
        let is_setting = line.text.split_once('=').is_some_and(|(name, _)| is_name(name));
        if is_setting || line.text.starts_with('#') || line.text.starts_with("//") {
            add(line, line.text.to_owned(), Role::Other);
        }
    }
    let mut types_above = vec![None];
    let mut types = 0..;
    for piece in &definition.pieces {
        let role = if piece.is_hole() { Role::Other } else { Role::Piece(fields(piece)) };
        add(piece.line, piece.line.text.to_owned(), role);
        types_above.push(if piece.is_hole() { None } else { types.next() });
    }
    for &Parameter { name, value, line, pieces_above } in &definition.parameters {
        let role = match (name, types_above[pieces_above]) {
            ("morph" | "antiTrade", Some(piece)) => Role::Attached { name, piece },
            _ => Role::Parameter { name, value: value.text.to_owned() },
        };
        add(line, format!("{name}={}", value.text), role);
    }
    Some(lines.into_values().collect())
}

fn fields(piece: &PieceLine) -> Fields {
    let [name, id, moves, image, squares] =
        [piece.name, piece.id, piece.moves, piece.image, piece.squares]
            .map(|field| field.text.to_owned());
    Fields { name, id, moves, image, squares, hand: piece.hand.map(|hand| hand.text.to_owned()) }
}
