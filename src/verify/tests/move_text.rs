//! The ways in which players write a move for a standalone preset.

use super::*;
use crate::simulator::{Entry, Outcome, Page};

/// White can then castle, or take on d6 in passing.
const OPENING: &str = "P e2-e4, p a7-a6, P e4-e5, p a6-a5, N g1-f3, p h7-h6, B f1-e2, p d7-d5";

/// The page after the opening and these entries, or the refusal of one.
fn page_after(entries: &[&str]) -> Result<Page, String> {
    let variant = read(CHESS);
    let preset = build(&variant, Target::Standalone);
    let simulation = Simulation::new(&variant, &preset).unwrap();
    let mut host = simulation.host(1).unwrap();
    for text in OPENING.split(", ").chain(entries.iter().copied()) {
        if let Entry::Refused(message) = host.enter(text).unwrap() {
            return Err(message);
        }
    }
    Ok(host.load().unwrap())
}

fn contents(page: &Page, squares: &str) -> String {
    squares.split(' ').map(|square| page.board.get(square).unwrap()).collect()
}

#[test]
fn each_spelling_makes_the_same_move_as_the_newest_and_as_an_earlier_one() {
    let castlings =
        ["K e1-g1; R h1-f1", "e1-g1; h1-f1", "e1-g1;h1-f1", "K e1-g1 // not h1-f1", "e1-g1//x"];
    let captures = ["P e5-d6; d5-", "P e5-d6; p d5-", "P e5-d6; @-d5", "P e5-d6 // a; b2-b3"];
    let castled = castlings.map(|text| (text, "e1 f1 g1 h1", "@RK@"));
    for (text, squares, expected) in
        castled.into_iter().chain(captures.map(|text| (text, "e5 d5 d6", "@@P")))
    {
        for entries in [&[text][..], &[text, "p h6-h5"]] {
            assert_eq!(contents(&page_after(entries).unwrap(), squares), expected, "{entries:?}");
        }
    }
}

#[test]
fn a_further_part_that_the_move_does_not_have_is_refused() {
    for text in [
        "K e1-g1; R h1-e1",
        "K e1-g1; Q h1-f1",
        "K e1-g1; h1-",
        "P e5-e6; d5-",
        "P e5-d6; a5-",
        "P e5-d6; Q-",
        "P b2-b3; P c2-c3",
        "resign; P b2-b3",
        "// P b2-b3",
    ] {
        assert!(page_after(&[text]).is_err(), "{text}");
    }
}

#[test]
fn a_result_may_have_a_comment() {
    assert_eq!(page_after(&["drawn // b2-b3"]).unwrap().result, Outcome::Draw);
    assert_eq!(
        page_after(&["resign // well played"]).unwrap().result,
        page_after(&["resign"]).unwrap().result
    );
    assert_ne!(page_after(&["resign"]).unwrap().result, Outcome::Ongoing);
}

#[test]
fn a_drawn_that_the_game_has_gone_on_from_moves_nothing() {
    let variant = read(CHESS);
    let mut preset = build(&variant, Target::Standalone);
    // A site that takes the word for an offer.
    preset.code.pre_game = preset.code.pre_game.replacen("  drawn;", "  set reason 0;", 1);
    let simulation = Simulation::new(&variant, &preset).unwrap();
    let mut host = simulation.host(1).unwrap();
    for text in ["P e2-e4", "p e7-e5", "drawn", "drawn// b7-b6", "N g1-f3"] {
        assert!(matches!(host.enter(text).unwrap(), Entry::Accepted(_)), "{text}");
    }
    assert_eq!(contents(&host.load().unwrap(), "e4 e5 e7 b7 f3"), "Pp@pN");
}
