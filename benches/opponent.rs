//! The page's opponent: mates in two, and games against a random mover.
//!
//! `cargo bench --bench opponent`, or with `-- N` for N games of each variant in place of 20.
//!
//! It is limited by a count of positions and not by time, so every machine plays the same games.

use std::time::Instant;

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use presetc::opponent::{Sparring, Strength};
use presetc::{Color, Definition};
use rayon::prelude::*;
use shakmaty::{CastlingMode, Chess, Move, Position};

const VARIANTS: [(&str, &[u8]); 4] = [
    ("chess", include_bytes!("../fixtures/chess.txt")),
    ("Shogi", include_bytes!("../fixtures/shogi.txt")),
    ("Xiangqi", include_bytes!("../fixtures/xiangqi.txt")),
    ("Antichess", include_bytes!("../fixtures/antichess.txt")),
];
/// For each move of a game. The page has time for more.
const POSITIONS: u32 = 5_000;
const MATE_POSITIONS: u32 = 30_000;
/// A game that is longer counts as not won.
const PLIES: u64 = 400;

fn main() -> Result<()> {
    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(20);
    let mut is_met = mates_in_two(10 * games)?;
    for (name, text) in VARIANTS {
        let (definition, start) = (Definition::read(name, text, None)?, Instant::now());
        let results = (0..games).into_par_iter().map(|seed| wins(&definition, seed));
        let won = results.collect::<Result<Vec<_>>>()?.into_iter().filter(|&won| won).count();
        println!("{name:<10} won {won} of {games} games, in {:.1?}", start.elapsed());
        is_met &= 20 * won as u64 >= 18 * games;
    }
    ensure!(is_met, "the target of every mate, and of 18 games in 20, is missed");
    Ok(())
}

/// The opponent takes each side in turn.
fn wins(definition: &Definition, seed: u64) -> Result<bool> {
    let (mut game, mut rng) = (Sparring::new(definition), Rng::with_seed(seed));
    for ply in 0..PLIES {
        let chosen = match ply % 2 == seed % 2 {
            true => game.choose(Strength::Strong, rng.u64(..), POSITIONS),
            false => any(game.moves(), &mut rng),
        };
        let Some(text) = chosen else { break };
        game.play(&text).map_err(|why| anyhow!(why))?;
    }
    Ok(game.winner() == Some([Color::White, Color::Black][seed as usize % 2]))
}

fn any<T>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    rng: &mut Rng,
) -> Option<T> {
    let mut items = items.into_iter();
    let index = rng.u64(..items.len().max(1) as u64);
    items.nth(index as usize)
}

/// shakmaty finds the problems in random games, and says which moves solve them.
fn mates_in_two(count: u64) -> Result<bool> {
    let chess = Definition::read("chess", VARIANTS[0].1, None)?;
    let (mut found, start) = (0, Instant::now());
    for (seed, (line, keys)) in (0..).filter_map(problem).take(count as usize).enumerate() {
        let mut game = Sparring::new(&chess);
        line.iter().try_for_each(|text| game.play(text)).map_err(|why| anyhow!(why))?;
        let strength = [Strength::Easy, Strength::Medium, Strength::Strong][seed % 3];
        let chosen = game.choose(strength, seed as u64, MATE_POSITIONS).context("no move")?;
        found += u64::from(keys.iter().any(|key| chosen.split(',').next() == Some(key)));
    }
    println!(
        "Found {found} of {count} mates in two, at each strength in turn, in {:.1?}",
        start.elapsed()
    );
    Ok(found == count)
}

/// The moves up to a game's first mate in two that is no mate in one, and its solutions.
fn problem(seed: u64) -> Option<(Vec<String>, Vec<String>)> {
    let (mut position, mut line, mut rng) = (Chess::default(), Vec::new(), Rng::with_seed(seed));
    for _ in 0..80 {
        let forces = |first: &Move| {
            let next = after(&position, *first);
            let replies = next.legal_moves();
            !replies.is_empty() && replies.iter().all(|&reply| can_mate(&after(&next, reply)))
        };
        let keys: Vec<_> = position.legal_moves().into_iter().filter(forces).map(written).collect();
        if !keys.is_empty() && !can_mate(&position) {
            return Some((line, keys));
        }
        let next = any(position.legal_moves(), &mut rng)?;
        line.push(written(next));
        position.play_unchecked(next);
    }
    None
}

fn can_mate(position: &Chess) -> bool {
    position.legal_moves().into_iter().any(|last| after(position, last).is_checkmate())
}

fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// `e7e8q` as `e7-e8=Q`.
fn written(mv: Move) -> String {
    let uci = mv.to_uci(CastlingMode::Standard).to_string();
    let promotion = mv.promotion().map(|role| format!("={}", role.upper_char()));
    format!("{}-{}{}", &uci[..2], &uci[2..4], promotion.unwrap_or_default())
}
