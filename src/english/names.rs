//! The pieces as players see them, and what to call each type.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::grammar::{a, capitalised, one_of};
use super::recipe::{Recipe, Trigger};
use crate::model::{ByColor, Color, Holdings, PieceType, TypeId, Usage, Variant};

pub struct Names<'v> {
    pub variant: &'v Variant,
    /// The definition that the model's spans point into.
    pub text: &'v str,
    pub usage: Usage,
    /// The types that each side can have on the board.
    pub armies: ByColor<BTreeSet<TypeId>>,
    /// By the type that turns into a twin.
    pub recipes: BTreeMap<TypeId, Recipe>,
    /// For each such twin, the type that it was.
    origins: BTreeMap<TypeId, TypeId>,
    names: Vec<String>,
}

impl<'v> Names<'v> {
    pub fn new(variant: &'v Variant, text: &'v str) -> Names<'v> {
        let usage = Usage::of(variant);
        let (mut recipes, mut origins) = (BTreeMap::new(), BTreeMap::new());
        for &kind in &usage.on_board {
            let found = Recipe::of(variant, &usage, kind);
            if let Some(recipe) = found.filter(|recipe| !origins.contains_key(&recipe.twin)) {
                origins.insert(recipe.twin, kind);
                recipes.insert(kind, recipe);
            }
        }
        let written = |kind: TypeId| {
            let PieceType { name, id, .. } = &variant[kind];
            if name.is_empty() { id } else { name }
        };
        let mut uses: HashMap<&String, usize> = HashMap::new();
        for kind in variant.type_ids().filter(|kind| !origins.contains_key(kind)) {
            *uses.entry(written(kind)).or_default() += 1;
        }
        let name = |kind: TypeId| match written(kind) {
            name if uses.get(name) > Some(&1) => format!("{name} (type {})", kind.number()),
            name => name.clone(),
        };
        Names {
            variant,
            text,
            armies: ByColor::from_fn(|color| army(variant, &usage, color)),
            usage,
            recipes,
            origins,
            names: variant.type_ids().map(name).collect(),
        }
    }

    /// The types that can be in a game, less the twins that only a recipe needs.
    pub fn seen(&self) -> impl Iterator<Item = TypeId> {
        self.usage.on_board.iter().copied().filter(|kind| !self.origins.contains_key(kind))
    }

    pub fn title(&self, kind: TypeId) -> String {
        format!("{} ({})", capitalised(self.plain_name(kind)), self.variant[kind].id)
    }

    /// What players call it, whichever twin it is.
    pub fn plain_name(&self, kind: TypeId) -> &str {
        &self.names[self.origins.get(&kind).unwrap_or(&kind).index()]
    }

    /// What a piece that has just become this type is called.
    pub fn name(&self, kind: TypeId) -> String {
        let name = self.plain_name(kind);
        match self.origins.get(&kind).map(|origin| &self.recipes[origin].trigger) {
            None => name.to_owned(),
            Some(Trigger::AnyMove) => format!("{name} that has moved"),
            Some(Trigger::Privilege { .. }) => format!("{name} that has used its special move"),
        }
    }

    /// The names of those that can be in a game. Twins are told apart only if one is left out.
    fn list(&self, kinds: impl IntoIterator<Item = TypeId>) -> Vec<String> {
        let kinds: BTreeSet<_> =
            kinds.into_iter().filter(|kind| self.usage.on_board.contains(kind)).collect();
        let name = |&kind: &TypeId| {
            let name = self.plain_name(kind);
            match self.recipes.get(&kind).filter(|recipe| !kinds.contains(&recipe.twin)) {
                Some(Recipe { trigger: Trigger::AnyMove, .. }) => {
                    format!("{name} that has not moved")
                }
                Some(_) => format!("{name} that has not used its special move"),
                None if self.origins.get(&kind).is_some_and(|origin| kinds.contains(origin)) => {
                    name.to_owned()
                }
                None => self.name(kind),
            }
        };
        kinds.iter().map(name).collect()
    }

    /// "rook or queen", "piece other than a pawn" or just "piece". `None` if none can be in a game.
    pub fn any_of(&self, kinds: impl IntoIterator<Item = TypeId>) -> Option<String> {
        let kinds: BTreeSet<_> = kinds.into_iter().collect();
        let others = self.list(self.usage.on_board.difference(&kinds).copied());
        match self.list(kinds) {
            names if names.is_empty() => None,
            names if names.len() > 1 && others.is_empty() => Some("piece".into()),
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

    /// Whether this type's hand only counts a privilege, so that players never see it.
    pub fn is_counter(&self, kind: TypeId) -> bool {
        self.origins.contains_key(&kind)
    }

    /// The sides that can have a piece of this type.
    pub fn owners(&self, kind: TypeId) -> Vec<Color> {
        Color::BOTH.into_iter().filter(|&color| self.armies[color].contains(&kind)).collect()
    }
}

fn army(variant: &Variant, usage: &Usage, color: Color) -> BTreeSet<TypeId> {
    if variant.holdings == Holdings::OtherHand {
        return usage.on_board.clone();
    }
    let mut alone = variant.clone();
    alone.setup.pieces.retain(|put| put.piece.color == color);
    Usage::of(&alone).on_board
}
