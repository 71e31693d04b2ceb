//! What a type's moves and the setup say about where and how it can ever move.

use super::{Changes, Leg, Term, TermKind, TypeId, Variant, Wrap};

impl Variant {
    /// The type's terms, less its initial ones if no piece of it starts unmoved.
    pub fn usable_terms(&self, kind: TypeId) -> impl Iterator<Item = &Term> {
        let starts = self.setup.pieces.iter().any(|put| put.unmoved && put.piece.kind == kind);
        self[kind].terms.iter().filter(move |term| starts || !term.initial)
    }

    /// Whether the type is not royal, and every piece of it comes from the setup and can only
    /// ever get further forward.
    pub fn only_advances(&self, kind: TypeId) -> bool {
        let piece = &self[kind];
        if piece.royal || !piece.terms.iter().all(leads_forward) {
            return false;
        }
        let mut terms = self.types.iter().flat_map(|other| &other.terms);
        let others_interfere = terms.any(|term| {
            let moves_another = term.legs().any(|leg| leg.unloads || leg.ends.relay);
            moves_another || matches!(term.kind, TermKind::Imitate(_))
        });
        let is_target = self.type_ids().any(|other| {
            let changes = Changes::of(self, other);
            let mut choices = changes.sets.iter().flat_map(|&set| &self.promotion.sets[set]);
            let chosen = choices.any(|&choice| self.chosen(other, choice) == Some(kind));
            other != kind && (chosen || changes.types.contains(&kind))
        });
        let enters = !piece.drops.is_empty() || self.gating != Default::default();
        !(others_interfere || is_target || enters)
    }
}

fn leads_forward(term: &Term) -> bool {
    let forward = |leg: &Leg| leg.step.y > 0 && leg.wrap != Wrap::Torus;
    matches!(term.kind, TermKind::Paths(_)) && term.legs().all(forward)
}
