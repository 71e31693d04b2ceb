//! What is said of a text that is not one legal move. The cases hold the reasons that rules give.

use super::{chess_position, fixture, played, variant};
use crate::model::Variant;

#[track_caller]
fn reason(variant: &Variant, before: &str, text: &str) -> String {
    let game = played(variant, &before.split_whitespace().collect::<Vec<_>>()).unwrap();
    game.find(text).unwrap_err().to_string()
}

#[test]
fn rules_give_reasons_in_the_inventors_words() {
    assert_eq!(
        reason(&fixture("symmetric"), "d2-d3 a7-a6 c1-d2 a6-a5 h2-h3 a5-a4", "g1-h2"),
        "the bishop on g1 must start with its one-square step, \
         because the one on c1 started diagonally"
    );
    let grand = variant(&include_str!("../../../fixtures/grand.txt").replace("a3-j3", "a7"));
    assert_eq!(reason(&grand, "", "a7-a8=Q"), "there is no queen in hand");
    let cannon = variant("symmetry=none\ncannon::::,e7\nknight:N:::c3\nking::::e1,,d8");
    assert_eq!(reason(&cannon, "", "c3-e4"), "the king would be attacked by the cannon on e7");
}

#[test]
fn a_text_that_fits_no_move_is_told_why() {
    let chess = fixture("chess");
    let cases = [
        ("e4", "write a move as e2-e4, or a drop as N@f3"),
        ("", "write a move as e2-e4, or a drop as N@f3"),
        ("e2-e9", "the board has no square `e9`"),
        ("e3-e4", "there is no piece on e3"),
        ("e7-e5", "it is White's turn, and the pawn on e7 is not theirs"),
        ("b1-b3", "the knight on b1 cannot move to b3"),
        ("e2-e4=Q", "that is not what the move does; write e2-e4"),
        ("X@e4", "no piece has the ID `X`"),
    ];
    for (text, expected) in cases {
        assert_eq!(reason(&chess, "", text), expected, "{text}");
    }
}

#[test]
fn trailing_parts_may_be_left_off_while_the_move_stays_unique() {
    let chess = chess_position("7k/P7/8/8/8/8/8/4K2R");
    assert_eq!(
        reason(&chess, "", "a7-a8"),
        "it could mean more than one move; write a7-a8=Q or a7-a8=R or a7-a8=B or a7-a8=N"
    );
    let game = played(&chess, &[] as &[&str]).unwrap();
    for text in ["e1-g1", "e1-g1,R@f1"] {
        assert_eq!(game.text_of(&game.find(text).unwrap()), "e1-g1,R@f1,xh1");
    }
}
