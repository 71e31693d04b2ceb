//! `presetc replay`

use std::path::PathBuf;

use anyhow::Result;

use super::start::{StartArgs, ViaArgs};
use super::status::wrong_usage;
use super::{Status, terminal};

/// Play a game, and show the board and the result
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  presetc replay variant.txt --moves \"f2-f3 e7-e5 g2-g4 d8-h4\""
)]
pub struct Args {
    #[command(flatten)]
    start: StartArgs,
    /// The moves, separated by spaces [default: none]
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Take the moves from this file, as the site logs them
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    log: Option<PathBuf>,
    #[command(flatten)]
    via: ViaArgs,
    /// Print the result and every position's legal moves as JSON
    #[arg(long)]
    json: bool,
    /// With a target, also show the operations that each subroutine spends
    #[arg(long, conflicts_with = "json")]
    profile: bool,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if self.profile && !self.via.runs_preset() {
            return Err(wrong_usage("replay", "--profile needs --via betza or --via standalone"));
        }
        let game =
            self.start.replay("replay", &self.via, self.moves.as_deref(), self.log.as_deref())?;
        terminal::print(match (self.json, self.profile) {
            (true, _) => serde_json::to_string(&game)? + "\n",
            (false, true) => format!("{game}\n{}", game.profile()),
            (false, false) => game.to_string(),
        })?;
        Ok(Status::Fine)
    }
}
