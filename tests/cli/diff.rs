//! `diff`

use crate::run::{CHESS, Ran, piped, within};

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

/// `diff` of a definition against the same with these two neighbouring lines exchanged.
fn reordered(old: &str, [first, second]: [&str; 2], flags: &[&str]) -> Ran {
    let new = old.replace(&format!("{first}\n{second}"), &format!("{second}\n{first}"));
    assert_ne!(old, new);
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("old.txt"), old).unwrap();
    std::fs::write(home.path().join("new.txt"), new).unwrap();
    within(home.path(), &[&["diff", "old.txt", "new.txt"], flags].concat())
}

#[test]
fn hand_squares_that_change_places_break_the_log() {
    let lines = ["bishop:B:B:bishop::1", "rook:R:R:rook::1"];
    let old = format!(
        "files=5\nranks=5\nmaxPromote=0\nholdingsType=-1\n{}\nking:K:K:king:a1",
        lines.join("\n")
    );
    let ran = reordered(&old, lines, &[]);
    assert_eq!(
        (ran.status, &*ran.stdout),
        (
            1,
            "\
bishop, squares in hand: was !g1 and !h5, now !g2 and !h4
  breaks games: a drop is logged as a move from the piece's square in hand
rook, squares in hand: was !g2 and !h4, now !g1 and !h5
  breaks games: a drop is logged as a move from the piece's square in hand

Verdict: not safe for games in progress.
"
        )
    );
    let refusal = reordered(&old, lines, &["--target", "betza"]).error(3);
    assert!(refusal.contains("the betza target cannot enforce"), "{refusal}");
}

#[test]
fn the_order_of_shuffled_types_matters_to_the_standalone_target_only() {
    let old = format!("shuffle=N!BQ\n{CHESS}");
    let lines = ["knight:N:N:knight:b1,g1", "bishop:B:B:bishop:c1,f1"];
    for flags in [&[][..], &["--target", "betza"]] {
        assert!(reordered(&old, lines, flags).output().starts_with("The rules are the same."));
    }
    let ran = reordered(&old, lines, &["--target", "standalone"]);
    assert_eq!(
        (ran.status, &*ran.stdout),
        (
            1,
            "\
knight, place among the shuffled types: was 1, now 2
  breaks games: a game keeps its shuffled array as these numbers
bishop, place among the shuffled types: was 2, now 1
  breaks games: a game keeps its shuffled array as these numbers

Verdict: not safe for games in progress.
"
        )
    );
}
