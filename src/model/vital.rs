//! `vital=`: the pieces that a side must not run out of.

use std::collections::BTreeMap;

use super::{Color, TypeId, Variant};

impl Variant {
    /// The vital types by ID, for each ID that `color` starts with. It needs a piece of every group.
    pub fn vital_groups(&self, color: Color) -> Vec<Vec<TypeId>> {
        let mut groups: BTreeMap<&str, Vec<TypeId>> = BTreeMap::new();
        for kind in self.type_ids().filter(|&kind| self[kind].vital) {
            groups.entry(&self[kind].id).or_default().push(kind);
        }
        let own =
            self.setup.pieces.iter().map(|put| put.piece).filter(|piece| piece.color == color);
        own.filter(|piece| self[piece.kind].vital)
            .filter_map(|piece| groups.remove(self[piece.kind].id.as_str()))
            .collect()
    }
}
