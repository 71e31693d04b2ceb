//! Expected values come from other programs, from published counts, or from the rules as written.

mod cases;
mod manual;
mod perft;
mod properties;
mod reasons;
mod recorded;
mod shuffles;
mod vectors;

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

pub use self::cases::{Case, Claim, Fact};
pub use self::manual::examples;
use super::Game;
use crate::lower;
use crate::model::{Color, Piece, Placement, Square, Variant};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

#[track_caller]
fn variant(text: &str) -> Variant {
    let reading = lower::read(text);
    let variant = reading.variant.unwrap_or_else(|| panic!("{text}\n{:#?}", reading.diagnostics));
    assert_eq!(variant.undefined, [], "{text}");
    variant
}

fn fixture(name: &str) -> Variant {
    variant(&fs::read_to_string(fixtures().join(name).with_extension("txt")).unwrap())
}

/// The game after these moves, or why one of them cannot be played.
pub fn played<'v>(variant: &'v Variant, moves: &[impl AsRef<str>]) -> Result<Game<'v>, String> {
    let mut game = Game::new(variant);
    for text in moves.iter().map(AsRef::as_ref) {
        game.find(text)
            .and_then(|mv| game.play(&mv))
            .map_err(|reason| format!("{text}: {reason}"))?;
    }
    Ok(game)
}

/// Orthodox pieces, placed by the first field of a FEN. Pawns, rooks and kings are unmoved where
/// they could have started.
fn chess_position(fen: &str) -> Variant {
    let mut chess = fixture("chess");
    chess.setup.pieces.clear();
    for (rank, row) in (0..8).rev().zip(fen.split('/')) {
        let mut file = 0;
        for letter in row.chars() {
            let id = letter.to_ascii_uppercase().to_string();
            if let Some(kind) = chess.type_ids().find(|&kind| chess[kind].id == id) {
                let color = if letter.is_uppercase() { Color::White } else { Color::Black };
                let square = Square { file, rank };
                let unmoved = chess.board.own_rank(color, square) == u8::from(id == "P")
                    && (id != "K" || file == 4);
                chess.setup.pieces.push(Placement {
                    square,
                    piece: Piece { color, kind },
                    unmoved,
                });
            }
            file += letter.to_digit(10).map_or(1, |gap| gap as u8);
        }
    }
    chess.setup.pieces.sort_by_key(|placed| placed.square);
    chess
}

/// Each line of each file in `folder`, with the file's stem and the line's number.
fn records<T: DeserializeOwned>(folder: &Path) -> Vec<(String, usize, T)> {
    let mut records = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "jsonl") {
            let stem = path.file_stem().unwrap().to_string_lossy();
            for (number, line) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
                records.push((stem.to_string(), number, serde_json::from_str(line).unwrap()));
            }
        }
    }
    assert!(!records.is_empty(), "{} holds no records", folder.display());
    records
}

fn sorted<T: ToString>(moves: impl IntoIterator<Item = T>) -> Vec<String> {
    let mut moves: Vec<_> = moves.into_iter().map(|mv| mv.to_string()).collect();
    moves.sort();
    moves
}
