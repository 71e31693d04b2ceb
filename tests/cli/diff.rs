//! `diff`

use crate::run::{CHESS, piped};

const AGAINST_CHESS: [&str; 3] = ["diff", "fixtures/chess.txt", "-"];

#[test]
fn the_same_rules_are_safe() {
    assert_eq!(
        piped(CHESS.replace("queen:Q:Q", "queen:Q:BR"), &AGAINST_CHESS).output(),
        "The rules are the same.\n\nVerdict: safe for games in progress.\n"
    );
}

#[test]
fn a_lost_move_is_shown_by_a_game_and_exits_1() {
    let ran = piped(CHESS.replace("knight:N:N", "knight:N:bN"), &AGAINST_CHESS);
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
    assert!(ran.stdout.starts_with("knight: loses the "), "{}", ran.stdout);
    assert!(ran.stdout.contains("under the old rules:\n  b1-"), "{}", ran.stdout);
    assert!(ran.stdout.ends_with("\nVerdict: not safe for games in progress.\n"));
}

#[test]
fn a_changed_label_breaks_the_log() {
    let new = CHESS.replace("knight:N", "knight:H").replace("QRBN", "QRBH");
    let ran = piped(new, &AGAINST_CHESS);
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.contains("the label N in the log of b1-"), "{}", ran.stdout);
}

#[test]
fn a_doubt_exits_1_too() {
    let ran = piped(format!("holdingsType=1\n{CHESS}"), &AGAINST_CHESS);
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.ends_with("\nVerdict: not shown to be safe for games in progress.\n"));
}

#[test]
fn bad_input_gives_no_verdict() {
    assert!(piped("files=8\n", &AGAINST_CHESS).error(1).contains("error"));
    assert!(piped(CHESS, &["diff", "-", "-"]).error(2).contains("only one of OLD and NEW"));
}
