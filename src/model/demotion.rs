//! `demote=1`: which pieces can bear the mark of a zone promotion.

use std::collections::BTreeSet;

use super::{Arrival, Morph, Switch, Targets, TypeId, Usage, Variant};

impl Variant {
    /// Whether a piece of this type is marked when it promotes in the zone.
    pub fn leaves_mark(&self, kind: TypeId) -> bool {
        let is_named =
            |entry| matches!(entry, Arrival::Choose(set) if self.promotion.by_name.contains(&set));
        let by_name = || self[kind].morph.iter().flat_map(Morph::entries).any(is_named);
        self.has(Switch::Demote) && (self[kind].promotes && self.promotion.zone > 0 || by_name())
    }

    /// Each type that can stand on the board with a mark, and the type that it then goes to a hand
    /// as. Errs on the side of "can".
    pub fn marks(&self, usage: &Usage) -> BTreeSet<(TypeId, TypeId)> {
        let mut marks = BTreeSet::new();
        if !self.has(Switch::Demote) {
            return marks;
        }
        let targets = Targets::of_one_change(self, usage);
        for &was in usage.on_board.iter().filter(|&&kind| self.leaves_mark(kind)) {
            let mut reached = vec![was];
            while let Some(kind) = reached.pop() {
                reached.extend(targets.of(kind).filter(|&next| marks.insert((next, was))));
            }
        }
        marks
    }
}
