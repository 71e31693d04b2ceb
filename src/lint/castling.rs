//! Castling that the starting position rules out.

use std::collections::BTreeSet;

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{Castle, Color, Piece, Placement, Square, TermKind, Variant};

pub fn without_partner(variant: &Variant) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for kind in variant.type_ids().filter(|&kind| variant[kind].castles()) {
        let kings: Vec<&Placement> =
            variant.setup.pieces.iter().filter(|placed| placed.piece.kind == kind).collect();
        for term in &variant[kind].terms {
            let TermKind::Castle(castle) = &term.kind else { continue };
            let lacks_partner = |&color: &Color| {
                let mut own = kings.iter().filter(|king| king.piece.color == color).peekable();
                own.peek().is_some() && !own.any(|king| has_partner(variant, king, castle))
            };
            let sides: Vec<Color> = Color::BOTH.into_iter().filter(lacks_partner).collect();
            let whose = match sides[..] {
                [] => continue,
                [color] => format!("{}'s ", color.name()),
                _ => String::new(),
            };
            let message =
                format!("{whose}{} has no partner to castle with in this way", name(variant, kind));
            let help = "the partner is the outermost piece on its rank, or with `j` the one beside that, \
                        and castling cannot pass it; for no castling, write the move without `O`";
            found
                .push(Diagnostic::warning("no-castling-partner", message).at(term.span).help(help));
        }
    }
    found
}

fn has_partner(variant: &Variant, king: &Placement, castle: &Castle) -> bool {
    let pieces = &variant.setup.pieces;
    variant.castling.partner_files(king.piece.color, castle.inset).any(|file| {
        let square = Square { file, rank: king.square.rank };
        let partner = pieces
            .binary_search_by_key(&square, |placed| placed.square)
            .map(|index| pieces[index].piece);
        let away = i16::from(file) - i16::from(king.square.file);
        let mut directions = castle
            .directions
            .iter()
            .map(|&step| variant.castling.direction(king.piece.color, step));
        partner.is_ok_and(|partner| partner.color == king.piece.color)
            && directions
                .any(|step| step.x * away >= i16::from(castle.distance) + i16::from(castle.fast))
    })
}

/// Fast castling usually lets the king pick any square between itself and its partner.
pub fn fast_gaps(variant: &Variant) -> impl Iterator<Item = Diagnostic> {
    variant.type_ids().filter_map(|kind| {
        let fast = variant[kind].terms.iter().filter_map(|term| match &term.kind {
            TermKind::Castle(castle) if castle.fast => Some((term.span, castle)),
            _ => None,
        });
        let (span, _) = fast.clone().next()?;
        let mut kings = variant.setup.pieces.iter().filter(|placed| placed.piece.kind == kind);
        let (square, distance) = kings.find_map(|king| {
            let (mut between, mut reached) = (BTreeSet::new(), BTreeSet::new());
            for (_, castle) in fast.clone() {
                let own = variant.setup.pieces.iter().filter(|put| {
                    (put.piece.color, put.square.rank) == (king.piece.color, king.square.rank)
                        && variant.on_partner_file(king.piece.color, castle, put.square)
                        && variant.faces(castle, king, put.square)
                });
                for partner in own {
                    let (from, to) = (king.square.file, partner.square.file);
                    let files = from.min(to) + 1..from.max(to);
                    reached.extend(
                        files.clone().filter(|file| file.abs_diff(from) == castle.distance),
                    );
                    between.extend(files);
                }
            }
            let file = *between.difference(&reached).next()?;
            Some((Square { file, ..king.square }, file.abs_diff(king.square.file)))
        })?;
        let message = format!(
            "{} cannot castle fast to {}, though that lies between it and its partner",
            name(variant, kind),
            variant.board.name(square)
        );
        let help = format!("each `pO` term is one distance; add `ispO{distance}` for this one");
        Some(Diagnostic::note("fast-castling-gap", message).at(span).help(help))
    })
}

/// The Diagram's script of 2020 takes the partner files of one side for both.
pub fn unlike_the_diagram(variant: &Variant) -> Option<Diagnostic> {
    let castling = &variant.castling;
    let differs = |king: &&Placement| {
        variant[king.piece.kind].castles()
            && castling.outermost[king.piece.color] != castling.in_the_diagram
    };
    let Piece { color, kind } = variant.setup.pieces.iter().find(differs)?.piece;
    let message = format!(
        "{}'s {} castles with the outermost pieces of its own rank, but the Diagram of 2020 takes \
         other files for it",
        color.name(),
        name(variant, kind)
    );
    let help = "that Diagram uses the files of the last castling royal for both sides; \
                `presetc moves` shows what the preset allows";
    Some(Diagnostic::note("castling-files", message).at(variant[kind].span).help(help))
}
