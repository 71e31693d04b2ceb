//! The words of a preset that a running game keeps, in its log and its constants.

use super::{Preset, Target};
use crate::model::{Piece, TypeId, Variant};

/// What a preset calls one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words {
    pub label: String,
    /// Where it stands while in hand. A drop by mouse is logged as a move from there.
    pub hand_square: Option<String>,
    /// Its type's number in the constant that keeps a shuffled setup, if that holds numbers.
    pub shuffle_number: Option<usize>,
}

impl Words {
    /// `preset` must have been built from `variant`.
    pub fn of(variant: &Variant, preset: &Preset, piece: Piece) -> Words {
        let held = preset.form.hands.iter().find(|(held, _)| *held == piece);
        Words {
            label: preset.labels.of(piece).to_owned(),
            hand_square: held.map(|(_, square)| square.clone()),
            shuffle_number: match preset.target {
                Target::Betza => None,
                Target::Standalone => shuffled_kinds(variant).binary_search(&piece.kind).ok(),
            },
        }
    }
}

/// The types that the standalone preset's constant `arrangement` numbers, in their order.
pub fn shuffled_kinds(variant: &Variant) -> Vec<TypeId> {
    variant.shuffled_types().into_iter().collect()
}
