//! Finds the types that a word names: by number, ID, name or group.

use std::collections::HashMap;

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::findings::quoted;
use crate::model::{PieceType, TypeId};

/// A name has no more signs and spaces before it.
const SIGNS: usize = 4;

pub struct Ids {
    types: HashMap<String, Vec<TypeId>>,
    /// The pieces' names, the groups and `all`, in lower case.
    names: HashMap<String, Vec<TypeId>>,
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
        let mut names: HashMap<_, Vec<_>> = HashMap::new();
        for (piece, index) in pieces.iter().zip(0..) {
            names.entry(piece.name.clone()).or_default().push(TypeId(index));
        }
        names.entry("all".to_owned()).or_insert((0..).map(TypeId).take(pieces.len()).collect());
        let longest = types.keys().map(String::len).max().unwrap_or(0);
        Ids { types, names, longest, count: pieces.len(), shared_by_chance: Vec::new() }
    }

    pub fn types(&self, id: &str) -> &[TypeId] {
        self.types.get(id).map_or(&[], Vec::as_slice)
    }

    /// The types with this ID, or else with this name or in this group. None if it is unknown.
    pub fn labelled(&self, label: &str) -> &[TypeId] {
        let types = self.types.get(label).or_else(|| self.names.get(&label.to_lowercase()));
        types.map_or(&[], Vec::as_slice)
    }

    pub fn add_group(&mut self, name: &str, types: Vec<TypeId>) {
        self.names.insert(name.to_lowercase(), types);
    }

    /// Whether it is an ID, a name or a group, even one that an error has left empty.
    pub fn knows(&self, label: &str) -> bool {
        self.types.contains_key(label) || self.names.contains_key(&label.to_lowercase())
    }

    /// The ID, name or group that is most like an unknown one.
    pub fn nearest(&self, label: &str) -> Option<&str> {
        let id = self.types.get_key_value(&label.to_uppercase()).map(|(id, _)| id.as_str());
        id.or_else(|| most_alike(label, self.names.keys().map(String::as_str)))
    }

    /// The type with this number, counted from 1.
    pub fn numbered(&self, number: usize) -> Option<TypeId> {
        (1..=self.count).contains(&number).then(|| TypeId((number - 1) as u16))
    }

    /// Splits a list, taking the longest ID first. Commas and spaces may part the entries, and
    /// between commas a name or a group will do.
    pub fn entries<'a>(&self, list: Token<'a>, signs: &[char]) -> Vec<Entry<'a>> {
        let (mut entries, mut rest, mut at) = (Vec::new(), list, 0);
        while let Some(next) = rest.text[at..].chars().next() {
            let lengths = (1..=self.longest).rev();
            let mut ids = lengths.filter_map(|length| rest.text.get(at..at + length));
            let id = ids.find(|id| self.types.contains_key(*id));
            let before = list.text[..list.text.len() - rest.text.len()].trim_end();
            let opens_field = before.is_empty() || before.ends_with([',', '/']);
            let field = || rest.text[at..].split([',', '/']).next().map(str::trim_end);
            let is_name = |field: &&str| field.len() > 1 && self.knows(field);
            let id = (opens_field && at < SIGNS).then(field).flatten().filter(is_name).or(id);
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
        let types = self.labelled(entry.id.text);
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
        self.entries(list, signs).iter().any(|entry| self.knows(entry.id.text))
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

    /// The type of a parameter that takes only one. Of those that share an ID, it is the first.
    pub fn one(&self, context: &mut Context, value: Token) -> Option<TypeId> {
        let named = self.named(context, value);
        self.report_several(context, &named, value);
        named.first().copied()
    }

    /// Reports it unless these types all have one ID.
    pub fn report_several(&self, context: &mut Context, named: &[TypeId], list: Token) {
        let is_one_id = |same: &Vec<TypeId>| named.iter().all(|kind| same.contains(kind));
        if named.len() > 1 && !self.types.values().any(is_one_id) {
            let several = Diagnostic::error("several-types", "this names more than one type");
            context.report(several.at(list.span()).help("name just one"));
        }
    }

    /// One type by its number, or all that have one of a run of IDs.
    pub(super) fn run(&self, context: &mut Context, value: Token) -> Vec<TypeId> {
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
                _ => {
                    self.report_if_shared(context, id);
                    ids.push(id.text)
                }
            }
        }
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().flat_map(|id| self.types(id)).copied().collect()
    }

    pub(super) fn report_if_shared(&self, context: &mut Context, id: Token) {
        if self.shared_by_chance.iter().any(|shared| shared == id.text) {
            let message = format!("{} is the ID of two different pieces", quoted(id.text));
            let help = "give each an ID of its own, in the second field of its line";
            context.report(Diagnostic::error("shared-id", message).at(id.span()).help(help));
        }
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

/// The candidate that is most like `word`, if any is like it at all.
pub fn most_alike<'c>(word: &str, candidates: impl Iterator<Item = &'c str>) -> Option<&'c str> {
    // The work grows with the product of the lengths.
    let start = |text: &str| text.chars().take(32).flat_map(char::to_lowercase).collect::<String>();
    let word = start(word);
    let scored =
        candidates.map(|candidate| (strsim::jaro_winkler(&word, &start(candidate)), candidate));
    let best = scored.max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(one.1)));
    best.filter(|&(likeness, _)| likeness > 0.6).map(|(_, candidate)| candidate)
}
