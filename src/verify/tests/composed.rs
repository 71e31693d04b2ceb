//! A standalone preset whose FEN Code has been edited plays that position, or says that it cannot.

use super::*;
use crate::model::{Placement, Square};

const FISCHER: &str = include_str!("../../../fixtures/released/fischer.txt");
const ONE_TIME: &str = include_str!("../../../fixtures/one-time.txt");
const SHOGI: &str = include_str!("../../../fixtures/shogi.txt");

fn edited(definition: &str, changes: &[(&str, &str)]) -> (Variant, Preset) {
    let variant = read(definition);
    let mut preset = build(&variant, Target::Standalone);
    preset.form.rank_labels.clear();
    for (old, new) in changes {
        assert!(preset.form.fen.contains(old), "{old} in {}", preset.form.fen);
        preset.form.fen = preset.form.fen.replacen(old, new, 1);
    }
    (variant, preset)
}

fn first_moves(definition: &str, fen: &str) -> Vec<String> {
    let (variant, mut preset) = edited(definition, &[]);
    preset.form.fen = fen.to_owned();
    let page = Simulation::new(&variant, &preset).unwrap().host(1).unwrap().load().unwrap();
    page.offered.into_iter().map(|offer| offer.text).collect()
}

fn refusal(definition: &str, changes: &[(&str, &str)]) -> String {
    let (variant, preset) = edited(definition, changes);
    let page = Simulation::new(&variant, &preset).unwrap().host(1).unwrap().load();
    let message = page.err().unwrap_or_else(|| panic!("{changes:?} is played")).to_string();
    assert!(message.contains("FEN Code"), "{message}");
    message
}

#[test]
fn another_first_rank_is_played_as_the_engine_plays_it() {
    let (mut variant, preset) = edited(CHESS, &[("RNBQKBNR", "RBNQKNBR")]);
    for placed in variant.setup.pieces.iter_mut().filter(|placed| placed.square.rank == 0) {
        let file = [0, 2, 1, 3, 4, 6, 5, 7][usize::from(placed.square.file)];
        let unmoved = file == placed.square.file;
        *placed = Placement { square: Square { file, rank: 0 }, unmoved, ..*placed };
    }
    let verification = run(&variant, &preset, 1, 1, 20);
    assert!(verification.counterexample().is_none(), "{verification}");
}

#[test]
fn only_a_piece_on_one_of_its_starting_squares_is_unmoved() {
    let moves = first_moves(CHESS, "4k3/8/8/8/8/1P6/P7/1R2K2R");
    let has = |text: &str| moves.iter().any(|listed| listed == text);
    assert!(has("P a2-a4") && has("K e1-g1"), "{moves:?}");
    assert!(has("P b3-b4") && !has("P b3-b5") && !has("K e1-c1"), "{moves:?}");
}

#[test]
fn another_array_of_a_shuffled_game_is_kept_and_may_castle() {
    let moves = first_moves(FISCHER, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR");
    let mut moves = Vec::from_iter(moves.iter().filter(|text| !text.starts_with('P')));
    moves.sort();
    assert_eq!(moves, ["N d1-c3", "N d1-e3", "N e1-d3", "N e1-f3"]);
    let moves = first_moves(FISCHER, "bbqnnkrr/pppppppp/8/8/8/8/PPPPPPPP/RBQNNKRB");
    assert!(moves.iter().any(|text| text.starts_with("K f1-g1")), "{moves:?}");
}

#[test]
fn a_position_that_the_preset_cannot_play_stops_the_first_page() {
    let unused_type = format!("{CHESS}\namazon:A:QN:amazon:\n");
    let twins = ONE_TIME.replace("spent rook:R:R", "spent rook:R:F");
    for (definition, change, words) in [
        (CHESS, ("RNBQ", "RNBZ"), "no such piece for d1"),
        (CHESS, ("RNBQ", "RNB{or}"), "no such piece for d1"),
        (&unused_type, ("RNBQ", "RNBA"), "no such piece for d1"),
        (CHESS, ("RNBQ", "RNBK"), "royals"),
        (CHESS, ("qkb", "q1b"), "royals"),
        (CHESS, ("/8/", "/8/8/"), "too many squares"),
        (CHESS, ("/8/", "/"), "it lacks a8"),
        (CHESS, ("/8/", "/3-4/"), "it lacks d6"),
        (&twins, ("RN", "NR"), "several kinds of piece have the label on b1"),
        (SHOGI, ("LNSGKGSNL-1", "LNSGKGSNL-P"), "the hands"),
    ] {
        let message = refusal(definition, &[change]);
        assert!(message.contains(words), "{change:?}: {message}");
    }
}

#[test]
fn each_starter_plays_from_a_position_in_which_every_piece_has_moved() {
    for starter in crate::Starter::ALL {
        let mut variant = read(starter.text);
        variant.setup.pieces.iter_mut().for_each(|placed| placed.unmoved = false);
        let verification = run(&variant, &build(&variant, Target::Standalone), 1, 1, 16);
        assert!(verification.counterexample().is_none(), "{}: {verification}", starter.name);
    }
}
