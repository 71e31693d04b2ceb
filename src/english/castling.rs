//! Castling, told by the partners that the setup gives it.

use std::collections::BTreeSet;
use std::iter::successors;

use indexmap::IndexMap;

use super::grammar::{counted, number, one_of, when};
use super::names::Names;
use super::{legs, squares};
use crate::model::{ByColor, Castle, Placement, Square, Term, TermKind, TypeId};

/// Each goes on from "it may". A term that no partner can serve gives none.
pub fn actions(names: &Names, kind: TypeId, terms: &[&Term]) -> Vec<String> {
    let variant = names.variant;
    let fischer = variant.castling.fischer.filter(|fischer| fischer.king == kind);
    // By manner, partner and direction, the distances.
    let mut alike: IndexMap<(bool, String, String), BTreeSet<u8>> = IndexMap::new();
    for term in terms {
        let TermKind::Castle(castle) = &term.kind else { continue };
        let is_fixed = term.initial && fischer.is_none();
        let partner = match fischer {
            Some(fischer) => Some(format!("an unmoved {}", names.name(fischer.partner))),
            None => partners(names, kind, castle, is_fixed),
        };
        let way = legs::directions(&castle.directions.iter().copied().collect());
        let way = if is_fixed { String::new() } else { format!(" {way}") };
        if let Some(partner) = partner {
            alike.entry((castle.fast, partner, way)).or_default().insert(castle.distance);
        }
    }
    let tell = |((fast, partner, way), mut distances): ((bool, String, String), BTreeSet<u8>)| {
        let longest = distances.pop_last().map(|most| counted(most, "square"));
        let far = one_of(distances.into_iter().map(number).chain(longest));
        let goes = format!("{far}{way} toward that partner");
        let lands = "which lands next to it on the other side";
        let manner = match (fast, fischer) {
            (true, _) => format!(
                "castle fast with {partner}: it leaps {goes}, onto an empty square short of it, and the partner goes to the square that it left. The squares between may be occupied or attacked"
            ),
            (false, None) => format!(
                "castle with {partner}: it goes {goes}, {lands}. The squares between the two must be empty"
            ),
            (false, Some(_)) => format!(
                "castle with {partner}. In the setup above it goes {goes}, {lands}, and wherever the shuffle puts the two, they end on those same squares. No other piece may be in the way of either"
            ),
        };
        let check = format!(". It may not do so out of{} or into check", when(!fast, ", through"));
        manner + when(variant[kind].royal, &check)
    };
    alike.into_iter().map(tell).collect()
}

/// "the unmoved rook on a1 or h1". `is_fixed` if the king castles only from where it starts.
fn partners(names: &Names, kind: TypeId, castle: &Castle, is_fixed: bool) -> Option<String> {
    let variant = names.variant;
    let own = |color| variant.setup.pieces.iter().filter(move |put| put.piece.color == color);
    let reaches = |king: &Placement, partner: Square| {
        castle.directions.iter().any(|&direction| {
            let step = variant.castling.direction(king.piece.color, direction);
            let line = successors(Some(king.square), |&at| variant.board.offset(at, step));
            let gap = line.take_while(|&at| variant.is_playable(at)).position(|at| at == partner);
            gap >= Some(usize::from(castle.distance) + usize::from(castle.fast))
        })
    };
    let placed = ByColor::from_fn(|color| -> Vec<&Placement> {
        let kings = own(color).filter(|put| put.piece.kind == kind);
        let serves = |put: &&Placement| match is_fixed {
            true => kings.clone().any(|king| reaches(king, put.square)),
            false => names.armies[color].contains(&kind),
        };
        own(color)
            .filter(|put| variant.on_partner_file(color, castle, put.square))
            .filter(serves)
            .collect()
    });
    let kinds: BTreeSet<_> =
        placed.white.iter().chain(&placed.black).map(|put| put.piece.kind).collect();
    let first = *kinds.first()?;
    let is_known = kinds.len() == 1 && !variant.shuffled_types().contains(&first);
    let name = if is_known { names.name(first) } else { "piece" };
    let places = ByColor::from_fn(|color| placed[color].iter().map(|put| put.square).collect());
    Some(format!(
        "the unmoved {name} on {}",
        squares::any_of(variant, &names.owners(kind), &places)
    ))
}
