//! `convert` and `reborn`: victims that come back on the board.

use super::check_rules::is_fatal;
use super::moves::{Move, Return};
use super::position::Position;
use super::rulebook::Rulebook;
use super::trace::Trail;
use crate::model::{Encounter, Piece, Square, Variant};

/// Lists the victims of `mv` that come back: the one on the destination, and then the last one taken first.
pub fn note(variant: &Variant, trail: &Trail, mv: &mut Move) {
    for &(stood, piece) in mv.taken.iter().rev() {
        let effect = variant.encounter(mv.mover, Some(piece));
        let is_unloaded = mv.unloaded.iter().any(|&(source, _)| source == stood);
        if effect.returns() && trail.victims.contains(&stood) && !is_unloaded {
            mv.returns.push(Return { stood, piece, effect, square: None });
        }
    }
    mv.returns.sort_by_key(|back| back.stood != mv.to);
}

/// Puts them back, once the move has had its other effects.
pub fn put_back(rules: &Rulebook, position: &Position, mv: &mut Move) {
    for place in 0..mv.returns.len() {
        let Return { stood, piece, effect, .. } = mv.returns[place];
        if rules.variant[piece.kind].royal && is_fatal(rules, position, mv, piece.color) {
            continue;
        }
        let (square, piece) = match effect {
            Encounter::Convert => (mv.from, Piece { color: !piece.color, ..piece }),
            _ => (home(rules.variant, piece, stood), piece),
        };
        let is_free = |&square: &Square| {
            square != mv.to && rules.is_lasting(square) && mv.after(position, square).is_none()
        };
        if let Some(square) = square.filter(is_free) {
            mv.edits.push((square, Some(piece)));
            mv.returns[place].square = Some(square);
        }
    }
}

/// The home square of a victim that stood on `at`.
fn home(variant: &Variant, piece: Piece, at: Square) -> Option<Square> {
    let homes = variant.home_squares(piece).into_iter();
    let own_rank = |home: Square| variant.board.own_rank(piece.color, home);
    let gaps = |home: Square| (home.file.abs_diff(at.file), home.rank.abs_diff(at.rank));
    match homes.len() {
        0 | 1 => homes.last(),
        2 => homes
            .filter(|&home| gaps(home).0 % 2 == gaps(home).1 % 2)
            .min_by_key(|&home| (gaps(home).0.max(gaps(home).1), home.file, own_rank(home))),
        _ => homes.filter(|home| home.file == at.file).min_by_key(|&home| own_rank(home)),
    }
}

impl Move {
    /// Whether it puts a victim back by this effect.
    pub fn brings_back(&self, effect: Encounter) -> bool {
        self.returns.iter().any(|back| back.effect == effect && back.square.is_some())
    }
}
