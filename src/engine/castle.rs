//! Castling, orthodox and Fischer's.

use std::iter::successors;

use super::fault::Fault;
use super::spells::freezer;
use super::trace::{Partner, Tracer};
use crate::model::{Board, Castle, Ends, Fischer, Square, Step};

/// The squares after `from` on the straight line to `to`, which is the last of them.
pub fn squares_toward(board: &Board, from: Square, to: Square) -> impl Iterator<Item = Square> {
    let toward = |from: u8, to: u8| (i16::from(to) - i16::from(from)).signum();
    let step = Step { x: toward(from.file, to.file), y: toward(from.rank, to.rank) };
    let next = move |&square: &Square| board.offset(square, step).filter(|_| square != to);
    successors(Some(from), next).skip(1)
}

impl Tracer<'_> {
    pub fn castle(&mut self, castle: &Castle) {
        if !self.restricted(Ends::QUIET).empty {
            return;
        }
        for &direction in &castle.directions {
            let step = self.rules.variant.castling.direction(self.color(), direction);
            let step = if self.copying.turned { -step } else { step };
            let squares = match castle.fast {
                true => self.fast_castling_squares(castle, step),
                false => self.castling_squares(castle, step),
            };
            let can_land = |&(to, partner): &(Square, Partner)| {
                self.rules.is_lasting(to) && self.rules.is_lasting(partner.to)
            };
            let Some((to, partner)) = squares.filter(can_land) else { continue };
            let hindrance = self.hindrance(partner.from);
            if hindrance.is_some() && !self.with_faults {
                continue;
            }
            let fault = self.trail.fault;
            self.trail.fault = fault.or(hindrance);
            self.trail.manner.fast_castling = castle.fast;
            self.trail.partner = Some(partner);
            self.finish(to);
            (self.trail.partner, self.trail.fault) = (None, fault);
        }
    }

    /// What keeps the partner on this square from castling.
    fn hindrance(&self, square: Square) -> Option<Fault> {
        let partner = self.position.at(square)?;
        if !partner.unmoved {
            return Some(Fault::PartnerMoved(square));
        }
        let caster = freezer(self.rules.variant, self.position, (square, self.color()))?;
        Some(Fault::Frozen(square, caster))
    }

    /// Fischer's rule, if it holds for the mover's castling in this direction.
    pub fn fischer(&self, step: Step) -> Option<Fischer> {
        self.rules.variant.castling.fischer.filter(|fischer| {
            fischer.king == self.trail.mover.piece.kind && step.y == 0 && !self.is_copying()
        })
    }

    /// Where the king and its partner go, if the first piece in this direction is a partner.
    fn castling_squares(&self, castle: &Castle, step: Step) -> Option<(Square, Partner)> {
        let variant = self.rules.variant;
        let (board, king, color) = (&variant.board, self.trail.from, self.color());
        let is_empty = |square| self.rules.is_lasting(square) && self.position.at(square).is_none();
        let mut line = successors(Some(king), |&square| board.offset(square, step)).skip(1);
        let from = line.find(|&square| !is_empty(square)).filter(|&s| self.rules.is_playable(s))?;
        let partner = self.position.piece_at(from).filter(|piece| piece.color == color)?;
        let fischer = self.fischer(step);
        let (nominal, is_partner) = match fischer {
            Some(fischer) => {
                (Square { file: fischer.king_file[color], ..king }, partner.kind == fischer.partner)
            }
            None => (king, variant.on_partner_file(color, castle, from)),
        };
        let distance = i16::from(castle.distance);
        let to = board.offset(nominal, Step { x: step.x * distance, y: step.y * distance })?;
        let partner = Partner { from, to: board.offset(to, -step)? };
        let passes_partner =
            squares_toward(board, king, to).any(|square| square == from) && to != from;
        let mut ways =
            squares_toward(board, king, to).chain(squares_toward(board, from, partner.to));
        let is_clear = ways.all(|square| square == king || square == from || is_empty(square));
        (is_partner && is_clear && (fischer.is_some() || !passes_partner)).then_some((to, partner))
    }
}
