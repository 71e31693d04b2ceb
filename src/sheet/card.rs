//! One piece on the sheet: its pictures, and in words what they cannot show.

use std::collections::BTreeSet;

use serde::Serialize;

use super::picture::Picture;
use super::stage::Stage;
use super::{boards, scenes};
use crate::emit::Preset;
use crate::engine::Study;
use crate::explain::{Scope, pieces};
use crate::model::{Color, Piece, Placement, Setup, Term, TermKind, TypeId, Variant};

/// The work that the pictures of all the types together may take: see `Stage::cost`.
const BUDGET: u64 = 400_000_000;

#[derive(Serialize)]
pub struct Card {
    name: String,
    white: String,
    black: String,
    pub pictures: Vec<Picture>,
    pub notes: Vec<String>,
}

impl Card {
    pub fn new(scope: &Scope, preset: &Preset, kind: TypeId) -> Card {
        let variant = scope.variant;
        let label = |color| preset.labels.of(Piece { color, kind }).to_owned();
        let white = label(Color::White);
        let budget = BUDGET / scope.names.usage.on_board.len().max(8) as u64;
        let moves = scenes::pictures(&Stage::new(variant, kind), &white, budget);
        let mut notes = notes(scope, kind);
        if moves.is_none() {
            notes.insert(0, "Its moves have too many paths to draw.".to_owned());
        }
        let morph = boards::morph(variant, kind);
        let pictures = moves.into_iter().flatten().chain(morph).collect();
        Card {
            name: variant[kind].name.clone(),
            white,
            black: label(Color::Black),
            pictures,
            notes,
        }
    }
}

fn notes(scope: &Scope, kind: TypeId) -> Vec<String> {
    let variant = scope.variant;
    let is_undrawn = |term: &Term| {
        term.has_conditions()
            || term.copies()
            || term.legs().any(|leg| leg.ends.relay)
            || variant.is_succession(kind, term)
    };
    let hand = variant[kind].hand;
    let hand = (hand.white + hand.black > 0 && scope.held.contains(&kind))
        .then(|| format!("In hand: White {}, Black {}.", hand.white, hand.black));
    let told = [
        pieces::moves(scope, kind, is_undrawn),
        castlings(variant, kind),
        pieces::rules(scope, kind),
    ];
    told.into_iter().flatten().chain(boards::brouhaha(variant, kind)).chain(hand).collect()
}

/// White's castlings in the setup as written, with all but the partners taken away.
fn castlings(variant: &Variant, kind: TypeId) -> Vec<String> {
    if !variant[kind].castles() {
        return Vec::new();
    }
    let own = || variant.setup.pieces.iter().filter(|put| put.piece.color == Color::White);
    let Some(king) = own().find(|put| put.piece.kind == kind) else {
        return vec!["Castles.".to_owned()];
    };
    let mut alone = variant.clone();
    let castles = |term: &Term| matches!(term.kind, TermKind::Castle(_));
    alone.types[kind.index()].terms.retain(castles);
    alone.setup = Setup { pieces: vec![*king], to_move: Color::White, last_move: None };
    let study = Study::new(alone, king.square);
    let mut bench = study.bench();
    let name = |square| variant.board.name(square);
    let mut notes = BTreeSet::new();
    for &Placement { square, piece, .. } in own().filter(|put| put.square != king.square) {
        for route in bench.routes(&[(square, piece)], None) {
            let (from, to, partner) =
                (name(king.square), name(route.to), &variant[piece.kind].name);
            notes.extend(route.carried.iter().map(|&(source, target)| {
                format!("Castles {from}-{to}, {partner} {}-{}.", name(source), name(target))
            }));
        }
    }
    notes.into_iter().collect()
}
