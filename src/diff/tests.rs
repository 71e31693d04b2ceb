mod logs;

use std::fs;

use fastrand::Rng;

use super::align::Pair;
use super::change::Risk;
use super::{Diff, Version, compare};
use crate::engine::Game;
use crate::input::load;
use crate::model::Variant;

const CHESS: &str = include_str!("../../fixtures/chess.txt");
const SYMMETRIC: &str = include_str!("../../fixtures/symmetric.txt");
const SHOGI: &str = include_str!("../../fixtures/shogi.txt");

fn variant(text: &str) -> Variant {
    let reading = load(text.as_bytes(), None).reading;
    reading.variant.unwrap_or_else(|| panic!("{text}\n{:#?}", reading.diagnostics))
}

fn searched(old: &str, new: &str) -> Diff {
    let (before, after) = (variant(old), variant(new));
    compare(
        Version { variant: &before, text: old, target: None },
        Version { variant: &after, text: new, target: None },
    )
}

/// Without the search, which is slow and would hide a faulty argument.
fn argued(old: &str, new: &str) -> Diff {
    let (before, after) = (variant(old), variant(new));
    let (old, new) = (
        Version { variant: &before, text: old, target: None },
        Version { variant: &after, text: new, target: None },
    );
    Diff::by_argument(&Pair::new(old, new))
}

#[track_caller]
fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from}");
    text.replacen(from, to, 1)
}

#[track_caller]
fn chess(from: &str, to: &str) -> Diff {
    argued(CHESS, &edited(CHESS, from, to))
}

fn lines(diff: &Diff) -> Vec<&str> {
    diff.changes.iter().map(|change| change.text.as_str()).collect()
}

#[track_caller]
fn assert_safe(diff: Diff, expected: &[&str]) {
    assert!(diff.is_safe(), "{diff}");
    assert_eq!(lines(&diff), expected);
}

#[track_caller]
fn assert_in_doubt(diff: Diff, reason: &str) {
    let doubts = |risk| matches!(risk, Risk::Doubt(why) if why.contains(reason));
    assert!(diff.changes.iter().any(|change| doubts(change.risk)), "{diff}");
}

/// Plays the game that `diff` shows by its text, as a user would, and gives its length.
#[track_caller]
fn assert_breaks(old: &str, new: &str) -> usize {
    let diff = searched(old, new);
    let moves = &diff.breakage.as_ref().unwrap_or_else(|| panic!("{diff}")).moves;
    let is_in_progress = |text: &str| {
        let variant = variant(text);
        let mut game = Game::new(&variant);
        moves.iter().all(|mv| game.find(mv).and_then(|mv| game.play(&mv)).is_ok())
            && game.outcome().is_none()
    };
    assert!(is_in_progress(old) && !is_in_progress(new), "{diff}");
    assert!(diff.to_string().ends_with("Verdict: not safe for games in progress.\n"));
    moves.len()
}

#[test]
fn a_definition_has_the_same_rules_as_itself() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let text = fs::read_to_string(path).unwrap();
            assert_safe(argued(&text, &format!("\n{text}")), &[]);
        }
    }
}

#[test]
fn spelling_and_order_change_nothing() {
    for queen in ["RB", "BR", "WWFF", "Q7", "KQ", "mQcQ", "vRsRB"] {
        assert_safe(chess("queen:Q:Q", &format!("queen:Q:{queen}")), &[]);
    }
    assert_safe(chess("ifmnDfmWfceF", "fceFfmWifmnD"), &[]);
    assert_safe(chess("QRBN", "NBRQ"), &[]);
    let knight = "knight:N:N:knight:b1,g1\n";
    let reordered = edited(&edited(CHESS, knight, ""), "queen:", &format!("{knight}queen:"));
    assert_safe(argued(CHESS, &reordered), &[]);
}

#[test]
fn a_type_number_follows_the_order_of_the_lines() {
    let pawn = "pawn:P:ifmnDfmWfceF:pawn:a2-h2\n";
    let reordered = edited(&edited(CHESS, pawn, ""), "bishop:", &format!("{pawn}bishop:"));
    assert!(lines(&argued(CHESS, &reordered)).contains(
        &"pawn, on the last rank: was a choice of knight, bishop, rook or queen, now normal"
    ));
}

#[test]
fn names_and_images_are_safe() {
    assert_safe(chess("knight:N", "horse:N"), &["horse, name: was knight, now horse"]);
    assert!(chess("N:knight", "N:horse").is_safe());
}

#[test]
fn a_gained_capture_makes_an_old_move_illegal() {
    let new = edited(CHESS, "N:N:", "N:NW:");
    assert_eq!(lines(&argued(CHESS, &new)), ["knight: gains the four one-square orthogonal moves"]);
    assert!(assert_breaks(CHESS, &new) <= 12);
}

#[test]
fn a_gained_move_that_threatens_nothing_is_safe() {
    let step = "knight: gains the four one-square orthogonal moves (without capture)";
    assert_safe(chess("N:N:", "N:NmW:"), &[step]);
    let back = "pawn: gains the one-square orthogonal move (straight back, without capture)";
    assert_safe(chess("fceF", "fceFbmW"), &[back]);
    assert!(chess("N:N:", "N:NudW:").is_safe());
    assert!(argued(&edited(CHESS, "KisO2", "K"), CHESS).is_safe());
}

#[test]
fn a_gained_capture_that_is_compulsory_breaks_games() {
    let old = include_str!("../../fixtures/antichess.txt");
    let new = edited(old, "N:N:", "N:NcD:");
    assert_in_doubt(argued(old, &new), "a gained capture");
    assert_breaks(old, &new);
}

#[test]
fn each_extension_is_a_change() {
    let changes = [
        ("mustCapture=1", "`mustCapture`: was off, now on"),
        ("checkLimit=3", "check limit: was off, now 3"),
        ("vital=Q", "queen: is now under `vital`"),
        ("brouhaha=d1", "brouhaha squares: was none, now d1, d8"),
        ("spell=freeze\ntrackPieces=2", "freezing: was off, now on"),
    ];
    for (added, line) in changes {
        let diff = argued(CHESS, &format!("{added}\n{CHESS}"));
        assert!(!diff.is_safe() && lines(&diff).contains(&line), "{diff}");
    }
}

#[test]
fn a_gained_capture_is_safe_without_royals() {
    let old = edited(CHESS, "king:K:KisO2:king:e1", "royal=0");
    assert!(argued(&old, &edited(&old, "N:N:", "N:NW:")).is_safe());
}

#[test]
fn a_lost_move_breaks_a_game() {
    assert_eq!(assert_breaks(CHESS, &edited(CHESS, "ifmnD", "")), 1);
    assert!(assert_breaks(CHESS, &edited(CHESS, "KisO2", "K")) <= 15);
    assert_breaks(CHESS, &edited(CHESS, "fceF", "fcF"));
    assert_breaks(CHESS, &edited(CHESS, "QRBN", "QRB"));
    assert_breaks(SHOGI, &edited(SHOGI, "fWf@8", "fWf@2"));
    let shortened = chess("R:R:", "R:R4:");
    assert_eq!(lines(&shortened), ["rook: loses the four orthogonal slides of 5 or more squares"]);
    assert!(shortened.is_unsafe());
}

#[test]
fn a_gain_between_the_squares_of_a_special_move_is_not_safe() {
    assert_in_doubt(chess("fceF", "fceFfmF"), "same squares");
    assert_in_doubt(chess("KisO2", "KisO2smD"), "same squares");
    // A leap to the same square leaves no e.p. rights.
    assert_in_doubt(chess("fceF", "fceFfmD"), "same squares");
    // The first step would count as the ordinary kind of move.
    let loose = edited(SYMMETRIC, "BiW", "BiWmW");
    assert_in_doubt(argued(SYMMETRIC, &loose), "same squares");
}

#[test]
fn a_gain_is_in_doubt_where_other_rules_can_feel_it() {
    let imitating = edited(CHESS, "B:B:", "B:fI:");
    assert_in_doubt(argued(&imitating, &edited(&imitating, "N:N:", "N:NmW:")), "copied");
    let heirs = format!("succession=5\n{}", edited(CHESS, "KisO2", "KdU"));
    assert_in_doubt(argued(&heirs, &edited(&heirs, "N:N:", "N:NmW:")), "succession");
    let first = edited(CHESS, "N:N:", "N:NimW:");
    assert_in_doubt(argued(&first, &edited(CHESS, "N:N:", "N:NmW:")), "repetition");
}

#[test]
fn a_gained_choice_is_safe_only_if_every_promotion_was_a_choice() {
    let two = edited(CHESS, "QRBN", "QR");
    let more = edited(CHESS, "QRBN", "QRB");
    assert_safe(argued(&two, &more), &["pawn, on the last rank: gains the choice of bishop"]);
    assert_in_doubt(argued(&edited(CHESS, "QRBN", "Q"), &two), "one choice");
    let amazon = edited(&edited(CHESS, "QRBN", "QRBNA"), "king:K", "amazon:A:QN:amazon:\nking:K");
    assert_safe(
        argued(CHESS, &amazon),
        &["pawn, on the last rank: gains the choice of amazon", "amazon: is new"],
    );
}

#[test]
fn a_label_the_setup_an_ending_or_the_target_is_not_safe() {
    let relabelled = edited(&edited(CHESS, "knight:N", "knight:H"), "QRBN", "QRBH");
    let cases = [
        (relabelled, "knight, label: was N, now H"),
        (edited(CHESS, "b1,g1", "b1"), "setup: g1 is now empty, g8 is now empty"),
        (format!("shuffle=NBQ\n{CHESS}"), "shuffle: was off, now on"),
        (format!("stalemate=win\n{CHESS}"), "stalemate: was a draw, now a win"),
        (format!("moveLimit=200\n{CHESS}"), "move limit: was 100, now 200"),
        (
            edited(CHESS, "N:N:", "N:NmoW:"),
            "the target that `auto` picks: was betza, now standalone",
        ),
    ];
    for (new, line) in cases {
        let diff = argued(CHESS, &new);
        let change = diff.changes.iter().find(|change| change.text == line);
        assert!(change.is_some_and(|change| matches!(change.risk, Risk::Breaks(_))), "{diff}");
    }
}

#[test]
fn a_stricter_rule_is_shown_by_a_game() {
    assert_eq!(assert_breaks(CHESS, &format!("moveLimit=2\n{CHESS}")), 2);
    assert!(assert_breaks(&edited(SYMMETRIC, "conversion=3\n", ""), SYMMETRIC) <= 8);
}

#[test]
fn a_looser_rule_can_break_a_game_by_its_threats() {
    assert_breaks(SYMMETRIC, &edited(SYMMETRIC, "conversion=3\n", ""));
}

#[test]
fn a_shuffled_standalone_game_depends_on_the_order_of_the_shuffled_types() {
    let old = format!("shuffle=N!BQ\nstalemate=win\n{CHESS}");
    let spare = edited(&old, "knight:N", "spare:S:W:x:\nknight:N");
    assert_safe(argued(&old, &spare), &["spare: is new"]);
    let knight = "knight:N:N:knight:b1,g1\n";
    let reordered = edited(&edited(&old, knight, ""), "rook:R", &format!("{knight}rook:R"));
    assert!(argued(&old, &reordered).is_unsafe());
}

#[test]
fn what_cannot_be_argued_is_not_shown_to_be_safe() {
    let report = argued(CHESS, &format!("promoZone=2\n{CHESS}")).to_string();
    assert!(report.ends_with("Verdict: not shown to be safe for games in progress.\n"), "{report}");
    let unknown = format!("tradeThreshold=1\n{CHESS}");
    assert_in_doubt(argued(&unknown, &unknown), "cannot be compared");
}

/// The engine's search is independent of the arguments, so it can refute them.
#[test]
fn no_game_refutes_an_argument_for_safety() {
    let terms = [
        "mW", "mF", "fmF", "imD", "mN", "mR", "mpR", "mafsW", "dW", "udF", "ckW", "ifmnH", "fmnnD",
        "eW", "cW", "mcafmW", "imB", "mU",
    ];
    let small = "files=5\nranks=6\nrepetition=2\npromoChoice=RB\npawn:P:ifmnDfmWfceF:p:a2-e2\n\
                 rook:R:R:r:e1\nbishop:B:BiW:b:a1,c1\nking:K:KirO2:k:b1\n";
    let (mut rng, mut safe) = (Rng::with_seed(7), 0);
    for _ in 0..40 {
        let old = format!("{}{small}", rng.choice(["", "conversion=3\n"]).unwrap());
        let id = rng.choice([":P:", ":R:", ":B:", ":K:"]).unwrap();
        let new = edited(&old, id, &format!("{id}{}", rng.choice(terms).unwrap()));
        if argued(&old, &new).is_safe() {
            let diff = searched(&old, &new);
            assert!(diff.is_safe(), "{diff}");
            safe += 1;
        }
    }
    assert!(safe >= 8, "{safe}");
}
