//! The types that can appear, as the include sees them.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use crate::emit::Labels;
use crate::model::{Changes, Color, Piece, PieceType, Square, TypeId, Usage, Variant};

/// The include has no hidden promotion, so twins that turn into one another are one piece to it.
pub struct Cast<'v> {
    pub variant: &'v Variant,
    pub usage: Usage,
    pub labels: Labels,
    /// By type: what it can turn into, other than itself.
    targets: Vec<BTreeSet<TypeId>>,
    /// By type: the first type with its label.
    owners: Vec<TypeId>,
}

impl<'v> Cast<'v> {
    pub fn new(variant: &'v Variant, usage: &Usage) -> Cast<'v> {
        let targets_of = |kind: TypeId| -> BTreeSet<TypeId> {
            let Changes { types, sets } = Changes::of(variant, kind);
            let choices = sets.into_iter().flat_map(|set| &variant.promotion.sets[set]);
            let offered = choices.filter_map(|&choice| usage.offered(variant, kind, choice));
            offered.chain(types).filter(|&target| target != kind).collect()
        };
        let targets: Vec<_> = variant.type_ids().map(targets_of).collect();

        let are_twins = |one: TypeId, other: TypeId| variant[one].is_twin_of(&variant[other]);
        let mut owners: Vec<_> = variant.type_ids().collect();
        for &kind in &usage.on_board {
            let changes_unasked = variant[kind].morph.is_some() || variant[kind].captures.is_some();
            if changes_unasked && targets[kind.index()].iter().any(|&to| are_twins(kind, to)) {
                let twins: Vec<_> = variant.type_ids().filter(|&to| are_twins(kind, to)).collect();
                for twin in &twins {
                    owners[twin.index()] = twins[0];
                }
            }
        }
        let shares = |kind: TypeId| Some(owners[kind.index()]).filter(|&owner| owner != kind);
        let labels = Labels::sharing(variant, shares);
        Cast { variant, usage: usage.clone(), labels, targets, owners }
    }

    /// The types that can stand on the board.
    pub fn types(&self) -> impl Iterator<Item = (TypeId, &'v PieceType)> {
        self.usage.on_board.iter().map(|&kind| (kind, &self.variant[kind]))
    }

    pub fn owner(&self, kind: TypeId) -> TypeId {
        self.owners[kind.index()]
    }

    pub fn shares_label(&self, kind: TypeId) -> bool {
        self.owners.iter().filter(|&&owner| owner == self.owner(kind)).count() > 1
    }

    pub fn targets(&self, kind: TypeId) -> &BTreeSet<TypeId> {
        &self.targets[kind.index()]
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
        let own = self.variant.setup.pieces.iter().filter(|put| put.piece.color == color);
        let unmoved = own.filter(|put| put.unmoved && kinds.contains(&self.owner(put.piece.kind)));
        unmoved.map(|put| put.square).collect()
    }

    /// Where a move of this type may start.
    pub fn origins(&self, color: Color, kind: TypeId, initial: bool) -> Vec<Square> {
        if initial { self.starts(color, kind) } else { self.variant.board.squares().collect() }
    }
}
