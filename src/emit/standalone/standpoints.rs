//! Where pieces can stand.

use std::collections::HashMap;

use super::codes::{Man, State};
use super::geometry::Area;
use crate::model::{ByColor, Color, Piece, TypeId, TypeSet, Variant};

pub struct Standpoints {
    pub playable: Area,
    /// Where each side promotes.
    pub zones: ByColor<Area>,
    /// Empty for a piece that is not in the setup.
    starts: HashMap<Piece, Area>,
    shuffled: TypeSet,
    /// The squares that a shuffle deals out.
    pub shuffled_starts: ByColor<Area>,
    nowhere: Area,
}

impl Standpoints {
    pub fn new(variant: &Variant) -> Standpoints {
        let (board, shuffled) = (&variant.board, variant.shuffled_types());
        let (mut starts, mut shuffled_starts) = (HashMap::new(), ByColor::<Area>::default());
        for placed in variant.entrances() {
            let region: &mut Area = match shuffled.contains(&placed.piece.kind) {
                true => &mut shuffled_starts[placed.piece.color],
                false => starts.entry(placed.piece).or_default(),
            };
            region.add(&Area::from_iter([placed.square]));
        }
        let zone = |color: Color| {
            Area::of_ranks(board, |square| board.depth(color, square) <= variant.promotion.zone)
        };
        Standpoints {
            playable: board.squares().filter(|&square| variant.is_playable(square)).collect(),
            zones: ByColor::from_fn(zone),
            starts,
            shuffled,
            shuffled_starts,
            nowhere: Area::default(),
        }
    }

    pub fn is_shuffled(&self, kind: TypeId) -> bool {
        self.shuffled.contains(&kind)
    }

    /// The squares on which `man` can stand.
    pub fn of(&self, man: Man) -> &Area {
        match man.state {
            State::Moved => &self.playable,
            _ if self.is_shuffled(man.piece.kind) => &self.shuffled_starts[man.piece.color],
            _ => self.starts.get(&man.piece).unwrap_or(&self.nowhere),
        }
    }
}
