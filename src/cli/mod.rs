//! Arguments, files and the terminal: the only input and output. One file a command.

mod build;
mod check;
mod completions;
mod diff;
mod expand;
mod explain;
mod input;
mod man;
mod model;
mod moves;
mod new;
mod out_dir;
mod perft;
mod probe;
mod progress;
mod replay;
mod start;
mod status;
mod subject;
mod target;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use status::Status;

/// Compiles an Interactive Diagram definition into a Game Courier preset
#[derive(Parser)]
#[command(
    name = "presetc",
    version,
    after_help = "\
Example:
  presetc new > variant.txt
  presetc check variant.txt
  presetc build variant.txt

Exit status:
  0  fine, warnings included
  1  bad input, or a check that failed
  2  wrong usage
  3  a rule that the chosen target cannot enforce"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Check(check::Args),
    Explain(explain::Args),
    Expand(expand::Args),
    Build(build::Args),
    Verify(verify::Args),
    Diff(diff::Args),
    Moves(moves::Args),
    Replay(replay::Args),
    Perft(perft::Args),
    Model(model::Args),
    Probe(probe::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::New(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Explain(args) => args.run(),
        Command::Expand(args) => args.run(),
        Command::Build(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Diff(args) => args.run(),
        Command::Moves(args) => args.run(),
        Command::Replay(args) => args.run(),
        Command::Perft(args) => args.run(),
        Command::Model(args) => args.run(),
        Command::Probe(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Man(args) => args.run(),
    };
    Status::of(outcome).into()
}
