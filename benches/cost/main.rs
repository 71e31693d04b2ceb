//! What the standalone preset's pages cost, beside the stand-in's, over recorded games.
//!
//! `cargo bench --bench cost -- [--games DIR] [--definitions DIR...] [--only NAME,NAME]
//! [--no-stand-in] [--no-times]`

mod corpus;
mod figures;
mod table;
mod timing;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use rayon::prelude::*;

use figures::Row;

#[derive(Parser)]
struct Args {
    /// The folder that holds the recorded games, as NAME.jsonl
    #[arg(long, value_name = "DIR")]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/games"))]
    games: PathBuf,
    /// The folders that hold the definitions, as NAME.txt
    #[arg(long, value_name = "DIR", num_args = 1..)]
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures"))]
    definitions: Vec<PathBuf>,
    /// Only the definitions with these names
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the stand-in, which takes most of the time
    #[arg(long)]
    no_stand_in: bool,
    /// Leave out the times of `build` and the simulator's speed
    #[arg(long)]
    no_times: bool,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let entries = corpus::read(&args.games, &args.definitions, &args.only)?;
    let rows = entries.par_iter().map(|entry| Row::measure(entry, !args.no_stand_in));
    let mut rows: Vec<Row> = rows.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    ensure!(!rows.is_empty(), "nothing to measure in {:?}", args.definitions);

    // Times are taken one after another, while the other cores are idle.
    let mut speed = None;
    if !args.no_times {
        for row in &mut rows {
            row.build_ms = Some(timing::build_ms(&row.entry.path)?);
        }
        speed = timing::operations_a_second(&rows)?;
    }
    table::print_rows(&rows);
    table::print_targets(&rows, speed);
    Ok(())
}
