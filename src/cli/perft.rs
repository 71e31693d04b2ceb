//! `presetc perft`

use anyhow::Result;

use super::start::StartArgs;
use super::{Status, progress, terminal};

/// Count the move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc perft variant.txt 4")]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// The length, in half-moves
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let (definition, start) = self.start.read()?;
        let count = progress::timed("counting".into(), || definition.perft(&start, self.depth))??;
        terminal::print(format!("{count}\n"))?;
        Ok(Status::Fine)
    }
}
