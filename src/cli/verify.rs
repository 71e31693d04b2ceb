//! `presetc verify`

use std::path::Path;

use anyhow::Result;
use presetc::{Schedule, Start, Subject, Target};

use super::input::{self, Inputs};
use super::subject::SubjectArgs;
use super::target::TargetArgs;
use super::{Status, progress, terminal};

/// Play the preset in the simulator against the rules engine
#[derive(clap::Args)]
#[command(
    after_help = "With --allow-unenforced, if the preset leaves rules to the players, the one \
    test is that it refuses no legal move.\n\nExample:\n  presetc verify variant.txt --target standalone --games 100"
)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    subject: SubjectArgs,
    /// Start each game from this position, such as "4k3/8/8/8/8/8/8/4K2R w K -"
    #[arg(long, value_name = "FEN", conflicts_with = "preset")]
    fen: Option<String>,
    /// How many games to play for each definition
    #[arg(long, value_name = "N", default_value_t = Schedule::default().games)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed; each further game takes the next number
    #[arg(long, value_name = "N", default_value_t = Schedule::default().seed)]
    seed: u64,
    /// The most half-moves in a game; one that does not head for an ending stops at half of this
    #[arg(long, value_name = "N", default_value_t = Schedule::default().plies)]
    plies: u32,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let files: Vec<_> = self.inputs.files.iter().map(|file| &**file).collect();
        let subject = self.subject.read("verify", self.target.options(), &files)?;
        Ok(Status::of_each(files, |file| self.verify(file, &subject)))
    }

    fn verify(&self, file: &Path, subject: &Subject) -> Result<Status> {
        let mut definition = self.inputs.reader.read(file)?;
        if self.fen.is_some() {
            let mut start = Start::default();
            start.fen.clone_from(&self.fen);
            definition = definition.starting_from(&start)?;
        }
        let mut schedule = Schedule::default();
        (schedule.games, schedule.seed, schedule.plies) = (self.games, self.seed, self.plies);

        let bar = progress::bar(input::name(file), self.games.into(), "games")?;
        let verification = definition.verify_with(subject, schedule, || bar.inc(1));
        drop(bar);

        let verification = verification?;
        terminal::print(format!("{}: {verification}", input::name(file)))?;
        if let Some(found) = verification.counterexample() {
            let command = self.repeat(file, verification.target(), found.seed);
            terminal::print(format!("\nTo repeat it:\n  {command}\n\n"))?;
        }
        Ok(Status::failed_if(verification.counterexample().is_some()))
    }

    /// The command that plays just the game that differed.
    fn repeat(&self, file: &Path, target: Target, seed: u64) -> String {
        let file = shell_word(&file.to_string_lossy());
        let flags = [
            (self.plies != Schedule::default().plies).then(|| format!(" --plies {}", self.plies)),
            self.fen.as_ref().map(|fen| format!(" --fen {}", shell_word(fen))),
            self.inputs.reader.diagram.map(|number| format!(" --diagram {number}")),
            self.target.options().allow_unenforced.then(|| " --allow-unenforced".to_owned()),
        ];
        let files = self
            .subject
            .files()
            .map(|(flag, path)| format!(" {flag} {}", shell_word(&path.to_string_lossy())));
        let flags: String = flags.into_iter().flatten().chain(files).collect();
        format!("presetc verify {file} --target {target} --seed {seed} --games 1{flags}")
    }
}

fn shell_word(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "/._-+".contains(c)) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::{Cli, Command};

    #[test]
    fn the_repeat_command_keeps_every_flag_that_shapes_the_game() {
        let repeat = |file: &str, flags: &[&str]| {
            let cli = Cli::parse_from([&["presetc", "verify", file], flags].concat());
            let Command::Verify(args) = cli.command else { unreachable!() };
            args.repeat(Path::new(file), Target::Betza, 12)
        };
        assert_eq!(
            repeat("games/mine.txt", &["--games", "50", "--seed", "3"]),
            "presetc verify games/mine.txt --target betza --seed 12 --games 1"
        );
        assert_eq!(
            repeat("Bob's game.html", &["--allow-unenforced", "--diagram", "2", "--plies", "40"]),
            "presetc verify 'Bob'\\''s game.html' --target betza --seed 12 --games 1 \
             --plies 40 --diagram 2 --allow-unenforced"
        );
    }
}
