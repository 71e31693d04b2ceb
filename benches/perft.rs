//! Chess perft in the rules engine and in shakmaty, in one run on one core.
//!
//! `cargo bench --bench perft`

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};
use presetc::{Definition, Start};

const DEPTH: u32 = 5;
const ROUNDS: usize = 5;

fn main() -> Result<()> {
    let chess = Definition::read("chess", include_bytes!("../fixtures/chess.txt"), None)?;
    println!(
        "Chess perft to depth {DEPTH}, the best of {ROUNDS} rounds. Both count the last ply in bulk."
    );
    let (ours, speed) = measure("presetc", || Ok(chess.perft(&Start::default(), DEPTH)?))?;
    let position = shakmaty::Chess::default();
    let (theirs, their_speed) =
        measure("shakmaty", || Ok(shakmaty::perft(black_box(&position), DEPTH)))?;
    ensure!(ours == theirs, "the two counts differ");
    println!("The engine takes {:.0} times as long.", their_speed / speed);
    Ok(())
}

/// The number of leaves, and how many a second.
fn measure(name: &str, perft: impl Fn() -> Result<u64>) -> Result<(u64, f64)> {
    let (mut leaves, mut seconds) = (0, f64::INFINITY);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        leaves = perft()?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    let speed = leaves as f64 / seconds;
    println!("{name:<9} {leaves} leaves in {seconds:.3} s: {:.1} million a second", speed / 1e6);
    Ok((leaves, speed))
}
