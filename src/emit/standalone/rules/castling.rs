//! `O`: castling, orthodox and Fischer's.

use super::module::*;
use crate::model::{Castle, Step, Term, TermKind, TypeId};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/castling.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    let fischer = plan.variant.castling.fischer;
    values.mask("castles", Bits::OfRoutes, traits::CASTLING);
    values.set("isFischerCastling", fischer.is_some());
    values.set(
        "fischerPartners",
        by_side(|color| fischer.map_or(0, |fischer| plan.codes.moved(color, fischer.partner))),
    );
    values.by_piece("castlers", |man| match plan.piece(man).terms.iter().any(Term::copies) {
        _ if plan.terms(man).any(|term| castles(term) && term.initial) => 2,
        copies => u8::from(copies || plan.terms(man).any(castles)),
    });
    let partners = |color| {
        let mut squares = Area::from_iter(plan.partners[color].iter().copied());
        if fischer.is_some() {
            squares.add(&plan.squares.shuffled_starts[color]);
        }
        Expr::list(squares.iter().map(|square| plan.grid.cell(square)))
    };
    values.set("partnerSquares", by_side(partners));
}

fn allows(_: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    match shortcut {
        PlainPaths | ReplayQuiet | ReplayWritten => Soundness::unless(moves.term_is(castles)),
        OwnMoves | ListQuiet | ListCapture | ReplayCapture | AttackTable | ListDrop => Sound,
    }
}

fn castles(term: &Term) -> bool {
    matches!(term.kind, TermKind::Castle(_))
}

/// The data of the route by which a type castles in one direction.
pub fn way_to_castle(plan: &Plan, kind: TypeId, castle: &Castle, direction: Step) -> Expr {
    let (variant, grid) = (plan.variant, &plan.grid);
    let step = |color| variant.castling.direction(color, direction);
    let partners = |color| {
        let own = variant.entrances().filter(|placed| placed.piece.color == color);
        let fitting = own.filter(|placed| variant.on_partner_file(color, castle, placed.square));
        Expr::list(indexmap::IndexSet::<_>::from_iter(
            fitting.map(|placed| grid.cell(placed.square)),
        ))
    };
    let fischer =
        variant.castling.fischer.filter(|fischer| fischer.king == kind && direction.y == 0);
    let goals = fischer.map_or(Expr::Array(Vec::new()), |fischer| {
        by_side(|color| {
            i32::from(fischer.king_file[color])
                + i32::from(step(color).x) * i32::from(castle.distance)
        })
    });
    let steps = by_side(|color| grid.step(step(color)));
    record("castling", [steps, castle.distance.into(), by_side(partners), goals])
}
