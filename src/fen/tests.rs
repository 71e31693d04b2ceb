//! The perft counts are those of the Chess Programming Wiki's page "Perft Results".

use crate::{Definition, Start, Target};

const CHESS: &str = include_str!("../../fixtures/chess.txt");
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn read(text: &str) -> Definition {
    Definition::read("game", text.as_bytes(), None).unwrap()
}

fn start(fen: &str) -> Start {
    Start { fen: Some(fen.to_owned()), ..Start::default() }
}

/// The legal moves that start with `prefix`, which the engine and the presets must agree on.
#[track_caller]
fn moves(text: &str, fen: &str, prefix: &str, targets: &[Target]) -> String {
    let legal = |via| read(text).replay(&start(fen), via, &[]).unwrap().plies.remove(0).legal;
    let mut moves = legal(None);
    targets.iter().for_each(|&target| assert_eq!(legal(Some(target)), moves, "{target}"));
    moves.retain(|text| text.starts_with(prefix));
    moves.join(" ")
}

#[test]
fn chess_gives_the_published_counts() {
    for (fen, depth, count) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 3, 8_902),
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 3, 9_467),
        ("r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1", 3, 9_467),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 3, 89_890),
    ] {
        assert_eq!(read(CHESS).perft(&start(fen), depth).unwrap(), count, "{fen}");
    }
}

#[test]
fn the_rights_say_which_partners_have_moved() {
    let castlings = |rights: &str| {
        let legal = moves(CHESS, &format!("4k3/8/8/8/8/8/8/R3K2R {rights}"), "e1", &[]);
        ["e1-c1", "e1-g1"].map(|castling| legal.contains(castling))
    };
    assert_eq!(castlings(""), [true, true]);
    assert_eq!(castlings("w K"), [false, true]);
    assert_eq!(castlings("w A"), [true, false]);
    assert_eq!(castlings("w -"), [false, false]);
    let fischer = include_str!("../../fixtures/fischer.txt");
    let legal = moves(fischer, "4k3/8/8/8/8/8/8/1RK3R1 w K", "c1", &[Target::Standalone]);
    assert!(legal.contains("R@f1") && !legal.contains("R@d1"), "{legal}");
}

#[test]
fn the_en_passant_square_reaches_the_engine_and_both_presets() {
    let pawn = |passed: &str| {
        let fen = format!("4k3/8/8/3pP3/8/8/8/4K3 w - {passed}");
        moves(CHESS, &fen, "e5", &[Target::Betza, Target::Standalone])
    };
    assert_eq!(pawn("d6"), "e5-d6,xd5 e5-e6");
    assert_eq!(pawn("-"), "e5-e6");
}

#[test]
fn a_hand_and_a_long_id_are_read() {
    let text = "files=3\nranks=3\nmaxPromote=0\ndragon:+R:fW@1:dragon::2\nking:K:K:king:a1";
    assert_eq!(moves(text, "2k/3/K2[{+R}]", "+", &[Target::Standalone]), "+R@b1 +R@c1");
    assert_eq!(moves(text, "2k/3/K2[{+r}]", "+", &[]), "");
    assert_eq!(moves(text, "2k/1+r1/K2[] b", "b2", &[]), "b2-b1");
}

#[test]
fn a_faulty_fen_names_its_fault() {
    for (fen, why) in [
        ("8/8", "the number of ranks is 2, not 8"),
        ("4k3/8/8/8/8/8/99999999/4K3", "rank 2 has 65535 squares, not 8"),
        ("4k3/8/8/8/8/8/8/4X3", "`X` is the ID of no piece"),
        ("4k3/8/8/8/8/8/8/4K3[2N]", "the hand holds a count"),
        ("4k3/8/8/8/8/8/8/4K3 white", "the side to move is `white`"),
        ("4k3/8/8/8/8/8/8/4K3 w K", "the castling right `K`"),
        ("4k3/8/8/8/8/8/8/4K3 w - j6", "the e.p. square `j6`"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "no last move can have left an e.p. right on e6"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 bm", "`bm` follows the last field"),
    ] {
        let error = read(CHESS).perft(&start(fen), 1).unwrap_err().to_string();
        assert!(error.starts_with("error[bad-fen]") && error.contains(why), "{error}");
    }
}

#[test]
fn a_label_in_a_hand_is_the_type_of_that_side() {
    let spartan = include_str!("../../starters/spartan.txt");
    let moves = moves(spartan, "2k5/8/8/8/8/8/h7/4K3[k] b", "a2-b1=K", &[Target::Standalone]);
    assert_eq!(moves, "a2-b1=K");
}
