//! Colour, and pipes that close.

use std::io::Write;

use crate::run::{CHESS, command, finish};

#[test]
fn colour_follows_the_stream_and_the_environment() {
    for name in ["check", "build"] {
        let is_coloured = |variables: &[&str]| {
            let ran = finish(
                command(&[name, "-"]).envs(variables.iter().map(|name| (name, "1"))),
                "files=8\n",
            );
            (ran.stdout + &ran.stderr).contains('\u{1b}')
        };
        assert!(!is_coloured(&[]));
        assert!(is_coloured(&["CLICOLOR_FORCE"]));
        assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_status() {
    for (name, text, status) in
        [("build", CHESS, 0), ("model", CHESS, 0), ("moves", CHESS, 0), ("check", "files=8\n", 1)]
    {
        let mut child = command(&[name, "-"]).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]), "{name}");
    }
}
