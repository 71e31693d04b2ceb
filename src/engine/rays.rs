//! A short cut for the commonest moves: those along a line to an empty square, to which no rule
//! adds anything. It decides nothing else. A ray that meets more than that is left to the tracer.

use std::collections::HashSet;

use super::moves::{Move, Squares};
use super::position::Position;
use super::rulebook::Rulebook;
use crate::limits;
use crate::model::{
    Arrival, Color, Encounter, Gating, Leg, Passage, Piece, Prey, Range, Square, Step, Switch,
    Term, TermKind, TypeId,
};

/// A path of one leg, or a castling term, which has none.
pub struct Ray {
    /// The index of its term.
    pub term: usize,
    pub is_initial: bool,
    pub leg: Option<Leg>,
}

/// The moves of a type, if they are all rays and no two share a square.
pub fn rays(rules: &Rulebook, kind: TypeId) -> Option<Vec<Ray>> {
    let variant = rules.variant;
    let touches_quiet_moves = rules.has_relays
        || variant.burn.is_some()
        || variant.freeze.is_some()
        || variant.gating != Gating::default()
        || variant.conversion == Some(kind)
        || variant.has(Switch::SafeLeap)
        || !variant.brouhaha.is_empty()
        || variant.encounter(Piece { color: Color::White, kind }, None) != Encounter::Normal;
    let (mut rays, mut reached) = (Vec::new(), HashSet::from([Step::default()]));
    for (term, conditions) in variant[kind].terms.iter().enumerate() {
        let Term { initial, only_from, only_to, privilege, exempt, kind, span: _ } = conditions;
        let ray = |leg| Ray { term, is_initial: *initial, leg };
        match kind {
            _ if only_from.is_some() || only_to.is_some() || privilege.is_some() || *exempt => {
                return None;
            }
            TermKind::Castle(_) => rays.push(ray(None)),
            TermKind::Paths(paths) => {
                for path in paths {
                    let [leg] = path[..] else { return None };
                    let steps = 1..=reach(&leg)?.min(limits::BOARD_SIDE.into()) as i16;
                    let mut offsets = steps.map(|n| Step { x: leg.step.x * n, y: leg.step.y * n });
                    offsets.all(|offset| reached.insert(offset)).then_some(())?;
                    rays.push(ray(Some(leg)));
                }
            }
            TermKind::Anywhere(_) | TermKind::Imitate(_) => return None,
        }
    }
    (!touches_quiet_moves).then_some(rays)
}

/// The most steps of a plain leg, or of a straight lame leap.
#[inline]
fn reach(leg: &Leg) -> Option<u16> {
    let unblocked = Leg { passage: Passage::Free, leaves_ep: false, ..*leg };
    match (leg.passage, leg.range) {
        (Passage::Lame, Range::UpTo(1)) if unblocked.is_plain() && !leg.has_many_ways() => Some(1),
        (_, Range::UpTo(most)) => leg.is_plain().then_some(most),
        _ => leg.is_plain().then_some(u16::MAX),
    }
}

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
                            && (variant[piece.kind].promotes && (in_zone(from) || in_zone(to))
                                || variant.arrival(piece, to) != Arrival::Nothing)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::legal::Referee;
    use crate::engine::{Dice, Game};

    #[test]
    fn every_fixture_has_the_same_moves_without_the_short_cuts() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).unwrap();
        let texts = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
        let mut positions = 0;
        for variant in texts.filter_map(|text| crate::lower::read(&text).variant) {
            let (rules, mut game) = (Rulebook::without_tables(&variant), Game::new(&variant));
            let mut rng = fastrand::Rng::with_seed(1);
            for _ in 0..40 {
                let Some(mv) = rng.pick(game.legal()).cloned() else { break };
                assert_eq!(game.legal(), Referee::new(&rules, game.position()).legal_moves());
                let lazy = game.glance_after(&mv);
                game.play(&mv).unwrap();
                assert_eq!((lazy.outcome(), lazy.legal()), (game.outcome(), game.legal()));
                positions += 1;
            }
        }
        assert!(positions > 1_000, "only {positions} positions");
    }
}
