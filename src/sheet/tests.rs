//! The expected squares are those of the pieces' usual descriptions.

use std::collections::BTreeSet;

use super::card::Card;
use super::picture::{Mark, Picture};
use super::stage::Stage;
use super::{boards, render, scenes};
use crate::emit::{self, Options, Target};
use crate::explain::{Scope, explain};
use crate::input::load;
use crate::model::{TypeId, Variant};

type Offsets = BTreeSet<(i32, i32)>;

fn variant(text: &str) -> Variant {
    let reading = load(text.as_bytes(), None).reading;
    reading.variant.unwrap_or_else(|| panic!("{text}\n{:#?}", reading.diagnostics))
}

struct Drawn {
    from: (i32, i32),
    pictures: Vec<Picture>,
}

fn drawn(xbetza: &str) -> Drawn {
    let text = format!("files=8\nranks=8\nmaxPromote=0\nx:X:{xbetza}:x:d2\nking:K:K:king:e1\n");
    let stage = Stage::new(&variant(&text), TypeId(0));
    let pictures = scenes::pictures(&stage, "X", u64::MAX).unwrap();
    Drawn { from: (stage.from.file.into(), stage.from.rank.into()), pictures }
}

impl Drawn {
    fn at(&self, picture: usize, mark: Mark) -> Offsets {
        let squares = self.pictures[picture].squares(mark);
        squares.map(|(file, rank)| (file - self.from.0, rank - self.from.1)).collect()
    }
}

/// These offsets in all eight orientations.
fn around(offsets: &[(i32, i32)]) -> Offsets {
    let turned = offsets.iter().flat_map(|&(x, y)| [(x, y), (y, x)]);
    turned.flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]).collect()
}

#[test]
fn a_pawn_moves_captures_and_starts_differently() {
    let pawn = drawn("ifmnDfmWfceF");
    assert_eq!(pawn.pictures.len(), 1);
    assert_eq!(pawn.at(0, Mark::Move), [(0, 1)].into());
    assert_eq!(pawn.at(0, Mark::FirstMove), [(0, 2)].into());
    assert_eq!(pawn.at(0, Mark::Capture), [(-1, 1), (1, 1)].into());
    assert_eq!(pawn.at(0, Mark::EnPassant), [(-1, 1), (1, 1)].into());
    assert_eq!(pawn.at(0, Mark::Leap), [].into());
    assert_eq!(drawn("ifmDfmWfcF").at(0, Mark::Leap), [(0, 2)].into());
}

#[test]
fn a_lame_leap_differs_from_a_leap() {
    let (knight, mao, moa) = (drawn("N"), drawn("afsW"), drawn("afsF"));
    for piece in [&knight, &mao, &moa] {
        assert_eq!(piece.at(0, Mark::Both), around(&[(1, 2)]));
    }
    assert_eq!(knight.at(0, Mark::Leap), around(&[(1, 2)]));
    assert!(!knight.pictures[0].has(Mark::Path));
    assert_eq!((mao.at(0, Mark::Leap), mao.at(0, Mark::Clear)), ([].into(), around(&[(0, 1)])));
    assert_eq!(moa.at(0, Mark::Clear), around(&[(1, 1)]));
}

#[test]
fn a_leap_shows_on_the_line_of_a_slide() {
    assert_eq!(drawn("RD").at(0, Mark::Leap), around(&[(0, 2)]));
    assert_eq!(drawn("R").at(0, Mark::Leap), [].into());
}

#[test]
fn a_bounded_slide_is_shown_to_its_end() {
    let steps: Vec<_> = (1..=5).map(|count| (0, count)).collect();
    assert_eq!(drawn("R5").at(0, Mark::Both), around(&steps));
}

#[test]
fn a_cannon_captures_only_behind_a_screen() {
    let cannon = drawn("mRcpR");
    assert_eq!(cannon.pictures.len(), 2);
    assert!(!cannon.pictures[0].has(Mark::Capture) && !cannon.pictures[0].has(Mark::Both));
    assert_eq!(cannon.at(1, Mark::Screen), around(&[(0, 2)]));
    assert_eq!(cannon.at(1, Mark::Capture), around(&[(0, 3), (0, 4)]));
    assert_eq!(cannon.at(1, Mark::Move), [].into());
}

#[test]
fn a_grasshopper_lands_just_behind_its_screen() {
    let grasshopper = drawn("gQ");
    assert_eq!(grasshopper.pictures.len(), 1);
    assert_eq!(grasshopper.at(0, Mark::Screen), around(&[(0, 2), (2, 2)]));
    assert_eq!(grasshopper.at(0, Mark::Both), around(&[(0, 3), (3, 3)]));
}

#[test]
fn a_checker_takes_the_piece_that_it_jumps() {
    let checker = drawn("fmFfcafmF");
    assert_eq!(checker.at(1, Mark::Victim), [(-1, 1), (1, 1)].into());
    assert_eq!(checker.at(1, Mark::Move), [(-2, 2), (2, 2)].into());
}

#[test]
fn a_rifle_capture_ends_where_it_began() {
    let rifle = drawn("fcabW");
    assert_eq!(rifle.at(0, Mark::Victim), [(0, 1)].into());
    assert_eq!(rifle.at(0, Mark::Returns), [(0, 0)].into());
}

#[test]
fn what_a_capture_may_take_is_tagged() {
    assert_eq!(drawn("mFkW").at(0, Mark::RoyalOnly), around(&[(0, 1)]));
    assert_eq!(drawn("FdW").at(0, Mark::Friend), around(&[(0, 1)]));
    assert_eq!(drawn("FudW").at(0, Mark::Swap), around(&[(0, 1)]));
    assert_eq!(drawn("mWicW").at(0, Mark::FirstCapture), around(&[(0, 1)]));
}

#[test]
fn a_cylinder_piece_is_shown_at_the_edge_of_the_real_board() {
    assert_eq!(drawn("oW").at(0, Mark::Both), [(0, 1), (0, -1), (1, 0), (7, 0)].into());
}

#[test]
fn the_palace_is_what_the_morph_leaves_open() {
    let xiangqi = variant(include_str!("../../fixtures/xiangqi.txt"));
    let barred: Offsets =
        boards::morph(&xiangqi, TypeId(2)).unwrap().squares(Mark::Barred).collect();
    assert_eq!(barred.len(), 90 - 9);
    assert!((3..6).all(|file| (0..3).all(|rank| !barred.contains(&(file, rank)))));
}

#[test]
fn castling_is_told_by_its_squares() {
    let chess = variant(include_str!("../../fixtures/chess.txt"));
    let preset = emit::build(&chess, &Options::default()).unwrap();
    let king = Card::new(&Scope::new(&chess, ""), &preset, TypeId(5));
    assert_eq!(
        king.notes,
        ["Castles e1-c1, rook a1-d1.", "Castles e1-g1, rook h1-f1.", "It is royal."]
    );
}

#[test]
fn moves_beyond_the_budget_are_not_drawn() {
    let chess = variant(include_str!("../../fixtures/chess.txt"));
    assert!(scenes::pictures(&Stage::new(&chess, TypeId(4)), "Q", 10).is_none());
}

#[test]
fn every_mark_has_a_shape() {
    for mark in Mark::ALL {
        let id = format!("id=\"mark-{}\"", serde_json::json!(mark).as_str().unwrap());
        assert!(include_str!("../../templates/sheet/marks.html").contains(&id), "{id}");
    }
}

#[test]
fn rules_left_to_the_players_come_before_the_fields() {
    let xiangqi = variant(include_str!("../../fixtures/xiangqi.txt"));
    let options =
        Options { target: Some(Target::Betza), allow_unenforced: true, ..Options::default() };
    let page = render(
        "<x>",
        &Scope::new(&xiangqi, ""),
        &emit::build(&xiangqi, &options).unwrap(),
        &[],
        &explain(&xiangqi, ""),
    );
    let place = |text: &str| page.find(text).unwrap_or_else(|| panic!("no {text}"));
    assert!(place("<li>squares barred by a") < place("FEN Code"));
    assert!(page.contains("<h1>&lt;x&gt;</h1>") && !page.contains("No rule of the definition"));
}

#[test]
fn a_rule_that_is_given_up_is_not_listed_as_enforced() {
    let chess = include_str!("../../fixtures/chess.txt");
    let options =
        Options { target: Some(Target::Betza), allow_unenforced: true, ..Options::default() };
    let lists_mate = |text: &str| {
        let variant = variant(text);
        let page = render(
            "x",
            &Scope::new(&variant, ""),
            &emit::build(&variant, &options).unwrap(),
            &[],
            &explain(&variant, ""),
        );
        page.split_once("Rules that it enforces").unwrap().1.contains("mate and stalemate")
    };
    assert!(lists_mate(chess));
    assert!(!lists_mate(&chess.replace("rook:R:R:", "rook:R:oR:")));
}

#[test]
fn a_lame_oblique_leap_shows_each_of_its_ways() {
    let horse = drawn("nN");
    assert_eq!(horse.at(0, Mark::Both), around(&[(1, 2)]));
    assert_eq!(horse.at(0, Mark::Clear), around(&[(0, 1), (1, 1)]));
}

#[test]
fn linked_twins_are_one_piece_on_the_sheet() {
    let variant = variant(include_str!("../../fixtures/modern-recipe.txt"));
    let (scope, preset) =
        (Scope::new(&variant, ""), emit::build(&variant, &Options::default()).unwrap());
    let page = render("x", &scope, &preset, &[], &explain(&variant, ""));
    assert_eq!(page.matches("<article").count(), 7);
    let bishop = Card::new(&scope, &preset, TypeId(5));
    assert!(bishop.notes[0].starts_with("Once a game, one bishop of each side may swap"));
}
