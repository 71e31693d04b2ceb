//! New pieces that enter behind departing ones.

use super::fault::Fault;
use super::moves::Move;
use super::position::Position;
use super::resolve::Sink;
use crate::model::{Color, Piece, Square, Step, Variant};

/// The square in the waiting area behind `square`, if a piece of `color` waits there.
pub fn waiting_behind(
    variant: &Variant,
    position: &Position,
    color: Color,
    square: Square,
) -> Option<Square> {
    if !variant.gating.waiting_ranks || variant.board.own_rank(color, square) != 1 {
        return None;
    }
    let behind = variant.board.offset(square, Step { x: 0, y: -1 }.for_color(color))?;
    position.piece_at(behind).filter(|piece| piece.color == color).map(|_| behind)
}

/// Passes `mv` on with any waiting piece brought in, and again for each piece that may be gated.
pub fn with_gating(variant: &Variant, position: &Position, mv: &mut Move, sink: &mut Sink) {
    let color = mv.mover.color;
    let entering = vacated(variant, position, mv)
        .find_map(|square| Some((square, waiting_behind(variant, position, color, square)?)));
    if let Some((square, behind)) = entering {
        mv.edits.extend([(behind, None), (square, position.piece_at(behind))]);
        mv.manner.gates = true;
    }
    sink(&mut mv.clone(), None);
    for square in vacated(variant, position, mv).filter(|&s| variant.board.own_rank(color, s) == 0)
    {
        for &kind in &variant.gating.from_hand {
            let piece = Piece { color, kind };
            let mut gated = Move { gate: Some(square), ..mv.clone() };
            gated.edits.push((square, Some(piece)));
            gated.from_hand.push(kind);
            gated.manner.gates = true;
            let needed = gated.from_hand.iter().filter(|&&other| other == kind).count();
            let is_missing = (position.hand(piece) as usize) < needed;
            sink(&mut gated, is_missing.then_some(Fault::NotInHand(kind)));
        }
    }
}

/// The squares that unmoved pieces leave empty: the mover's, and then a castling partner's.
fn vacated(variant: &Variant, position: &Position, mv: &Move) -> impl Iterator<Item = Square> {
    let left_empty = |&square: &Square| {
        position.at(square).is_some_and(|was| was.unmoved) && mv.after(position, square).is_none()
    };
    mv.from
        .into_iter()
        .chain(mv.partner)
        .filter(left_empty)
        .filter(|square| !variant.brouhaha.contains(square))
}
