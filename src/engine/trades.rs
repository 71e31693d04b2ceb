//! `adjacentTrade` and `bridge`: when a protected piece may be taken whatever the reply.

use super::moves::Move;
use crate::model::{Square, Switch, Variant};

/// Whether `mv`, as traced, may take the protected piece on `victim` and then be recaptured.
pub fn is_free(variant: &Variant, mv: &Move, victim: Square) -> bool {
    let is_beside =
        |from: Square| from.file.abs_diff(victim.file).max(from.rank.abs_diff(victim.rank)) == 1;
    let mut others = mv.taken.iter().filter(|&&(square, _)| square != victim);
    variant.has(Switch::AdjacentTrade) && mv.from.is_some_and(is_beside)
        || others.any(|(_, other)| other.color != mv.mover.color && variant[other.kind].bridge)
}
