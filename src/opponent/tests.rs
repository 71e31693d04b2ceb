use super::{Opponent, Sparring, Strength};
use crate::facade::Definition;
use crate::model::{Color, Piece};

const CHESS: &str = include_str!("../../fixtures/chess.txt");
const ANTICHESS: &str = include_str!("../../fixtures/antichess.txt");
const STRENGTHS: [Strength; 3] = [Strength::Easy, Strength::Medium, Strength::Strong];

fn definition(text: &str) -> Definition {
    Definition::read("test", text.as_bytes(), None).unwrap()
}

fn choice(text: &str, moves: &str, strength: Strength, positions: u32) -> Option<String> {
    let definition = definition(text);
    let mut game = Sparring::new(&definition);
    moves.split_whitespace().for_each(|text| game.play(text).unwrap());
    game.choose(strength, 1, positions)
}

fn worths(text: &str) -> Vec<i32> {
    let variant = definition(text).variant;
    let judge = Opponent::new(&variant).judge;
    let worth = |kind| judge.worth(Piece { color: Color::White, kind }, Color::White);
    variant.type_ids().map(worth).collect()
}

#[test]
fn the_pieces_of_chess_get_about_their_usual_values() {
    for (worth, usual) in worths(CHESS).into_iter().zip([100, 300, 300, 500, 900]) {
        assert!((worth - usual).abs() <= usual / 4, "{worth} for {usual}");
    }
}

#[test]
fn pieces_are_a_burden_where_losing_them_wins() {
    assert!(worths(ANTICHESS).iter().all(|&worth| worth < 0));
}

#[test]
fn every_strength_finds_the_mate_of_legal() {
    let moves = "e2-e4 e7-e5 g1-f3 d7-d6 f1-c4 c8-g4 b1-c3 g7-g6 f3-e5 g4-d1";
    for strength in STRENGTHS {
        assert_eq!(choice(CHESS, moves, strength, 20_000).unwrap(), "c4-f7");
    }
}

#[test]
fn a_mate_in_two_may_start_with_a_quiet_sacrifice() {
    // Morphy's problem.
    let problem = "symmetry=none\npromoChoice=R\npawn:P:fmWfcF:pawn:b6,,a7,b7\nbishop:B:B:bishop:,b8\n\
                   rook:R:R:rook:a1\nking:K:K:king:c8,,a8\n";
    for strength in STRENGTHS {
        assert_eq!(choice(problem, "", strength, 20_000).unwrap(), "a1-a6");
    }
}

#[test]
fn a_loose_queen_is_taken() {
    assert_eq!(choice(CHESS, "e2-e4 d7-d5 d1-g4", Strength::Medium, 3_000).unwrap(), "c8-g4");
}

#[test]
fn with_no_time_it_still_moves_unless_the_game_is_over() {
    assert!(choice(CHESS, "", Strength::Strong, 0).is_some());
    assert_eq!(choice(CHESS, "f2-f3 e7-e5 g2-g4 d8-h4", Strength::Strong, 100), None);
}
