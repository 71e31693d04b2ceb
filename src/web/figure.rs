//! How a piece is shown on the page's board.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::emit::Labels;
use crate::model::{Color, Piece, PieceType, Range, TermKind, TypeId, Variant};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Figure {
    /// The type's place in the definition, from 0.
    pub kind: usize,
    pub label: String,
    /// What is written on it: its ID or, if that does not tell it apart, White's label.
    pub letters: String,
    pub name: String,
    pub color: Color,
    /// The letter of the chess piece that moves as this one does.
    pub orthodox: Option<char>,
}

pub struct Figures<'a> {
    variant: &'a Variant,
    labels: &'a Labels,
    /// By White's label, since types that share a label look alike on the site.
    orthodox: BTreeMap<&'a str, char>,
}

impl<'a> Figures<'a> {
    pub fn new(variant: &'a Variant, labels: &'a Labels) -> Self {
        let entry = |kind| Some((white_label(labels, kind), orthodox(&variant[kind])?));
        Figures { variant, labels, orthodox: variant.type_ids().filter_map(entry).collect() }
    }

    pub fn of(&self, piece: Piece) -> Figure {
        let kind = &self.variant[piece.kind];
        let is_unclear = has_namesake(self.variant, piece.kind);
        Figure {
            kind: piece.kind.index(),
            letters: if is_unclear { white_label(self.labels, piece.kind) } else { &kind.id }
                .into(),
            label: self.labels.of(piece).to_owned(),
            name: kind.name.clone(),
            color: piece.color,
            orthodox: self.orthodox.get(white_label(self.labels, piece.kind)).copied(),
        }
    }
}

/// Whether a type that looks different has the same ID.
pub fn has_namesake(variant: &Variant, kind: TypeId) -> bool {
    variant
        .types
        .iter()
        .any(|other| other.id == variant[kind].id && !other.is_twin_of(&variant[kind]))
}

fn white_label(labels: &Labels, kind: TypeId) -> &str {
    labels.of(Piece { color: Color::White, kind })
}

/// Goes by the moves, not the name. First moves and castling vary from game to game, and do not count.
fn orthodox(piece: &PieceType) -> Option<char> {
    let (mut moves, mut captures) = (BTreeSet::new(), BTreeSet::new());
    for term in piece.terms.iter().filter(|term| !term.initial && term.only_from.is_none()) {
        let paths = match &term.kind {
            TermKind::Paths(paths) => paths,
            TermKind::Castle(_) => continue,
            _ => return None,
        };
        for path in paths {
            let [leg] = path[..] else { return None };
            if !leg.is_plain() || matches!(leg.range, Range::UpTo(2..)) {
                return None;
            }
            let stride = (leg.step.x, leg.step.y, leg.range == Range::Unlimited);
            moves.extend(leg.ends.empty.then_some(stride));
            captures.extend(leg.ends.captures().then_some(stride));
        }
    }
    let all_ways = |steps: &[(i16, i16)], slides: bool| -> BTreeSet<_> {
        let turns = |&(x, y): &(i16, i16)| [(x, y), (-y, x), (-x, -y), (y, -x)];
        steps.iter().flat_map(turns).map(|(x, y)| (x, y, slides)).collect()
    };
    if moves == [(0, 1, false)].into() && captures == [(-1, 1, false), (1, 1, false)].into() {
        return Some('P');
    }
    let officers = [
        ('N', all_ways(&[(1, 2), (2, 1)], false)),
        ('B', all_ways(&[(1, 1)], true)),
        ('R', all_ways(&[(0, 1)], true)),
        ('Q', all_ways(&[(0, 1), (1, 1)], true)),
        ('K', all_ways(&[(0, 1), (1, 1)], false)),
    ];
    let (letter, _) = officers.into_iter().find(|(_, ways)| *ways == moves && *ways == captures)?;
    (letter != 'K' || piece.royal).then_some(letter)
}
