//! A short cut for the commonest moves: those along a ray to an empty square, to which no rule
//! adds anything. It decides nothing else. A ray that meets more than that is left to the tracer.

use super::moves::{Move, Squares};
use super::position::Position;
use super::rays::Ray;
use super::rulebook::Rulebook;
use crate::model::{Arrival, Passage, Piece, Prey, Range, Square};

impl Ray {
    /// Adds its moves, and returns true, if they are all quiet. Otherwise it adds none.
    #[inline]
    pub fn add_quiet_moves(
        &self,
        rules: &Rulebook,
        position: &Position,
        (from, piece): (Square, Piece),
        moves: &mut Vec<Move>,
    ) -> bool {
        let Some(leg) = &self.leg else { return false };
        let (variant, first) = (rules.variant, moves.len());
        let onward =
            |square, step| variant.board.offset(square, step).filter(|&to| rules.is_playable(to));
        let in_zone = |square| variant.board.depth(piece.color, square) <= variant.promotion.zone;
        let (step, mut here, mut crossed) = (leg.step.for_color(piece.color), from, Squares::new());
        let kind = &variant[piece.kind];
        if leg.passage == Passage::Lame {
            for offset in step.crossing() {
                match onward(from, offset) {
                    Some(square) if position.at(square).is_none() => crossed.push(square),
                    _ => return true,
                }
            }
        }
        for _ in 0..if let Range::UpTo(most) = leg.range { most } else { u16::MAX } {
            let Some(to) = onward(here, step) else { break };
            let other = position.piece_at(to);
            let is_eventful = match other {
                Some(other) if other.color == piece.color => leg.ends.friend,
                Some(_) => leg.ends.enemy != Prey::None,
                None => {
                    position.en_passant_squares().contains(&to)
                        || leg.ends.empty
                            && (kind.promotes && (in_zone(from) || in_zone(to))
                                || kind.morph.is_some()
                                    && variant.arrival(piece, to) != Arrival::Nothing)
                }
            };
            if is_eventful {
                moves.truncate(first);
                return false;
            } else if other.is_some() {
                break;
            } else if leg.ends.empty {
                let mv = moves.push_mut(Move::plain(piece, Some(from), to));
                mv.manner.initial = self.is_initial;
                if leg.leaves_ep {
                    mv.ep_squares = std::mem::take(&mut crossed);
                }
            }
            here = to;
        }
        true
    }
}
