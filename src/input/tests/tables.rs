//! Morphs and the capture matrix. The values are H. G. Muller's examples, or made like them.

use super::*;
use crate::model::{Arrival, Color, Encounter, Piece};

/// Type 1's morph, drawn from the top rank down.
fn drawn(head: &str, morph: &str, color: Color) -> String {
    let variant = variant(&format!(
        "{head}\nedgehog:E:Q::\nmorph={morph}\ntwin:E:Q::\nqueen::::\nlong:XY:Q::\nking::K::a1"
    ));
    let symbol =
        |file, rank| match variant.arrival(Piece { color, kind: kind(1) }, Square { file, rank }) {
            Arrival::Nothing => '.',
            Arrival::Become(target) => char::from_digit(target.number() as u32, 10).unwrap(),
            Arrival::Choose(set) => ['a', 'b'][set],
            Arrival::Barred => '!',
            Arrival::NoCapture => '=',
            Arrival::Win | Arrival::Race => '#',
            Arrival::DelayedWin => '$',
        };
    let rank = |rank| (0..variant.board.files).map(|file| symbol(file, rank)).collect::<String>();
    (0..variant.board.ranks).rev().map(rank).collect::<Vec<_>>().join("/")
}

const SMALL: &str = "files=4\nranks=3";

#[test]
fn the_first_field_is_the_furthest_rank_and_one_symbol_fills_it() {
    assert_eq!(drawn(SMALL, "Q", Color::White), "3333/..../....");
    assert_eq!(drawn(SMALL, "Q", Color::Black), "..../..../3333");
    assert_eq!(drawn(SMALL, "/Q..Q/", Color::White), "..../3..3/....");
}

#[test]
fn the_edgehog_may_only_land_on_the_rim_and_becomes_its_twin_there() {
    let expected = format!("22222222/{}22222222", "2!!!!!!2/".repeat(6));
    assert_eq!(drawn("", "E/E!!!!!!E/\"/\"/\"/\"/\"/E", Color::White), expected);
    assert_eq!(drawn("", "E/E!!!!!!E/\"5/E", Color::White), expected);
}

#[test]
fn blacks_files_are_reversed_only_under_rotation() {
    assert_eq!(drawn(SMALL, "#$=!", Color::Black), "..../..../#$=!");
    assert_eq!(drawn(&format!("{SMALL}\nsymmetry=rotate"), "#$=!", Color::Black), "..../..../!=$#");
}

#[test]
fn a_short_field_repeats() {
    assert_eq!(drawn(SMALL, "Q./(XY)!/!!!.", Color::White), "3.3./4!4!/!!!.");
}

#[test]
fn digits_name_sets_and_plus_follows_the_offset() {
    assert_eq!(
        drawn(&format!("{SMALL}\npromoChoice=Q/E\npromoOffset=2"), "*12+", Color::White),
        "aab3/..../...."
    );
}

fn rows(matrix: &str) -> Vec<String> {
    let variant = variant(&format!("captureMatrix={matrix}\nrook::::\nqueen::::\n{KING}"));
    let symbol = |entry| match entry {
        Encounter::Normal => '.',
        Encounter::Become(target) => char::from_digit(target.number() as u32, 10).unwrap(),
        Encounter::NoCapture => '!',
        Encounter::NoHop => '^',
        Encounter::NoCaptureOrHop => '$',
        Encounter::OnlyIfSafe => '?',
        Encounter::Blast => '@',
        Encounter::Kamikaze => '0',
        Encounter::OnlyUnmoved => '~',
        Encounter::Convert | Encounter::Reborn => unreachable!("no symbol states it"),
    };
    variant
        .types
        .iter()
        .map(|piece| piece.captures.iter().flat_map(|row| row.entries()).map(symbol).collect())
        .collect()
}

#[test]
fn a_matrix_row_is_the_empty_square_then_enemies_then_friends() {
    assert_eq!(rows("K!^$?@~"), ["3!^$?@~", "", ""]);
    let variant = variant(&format!("captureMatrix=/.!...\nrook::::\n{KING}"));
    let meets = |color| {
        variant.encounter(
            Piece { color: Color::Black, kind: kind(2) },
            Some(Piece { color, kind: kind(1) }),
        )
    };
    assert_eq!(
        (meets(Color::White), meets(Color::Black)),
        (Encounter::NoCapture, Encounter::Normal)
    );
}

#[test]
fn a_count_is_a_total_and_a_ditto_copies_the_row() {
    assert_eq!(rows("/@4/.@3"), ["", "@@@@...", ".@@@..."]);
    assert_eq!(rows(".5!/\"2"), [".....!."; 3]);
}

#[test]
fn an_id_never_names_the_mover_itself() {
    assert_eq!(rows(".Q//.Q"), [".2.....", "", ".2....."]);
    assert_eq!(errors(&format!("captureMatrix=.K\n{KING}")), [("no-twin", "K")]);
}

#[test]
fn a_count_never_starts_with_a_zero() {
    assert_eq!(rows(".000")[0], ".000...");
    assert_eq!(rows("06")[0], "000000.");
    assert_eq!(errors(&format!("captureMatrix=!.10\n{KING}")), [("table-size", "!.10")]);
}

#[test]
fn other_symbols_are_recorded_as_undefined() {
    let variant = variant(&format!("captureMatrix=.%&\nrook::::\nmorph=@\n{KING}"));
    let names: Vec<_> = variant.undefined.iter().map(|rule| rule.name.as_str()).collect();
    assert_eq!(
        names,
        ["the capture matrix symbol `%`", "the capture matrix symbol `&`", "the morph symbol `@`"]
    );
}
