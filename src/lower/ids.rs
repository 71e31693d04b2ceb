//! Finds the types that a parameter names, by number or by ID.

use std::collections::HashMap;

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::findings::quoted;
use crate::model::{PieceType, TypeId};

pub struct Ids {
    types: HashMap<String, Vec<TypeId>>,
    longest: usize,
    count: usize,
    /// The IDs that a name gives to one piece, and that a different piece has too.
    pub shared_by_chance: Vec<String>,
}

/// An entry of a list such as `!P*R2Q`.
pub struct Entry<'a> {
    /// The signs before the ID.
    pub prefix: Token<'a>,
    /// A piece's ID, or else one character.
    pub id: Token<'a>,
    pub digits: Token<'a>,
}

impl Ids {
    pub fn new(pieces: &[PieceType]) -> Ids {
        let mut types: HashMap<_, Vec<_>> = HashMap::new();
        for (piece, index) in pieces.iter().zip(0..) {
            types.entry(piece.id.clone()).or_default().push(TypeId(index));
        }
        let longest = types.keys().map(String::len).max().unwrap_or(0);
        Ids { types, longest, count: pieces.len(), shared_by_chance: Vec::new() }
    }

    pub fn types(&self, id: &str) -> &[TypeId] {
        self.types.get(id).map_or(&[], Vec::as_slice)
    }

    /// The type with this number, counted from 1.
    pub fn numbered(&self, number: usize) -> Option<TypeId> {
        (1..=self.count).contains(&number).then(|| TypeId((number - 1) as u16))
    }

    /// Splits a list, taking the longest ID first. Commas and spaces may part the entries.
    pub fn entries<'a>(&self, list: Token<'a>, signs: &[char]) -> Vec<Entry<'a>> {
        let (mut entries, mut rest, mut at) = (Vec::new(), list, 0);
        while let Some(next) = rest.text[at..].chars().next() {
            let lengths = (1..=self.longest).rev();
            let mut ids = lengths.filter_map(|length| rest.text.get(at..at + length));
            let id = ids.find(|id| self.types.contains_key(*id));
            match id {
                None if next == ',' || next == ' ' && at == 0 => {
                    (rest, at) = (rest.skip(at + 1), 0)
                }
                None if next == ' ' || signs.contains(&next) && at + 1 < rest.text.len() => at += 1,
                _ => {
                    let end = at + id.map_or(next.len_utf8(), str::len);
                    let digits = self.digits(rest.skip(end));
                    entries.push(Entry {
                        prefix: rest.slice(0, at).trim(),
                        id: rest.slice(at, end),
                        digits,
                    });
                    (rest, at) = (rest.skip(end + digits.text.len()), 0);
                }
            }
        }
        entries
    }

    /// The digits at the start of `text`, up to one that is itself an ID.
    fn digits<'a>(&self, text: Token<'a>) -> Token<'a> {
        let is_count = |&at: &usize| {
            text.text.as_bytes()[at].is_ascii_digit() && self.types(&text.text[at..=at]).is_empty()
        };
        text.slice(0, (0..text.text.len()).take_while(is_count).count())
    }

    /// The types of an entry that takes no digits. Reports it if there are none.
    pub fn listed(&self, context: &mut Context, entry: &Entry, has_others: bool) -> &[TypeId] {
        if !entry.digits.is_empty() {
            context.report(self.unknown(entry.digits));
        }
        let types = self.types(entry.id.text);
        if types.is_empty() {
            context.report(self.unknown_choice(entry.id, has_others));
        }
        types
    }

    pub fn unknown(&self, id: Token) -> Diagnostic {
        let message = format!("no piece has the ID {}", quoted(id.text));
        Diagnostic::error("unknown-id", message).at(id.span()).help(self.id_help(id))
    }

    pub fn names_any(&self, list: Token, signs: &[char]) -> bool {
        self.entries(list, signs).iter().any(|entry| !self.types(entry.id.text).is_empty())
    }

    /// One choice of several may name no piece. A small letter is a slip, or a word that does not belong.
    pub fn unknown_choice(&self, id: Token, has_others: bool) -> Diagnostic {
        if !has_others || !id.text.starts_with(char::is_uppercase) {
            return self.unknown(id);
        }
        let message = format!("no piece has the ID {}, so it is skipped here", quoted(id.text));
        Diagnostic::warning("unknown-id", message).at(id.span()).help(self.id_help(id))
    }

    fn id_help(&self, id: Token) -> String {
        match id.text.to_uppercase() {
            upper if self.types.contains_key(&upper) => format!("did you mean {}?", quoted(&upper)),
            _ => {
                "a piece's ID is the second field of its line, or else the first letter of its name"
                    .into()
            }
        }
    }

    /// The types that a list names.
    pub fn named(&self, context: &mut Context, list: Token) -> Vec<TypeId> {
        let words = list.split(',').flat_map(|entry| entry.split(' '));
        let mut types: Vec<TypeId> =
            words.filter(|word| !word.is_empty()).flat_map(|it| self.word(context, it)).collect();
        types.sort_unstable();
        types.dedup();
        types
    }

    /// The type of a parameter that takes only one. Of those that share an ID, it is the first.
    pub fn one(&self, context: &mut Context, value: Token) -> Option<TypeId> {
        let named = self.named(context, value);
        let is_one_id = |same: &Vec<TypeId>| named.iter().all(|kind| same.contains(kind));
        if !self.types.values().any(is_one_id) {
            let several = Diagnostic::error("several-types", "this names more than one type");
            context.report(several.at(value.span()).help("name just one"));
        }
        named.first().copied()
    }

    /// One type by its number, or all that have one of a run of IDs.
    fn word(&self, context: &mut Context, value: Token) -> Vec<TypeId> {
        let no_such_type = |place: Token, message: String, help: String| {
            Diagnostic::error("no-such-type", message).at(place.span()).help(help)
        };
        if let Some(number) = context.leading_number(value) {
            let kind = usize::try_from(number).ok().and_then(|number| self.numbered(number));
            if kind.is_none() {
                let help = format!("the piece lines number the types from 1 to {}", self.count);
                context.report(no_such_type(
                    value,
                    format!("there is no type {}", quoted(value.text)),
                    help,
                ));
            }
            return kind.into_iter().collect();
        }
        let mut ids = Vec::new();
        for entry in self.entries(value, &[]) {
            let id = entry.id.through(entry.digits);
            match self.types(id.text) {
                [] => context.report(no_such_type(
                    id,
                    format!("no piece has the ID {}", quoted(id.text)),
                    self.id_help(id),
                )),
                _ if self.shared_by_chance.iter().any(|shared| shared == id.text) => {
                    let message = format!("{} is the ID of two different pieces", quoted(id.text));
                    let help = "give each an ID of its own, in the second field of its line";
                    context.report(Diagnostic::error("shared-id", message).at(id.span()).help(help))
                }
                _ => ids.push(id.text),
            }
        }
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().flat_map(|id| self.types(id)).copied().collect()
    }

    /// What an ID in a table turns `mover` into: the first other type that has it.
    pub fn target(&self, context: &mut Context, mover: TypeId, symbol: Token) -> Option<TypeId> {
        let id = match symbol.text.len() {
            length @ 3.. if symbol.text.starts_with('(') => {
                context.recalled("an ID in parentheses", symbol.span());
                symbol.slice(1, length - 1)
            }
            _ => symbol,
        };
        let types = self.types(id.text);
        let target = types.iter().copied().find(|&kind| kind != mover);
        if types.is_empty() {
            context.report(self.unknown(id));
        } else if target.is_none() {
            let message = format!(
                "{} is this piece's own ID and no other type has it, so nothing changes",
                quoted(id.text)
            );
            let help = "add a twin: a second piece line with the same ID and image, and the moves that it has afterwards";
            context.report(Diagnostic::error("no-twin", message).at(id.span()).help(help));
        }
        target
    }

    /// Whether a symbol of a table that has no meaning of its own stands for an ID.
    pub fn is_id(&self, symbol: &str) -> bool {
        symbol.starts_with(char::is_alphabetic)
            || symbol.starts_with('(') && symbol.len() > 1
            || self.types.contains_key(symbol)
    }
}
