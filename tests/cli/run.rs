//! Runs the binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const CHESS: &str = include_str!("../../fixtures/chess.txt");
pub const ONE_TIME: &str = include_str!("../../fixtures/one-time.txt");
/// Small enough that all of its moves can be seen at a glance. The two pawns block each other.
pub const TINY: &str = "\
files=4
ranks=4
promoChoice=R
pawn:P:fmWfcF:pawn:a2
rook:R:R:rook:
king:K:K:king:d1
";

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary in the project's root, with nothing in the environment that forces or bars colour.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_presetc"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    // A command that fails early reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    Ran {
        status: output.status.code().expect("no signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn presetc(args: &[&str]) -> Ran {
    piped("", args)
}

/// With this on standard input.
pub fn piped(input: impl AsRef<[u8]>, args: &[&str]) -> Ran {
    finish(&mut command(args), input)
}

pub fn within(folder: &Path, args: &[&str]) -> Ran {
    finish(command(args).current_dir(folder), "")
}

impl Ran {
    /// The standard output of a run that succeeded.
    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The standard error of a run that ended with this status and printed no result.
    #[track_caller]
    pub fn error(self, status: i32) -> String {
        assert_eq!((self.status, &*self.stdout), (status, ""), "{}", self.stderr);
        self.stderr
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.output()).unwrap()
    }
}
