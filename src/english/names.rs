//! The pieces as players see them, and what to call each type.

use std::collections::{BTreeSet, HashMap};

use super::grammar::{a, capitalised, one_of};
use crate::model::{ByColor, Color, PieceType, TypeId, TypeSet, Usage, Variant};

pub struct Names<'v> {
    pub variant: &'v Variant,
    /// The definition that the model's spans point into.
    pub text: &'v str,
    pub usage: Usage,
    /// The types that each side can have on the board.
    pub armies: ByColor<TypeSet>,
    names: Vec<String>,
}

impl<'v> Names<'v> {
    pub fn new(variant: &'v Variant, text: &'v str) -> Names<'v> {
        let usage = Usage::of(variant);
        let written = |kind: TypeId| {
            let PieceType { name, id, .. } = &variant[kind];
            if name.is_empty() { id } else { name }
        };
        let [mut uses, mut ids]: [HashMap<&String, usize>; 2] = Default::default();
        for kind in variant.type_ids().filter(|kind| !variant.is_counting_twin(*kind)) {
            *uses.entry(written(kind)).or_default() += 1;
            *ids.entry(&variant[kind].id).or_default() += 1;
        }
        let name = |kind: TypeId| match written(kind) {
            name if uses.get(name) > Some(&1) && ids.get(&variant[kind].id) == Some(&1) => {
                format!("{name} ({})", variant[kind].id)
            }
            name if uses.get(name) > Some(&1) => format!("{name} (type {})", kind.number()),
            name => name.clone(),
        };
        Names {
            variant,
            text,
            armies: usage.armies(variant),
            usage,
            names: variant.type_ids().map(name).collect(),
        }
    }

    /// The types that can be in a game.
    pub fn seen(&self) -> impl Iterator<Item = TypeId> {
        self.usage.on_board.iter().copied()
    }

    pub fn title(&self, kind: TypeId) -> String {
        let id = format!(" ({})", self.variant[kind].id);
        capitalised(self.name(kind).trim_end_matches(&id)) + &id
    }

    pub fn name(&self, kind: TypeId) -> &str {
        &self.names[kind.index()]
    }

    /// The names of those that can be in a game.
    pub fn list(&self, kinds: impl IntoIterator<Item = TypeId>) -> Vec<&str> {
        let kinds = BTreeSet::from_iter(kinds);
        kinds.intersection(&self.usage.on_board).map(|&kind| self.name(kind)).collect()
    }

    /// "rook or queen", "piece other than a pawn", a piece of a named group, or just "piece". `None` if none can be in a game.
    pub fn any_of(&self, kinds: impl IntoIterator<Item = TypeId>) -> Option<String> {
        let kinds: BTreeSet<_> = kinds.into_iter().collect();
        let others = self.list(self.usage.on_board.difference(&kinds).copied());
        let in_play = &kinds & &self.usage.on_board;
        let mut groups = self.variant.glossary.groups.iter();
        let group = groups.find(|(_, members)| members & &self.usage.on_board == in_play);
        match self.list(kinds) {
            names if names.is_empty() => None,
            names if names.len() > 1 && others.is_empty() => Some("piece".into()),
            names if names.len() > 1 && group.is_some() => {
                group.map(|(name, _)| format!("piece of the group \"{name}\""))
            }
            names if names.len() > 2 * others.len() + 1 => {
                Some(format!("piece other than {}", a(&one_of(others))))
            }
            names => Some(one_of(names)),
        }
    }

    /// The same for the types that fit.
    pub fn any(&self, fits: impl Fn(&PieceType) -> bool) -> Option<String> {
        self.any_of(self.variant.type_ids().filter(|&kind| fits(&self.variant[kind])))
    }

    /// The sides that can have a piece of this type.
    pub fn owners(&self, kind: TypeId) -> Vec<Color> {
        Color::BOTH.into_iter().filter(|&color| self.armies[color].contains(&kind)).collect()
    }
}
