//! Cuts a game that shows something down to a short one that still does.

use std::ops::Range;

use super::{Game, Move};
use crate::model::notation::Written;

impl Game<'_> {
    /// The legal moves, as the boards show them.
    pub fn written(&self) -> Vec<Written> {
        self.legal().iter().map(|mv| mv.written(self.position())).collect()
    }

    /// The legal move that the boards show so.
    pub fn shown_as(&self, wanted: &Written) -> Option<&Move> {
        self.legal().iter().find(|mv| mv.to == wanted.to && mv.written(self.position()) == *wanted)
    }
}

/// `retest` gets shorter games from `start`. If one still shows the thing, it returns the game that
/// does, which may end sooner or a move later. The search stops once it has played `plies` moves.
pub fn shrink(
    start: &Game,
    mut game: Vec<Written>,
    mut plies: usize,
    mut retest: impl FnMut(&[Written]) -> Option<Vec<Written>>,
) -> Vec<Written> {
    'shorten: loop {
        for cut in cuts(game.len()) {
            let rest = without(start, &game, &cut);
            let Some(left) = plies.checked_sub(rest.len() + 1) else { return game };
            plies = left;
            if let Some(shorter) = retest(&rest).filter(|found| found.len() < game.len()) {
                game = shorter;
                continue 'shorten;
            }
        }
        return game;
    }
}

/// Runs of whole turns, the long ones first, and then one move of each side.
fn cuts(length: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
    let halved = |turns: &usize| Some(turns / 2);
    let sizes = std::iter::successors(Some(length / 2), halved).take_while(|&turns| turns > 0);
    let runs = sizes.flat_map(move |turns| {
        let firsts = (0..=length - 2 * turns).rev().step_by(turns);
        firsts.map(move |first| [first..first + 2 * turns, 0..0])
    });
    let couples = (3..length).step_by(2).flat_map(move |gap| {
        (0..length - gap).rev().map(move |first| [first..first + 1, first + gap..first + gap + 1])
    });
    runs.chain(couples)
}

/// Each side keeps the order of its other moves, and leaves out those that are no longer legal.
fn without(start: &Game, moves: &[Written], cut: &[Range<usize>; 2]) -> Vec<Written> {
    let own = |side: usize| {
        let plies = (side..moves.len()).step_by(2);
        plies.filter(|ply| !cut.iter().any(|run| run.contains(ply))).map(|ply| &moves[ply])
    };
    let (mut sides, mut game, mut rest) = ([own(0), own(1)], start.clone(), Vec::new());
    while let Some((next, mv)) =
        sides[rest.len() % 2].find_map(|mv| Some((game.after(game.shown_as(mv)?), mv)))
    {
        game = next;
        rest.push(mv.clone());
    }
    rest
}
