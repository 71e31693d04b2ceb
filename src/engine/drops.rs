//! Drops from the hand.

use super::fault::Fault;
use super::moves::Move;
use super::resolve::Resolver;
use crate::model::{Arrival, DropRule, Piece, Square};

impl Resolver<'_, '_> {
    /// Every drop on an empty square of a type in hand. With `with_faults`, of the others too.
    pub fn drops(&mut self, with_faults: bool) {
        let variant = self.rules.variant;
        for kind in variant.type_ids().filter(|&kind| !variant[kind].drops.is_empty()) {
            let piece = Piece { color: self.position.to_move, kind };
            let held = variant
                .drop_faces(kind)
                .find(|&kind| self.position.hand(Piece { kind, ..piece }) > 0);
            let missing = held.is_none().then_some(Fault::NotInHand(kind));
            if missing.is_some() && !with_faults {
                continue;
            }
            for to in variant.board.squares() {
                if self.rules.is_lasting(to) && self.position.at(to).is_none() {
                    let mut mv = Move::plain(piece, None, to);
                    mv.from_hand.push(held.unwrap_or(kind));
                    self.land(&mut mv, missing.or_else(|| self.drop_fault(piece, to)));
                }
            }
        }
    }

    fn drop_fault(&self, piece: Piece, to: Square) -> Option<Fault> {
        let variant = self.rules.variant;
        if variant.arrival(piece, to) == Arrival::Barred {
            return Some(Fault::Barred);
        }
        let faults = variant[piece.kind].drops.iter().map(|&rule| self.breaks(rule, piece, to));
        faults.collect::<Option<Vec<Fault>>>()?.pop()
    }

    fn breaks(&self, rule: DropRule, piece: Piece, to: Square) -> Option<Fault> {
        let board = &self.rules.variant.board;
        let rank = board.own_rank(piece.color, to);
        if rule.first_ranks.is_some_and(|ranks| rank >= ranks)
            || rule.not_on_first_rank && rank == 0
        {
            return Some(Fault::DropRank);
        }
        let mut file = (0..board.ranks).map(|rank| Square { rank, ..to });
        let is_doubled =
            rule.one_per_file && file.any(|s| self.position.piece_at(s) == Some(piece));
        is_doubled.then_some(Fault::DropFile)
    }
}
