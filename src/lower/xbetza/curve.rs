//! `z` and `q` in a one-leg term: crooked and circular paths of single steps.

use super::modes::{HOP, plain_leg};
use super::route::{Stage, first_directions};
use super::{Budget, Problem};
use crate::model::{Board, Ends, Path, Range};

/// An eighth step would close the circle.
const LONGEST_CIRCLE: usize = 7;

/// One path for each first step, sense of turning, length and, for a hopper, screen.
pub fn paths(stage: &Stage, board: &Board, budget: &mut Budget) -> Result<Vec<Path>, Problem> {
    let circular = stage.modes.has('q');
    let limit = match stage.range {
        Range::UpTo(steps) if steps > 1 => usize::from(steps),
        _ => usize::from(board.files.max(board.ranks)) - 1,
    };
    let limit = if circular { limit.min(LONGEST_CIRCLE) } else { limit };
    let turns: [usize; 2] = if circular { [7, 1] } else { [2, 6] };
    let mut paths = Vec::new();
    for turn in turns {
        for first in first_directions(stage.modes, stage.atom) {
            // A single step is the same whichever way the curve would have turned.
            let shortest = if turn == turns[0] { 1 } else { 2 };
            for (length, screen) in shapes(stage, shortest, limit) {
                budget.spend(length)?;
                let leg = |index: usize| {
                    let turned = turn * if circular { index } else { index % 2 };
                    let step = stage.atom.step(first + (turned % 8) as u8);
                    let inner = if screen == Some(index) { HOP } else { Ends::QUIET };
                    let ends = if index + 1 == length { stage.modes.plain_ends() } else { inner };
                    plain_leg(step, Range::UpTo(1), ends)
                };
                paths.push((0..length).map(leg).collect());
            }
        }
    }
    Ok(paths)
}

/// Each length, with each step that may land on the screen.
fn shapes(stage: &Stage, shortest: usize, limit: usize) -> Vec<(usize, Option<usize>)> {
    let lengths = shortest..=limit;
    if !stage.modes.hops() {
        return lengths.map(|length| (length, None)).collect();
    }
    let stops_at_once = stage.modes.flips_range();
    let screens = |length: usize| (0..length - 1).map(move |screen| (length, screen));
    let fits = |&(length, screen): &(usize, usize)| !stops_at_once || screen + 2 == length;
    lengths.flat_map(screens).filter(fits).map(|(length, screen)| (length, Some(screen))).collect()
}
