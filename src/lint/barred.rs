//! Moves that have no square left to end on, since their piece is kept out of them all.

use super::{is_plain_leaps, name};
use crate::diagnostic::Diagnostic;
use crate::model::{Arrival, Color, Ends, Piece, Prey, Square, Term, TypeId, Variant};

pub fn terms(variant: &Variant) -> Vec<Diagnostic> {
    let is_confined = |&kind: &TypeId| {
        variant[kind]
            .morph
            .iter()
            .flat_map(|morph| morph.entries())
            .any(|arrival| arrival == Arrival::Barred)
    };
    let mut found = Vec::new();
    let mut royal_squares = None;
    for kind in variant.type_ids().filter(is_confined) {
        for term in variant[kind].terms.iter().filter(|term| !term.exempt) {
            let is_lost = |color: Color| {
                let piece = Piece { color, kind };
                if !takes_only_royals(term) {
                    return has_no_room(variant, piece, term);
                }
                let royals = royal_squares.get_or_insert_with(|| of_royals(variant));
                let mut targets = royals.iter().filter(|royal| royal.0 != color).peekable();
                targets.peek().is_some() && targets.all(|&(_, to)| is_barred(variant, piece, to))
            };
            if Color::BOTH.into_iter().all(is_lost) {
                let message = format!(
                    "this move can never be made: {} is barred from each square that it could end on",
                    name(variant, kind)
                );
                let help = "put an apostrophe after it, as in `fkR'`, to exempt it from the bar; \
                            otherwise remove it";
                found.push(Diagnostic::error("barred-move", message).at(term.span).help(help));
            }
        }
    }
    found
}

fn is_barred(variant: &Variant, piece: Piece, square: Square) -> bool {
    variant.arrival(piece, square) == Arrival::Barred
}

fn squares(variant: &Variant) -> impl Iterator<Item = Square> + use<> {
    let (files, ranks) = (variant.board.files, variant.board.ranks);
    (0..ranks).flat_map(move |rank| (0..files).map(move |file| Square { file, rank }))
}

fn takes_only_royals(term: &Term) -> bool {
    let royal = Ends { enemy: Prey::Royal, ..Ends::default() };
    !term.paths().is_empty()
        && term.paths().iter().all(|path| path.last().is_some_and(|leg| leg.ends == royal))
}

/// Where each side's royals can stand, if none of their own moves is exempt from their bars.
fn of_royals(variant: &Variant) -> Vec<(Color, Square)> {
    let royals: Vec<TypeId> = variant.type_ids().filter(|&kind| variant[kind].royal).collect();
    let may_stand = |color, square| {
        royals.iter().any(|&kind| {
            let mut terms = variant[kind].terms.iter();
            terms.any(|term| term.exempt && !takes_only_royals(term))
                || !is_barred(variant, Piece { color, kind }, square)
        })
    };
    let placed = variant.setup.pieces.iter().filter(|put| variant[put.piece.kind].royal);
    let open = Color::BOTH
        .into_iter()
        .flat_map(|color| squares(variant).map(move |square| (color, square)));
    open.filter(|&(color, square)| may_stand(color, square))
        .chain(placed.map(|put| (put.piece.color, put.square)))
        .collect()
}

/// Whether the term is plain leaps, and none joins two squares that the piece can stand on.
fn has_no_room(variant: &Variant, piece: Piece, term: &Term) -> bool {
    if !is_plain_leaps(term) || variant[piece.kind].terms.iter().any(|term| term.exempt) {
        return false;
    }
    let starts = variant.setup.pieces.iter().filter(|put| put.piece == piece).map(|put| put.square);
    // A piece that starts nowhere arrives by a change of type, perhaps on a barred square.
    if starts.clone().next().is_none() {
        return false;
    }
    let mut origins =
        starts.chain(squares(variant).filter(|&square| !is_barred(variant, piece, square)));
    !origins.any(|from| {
        let mut ends = term
            .legs()
            .filter_map(|leg| variant.board.offset(from, leg.step.for_color(piece.color)));
        ends.any(|to| !is_barred(variant, piece, to))
    })
}
