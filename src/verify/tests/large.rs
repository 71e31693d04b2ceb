//! Boards at the limits, where a set of offsets fills several machine words.

use super::*;
use crate::model::Board;

/// A few pieces near the corners, so that their moves reach the far edges and cross the seams.
fn sparse(files: u8, ranks: u8, moves: &str) -> Variant {
    let last = Board::file_name(files - 1);
    read(&format!(
        "files={files}\nranks={ranks}\nsymmetry=rotate\nmaxPromote=0\n\
         guard:G:K:guard:a2,b2,{last}2\nodd:O:{moves}:odd:b1,{last}1\nking:K:K:king:a1"
    ))
}

#[test]
fn long_moves_agree_with_the_engine_on_the_widest_and_tallest_boards() {
    for (files, ranks) in [(64, 6), (33, 7), (5, 64)] {
        for moves in ["Q", "oQ", "ooNN", "mRcpR", "gQ", "FyafsF", "yasW"] {
            let variant = sparse(files, ranks, moves);
            let report = run(&variant, &build(&variant, Target::Standalone), 0, 1, 8);
            assert!(report.counterexample().is_none(), "{files}x{ranks} {moves}: {report}");
        }
    }
}
