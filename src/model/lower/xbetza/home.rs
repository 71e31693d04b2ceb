//! `ii`: a move that a piece has on the starting squares of its type, moved or not.

use crate::model::{
    ByColor, Changes, Color, Leg, Piece, Square, Term, TermKind, TypeId, Undefined, Variant, Wrap,
};

/// Gives each `ii` term its squares, or makes it an initial move where that means the same.
pub fn resolve_homes(variant: &mut Variant) {
    for kind in variant.type_ids() {
        let Some(term) = variant[kind].terms.iter().find(|term| term.only_from.is_some()) else {
            continue;
        };
        let mut shuffled =
            variant.shuffle.iter().flat_map(|shuffle| shuffle.groups.iter().flatten());
        if shuffled.any(|&(other, _)| other == kind) {
            let name = "the modifier ii on a shuffled piece".to_owned();
            variant.undefined.push(Undefined { name, span: term.span });
        }
        let homes = ByColor::from_fn(|color| starting_squares(variant, Piece { color, kind }));
        let as_initial = never_returns(variant, kind, &homes);
        let terms = variant.types[kind.index()].terms.iter_mut();
        for term in terms.filter(|term| term.only_from.is_some()) {
            term.initial = as_initial;
            term.only_from = (!as_initial).then(|| homes.clone());
        }
    }
}

fn starting_squares(variant: &Variant, piece: Piece) -> Vec<Square> {
    let placed = variant.setup.pieces.iter().filter(|placed| placed.piece == piece);
    placed.map(|placed| placed.square).collect()
}

/// Whether a piece of this type stands on a starting square exactly as long as it is unmoved.
fn never_returns(variant: &Variant, kind: TypeId, homes: &ByColor<Vec<Square>>) -> bool {
    let piece = &variant[kind];
    let one_rank = |color: Color| homes[color].windows(2).all(|pair| pair[0].rank == pair[1].rank);
    let mut terms = variant.types.iter().flat_map(|other| &other.terms);
    let others_interfere = terms.any(|term| {
        let moves_another = term.legs().any(|leg| leg.unloads || leg.ends.relay);
        moves_another || matches!(term.kind, TermKind::Imitate(_))
    });
    let is_target = variant.type_ids().any(|other| {
        let changes = Changes::of(variant, other);
        let mut choices = changes.sets.iter().flat_map(|&set| &variant.promotion.sets[set]);
        let chosen = choices.any(|&choice| variant.chosen(other, choice) == Some(kind));
        other != kind && (chosen || changes.types.contains(&kind))
    });
    let enters = !piece.drops.is_empty() || variant.gating != Default::default();
    let advances = piece.terms.iter().all(only_advances);
    advances
        && Color::BOTH.into_iter().all(one_rank)
        && !(piece.royal || others_interfere || is_target || enters)
}

fn only_advances(term: &Term) -> bool {
    let forward = |leg: &Leg| leg.step.y > 0 && leg.wrap != Wrap::Torus;
    matches!(term.kind, TermKind::Paths(_)) && term.legs().all(forward)
}
