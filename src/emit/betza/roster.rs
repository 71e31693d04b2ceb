//! The types that can appear, as the include sees them.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexSet;

use crate::emit::Labels;
use crate::model::{Color, Piece, PieceType, Square, Targets, TypeId, TypeSet, Usage, Variant};

/// The include has no hidden promotion, so twins that turn into one another are one piece to it.
pub struct Roster<'v> {
    pub variant: &'v Variant,
    pub usage: Usage,
    pub labels: Labels,
    pub targets: Targets,
    pub advancing: TypeSet,
    /// The first types of the labels that several have.
    shared: TypeSet,
    /// The squares of the unmoved pieces, by colour and the first type of their label.
    unmoved: HashMap<Piece, Vec<Square>>,
}

impl<'v> Roster<'v> {
    pub fn new(variant: &'v Variant, usage: &Usage) -> Roster<'v> {
        let targets = Targets::of_one_change(variant, usage);
        let merges = |&kind: &TypeId| {
            let piece = &variant[kind];
            let changes_unasked = piece.morph.is_some() || piece.captures.is_some();
            changes_unasked && targets.of(kind).any(|to| piece.is_twin_of(&variant[to]))
        };
        let merged: HashSet<_> = usage
            .on_board
            .iter()
            .copied()
            .filter(merges)
            .map(|kind| variant[kind].looks())
            .collect();
        let mut owners = HashMap::new();
        for kind in variant.type_ids().filter(|&kind| merged.contains(&variant[kind].looks())) {
            owners.entry(variant[kind].looks()).or_insert(kind);
        }
        let shares =
            |kind| owners.get(&variant[kind].looks()).copied().filter(|&twin| twin != kind);
        let labels = Labels::sharing(variant, shares);
        let mut unmoved: HashMap<Piece, Vec<Square>> = HashMap::new();
        for put in variant.setup.pieces.iter().filter(|put| put.unmoved) {
            let piece = Piece { kind: labels.owner(put.piece.kind), ..put.piece };
            unmoved.entry(piece).or_default().push(put.square);
        }
        let shared = owners.into_values().collect();
        let advancing = variant.advancing_types();
        Roster { variant, usage: usage.clone(), labels, targets, advancing, shared, unmoved }
    }

    /// The types that can stand on the board.
    pub fn types(&self) -> impl Iterator<Item = (TypeId, &'v PieceType)> {
        self.usage.on_board.iter().map(|&kind| (kind, &self.variant[kind]))
    }

    pub fn owner(&self, kind: TypeId) -> TypeId {
        self.labels.owner(kind)
    }

    pub fn shares_label(&self, kind: TypeId) -> bool {
        self.shared.contains(&self.owner(kind))
    }

    pub fn label(&self, color: Color, kind: TypeId) -> String {
        self.labels.of(Piece { color, kind }).to_owned()
    }

    /// White's labels of these types and then Black's, each once.
    pub fn both_labels(&self, kinds: impl IntoIterator<Item = TypeId>) -> Vec<String> {
        let owners: IndexSet<_> = kinds.into_iter().map(|kind| self.owner(kind)).collect();
        let of_color = |color| owners.iter().map(move |&kind| self.label(color, kind));
        Color::BOTH.into_iter().flat_map(of_color).collect()
    }

    /// Where an unmoved piece with this type's label may stand, whatever a shuffle does.
    pub fn starts(&self, color: Color, kind: TypeId) -> Vec<Square> {
        let mut kinds = BTreeSet::from([self.owner(kind)]);
        for group in self.variant.shuffle.iter().flat_map(|shuffle| shuffle.groups.iter().rev()) {
            let members = || group.iter().map(|&(member, _)| self.owner(member));
            if members().any(|member| kinds.contains(&member)) {
                kinds.extend(members());
            }
        }
        let of_kind = |kind| self.unmoved.get(&Piece { color, kind });
        kinds.into_iter().filter_map(of_kind).flatten().copied().collect()
    }

    /// Where a move of this type may start.
    pub fn origins(&self, color: Color, kind: TypeId, initial: bool) -> Vec<Square> {
        if initial { self.starts(color, kind) } else { self.variant.board.squares().collect() }
    }
}
