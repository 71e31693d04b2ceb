//! Faults in what only the standalone preset has: hands, hidden types and announcements.

use super::broken::{SMALL, caught, mistaken};
use super::*;
use crate::model::Color;

const FINITE_STOCK: &str = include_str!("../../../fixtures/finite-stock.txt");
const ONE_TIME: &str = include_str!("../../../fixtures/one-time.txt");
const SHOGI: &str = include_str!("../../../fixtures/shogi.txt");

#[test]
fn a_wrong_starting_hand() {
    let words = "the preset has 2 of White's queen (type 4) in hand, where the rules have 1";
    mistaken(FINITE_STOCK, Target::Standalone, ("c1:1", "c1:2"), words);
}

#[test]
fn a_capture_that_refills_the_hand() {
    let change = ("holdingsType=0", "holdingsType=1");
    mistaken(FINITE_STOCK, Target::Standalone, change, "in hand, where the rules have");
}

#[test]
fn a_hidden_promotion_on_the_wrong_move() {
    // Both presets show a plain R after every move of a rook.
    mistaken(ONE_TIME, Target::Standalone, ("R'N", "RN'"), "offers the illegal");
}

#[test]
fn a_second_pawn_dropped_on_a_file() {
    mistaken(SHOGI, Target::Standalone, ("fWf@8", "fW@8"), "offers the illegal P@");
}

#[test]
fn a_wrong_announcement() {
    let saying = |words: &str| {
        let mut preset = build(&read(SMALL), Target::Standalone);
        for color in Color::BOTH {
            preset.code.game_end[color] += &format!("say \"{words}\";\n");
        }
        preset
    };
    caught(SMALL, &saying("Check!"), "announces a check that is none");
    caught(SMALL, &saying("Your move."), "does not announce the check");
}
