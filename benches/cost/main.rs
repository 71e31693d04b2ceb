//! What the standalone preset's pages cost, beside the stand-in's, over recorded games.
//!
//! `cargo bench --bench cost -- [FOLDER] [--only NAME,NAME] [--no-stand-in] [--no-times]`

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
    /// Holds games/NAME.jsonl, and NAME.txt in itself, in diagrams/ or in published/
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures"))]
    folder: PathBuf,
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
    let entries = corpus::read(&args.folder, &args.only)?;
    let rows = entries.par_iter().map(|entry| Row::measure(entry, !args.no_stand_in));
    let mut rows: Vec<Row> = rows.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    ensure!(!rows.is_empty(), "nothing to measure in {}", args.folder.display());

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
