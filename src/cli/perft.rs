//! `presetc perft`

use anyhow::Result;

use super::start::StartArgs;
use super::{Status, terminal};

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
        terminal::print(format!("{}\n", definition.perft(&start, self.depth)?))?;
        Ok(Status::Fine)
    }
}
