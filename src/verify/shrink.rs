//! Cuts a game that shows a difference down to a short one that still does.

use fastrand::Rng;

use super::difference::Difference;
use super::pair::Pair;
use crate::engine::{self, Move};
use crate::model::notation::Written;

/// The search stops after this many moves in the preset.
const PLIES: usize = 2_500;
/// An illegal move that was found by chance takes many samples to find again.
const ROUNDS: usize = 12;

/// A game from the start, and what differs at its end.
pub struct Case {
    pub line: Vec<Move>,
    pub difference: Difference,
}

pub fn shrink(start: &Pair, mut case: Case) -> Case {
    engine::shrink(&start.game, as_written(start, &case.line), PLIES, |moves| {
        let mut pair = start.clone();
        let played = (moves.iter())
            .try_for_each(|mv| pair.game.shown_as(mv).cloned().map_or(Ok(()), |mv| pair.play(&mv)));
        let difference =
            played.and_then(|()| pair.inspect(ROUNDS, &mut Rng::with_seed(0))).err()?;
        if difference.kind != case.difference.kind || pair.line.len() >= case.line.len() {
            return None;
        }
        case = Case { line: pair.line, difference };
        Some(as_written(start, &case.line))
    });
    case
}

fn as_written(start: &Pair, line: &[Move]) -> Vec<Written> {
    let mut game = start.game.clone();
    let step = |mv: &Move| {
        let written = mv.written(game.position());
        game = game.glance_after(mv);
        written
    };
    line.iter().map(step).collect()
}
