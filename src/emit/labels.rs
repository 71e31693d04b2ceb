//! The names by which a preset knows the pieces: letters only, upper case for White.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::reserved::is_reserved;
use crate::model::{Color, Piece, PieceType, TypeId, Variant};

/// A label for each type and colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Labels(Vec<Entry>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Entry {
    #[serde(rename = "type")]
    pub kind: TypeId,
    pub name: String,
    pub id: String,
    pub white: String,
    pub black: String,
    /// The first type with this label.
    #[serde(skip)]
    owner: TypeId,
}

impl Labels {
    /// Every type gets a label of its own.
    pub fn new(variant: &Variant) -> Labels {
        Self::sharing(variant, |_| None)
    }

    /// `shares` gives, for a type with no label of its own, the earlier type whose label it uses.
    ///
    /// The first type with a safe ID keeps it, and the other labels are made in type order. So a
    /// type added at the end changes no label, unless its ID is one that was made up.
    pub fn sharing(variant: &Variant, shares: impl Fn(TypeId) -> Option<TypeId>) -> Labels {
        let mut taken = BTreeSet::new();
        let mut claim = |label: &String| taken.insert(label.clone()) && !is_reserved(label);
        let keeps_id: Vec<bool> = (variant.type_ids())
            .map(|kind| {
                let id = &variant[kind].id;
                let is_upper = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_uppercase());
                shares(kind).is_none() && is_upper && claim(id)
            })
            .collect();

        let mut entries: Vec<Entry> = Vec::new();
        let mut tried = HashMap::new();
        for (kind, piece) in variant.type_ids().zip(&variant.types) {
            let owner = shares(kind).map_or(kind, |earlier| entries[earlier.index()].owner);
            let white = match shares(kind) {
                Some(earlier) => entries[earlier.index()].white.clone(),
                None if keeps_id[kind.index()] => piece.id.clone(),
                None => substitutes(piece, &mut tried).find(&mut claim).unwrap_or_default(),
            };
            let black = white.to_ascii_lowercase();
            entries.push(Entry {
                kind,
                name: piece.name.clone(),
                id: piece.id.clone(),
                white,
                black,
                owner,
            });
        }
        Labels(entries)
    }

    /// The same labels, except that each type takes that of the earlier one that `owner` gives it.
    pub fn merged(&self, owner: impl Fn(TypeId) -> TypeId) -> Labels {
        let merge = |entry: &Entry| {
            let Entry { white, black, owner, .. } = self.0[owner(entry.kind).index()].clone();
            Entry { white, black, owner, ..entry.clone() }
        };
        Labels(self.0.iter().map(merge).collect())
    }

    pub fn of(&self, piece: Piece) -> &str {
        let entry = &self.0[piece.kind.index()];
        match piece.color {
            Color::White => &entry.white,
            Color::Black => &entry.black,
        }
    }

    /// The piece with this label. Of types that share it, the first.
    pub fn piece(&self, label: &str) -> Option<Piece> {
        let both = |entry: &Entry| Color::BOTH.map(|color| Piece { color, kind: entry.kind });
        self.0.iter().flat_map(both).find(|&piece| self.of(piece) == label)
    }

    /// The first of the types that share this one's label.
    pub(super) fn owner(&self, kind: TypeId) -> TypeId {
        self.0[kind.index()].owner
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.0
    }
}

/// Endless labels that resemble a type's ID: `+P` gives `PX`, `PXA`, `PXB` and so on.
///
/// `tried` counts those that each stem has given, which need no second try.
fn substitutes(
    piece: &PieceType,
    tried: &mut HashMap<String, usize>,
) -> impl Iterator<Item = String> {
    let letters = |text: &str| -> String {
        text.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_ascii_uppercase()
    };
    let mut stem = letters(&piece.id);
    let only_case_differs =
        (!stem.is_empty() && stem.len() == piece.id.len()).then(|| stem.clone());
    if stem.is_empty() {
        stem = letters(&piece.name).chars().take(1).collect();
    }
    let count = tried.entry(stem.clone()).or_default();
    let made_up = std::iter::repeat_with(move || {
        let suffix = count.checked_sub(1).map(nth_word).unwrap_or_default();
        *count += 1;
        format!("{stem}X{}", suffix.to_ascii_uppercase())
    });
    only_case_differs.into_iter().chain(made_up)
}

/// Counts `a` to `z`, then `aa`, `ab` and on without end.
pub(super) fn nth_word(index: usize) -> String {
    let lead = if index < 26 { String::new() } else { nth_word(index / 26 - 1) };
    lead.chars().chain(('a'..='z').nth(index % 26)).collect()
}
