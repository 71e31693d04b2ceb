//! The flags that alter the starting position, and that choose who judges the moves.

use std::path::PathBuf;

use anyhow::Result;
use clap::ValueEnum;
use presetc::{Color, Definition, Replay, Start, Target};

use super::input::Reader;

/// A definition, and the position to start from.
#[derive(clap::Args)]
pub struct StartArgs {
    /// The definition, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reader: Reader,
    /// The side that moves first [default: white]
    #[arg(long, value_name = "SIDE")]
    to_move: Option<Side>,
    /// Squares whose pieces count as having moved
    #[arg(long, value_name = "SQ,SQ", value_delimiter = ',')]
    moved: Vec<String>,
    /// Start from the shuffle that this seed draws, not from the setup as written
    #[arg(long, value_name = "N")]
    shuffle_seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

impl StartArgs {
    pub fn read(&self) -> Result<(Definition, Start)> {
        let mut start = Start::default();
        start.to_move = self.to_move.map(|side| match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        });
        start.moved.clone_from(&self.moved);
        start.shuffle_seed = self.shuffle_seed;
        Ok((self.reader.read(&self.file)?, start))
    }

    /// Plays `moves`, which are separated by spaces.
    pub fn replay(&self, via: Via, moves: Option<&str>) -> Result<Replay> {
        let (definition, start) = self.read()?;
        let moves: Vec<_> = moves.unwrap_or_default().split_whitespace().collect();
        Ok(definition.replay(&start, via.target(), &moves)?)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Via {
    /// The rules engine
    Rules,
    /// The betza preset, run in the simulator with a stand-in for the site's include
    Betza,
    /// The standalone preset, run in the simulator
    Standalone,
}

impl Via {
    fn target(self) -> Option<Target> {
        match self {
            Via::Rules => None,
            Via::Betza => Some(Target::Betza),
            Via::Standalone => Some(Target::Standalone),
        }
    }
}
