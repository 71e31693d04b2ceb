//! The rules that refine check: `facingKings`, `giveCheck`, `dupleCheck` and `atomicCheck`.

use std::iter::successors;

use smallvec::SmallVec;

use super::fault::Fault;
use super::moves::Move;
use super::position::{Occupant, Position};
use super::rulebook::Rulebook;
use crate::model::{Color, Piece, RoyalLoss, Square, Step, Switch};

pub type Royals = SmallVec<[(Square, Piece); 2]>;

pub fn royals(rules: &Rulebook, army: &[(Square, Occupant)]) -> Royals {
    let pieces = army.iter().map(|&(square, occupant)| (square, occupant.piece));
    pieces.filter(|(_, piece)| rules.variant[piece.kind].royal).collect()
}

/// Whether a move that exposes no royal may still be illegal for how it leaves the royals.
pub fn has_bans(rules: &Rulebook) -> bool {
    rules.variant.has(Switch::NoFacing) || rules.variant.has(Switch::NoChecks)
}

/// A hole hides two royals from each other, as it stops a slide.
pub fn faced(rules: &Rulebook, position: &Position, (at, royal): (Square, Piece)) -> Option<Fault> {
    let variant = rules.variant;
    let counts =
        |piece: Piece| variant[piece.kind].royal && rules.royal_loss[piece.color].is_some();
    if !counts(royal) || !rules.is_playable(at) {
        return None;
    }
    [1, -1].into_iter().find_map(|y| {
        let next = |&square: &Square| variant.board.offset(square, Step { x: 0, y });
        let mut file =
            successors(next(&at), next).take_while(|&square| rules.exists(position, square));
        let other = file.find_map(|square| position.piece_at(square))?;
        (other.color != royal.color && counts(other)).then_some(Fault::Faces(royal, other))
    })
}

/// Whether it is check when these royals of `color` are all attacked, by one reply or by several.
pub fn is_duple(rules: &Rulebook, color: Color, royals: &[(Square, Piece)]) -> bool {
    royals.len() > 1
        && rules.royal_loss[color] == Some(RoyalLoss::Last)
        && rules.variant.has(Switch::DupleCheck)
}

/// Whether `mv` removes a royal of `color` whose loss loses the game.
pub fn is_fatal(rules: &Rulebook, position: &Position, mv: &Move, color: Color) -> bool {
    let is_royal = |piece: Piece| piece.color == color && rules.variant[piece.kind].royal;
    mv.taken.iter().any(|&(_, piece)| is_royal(piece)) && {
        let board = rules.variant.board.squares();
        let left = board.filter(|&square| mv.after(position, square).is_some_and(is_royal));
        rules.is_fatal(color, left.count())
    }
}
