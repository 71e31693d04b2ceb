//! Values, as GAME Code writes them.

use std::fmt::{Display, Write};

use indexmap::IndexSet;

use crate::model::Color;

/// The items with spaces between them.
pub fn spaced<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for item in items {
        let _ = write!(text, "{}{item}", if text.is_empty() { "" } else { " " });
    }
    text
}

pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("({})", spaced(items))
}

/// An array of White's value and Black's.
pub fn by_player<T: Display>(value: impl FnMut(Color) -> T) -> String {
    list(Color::BOTH.map(value))
}

/// The items, with `per_line` on each line.
pub fn lines<T: Display>(items: &[T], per_line: usize) -> String {
    items.chunks(per_line).map(spaced).collect::<Vec<_>>().join("\n ")
}

/// An array with `per_line` items on each line.
pub fn block<T: Display>(items: &[T], per_line: usize) -> String {
    format!("({})", lines(items, per_line))
}

/// An array that holds each distinct item once. Index 0 is taken, to stand for "none".
pub struct Pool(IndexSet<String>);

impl Pool {
    pub fn new(none: &str) -> Pool {
        Pool(IndexSet::from([none.to_owned()]))
    }

    pub fn index_of(&mut self, item: String) -> usize {
        self.0.insert_full(item).0
    }

    /// The items after the one that stands for "none".
    pub fn items(&self) -> Vec<&String> {
        self.0.iter().skip(1).collect()
    }

    pub fn block(&self, per_line: usize) -> String {
        block(&self.0.iter().collect::<Vec<_>>(), per_line)
    }
}
