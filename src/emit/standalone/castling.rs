//! The castlings whose squares are known before the game.

use super::codes::{Man, State};
use super::plan::Plan;
use crate::model::{Castle, Placement, Square, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Castling {
    pub end: Square,
    pub partner: Square,
    pub landing: Square,
}

/// The squares of a castling that does nothing else, if they are known before the game.
pub fn fixed_castling(plan: &Plan, man: Man, castle: &Castle, direction: Step) -> Option<Castling> {
    let (variant, piece, color) = (plan.variant, plan.piece(man), man.piece.color);
    let (board, unit) = (&variant.board, variant.castling.direction(color, direction));
    let [king, _] = plan.squares.of(man).extremes().filter(|[first, last]| first == last)?;
    let end = board.offset(king, Step { x: unit.x * i16::from(castle.distance), y: 0 })?;
    let is_past =
        |square: Square, file: u8| (i16::from(file) - i16::from(square.file)).signum() == unit.x;
    let files: Vec<_> =
        variant.castling.partner_files(color, castle.inset).filter(|&f| is_past(king, f)).collect();
    let [file] = files[..] else { return None };
    let castling =
        Castling { end, partner: Square { file, ..king }, landing: board.offset(end, -unit)? };
    let is_foreign =
        |placed: &Placement| placed.square == castling.partner && placed.piece.color != color;
    let does_more = piece.morph.is_some() || piece.captures.is_some() || piece.promotes;
    let is_apart =
        unit.y == 0 && castling.landing != king && is_past(end, file) && file < board.files;
    let gates = plan.has.gate || plan.has.waiting;
    let is_fixed = man.state == State::Unmoved && !variant.setup.pieces.iter().any(is_foreign);
    (is_apart && is_fixed && !(does_more || gates || plan.converts(man))).then_some(castling)
}
