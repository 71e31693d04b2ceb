//! Piece lines and their square lists.

use super::*;
use crate::model::{ByColor, Color};

/// The setup in the order of the squares, with Black's IDs in lower case.
fn setup(text: &str) -> String {
    let variant = variant(text);
    let pieces = variant.setup.pieces.iter().map(|placed| {
        let id = &variant[placed.piece.kind].id;
        let id = if placed.piece.color == Color::White { id.clone() } else { id.to_lowercase() };
        id + &variant.board.name(placed.square)
    });
    pieces.collect::<Vec<_>>().join(" ")
}

#[test]
fn symmetry_places_blacks_counterparts() {
    assert_eq!(setup("king::::b1"), "Kb1 kb8");
    assert_eq!(setup("symmetry=rotate\nking::::b1"), "Kb1 kg8");
    assert_eq!(setup("symmetry=none\nking::::b1"), "Kb1");
    assert_eq!(setup("rook::::a1\nsymmetry=rotate\nking::::b1"), "Ra1 ra8 Kb1 kg8");
}

#[test]
fn a_blank_entry_starts_blacks_squares_which_have_no_counterpart() {
    assert_eq!(setup("symmetry=none\nking::::e1,,d8"), "kd8 Ke1");
    assert_eq!(setup("king::::,d8,c7"), "kc7 kd8");
    for nothing in ["", ",", "0"] {
        assert_eq!(setup(&format!("royal=0\nking::::{nothing}")), "");
    }
}

#[test]
fn a_range_fills_a_rectangle_from_its_lower_left() {
    assert_eq!(setup("symmetry=none\nking::::a3-b4"), "Ka3 Ka4 Kb3 Kb4");
    let backwards = [("backwards-range", "b4-a3"), ("backwards-range", "a4-b3")];
    assert_eq!(errors("king::::b4-a3,a4-b3"), backwards);
}

#[test]
fn a_later_piece_overwrites_and_a_hole_always_wins() {
    assert_eq!(setup("symmetry=none\nrook::::a1,b1\nking::::b1"), "Ra1 Kb1");
    assert_eq!(setup("Hole::::a1\nking::::a1-b1"), "Kb1 kb8");
    let variant = variant("hole::::a1\nroyal=1\nking::::b1");
    assert_eq!((variant.types.len(), variant.board.holes.len()), (1, 2));
}

#[test]
fn squares_are_named_from_the_first_rank_and_past_z() {
    assert_eq!(
        variant("firstRank=0\nking::::a0").setup.pieces[0].square,
        Square { file: 0, rank: 0 }
    );
    assert_eq!(
        variant("files=36\nranks=36\nking::::aj10").setup.pieces[0].square,
        Square { file: 35, rank: 9 }
    );
}

#[test]
fn empty_fields_come_from_the_name() {
    let variant = variant(
        "graphicsDir=/d/\ngraphicsType=gif\nblackPrefix=B\nKnight::::b1:2\nrook:::/x/%r:a1:1,3\n::K:Man:c1",
    );
    let [knight, rook, man] = &variant.types[..] else { panic!() };
    assert_eq!(
        (knight.name.as_str(), knight.id.as_str(), knight.terms[0].paths().len()),
        ("knight", "K", 8)
    );
    assert_eq!(
        knight.image,
        ByColor { white: "/d/wKnight.gif".into(), black: "/d/BKnight.gif".into() }
    );
    assert_eq!((rook.image.black.as_str(), man.id.as_str()), ("/x/Br.gif", "M"));
    assert_eq!(
        (knight.hand, rook.hand),
        (ByColor { white: 2, black: 2 }, ByColor { white: 1, black: 3 })
    );
}

#[test]
fn the_default_king_castles_three_squares_on_a_wide_board() {
    for (files, moves) in [(8, "KisO2"), (9, "KisO3")] {
        let kinds = |moves: &str| -> Vec<_> {
            variant(&format!("files={files}\nking::{moves}::e1"))
                .types
                .remove(0)
                .terms
                .into_iter()
                .map(|term| term.kind)
                .collect()
        };
        assert_eq!(kinds(""), kinds(moves));
    }
}

#[test]
fn partner_files_are_the_outermost_short_of_a_hole() {
    let files = |text: &str| {
        let outermost = variant(text).castling.outermost;
        [outermost.white, outermost.black].map(|side| (side.low_file, side.high_file))
    };
    assert_eq!(files(CHESS), [(Some(0), Some(7)); 2]);
    assert_eq!(files("rook::::a1,c1,d1\nhole::::b1\nking::::e1"), [(Some(2), None); 2]);
    assert_eq!(
        files("symmetry=none\nrook::::a1,h1,,b8,g8\nking::::e1,,e8"),
        [(Some(0), Some(7)), (Some(1), Some(6))]
    );
    // The last castling piece of a side decides, though it is not royal.
    let two_castlers = "rook::::a1,h1,b2,g2\nduke:D:KisO2::d2\nking::::e1";
    assert_eq!(files(two_castlers), [(Some(1), Some(6)), (Some(0), Some(7))]);
}
