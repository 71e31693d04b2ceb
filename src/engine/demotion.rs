//! `demote=1`: a piece that came from zone promotion remembers what it was.

use thin_vec::ThinVec;

use super::moves::Move;
use crate::model::{Square, Switch, TypeId, Variant};

/// Where each marked piece stands, in order, and the type that it goes to a hand as.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(ThinVec<(Square, TypeId)>);

impl Marks {
    fn on(&self, square: Square) -> Option<TypeId> {
        self.0.iter().find(|&&(marked, _)| marked == square).map(|&(_, was)| was)
    }

    /// The mark of the piece that stood on `square`, once `mv` has changed its type. It keeps its
    /// first mark through every later change.
    pub fn of(&self, variant: &Variant, mv: &Move, square: Square) -> Option<TypeId> {
        let promotes = mv.from == Some(square) && mv.manner.by_zone && mv.becomes != mv.mover.kind;
        self.on(square).or((variant.has(Switch::Demote) && promotes).then_some(mv.mover.kind))
    }

    /// The mark of the mover before it promotes.
    pub fn of_mover(&self, mv: &Move) -> Option<TypeId> {
        self.on(mv.from?)
    }

    pub fn after(&self, variant: &Variant, mv: &Move) -> Marks {
        if !variant.has(Switch::Demote) {
            return Marks::default();
        }
        let others = self.0.iter().filter(|&&(stood, _)| mv.from != Some(stood));
        let mut marks: ThinVec<_> =
            others.filter_map(|&(stood, was)| Some((mv.carries(stood)?, was))).collect();
        let own = mv.from.and_then(|from| self.of(variant, mv, from)).filter(|_| mv.survives());
        marks.extend(own.map(|was| (mv.to, was)));
        marks.sort();
        Marks(marks)
    }
}
