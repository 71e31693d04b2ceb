//! What a type's moves and the setup say about where and how it can ever move.

use std::collections::BTreeSet;

use super::{Changes, Leg, Term, TermKind, TypeId, Variant, Wrap};

impl Variant {
    /// The type's terms, less its initial ones if no piece of it starts unmoved.
    pub fn usable_terms(&self, kind: TypeId) -> impl Iterator<Item = &Term> {
        let starts =
            move || self.setup.pieces.iter().any(|put| put.unmoved && put.piece.kind == kind);
        self[kind].terms.iter().filter(move |term| !term.initial || starts())
    }

    /// The types that are not royal, and of which every piece comes from the setup and can only
    /// ever get further forward.
    pub fn advancing_types(&self) -> BTreeSet<TypeId> {
        let mut terms = self.types.iter().flat_map(|other| &other.terms);
        let others_interfere = terms.any(|term| {
            let moves_another = term.legs().any(|leg| leg.unloads || leg.ends.relay);
            moves_another || matches!(term.kind, TermKind::Imitate(_))
        });
        if others_interfere || self.gating != Default::default() {
            return BTreeSet::new();
        }
        let mut is_target = vec![false; self.types.len()];
        for other in self.type_ids() {
            let changes = Changes::of(self, other);
            let choices = changes.sets.iter().flat_map(|&set| &self.promotion.sets[set]);
            let chosen = choices.filter_map(|&choice| self.chosen(other, choice));
            for kind in chosen.chain(changes.types.iter().copied()).filter(|&kind| kind != other) {
                is_target[kind.index()] = true;
            }
        }
        let advances = |&kind: &TypeId| {
            let piece = &self[kind];
            let enters = is_target[kind.index()] || !piece.drops.is_empty();
            !(piece.royal || enters) && piece.terms.iter().all(leads_forward)
        };
        self.type_ids().filter(advances).collect()
    }
}

fn leads_forward(term: &Term) -> bool {
    let forward = |leg: &Leg| leg.step.y > 0 && leg.wrap != Wrap::Torus;
    matches!(term.kind, TermKind::Paths(_)) && term.legs().all(forward)
}
