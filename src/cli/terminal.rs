//! Results go to standard output, and everything else to standard error.
//!
//! Styled text passes through `anstream`, which drops the colours unless the stream is a terminal
//! and `NO_COLOR` is unset.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Style};
use presetc::Diagnostics;
use serde::Serialize;

const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

/// Prints a result byte for byte.
pub fn print(result: impl AsRef<[u8]>) -> Result<()> {
    write_result(io::stdout().lock(), result.as_ref())
}

pub fn print_json(result: &impl Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(result)? + "\n")
}

pub fn print_styled(result: &str) -> Result<()> {
    write_result(anstream::stdout().lock(), result.as_bytes())
}

/// A reader that has gone away is no error, so the exit status still tells how the work went.
fn write_result(mut stream: impl Write, result: &[u8]) -> Result<()> {
    match stream.write_all(result).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn tell(styled: &str) {
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().lock().write_all(styled.as_bytes());
}

pub fn tell_error(message: &str) {
    tell(&format!("{ERROR}error{ERROR:#}: {message}\n"));
}

pub fn tell_diagnostics(diagnostics: &Diagnostics) {
    tell(&diagnostics.to_styled());
}
