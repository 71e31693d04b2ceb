//! The counts that the Chess Programming Wiki publishes as "Perft Results".

use super::chess_position;
use crate::engine::{Game, perft};

const COUNTS: [(&str, &[u64]); 5] = [
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", &[20, 400, 8_902, 197_281, 4_865_609]),
    // Kiwipete.
    ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R", &[48, 2_039, 97_862, 4_085_603]),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", &[14, 191, 2_812, 43_238, 674_624]),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1", &[6, 264, 9_467, 422_333]),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R", &[44, 1_486, 62_379, 2_103_487]),
];

const QUICK: u64 = 200_000;

fn assert_counts(wanted: fn(u64) -> bool) {
    for (fen, counts) in COUNTS {
        let chess = chess_position(fen);
        for (depth, &count) in (1..).zip(counts).filter(|&(_, &count)| wanted(count)) {
            assert_eq!(perft(&Game::new(&chess), depth), count, "{fen} to depth {depth}");
        }
    }
}

#[test]
fn shallow_counts_are_the_published_ones() {
    assert_counts(|count| count <= QUICK);
}

#[test]
#[ignore = "slow"]
fn deep_counts_are_the_published_ones() {
    assert_counts(|count| count > QUICK);
}
