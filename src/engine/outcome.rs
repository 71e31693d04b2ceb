//! Whether a game is over, and how it ended.

use std::fmt;

use super::check_rules::royals;
use super::moves::{Move, Win};
use super::position::Position;
use super::repetition::Repetition;
use super::rulebook::Rulebook;
use crate::model::{Color, Condition, Ending, Piece, RoyalLoss, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Condition,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(formatter, "{} wins by {}", winner.name(), self.reason.name()),
            None => write!(formatter, "drawn by {}", self.reason.name()),
        }
    }
}

/// Applies the endings to a position.
pub struct Arbiter<'a> {
    pub rules: &'a Rulebook<'a>,
    pub position: &'a Position,
    /// `None` at the start of the game.
    pub last: Option<LastMove<'a>>,
    /// Unless a race is on, it may be just some of them.
    pub legal: &'a [Move],
    pub in_check: bool,
    pub repetition: Repetition,
    /// Half-moves without progress.
    pub quiet_moves: u32,
}

#[derive(Clone, Copy)]
pub struct LastMove<'a> {
    pub mv: &'a Move,
    pub was_bare: bool,
    /// A piece of the other side that wins if this move has left it there.
    pub about_to_win: Option<(Square, Piece)>,
    /// It is the one move that a race leaves.
    pub trails_race: bool,
}

impl Arbiter<'_> {
    pub fn outcome(&self) -> Option<Outcome> {
        let (endings, mover) = (self.rules.variant.endings.all(), !self.position.to_move);
        let race_goes_on = self.last.is_some_and(|last| last.mv.win == Some(Win::UnlessEqualled))
            && self.legal.iter().any(|reply| reply.win == Some(Win::AtOnce));
        let applies = |ending: &Ending| !race_goes_on || ending.condition < Condition::DeadHeat;
        let endings = &endings[..endings.partition_point(applies)];
        endings.chunk_by(|one, next| one.condition.rank() == next.condition.rank()).find_map(
            |rank| {
                [mover, !mover].into_iter().find_map(|side| {
                    let ending = rank.iter().find(|ending| self.holds(ending, side))?;
                    Some(Outcome { winner: ending.verdict.winner(side), reason: ending.condition })
                })
            },
        )
    }

    fn holds(&self, &Ending { condition, count, verdict: _ }: &Ending, side: Color) -> bool {
        let (rules, position) = (self.rules, self.position);
        let has_moved = side != position.to_move;
        let own_move = self.last.filter(|_| has_moved);
        let is_bare = |side| is_bare(rules, position, side);
        match condition {
            Condition::RoyalCaptured => own_move.is_some_and(|last| self.takes_royal(last.mv)),
            Condition::Extinction => self.last.is_some() && self.is_extinct(side),
            Condition::PiecesLeft => self.last.is_some() && self.has_at_most(side, count),
            Condition::DeadHeat => {
                own_move.is_some_and(|last| last.trails_race && last.mv.win == Some(Win::AtOnce))
            }
            Condition::WinningSquare => self.last.is_some_and(|last| match has_moved {
                true => matches!(last.mv.win, Some(Win::AtOnce | Win::UnlessEqualled)),
                false => {
                    last.trails_race
                        || last
                            .about_to_win
                            .is_some_and(|(at, piece)| position.piece_at(at) == Some(piece))
                }
            }),
            Condition::Baring => {
                own_move.is_some_and(|last| last.was_bare) && is_bare(side) && !is_bare(!side)
            }
            Condition::CheckLimit => has_moved && position.checks[side] == count,
            Condition::BothBare => own_move.is_some() && is_bare(side) && is_bare(!side),
            Condition::Checkmate => has_moved && self.legal.is_empty() && self.in_check,
            Condition::Stalemate => has_moved && self.legal.is_empty() && !self.in_check,
            Condition::PerpetualCheck => {
                let limit = rules.variant.endings.count(Condition::Repetition);
                self.repetition.checker == Some(side)
                    && limit.is_some_and(|limit| self.repetition.occurrences >= limit)
            }
            Condition::Repetition => has_moved && self.repetition.occurrences >= count,
            Condition::MoveLimit => has_moved && self.quiet_moves >= count,
        }
    }

    fn takes_royal(&self, mv: &Move) -> bool {
        let (rules, other) = (self.rules, !mv.mover.color);
        mv.taken.iter().any(|&(_, piece)| piece.color == other && rules.variant[piece.kind].royal)
            && rules.is_fatal(other, royals(rules, &self.position.army(other)).len())
    }

    fn is_extinct(&self, color: Color) -> bool {
        let army = self.position.army(color);
        let is_gone =
            |group: &Vec<_>| army.iter().all(|(_, other)| !group.contains(&other.piece.kind));
        self.rules.vital_groups[color].iter().any(is_gone)
    }

    fn has_at_most(&self, color: Color, count: u32) -> bool {
        let (rules, position) = (self.rules, self.position);
        let is_own = |&square: &Square| {
            position.piece_at(square).is_some_and(|piece| piece.color == color)
                && rules.is_playable(square)
        };
        // Counted from its own side, a few pieces are soon found.
        let board = &rules.variant.board;
        let from_home = |square| Square { rank: board.own_rank(color, square), ..square };
        let on_board =
            board.squares().map(from_home).filter(is_own).take(count as usize + 1).count() as u32;
        let dropped = rules.variant.type_ids().filter(|&kind| rules.variant.is_droppable(kind));
        on_board <= count
            && on_board + dropped.map(|kind| position.hand(Piece { color, kind })).sum::<u32>()
                <= count
    }
}

pub fn is_bare(rules: &Rulebook, position: &Position, color: Color) -> bool {
    let variant = rules.variant;
    variant.endings.has(Condition::Baring) && {
        let army = position.army(color);
        let has_spare_royal =
            variant.royal_loss[color] == RoyalLoss::Last && royals(rules, &army).len() > 1;
        !has_spare_royal && army.iter().all(|(_, other)| !variant[other.piece.kind].baring)
    }
}
