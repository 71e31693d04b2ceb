//! `verify`. The tests that break a preset are in the library, which can hand it one.

use crate::run::{CHESS, ONE_TIME, TINY, piped, presetc};

#[test]
fn the_report_says_what_was_tested() {
    let ran = piped(TINY, &["verify", "-", "--games", "2", "--plies", "0"]);
    assert_eq!(ran.stderr, "", "the progress bar is for a terminal");
    let report = ran.output();
    let (start, end) = report.split_once("illegal ones refused ").unwrap();
    assert_eq!(
        start,
        "<stdin>: the betza preset, run with the stand-in include, agrees with the rules\n  \
         games 2, positions 2, legal moves accepted 6, "
    );
    assert_eq!(
        end.trim_start_matches(|c: char| c.is_ascii_digit()),
        "\n  exercised: none\n  \
         never exercised: promotion, check, checkmate, stalemate, repetition, the move limit\n"
    );
}

#[test]
fn the_seed_decides_the_games() {
    let args = ["verify", "-", "--target", "standalone", "--games", "2", "--plies", "30", "--seed"];
    let report = |seed| piped(CHESS, &[&args[..], &[seed]].concat()).output();
    let first = report("5");
    assert!(first.starts_with("<stdin>: the standalone preset agrees with the rules\n"));
    assert_eq!(first, report("5"));
    assert_ne!(first, report("50"));
}

#[test]
fn a_rule_beyond_the_target_needs_allow_unenforced() {
    let args = ["verify", "-", "--target", "betza", "--games", "1", "--plies", "6"];
    piped(ONE_TIME, &args).error(3);
    let report = piped(ONE_TIME, &[&args[..], &["--allow-unenforced"]].concat()).output();
    assert!(report.lines().next().unwrap().ends_with("refuses no legal move"), "{report}");
}

#[test]
fn no_games_is_wrong_usage() {
    presetc(&["verify", "fixtures/chess.txt", "--games", "0"]).error(2);
}
