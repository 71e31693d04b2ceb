//! The two figures that are times, and so depend on the machine.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use presetc::{Cost, Target};

use crate::figures::Row;

const RUNS: usize = 15;

/// The median time of `presetc build --target standalone` as a whole process.
pub fn build_ms(definition: &Path) -> Result<f64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_presetc"));
    command.args(["build", "--target", "standalone"]).arg(definition);
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let status = command.output()?.status;
        times.push(start.elapsed().as_secs_f64() * 1e3);
        ensure!(status.success(), "{} does not build", definition.display());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

/// Loads every page of each definition's first game on one core. The time includes building and
/// compiling the presets.
pub fn operations_a_second(rows: &[Row]) -> Result<Option<f64>> {
    let (start, mut operations) = (Instant::now(), 0);
    for (row, game) in rows.iter().filter_map(|row| Some((row, row.ours.0.first()?))) {
        let log: Vec<_> = game.plies.iter().filter_map(|ply| ply.entered.as_deref()).collect();
        for Cost { setup, history, newest, list, .. } in
            row.entry.definition.page_costs(Target::Standalone, &log)?
        {
            operations += setup + history + newest + list;
        }
    }
    Ok((operations > 0).then(|| operations as f64 / start.elapsed().as_secs_f64()))
}
