//! The settings of `shuffle.txt`, as H. G. Muller gave them (chessvariants.com comment 40011).

use std::collections::BTreeSet;

use serde::Serialize;

use super::roster::Roster;
use crate::emit::{Rule, Survey};
use crate::model::{BlackShuffle, ByColor, Color, Piece, Spread, Square, TypeId, Variant};

#[derive(Serialize)]
pub struct ShuffleSettings {
    anywhere: ByColor<Vec<String>>,
    shaded: ByColor<Vec<String>>,
    mirrored: Vec<String>,
    independent: bool,
}

impl ShuffleSettings {
    /// `None` if the game is played from the setup as written, which any shuffle may deal.
    pub fn new(
        roster: &Roster,
        partners: &[Square],
        survey: &mut Survey,
    ) -> Option<ShuffleSettings> {
        let variant = roster.variant;
        let shuffle = variant.shuffle.as_ref()?;
        let shuffled = variant.shuffled_types();
        let is_shuffled = |kind| shuffled.contains(&kind);
        let moves_castlers = variant.setup.pieces.iter().any(|placed| {
            let castles = variant[placed.piece.kind].castles() || partners.contains(&placed.square);
            castles && is_shuffled(placed.piece.kind)
        });
        let black = variant.black_shuffle();
        let group = shuffle.groups.first()?;
        let is_even = group.iter().all(|&(kind, spread)| {
            !roster.shares_label(kind) && is_spread(variant, kind, spread, black)
        });
        let troubles = [
            (shuffle.groups.len() > 1, Rule::SuccessiveShuffles),
            (moves_castlers || variant.castling.fischer.is_some(), Rule::ShuffledCastling),
            (!is_even || hides_rotation(variant, &is_shuffled), Rule::UnevenShuffle),
        ];
        let trouble = troubles.into_iter().find_map(|(found, rule)| found.then_some(rule));
        survey.add(trouble.unwrap_or(Rule::Shuffle), variant, &["shuffle"]);

        let labels = |color: Color, wanted: Spread| -> Vec<String> {
            let members = group.iter().filter(|&&(_, spread)| spread == wanted);
            members.map(|&(kind, _)| roster.label(color, kind)).collect()
        };
        trouble.is_none().then(|| ShuffleSettings {
            anywhere: ByColor::from_fn(|color| labels(color, Spread::Anywhere)),
            shaded: ByColor::from_fn(|color| labels(color, Spread::Shades)),
            mirrored: labels(Color::White, Spread::Mirrored),
            independent: black == BlackShuffle::Independent,
        })
    }
}

/// The include keeps what the written setup has: each piece's shade, or a pair's symmetry.
fn is_spread(variant: &Variant, kind: TypeId, spread: Spread, black: BlackShuffle) -> bool {
    Color::BOTH.into_iter().all(|color| {
        let placed = variant.setup.pieces.iter().filter(|put| put.piece == Piece { color, kind });
        let squares: BTreeSet<Square> = placed.map(|put| put.square).collect();
        let light = squares.iter().filter(|at| at.file % 2 != at.rank % 2).count();
        let files = variant.board.files;
        let has_mirror =
            |at: &Square| squares.contains(&Square { file: files - 1 - at.file, ..*at });
        match spread {
            Spread::Anywhere => true,
            Spread::Shades => squares.len() == 1 || 2 * light == squares.len(),
            Spread::Mirrored => {
                let can_pair = files.is_multiple_of(2) && black != BlackShuffle::Independent;
                can_pair && squares.iter().all(has_mirror)
            }
        }
    })
}

/// The include is not told how Black follows White, so a setup with both symmetries is mirrored.
fn hides_rotation(variant: &Variant, is_shuffled: &dyn Fn(TypeId) -> bool) -> bool {
    let pieces = variant.setup.pieces.iter().filter(|put| is_shuffled(put.piece.kind));
    let pieces: BTreeSet<(Square, Piece)> = pieces.map(|put| (put.square, put.piece)).collect();
    let is_mirrored = pieces.iter().all(|&(square, piece)| {
        let opposite = variant.counterpart(square, BlackShuffle::Mirror);
        pieces.contains(&(opposite, Piece { color: !piece.color, ..piece }))
    });
    variant.black_shuffle() == BlackShuffle::Rotate && is_mirrored
}
