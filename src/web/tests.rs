use super::{Answer, Game};
use crate::emit::{Options, Target};
use crate::facade::Definition;
use crate::verify::Outcome;

const CHESS: &str = include_str!("../../fixtures/chess.txt");
const TO_PROMOTION: [&str; 8] =
    ["a2-a4", "b7-b5", "a4-b5", "h7-h6", "b5-b6", "h6-h5", "b6-a7", "h5-h4"];

fn game(text: &str, target: Target, moves: &[&str]) -> Game {
    let definition = Definition::read("test", text.as_bytes(), None).unwrap();
    let options = Options { target: Some(target), ..Options::default() };
    let mut game = Game::open(&definition, &options, 0).unwrap();
    for text in moves {
        let Answer { choices, refusal } = game.attempt(text).unwrap();
        assert_eq!(choices.len(), 1, "{text}: {refusal:?}");
        game.enter(&choices[0].entered).unwrap();
    }
    game
}

fn arrivals(answer: Answer) -> String {
    let mut labels: Vec<_> =
        answer.choices.into_iter().map(|choice| choice.arrives.unwrap().label).collect();
    labels.sort();
    labels.concat()
}

#[test]
fn a_promotion_is_a_choice_unless_it_is_spelled_out() {
    for target in [Target::Betza, Target::Standalone] {
        let game = game(CHESS, target, &TO_PROMOTION);
        assert_eq!(arrivals(game.click("a7", "b8").unwrap()), "BNQR");
        assert_eq!(arrivals(game.attempt("a7-b8").unwrap()), "BNQR");
        assert_eq!(arrivals(game.attempt("a7-b8=N").unwrap()), "N");
        assert_eq!(arrivals(game.attempt("P a7-b8; R-b8").unwrap()), "R");
        assert_eq!(arrivals(game.attempt("a7-b8=K").unwrap()), "");
    }
}

#[test]
fn the_preset_says_why_it_refuses() {
    let answer = game(CHESS, Target::Standalone, &[]).click("e2", "e5").unwrap();
    assert!(answer.choices.is_empty() && answer.refusal.is_some(), "{answer:?}");
}

#[test]
fn mate_ends_the_game_until_it_is_taken_back() {
    let mut game = game(CHESS, Target::Standalone, &["f2-f3", "e7-e5", "g2-g4", "d8-h4"]);
    let scene = game.scene();
    assert_eq!(scene.result, Outcome::Won(crate::model::Color::Black));
    assert_eq!(scene.changed, ["h4", "d8"]);
    assert!(scene.offers.is_empty() && game.click("a2", "a3").is_err());
    game.rewind(0);
    assert_eq!(game.scene().offers.len(), 20);
}

#[test]
fn only_pieces_that_move_as_in_chess_are_orthodox() {
    let back_rank = |text: &str| -> String {
        let pieces = game(text, Target::Standalone, &[]).scene().pieces;
        let squares = ["a1", "b1", "c1", "d1", "e1", "a2"];
        squares.iter().map(|&square| pieces[square].orthodox.unwrap_or('-')).collect()
    };
    assert_eq!(back_rank(CHESS), "RNBQKP");
    let changed = (CHESS.replace("knight:N:N:", "knight:N:NN:"))
        .replace("rook:R:R:", "chariot:C:R:")
        .replace("QRBN", "Q")
        .replace("bishop:B:B:", "bishop:B:B4:")
        .replace("queen:Q:Q:", "queen:Q:K:")
        .replace("ifmnDfmWfceF", "fW");
    assert_eq!(back_rank(&changed), "R---K-");
}
