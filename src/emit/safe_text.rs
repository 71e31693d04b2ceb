//! Makes a user's words harmless in emitted code. GAME Code has no escapes, and an HTML entity
//! would end the statement at its semicolon, so what is unsafe is replaced.

use crate::english::capitalised;

/// Text for a `//` comment: one line, with nothing that ends a statement, quotes or nests.
pub fn comment(text: &str) -> String {
    keep_only(text, "-+.,=*!~/")
}

/// Text for the inside of a quoted message, which the site shows as HTML.
pub fn message(text: &str) -> String {
    keep_only(text, "-+.,!")
}

/// A message with a capital and a full stop.
pub fn sentence(words: &str) -> String {
    capitalised(&message(words)) + "."
}

fn keep_only(text: &str, punctuation: &str) -> String {
    let text = text.replace('&', " and ").replace(['\'', '\u{2019}'], "");
    let words = text.split(|c: char| !c.is_alphanumeric() && !punctuation.contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// An image's address, with everything percent-encoded that could leave an HTML attribute.
pub fn address(text: &str) -> String {
    let encode = |c: char| match c {
        '\0'..=' ' | '"' | '\'' | '<' | '>' | '`' | '\\' | '\x7f' => {
            format!("%{:02X}", u32::from(c))
        }
        _ => c.to_string(),
    };
    text.chars().map(encode).collect()
}
