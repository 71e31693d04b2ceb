//! Cuts a game that shows a difference down to a short one that still does.

use fastrand::Rng;

use super::difference::Difference;
use super::pair::{Pair, written};
use crate::engine::Game;
use crate::model::notation::Written;

/// The search stops after this many moves in the engine, or in the preset.
const ENGINE_PLIES: usize = 300_000;
const PRESET_PLIES: usize = 2_500;
/// An illegal move that was found by chance takes many samples to find again.
const ROUNDS: usize = 12;

/// A game from the start, each move as an index into the legal moves, and what differs at its end.
pub struct Case {
    pub line: Vec<usize>,
    pub difference: Difference,
}

pub fn shrink(start: &Pair, case: Case) -> Case {
    let mut search = Search { start, case, engine_plies: 0, preset_plies: 0 };
    while search.step() {}
    search.case
}

struct Search<'s, 'a> {
    start: &'s Pair<'a>,
    case: Case,
    engine_plies: usize,
    preset_plies: usize,
}

impl Search<'_, '_> {
    /// Takes out a run of moves, long runs first, or else one move of each side.
    fn step(&mut self) -> bool {
        let moves = as_written(self.start.game.clone(), &self.case.line);
        let length = moves.len();
        let sizes = std::iter::successors(Some(length / 2), |pairs| Some(pairs / 2))
            .take_while(|&pairs| pairs > 0);
        let runs = sizes.flat_map(|pairs| {
            let firsts = (0..=length - 2 * pairs).rev().step_by(pairs);
            firsts.map(move |first| (first..first + 2 * pairs).collect::<Vec<_>>())
        });
        let couples = (3..length)
            .rev()
            .flat_map(|last| (0..last - 2).rev().step_by(2).map(move |first| vec![first, last]));
        for cut in runs.chain(couples) {
            if self.engine_plies > ENGINE_PLIES || self.preset_plies > PRESET_PLIES {
                break;
            }
            let kept = (0..length).filter(|ply| !cut.contains(ply)).map(|ply| &moves[ply]);
            if let Some(case) = self.legal_line(kept).and_then(|line| self.still_differs(&line)) {
                self.case = case;
                return true;
            }
        }
        false
    }

    /// Each side keeps the order of its own moves, if they are all still legal.
    fn legal_line<'w>(&mut self, moves: impl Iterator<Item = &'w Written>) -> Option<Vec<usize>> {
        let mut game = self.start.game.clone();
        let (first, second): (Vec<_>, Vec<_>) =
            moves.partition(|one| one.mover.color == game.position().to_move);
        let play = |ply: usize| {
            let wanted = *[&first, &second][ply % 2].get(ply / 2)?;
            let index = game.legal().iter().position(|mv| {
                (mv.from, mv.to) == (wanted.from, wanted.to)
                    && mv.written(game.position()) == *wanted
            })?;
            self.engine_plies += 1;
            game.play(index);
            Some(index)
        };
        (0..first.len() + second.len()).map(play).collect()
    }

    fn still_differs(&mut self, line: &[usize]) -> Option<Case> {
        self.preset_plies += line.len() + 1;
        let mut pair = self.start.clone();
        let played = line.iter().try_for_each(|&index| pair.play(index));
        let difference =
            played.and_then(|()| pair.inspect(ROUNDS, &mut Rng::with_seed(0))).err()?;
        (difference.kind == self.case.difference.kind)
            .then_some(Case { line: pair.line, difference })
    }
}

fn as_written(mut game: Game, line: &[usize]) -> Vec<Written> {
    let step = |&index: &usize| {
        let one = written(&game).swap_remove(index);
        game.play(index);
        one
    };
    line.iter().map(step).collect()
}
