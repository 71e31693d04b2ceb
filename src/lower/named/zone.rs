//! A plain `promote` is the Diagram's promotion zone, which the site's include can enforce too.

use crate::model::{
    Arrival, Choice, ChoiceSet, Color, Encounter, Morph, Piece, PromotionStyle, Square, TypeId,
    Variant,
};

/// Turns the `promote` lines into the zone and its choices, if that gives the very same game.
pub fn prefer_zone(variant: &mut Variant) {
    let is_named =
        |entry| matches!(entry, Arrival::Choose(set) if variant.promotion.by_name.contains(&set));
    let promotes =
        |&kind: &TypeId| variant[kind].morph.iter().flat_map(Morph::entries).any(is_named);
    let movers: Vec<TypeId> = variant.type_ids().filter(promotes).collect();
    let Some((zone, set)) = as_zone(variant, &movers) else { return };
    for kind in movers {
        let piece = &mut variant.types[kind.index()];
        let is_named = |entry| matches!(entry, Arrival::Choose(set) if variant.promotion.by_name.contains(&set));
        for table in piece
            .morph
            .iter_mut()
            .flat_map(|morph| [&mut morph.squares.white, &mut morph.squares.black])
        {
            *table = table.map(|entry| if is_named(entry) { Arrival::Nothing } else { entry });
        }
        piece.morph.take_if(|morph| morph.entries().all(|entry| entry == Arrival::Nothing));
        (piece.promotes, piece.up_to_max_promote) = (true, true);
    }
    let promotion = &mut variant.promotion;
    let named = std::mem::take(&mut promotion.by_name);
    // Copies for twins may follow the named sets, and are found by their numbers.
    if named.last() == Some(&(promotion.sets.len() - 1)) {
        promotion.sets.truncate(promotion.sets.len() - named.len());
    }
    (promotion.zone, promotion.sets[0]) = (zone, set);
}

fn as_zone(variant: &Variant, movers: &[TypeId]) -> Option<(u8, ChoiceSet)> {
    let takes_the_zone = |kind: TypeId| {
        let piece = &variant[kind];
        let entries = || piece.captures.iter().flat_map(|row| row.entries());
        piece.promotes
            || piece.morph.iter().flat_map(Morph::entries).any(|entry| entry == Arrival::Choose(0))
            || entries()
                .any(|entry| matches!(entry, Encounter::Become(new) if movers.contains(&new)))
    };
    // The zone heeds no apostrophe, yields to the matrix, and restarts the move limit.
    let fits_the_zone = |&kind: &TypeId| {
        let piece = &variant[kind];
        let mut entries = piece.captures.iter().flat_map(|row| row.entries());
        entries.all(|entry| {
            matches!(entry, Encounter::Normal | Encounter::NoCapture | Encounter::NoCaptureOrHop)
        }) && piece.terms.iter().all(|term| !term.exempt)
            && variant.restarts_move_limit(kind)
    };
    let is_free =
        variant.promotion.style == PromotionStyle::Chess && !variant.type_ids().any(takes_the_zone);
    if !is_free || !movers.iter().all(fits_the_zone) {
        return None;
    }
    let pieces = movers.iter().flat_map(|&kind| Color::BOTH.map(|color| Piece { color, kind }));
    let mut by_depth = pieces.map(|piece| sets_by_depth(variant, piece));
    let sets = by_depth.next()??;
    by_depth
        .all(|other| other.as_ref() == Some(&sets))
        .then(|| Some((sets.len() as u8, bounded(&sets)?)))?
}

/// The choices on each rank from the last inward, if whole ranks have them, and with no gap.
fn sets_by_depth(variant: &Variant, piece: Piece) -> Option<Vec<&ChoiceSet>> {
    let (board, promotion) = (&variant.board, &variant.promotion);
    let table = &variant[piece.kind].morph.as_ref()?.squares[piece.color];
    let mut ranks: Vec<u8> = (0..board.ranks).collect();
    ranks.sort_by_key(|&rank| board.depth(piece.color, Square { file: 0, rank }));
    let set = |entry| match entry {
        Arrival::Choose(set) if promotion.by_name.contains(&set) => Some(&promotion.sets[set]),
        _ => None,
    };
    let mut sets = Vec::new();
    for (depth, rank) in ranks.into_iter().enumerate() {
        let entries: Vec<_> = table.values_in(board.rank_indices(rank)).map(set).collect();
        match entries[..] {
            [Some(set)] if sets.len() == depth => sets.push(set),
            _ if entries.iter().all(Option::is_none) => {}
            _ => return None,
        }
    }
    Some(sets)
}

/// One set whose `!X` and `X2` give these choices at each depth, if there is one.
fn bounded(sets: &[&ChoiceSet]) -> Option<ChoiceSet> {
    let mut all: indexmap::IndexMap<Choice, Vec<u8>> = Default::default();
    for (set, depth) in sets.iter().zip(1..) {
        set.iter().for_each(|&choice| all.entry(choice).or_default().push(depth));
    }
    let targets: std::collections::HashSet<_> = all.keys().map(|choice| choice.target).collect();
    let bound = |(&choice, depths): (&Choice, &Vec<u8>)| {
        let (first, last) = (depths[0], depths[depths.len() - 1]);
        let max_depth = (usize::from(last) < sets.len()).then_some(last);
        let fits = first <= 2 && usize::from(last - first) + 1 == depths.len();
        // `promoChoice` has one sign before an ID.
        (fits && !(first == 2 && choice.from_hand)).then_some(Choice {
            not_on_last_rank: first == 2,
            max_depth,
            ..choice
        })
    };
    (targets.len() == all.len()).then(|| all.iter().map(bound).collect())?
}
