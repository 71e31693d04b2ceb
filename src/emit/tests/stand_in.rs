use std::collections::BTreeSet;

use super::*;
use crate::simulator::{self, Entry, FormBoard, Host, Outcome, Page, Player, Program};

/// Enters the moves, which commas separate, and gives what became of the last.
fn enter(source: &str, seed: u64, moves: &str) -> Entry {
    let Preset { code, form, .. } = betza(source, false).unwrap();
    let code = simulator::Code {
        pre_game: code.pre_game,
        post_move_1: code.post_move.white,
        post_move_2: code.post_move.black,
        game_end_1: code.game_end.white,
        game_end_2: code.game_end.black,
        do_not_include_moves: true,
    };
    let files = stand_ins(&IncludePath::default());
    let program = Program::compile(&code, &files.each_ref().map(|(path, text)| (&**path, *text)));
    let program = program.unwrap();
    let board = FormBoard { fen: form.fen, columns: form.columns, ..FormBoard::default() };
    let mut host = Host::new(&program, &board, Player::First, seed).unwrap();
    let mut entry = Entry::Accepted(host.load().unwrap());
    for text in moves.split(',').filter(|text| !text.is_empty()) {
        assert!(matches!(entry, Entry::Accepted(_)), "before {text}: {entry:?}");
        entry = host.enter(text.trim()).unwrap();
    }
    entry
}

fn page(source: &str, seed: u64, moves: &str) -> Page {
    match enter(source, seed, moves) {
        Entry::Accepted(page) => page,
        other => panic!("{moves}: {other:?}"),
    }
}

fn is_refused(source: &str, moves: &str) -> bool {
    matches!(enter(source, 0, moves), Entry::Refused(_))
}

fn labels(page: &Page, squares: &str) -> String {
    squares.split(' ').map(|square| page.board.get(square).unwrap()).collect()
}

#[test]
fn chess_starts_with_twenty_moves_and_ends_in_mate() {
    assert_eq!(page(CHESS, 0, "").offered.len(), 20);
    let mate = page(CHESS, 0, "f2-f3, p e7-e5, P g2-g4, d8-h4");
    assert_eq!((mate.result, mate.offered.len()), (Outcome::Second, 0));
    assert_eq!(page(CHESS, 0, "e2-e4, resign").result, Outcome::First);
}

#[test]
fn earlier_moves_get_their_implied_effects() {
    let moves =
        "e2-e4, a7-a6, e4-e5, d7-d5, e5-d6, a6-a5, g1-f3, a5-a4, f1-e2, a4-a3, e1-g1, b7-b6";
    assert_eq!(labels(&page(CHESS, 0, moves), "d5 d6 e1 f1 g1 h1"), "@P@RK@");
}

#[test]
fn what_is_no_legal_move_is_refused() {
    let texts = "e7-e5|e2-e5|N e2-e4|e3-e4|e2-e4; Q-e4|e2-e4; P-e4|e2-e4; @-e7|e2-e4; Q-a4|e2-e4; d2-d4|\
                 e2-e4; -e7|e2-e4; e7-|e2-e4; and-e4|e2-e4; or-a4|e2-e4; 0-e4|or e2-e4|and-e4|Q-e4|e2-e9|\
                 e2-e2|e2-e4;|P*e4|pass|won|count|empty e1|set x 1|";
    for text in texts.split('|') {
        assert!(is_refused(CHESS, &format!(" {text}")), "{text}");
    }
}

#[test]
fn a_promotion_is_asked_for_only_when_there_is_a_choice() {
    let race = "h2-h4, g7-g5, h4-g5, a7-a6, g5-g6, a6-a5, g6-h7, a5-a4, h7-g8";
    let Entry::Asks(choices) = enter(CHESS, 0, race) else { panic!("no prompt") };
    assert_eq!(choices.iter().map(|choice| &*choice.label).collect::<String>(), "QRBN");
    assert!(
        is_refused(CHESS, &format!("{race}; K-g8")) && is_refused(CHESS, &format!("{race}; q-g8"))
    );

    let only_rook = chess_with(&[("=QRBN", "=R")]);
    assert_eq!(labels(&page(&only_rook, 0, &format!("{race}, a4-a3")), "g8"), "R");
    let none_captured = chess_with(&[("=QRBN", "=*Q\nholdingsType=1")]);
    assert!(is_refused(&none_captured, race));
}

#[test]
fn repetition_respects_castling_and_en_passant_rights() {
    let result = |moves: &str| page(CHESS, 0, moves).result;
    let knights = "g1-f3, g8-f6, f3-g1, f6-g8,";
    assert_eq!(result(&knights.repeat(2)), Outcome::Draw);
    let rooks = "h1-g1, h8-g8, g1-h1, g8-h8,";
    assert_eq!(result(&format!("g1-f3, g8-f6, {}", rooks.repeat(2))), Outcome::Ongoing);
    assert_eq!(result(&format!("e2-e4, e7-e5, {}", knights.repeat(2))), Outcome::Draw);
    let knights = "g1-f3, b8-c6, f3-g1, c6-b8,";
    assert_eq!(
        result(&format!("e2-e4, a7-a6, e4-e5, d7-d5, {}", knights.repeat(2))),
        Outcome::Ongoing
    );
}

#[test]
fn exactly_one_bishop_converts() {
    let source = include_str!("../../../fixtures/symmetric.txt");
    let opening = "c2-c3, a7-a6, g2-g3, a6-a5, f2-f3, a5-a4, c1-c2, a4-a3";
    assert!(is_refused(source, &format!("{opening}, g1-g2")));
    assert!(!is_refused(source, &format!("{opening}, g1-f2")));
}

fn arrays(source: &str) -> BTreeSet<(String, String)> {
    let array = |seed| {
        let (first, later) = (page(source, seed, ""), page(source, seed, "a2-a3"));
        let white = "a1 b1 c1 d1 e1 f1 g1 h1";
        assert_eq!(labels(&first, white), labels(&later, white));
        (labels(&first, white), labels(&first, &white.replace('1', "8")).to_uppercase())
    };
    (0..24).map(array).collect()
}

/// The four arrays are those of Muller's comment 40011.
#[test]
fn a_symmetric_pair_stays_symmetric() {
    let source = chess_with(&[("KisO2", "K"), ("=QRBN", "=QRBN\nshuffle=KQ:B")]);
    let expected = ["RNBKQBNR", "RNBQKBNR", "RNKBBQNR", "RNQBBKNR"];
    assert_eq!(arrays(&source), expected.map(|array| (array.to_owned(), array.to_owned())).into());
}

#[test]
fn black_follows_the_symmetry_and_bishops_keep_their_shades() {
    let shuffled = |symmetry: &str| {
        let source = include_str!("../../../fixtures/shuffled-chess.txt").replace("KisO2", "K");
        arrays(&format!("symmetry={symmetry}\n{source}"))
    };
    let mirrored = shuffled("mirror");
    assert!(mirrored.len() > 8);
    for (white, black) in mirrored {
        let shades: usize = white.match_indices('B').map(|(file, _)| file % 2).sum();
        assert!(white == black && shades == 1 && white.find('K') == Some(4), "{white} {black}");
    }
    for (white, black) in shuffled("rotate") {
        assert_eq!(white, black.chars().rev().collect::<String>());
    }
    let apart = "symmetry=none\nmaxPromote=0\nshuffle=NR\npawn::::a2\nknight:N:::a1,,a8\nrook::::b1,,b8\nking::K::e1,,e8";
    assert_eq!(arrays(apart).len(), 4);
}
