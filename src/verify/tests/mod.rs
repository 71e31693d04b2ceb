//! `verify` must pass a sound preset, and fail one that is broken on purpose.

mod betza;
mod broken;
mod broken_standalone;
mod cases;
mod composed;
mod large;
mod move_text;
mod player;
mod random;
mod released;
mod site_words;
mod sound;

use super::{Given, Replay, Schedule, Simulation, Stop, Verification, verify};
use crate::emit::{self, Options, Preset, Target};
use crate::lower;
use crate::model::Variant;

const CHESS: &str = include_str!("../../../fixtures/chess.txt");

fn read(text: &str) -> Variant {
    lower::read(text).variant.expect("a sound definition")
}

fn build(variant: &Variant, target: Target) -> Preset {
    let options = Options { target: Some(target), allow_unenforced: true, ..Options::default() };
    emit::build(variant, &options).unwrap()
}

fn run(variant: &Variant, preset: &Preset, seed: u64, games: u32, plies: u32) -> Verification {
    verify(variant, preset, Schedule { games, seed, plies }, &|| ())
}

fn replay(variant: &Variant, preset: &Preset, moves: &[&str]) -> Result<Replay, Stop> {
    let given: Vec<_> = moves.iter().map(|text| Given::Written(text)).collect();
    super::replay_in_preset(&Simulation::new(variant, preset)?, &given, &|| ())
}
