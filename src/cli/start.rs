//! The flags that alter the starting position, and that choose who judges the moves.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use presetc::{Color, Definition, Moves, Options, Replay, Start, Target};

use super::input::{self, Reader};
use super::progress;
use super::status::wrong_usage;
use super::subject::SubjectArgs;

/// A definition, and the position to start from.
#[derive(clap::Args)]
pub struct StartArgs {
    /// The definition, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reader: Reader,
    /// Start from this position, such as "4k3/8/8/8/8/8/8/4K2R w K -"
    #[arg(long, value_name = "FEN", conflicts_with = "shuffle_seed")]
    fen: Option<String>,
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
        start.fen.clone_from(&self.fen);
        start.moved.clone_from(&self.moved);
        start.shuffle_seed = self.shuffle_seed;
        Ok((self.reader.read(&self.file)?, start))
    }

    /// Plays the moves of `log`, or else `moves`, which are separated by spaces.
    pub fn replay(
        &self,
        command: &str,
        via: &ViaArgs,
        moves: Option<&str>,
        log: Option<&Path>,
    ) -> Result<Replay> {
        if let (Some(Via::Rules), Some((flag, _))) = (via.via, via.subject.files().next()) {
            return Err(wrong_usage(
                command,
                &format!("{flag} runs a preset, so it cannot go with --via rules"),
            ));
        }
        let is_altered = self.fen.is_some() || self.to_move.is_some() || !self.moved.is_empty();
        if via.subject.preset.is_some() && is_altered {
            let message = "--preset has its own starting position, which --fen, --to-move and --moved cannot alter";
            return Err(wrong_usage(command, message));
        }
        let mut options = Options::default();
        options.target = via.via.and_then(Via::target);
        let files: Vec<_> = log.into_iter().chain([&*self.file]).collect();
        let subject = via.subject.read(command, options, &files)?;
        let (definition, start) = self.read()?;
        let log = log.map(input::log).transpose()?;
        let written: Vec<_> = moves.unwrap_or_default().split_whitespace().collect();
        let moves = log.as_ref().map_or(Moves::Written(&written), Moves::Logged);

        let bar = progress::bar(input::name(&self.file), written.len() as u64, "moves")?;
        let progress = |played, all| {
            bar.set_length(all as u64);
            bar.set_position(played as u64);
        };
        Ok(definition.replay_with(
            &start,
            via.runs_preset().then_some(&subject),
            moves,
            progress,
        )?)
    }
}

/// Who judges the moves.
#[derive(clap::Args)]
pub struct ViaArgs {
    /// Who says which moves are legal [default: rules, or the target that another flag implies]
    #[arg(long)]
    via: Option<Via>,
    #[command(flatten)]
    subject: SubjectArgs,
}

impl ViaArgs {
    pub fn runs_preset(&self) -> bool {
        self.via.and_then(Via::target).is_some() || self.subject.files().next().is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Via {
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
