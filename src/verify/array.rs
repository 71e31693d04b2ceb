//! A shuffled setup: the preset draws it, and the engine judges the draw.

use super::difference::{Difference, Kind};
use super::session::Session;
use super::simulation::Simulation;
use crate::engine;
use crate::model::{Placement, Setup, Variant};

/// If there are two arrays or more, this many draws are all alike once in eight million times.
const DRAWS: u64 = 24;

/// The variant as this game starts it.
pub fn drawn(session: &Session) -> Variant {
    let variant = session.simulation.variant;
    if variant.shuffle.is_none() {
        return variant.clone();
    }
    let board = &variant.board;
    let place =
        |square| Some(Placement { square, piece: session.view.at(board, square)?, unmoved: true });
    let mut pieces: Vec<_> = board.squares().filter_map(place).collect();
    pieces.sort_by_key(|placed| placed.square);
    Variant { setup: Setup { pieces, ..variant.setup }, shuffle: None, ..variant.clone() }
}

/// Checks that the definition allows the array, that it survives a reload, and that it is a draw.
pub fn check(session: &Session, setup: &Setup, seed: u64) -> Result<(), Difference> {
    let simulation @ Simulation { variant, .. } = session.simulation;
    if variant.shuffle.is_none() || simulation.leaves_rules() {
        return Ok(());
    }
    if !engine::is_shuffle(variant, setup) {
        return Kind::Shuffle
            .because("the preset draws an array that `shuffle` does not allow".into());
    }
    let mut reloaded = session.clone();
    reloaded.reload()?;
    if reloaded.view != session.view {
        return Kind::Shuffle
            .because("the preset draws a new array when the page is reloaded".into());
    }
    let seeds = (1..DRAWS).map(|offset| seed.wrapping_add(offset));
    let first = engine::shuffle(variant, seed);
    if seeds.clone().all(|seed| engine::shuffle(variant, seed) == first) {
        return Ok(());
    }
    for seed in seeds {
        if simulation.start(seed)?.view != session.view {
            return Ok(());
        }
    }
    Kind::Shuffle.because(format!("the preset starts {DRAWS} games from the same array"))
}
