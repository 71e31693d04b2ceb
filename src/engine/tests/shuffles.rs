//! Shuffled setups, and Fischer castling in them.

use std::collections::BTreeSet;

use super::{sorted, variant};
use crate::engine::{Game, is_shuffle, shuffle};
use crate::model::{Color, Setup, Variant};

const CHESS: &str = include_str!("../../../fixtures/chess.txt");
const FISCHER: &str = "shuffle=N!BRQK";

fn chess_with(lines: &str) -> Variant {
    variant(&format!("{lines}\n{CHESS}"))
}

/// A side's first rank, from the a-file.
fn array(variant: &Variant, setup: &Setup, color: Color) -> String {
    let on_rank = setup.pieces.iter().filter(|p| variant.board.own_rank(color, p.square) == 0);
    on_rank.map(|placed| variant[placed.piece.kind].id.as_str()).collect()
}

/// White's and Black's arrays for this many seeds.
fn arrays(variant: &Variant, seeds: u64) -> BTreeSet<(String, String)> {
    let both = |setup: Setup| Color::BOTH.map(|color| array(variant, &setup, color)).into();
    (0..seeds).map(|seed| both(shuffle(variant, seed))).collect()
}

fn files(array: &str, id: char) -> Vec<usize> {
    array.match_indices(id).map(|(file, _)| file).collect()
}

/// Both first ranks hold `array`, in which `.` is an empty square, and there are no pawns.
fn with_array(mut variant: Variant, array: &str) -> Variant {
    let mut pieces = std::mem::take(&mut variant.setup.pieces);
    pieces.retain_mut(|placed| {
        let id = &array[usize::from(placed.square.file)..][..1];
        let kind = variant.type_ids().find(|&kind| variant[kind].id == id);
        placed.piece.kind = kind.unwrap_or(placed.piece.kind);
        kind.is_some() && variant.board.own_rank(placed.piece.color, placed.square) == 0
    });
    variant.setup.pieces = pieces;
    variant
}

#[test]
fn fischers_shuffle_gives_all_960_arrays_and_no_other() {
    let arrays = arrays(&chess_with(FISCHER), 12_000);
    for (white, black) in &arrays {
        let (bishops, rooks, king) = (files(white, 'B'), files(white, 'R'), files(white, 'K')[0]);
        assert_eq!(sorted(white.chars()).concat(), "BBKNNQRR");
        assert!(
            (bishops[0] + bishops[1]) % 2 == 1 && rooks[0] < king && king < rooks[1],
            "{white}"
        );
        assert_eq!(white, black);
    }
    assert_eq!(arrays.len(), 960);
}

#[test]
fn a_group_keeps_to_its_own_squares() {
    // Of b, c, d, f and g the bishops take one of three light and one of two dark squares.
    let arrays = arrays(&chess_with("shuffle=N!BQ"), 400);
    assert_eq!(arrays.len(), 3 * 2 * 3);
    assert!(arrays.iter().all(|(white, _)| files(white, 'R') == [0, 7] && &white[4..5] == "K"));
}

#[test]
fn a_lone_piece_with_the_sign_keeps_its_shade() {
    let arrays = arrays(&chess_with("shuffle=NB!Q"), 400);
    let queens: BTreeSet<_> = arrays.iter().map(|(white, _)| files(white, 'Q')[0]).collect();
    assert_eq!(queens, BTreeSet::from([1, 3, 5]));
}

#[test]
fn a_pair_with_a_colon_stands_on_mirror_files() {
    let arrays = arrays(&chess_with("shuffle=:BNQ"), 400);
    let pairs: BTreeSet<_> = arrays.iter().map(|(white, _)| files(white, 'B')).collect();
    assert_eq!(pairs, BTreeSet::from([vec![1, 6], vec![2, 5]]));
}

#[test]
fn groups_are_shuffled_one_after_another() {
    let queens = |line| -> BTreeSet<_> {
        arrays(&chess_with(line), 400).iter().map(|(white, _)| files(white, 'Q')[0]).collect()
    };
    assert_eq!(queens("shuffle=QB,NB"), BTreeSet::from([2, 3, 5]));
    assert_eq!(queens("shuffle=NB,QB"), BTreeSet::from([1, 2, 3, 5, 6]));
}

#[test]
fn black_follows_the_symmetry() {
    let rotated = arrays(&chess_with("symmetry=rotate\nshuffle=NBQ"), 100);
    assert!(rotated.iter().all(|(white, black)| white.chars().eq(black.chars().rev())));
    let independent =
        variant("symmetry=none\nshuffle=NB\nknight:N:N::a1,,a8\nbishop:B:B::b1,,b8\nking:K:K::");
    assert_eq!(arrays(&independent, 100).len(), 4);
}

#[test]
fn only_a_fitting_array_counts_as_a_shuffle() {
    let chess = variant(&format!("{FISCHER}\n{}", CHESS.replace("a2-h2", "")));
    let fits = |array| is_shuffle(&chess, &with_array(chess.clone(), array).setup);
    assert!(fits("BBRKRNNQ") && fits("RNBQKBNR"));
    assert!(!fits("BRBKRNNQ"), "bishops on one shade");
    assert!(!fits("BBKRRNNQ"), "king outside the rooks");
    assert!(!fits("BBRKRNQQ"), "other pieces");
}

#[test]
fn fischer_castling_ends_on_the_orthodox_squares() {
    let cases: [(&str, &[&str]); 6] = [
        ("RK.....R", &["b1-c1,xa1,R@d1", "b1-g1,R@f1,xh1"]),
        ("R.....KR", &["g1-c1,xa1,R@d1", "g1-g1,R@f1,xh1"]),
        ("R....KR.", &["f1-c1,xa1,R@d1", "f1-g1,R@f1"]),
        ("...RKR..", &["e1-c1", "e1-g1"]),
        // The knight stands where the rook must go, and in the king's way to g1.
        ("RK.N...R", &[]),
        // The other rook is in the way of both.
        (".....RKR", &["g1-c1,R@d1,xf1"]),
    ];
    for (array, expected) in cases {
        let mut chess = with_array(chess_with(FISCHER), array);
        chess.setup.pieces.retain(|placed| placed.piece.color == Color::White);
        let game = Game::new(&chess);
        let moves = game.legal().iter().zip(game.notation());
        let castlings = moves.filter(|(mv, _)| mv.partner.is_some()).map(|(_, text)| text);
        assert_eq!(sorted(castlings), sorted(expected), "{array}");
    }
}

#[test]
fn a_fischer_king_crosses_no_attacked_square() {
    // Black's rook on d8 attacks d1, which lies on the way to g1 and not on the way to c1.
    let mut chess = with_array(chess_with(FISCHER), "RK.R...R");
    chess.setup.pieces.retain(|p| (p.piece.color == Color::Black) == (p.square.file == 3));
    let moves = Game::new(&chess).notation();
    assert!(moves.contains(&"b1-c1,xa1,R@d1".to_owned()));
    assert!(!moves.iter().any(|text| text.starts_with("b1-g1")));
}
