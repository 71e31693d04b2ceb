//! What a piece is worth: how many squares it can expect to reach on a partly filled board.

use std::collections::BTreeMap;

use super::Score;
use crate::model::{Board, Leg, Passage, PieceType, Prey, Range, Step, TermKind, Wrap};

/// The share of squares that are taken to be empty.
const EMPTY: f64 = 0.72;
/// A capture counts for twice as much as a quiet move.
const QUIET_SHARE: f64 = 1.0 / 3.0;
/// Makes a knight on eight ranks worth about 300.
const SCORE_A_SQUARE: f64 = 60.0;
/// For moves that have no steps to count: about a knight's.
const UNCOUNTED_SQUARES: f64 = 5.0;

/// The chance of getting to each offset.
type Chances = BTreeMap<Step, f64>;

pub fn of(piece: &PieceType, board: &Board) -> Score {
    let (mut quiet, mut taking, mut squares) = (Chances::new(), Chances::new(), 0.0);
    for term in piece.terms.iter().filter(|term| !term.initial && !term.has_conditions()) {
        squares += match term.kind {
            TermKind::Anywhere(ends) if ends.enemy == Prey::Any => board.area() as f64 / 2.0,
            TermKind::Anywhere(ends) if ends.empty => UNCOUNTED_SQUARES,
            TermKind::Imitate(_) => UNCOUNTED_SQUARES,
            _ => 0.0,
        };
        for path in term.paths() {
            let mut reached = Chances::from([(Step::default(), 1.0)]);
            for (index, leg) in path.iter().enumerate() {
                reached = walk(&reached, leg, board);
                let takes = matches!(leg.ends.enemy, Prey::Any | Prey::NonRoyal);
                if takes {
                    merge(&mut taking, &reached);
                }
                if leg.ends.empty && index + 1 == path.len() {
                    merge(&mut quiet, &reached);
                }
                let goes_on =
                    if leg.ends.empty || leg.ends.off_board { EMPTY } else { 1.0 - EMPTY };
                reached.values_mut().for_each(|chance| *chance *= goes_on);
            }
        }
    }
    squares += QUIET_SHARE * expected(&quiet, board);
    squares += (1.0 - QUIET_SHARE) * expected(&taking, board);
    (SCORE_A_SQUARE * squares) as Score
}

fn walk(starts: &Chances, leg: &Leg, board: &Board) -> Chances {
    let steps = match leg.range {
        Range::UpTo(most) => 1..=most,
        Range::Exactly(steps) => steps..=steps,
        _ => 1..=u16::MAX,
    };
    let passes = match leg.passage {
        Passage::Free => 1.0,
        Passage::Lame => EMPTY,
        Passage::Jumping => 1.0 - EMPTY,
    };
    let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
    let mut ends = Chances::new();
    for (&start, &chance) in starts {
        let (mut at, mut chance) = (start, chance * passes);
        for count in 1..=(*steps.end()).min(board.files.max(board.ranks).into()) {
            at = Step { x: at.x + leg.step.x, y: at.y + leg.step.y };
            at.x = if leg.wrap == Wrap::None { at.x } else { at.x % files };
            if at.x.abs() >= files || at.y.abs() >= ranks {
                break;
            }
            if steps.contains(&count) {
                improve(&mut ends, at, chance);
            }
            chance *= EMPTY * passes;
        }
    }
    ends
}

fn improve(chances: &mut Chances, at: Step, chance: f64) {
    let best = chances.entry(at).or_default();
    *best = best.max(chance);
}

fn merge(chances: &mut Chances, more: &Chances) {
    more.iter().for_each(|(&at, &chance)| improve(chances, at, chance));
}

/// An offset counts by the share of the squares from which it stays on the board.
fn expected(chances: &Chances, board: &Board) -> f64 {
    let inside = |length: i16, side: u8| 1.0 - f64::from(length.abs()) / f64::from(side);
    let counted = |(at, chance): (&Step, &f64)| {
        chance * inside(at.x, board.files) * inside(at.y, board.ranks)
    };
    chances.iter().map(counted).sum()
}
