//! `presetc moves`

use anyhow::Result;

use super::start::{StartArgs, ViaArgs};
use super::{Status, terminal};

/// List the legal moves, one a line
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc moves variant.txt --after \"e2-e4 e7-e5\"")]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// Play these moves first, separated by spaces
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    #[command(flatten)]
    via: ViaArgs,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let game = self.start.replay("moves", &self.via, self.after.as_deref(), None)?;
        let legal = game.plies.last().into_iter().flat_map(|ply| &ply.legal);
        terminal::print(legal.map(|text| format!("{text}\n")).collect::<String>())?;
        Ok(Status::Fine)
    }
}
