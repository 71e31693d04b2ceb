//! Promotions and other rules of squares, as a zone, choice sets and morphs.

use std::collections::BTreeSet;

use indexmap::{IndexMap, IndexSet};

use super::spelling;
use crate::diff::{Landing, Source, hands_ignore_choices, target};
use crate::english::Names;
use crate::model::{
    Arrival, Choice, Color, Piece, PromotionStyle, Square, Switch, TypeId, Variant,
};

/// What the `promote` lines become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    Zone,
    Morphs,
}

#[derive(Clone)]
pub struct Promotions {
    /// The types that promote come first, and their promoted forms last.
    pub order: Vec<TypeId>,
    pub promoting: usize,
    pub zone: u8,
    /// For pairs that need a `promoOffset` of their own.
    pub offset: Option<usize>,
    /// As `promoChoice` spells them.
    pub sets: IndexSet<String>,
    /// By type.
    pub morphs: Vec<Option<String>>,
}

impl Promotions {
    /// `is_turned` under `symmetry=rotate`, and `has_pairs` if a `promoPair` line is among the rules.
    pub fn of(
        variant: &Variant,
        plan: Plan,
        is_turned: bool,
        has_pairs: bool,
    ) -> Option<Promotions> {
        let names = Names::new(variant, "");
        let grids: Vec<_> = variant.type_ids().map(|kind| grid(&names, kind, is_turned)).collect();
        let is_shogi = variant.promotion.style == PromotionStyle::Shogi;
        let in_zone = |landing: &Landing| {
            matches!(landing, Landing::Choose(_, source)
                if *source == Source::Zone || *source == Source::Line && plan == Plan::Zone && !is_shogi)
        };
        let zone_of = |kind: TypeId| -> Vec<&[Choice]> {
            let offers =
                grids[kind.index()].iter().map(|row| match row.iter().find(|cell| in_zone(cell)) {
                    Some(Landing::Choose(choices, _)) => Some(&choices[..]),
                    _ => None,
                });
            let mut offers: Vec<_> = offers.collect();
            offers.truncate(offers.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
            offers.into_iter().map(Option::unwrap_or_default).collect()
        };
        let promotes = |&kind: &TypeId| {
            let piece = &variant[kind];
            piece.up_to_max_promote
                || piece.promotes
                || has_pairs && piece.promoted.is_some()
                || !zone_of(kind).is_empty()
        };
        let (mut order, others): (Vec<_>, Vec<_>) = variant.type_ids().partition(promotes);
        let offers =
            order.iter().map(|&kind| zone_of(kind)).max_by_key(Vec::len).unwrap_or_default();
        let forms = order.iter().filter(|_| has_pairs).map(|&kind| variant[kind].promoted);
        let forms: IndexSet<TypeId> = forms.collect::<Option<_>>()?;
        let promoting = order.len();
        order.extend(others.into_iter().filter(|kind| !forms.contains(kind)));
        let offset = has_pairs.then_some(order.len());
        order.extend(forms);

        let mut sets = IndexSet::new();
        match is_shogi {
            true => sets.extend(["+".to_owned()]),
            false => sets.extend((!offers.is_empty()).then(|| choice_set(variant, &offers))),
        }
        let is_simple = hands_ignore_choices(variant, &names.usage) && !variant.has(Switch::Demote);
        let mut symbol = |kind: TypeId, landing: &Landing| {
            let arrival = match landing {
                _ if in_zone(landing) => Arrival::Nothing,
                &Landing::Fixed(arrival) => arrival,
                Landing::Choose(choices, _) => match choices[..] {
                    [only] if is_simple && !only.from_hand && target(&only) != kind => {
                        Arrival::Become(target(&only))
                    }
                    _ => Arrival::Choose(sets.insert_full(choice_set(variant, &[choices])).0),
                },
            };
            spelling::arrival(variant, arrival)
        };
        let mut morphs = Vec::new();
        for (kind, grid) in variant.type_ids().zip(&grids) {
            let mut rows = Vec::new();
            for row in grid {
                let cells: Option<Vec<_>> = row.iter().map(|cell| symbol(kind, cell)).collect();
                rows.push(spelling::morph_row(&cells?));
            }
            morphs.push(spelling::table(&rows));
        }
        let zone = if offers.is_empty() { variant.promotion.zone } else { offers.len() as u8 };
        (order.len() == variant.types.len()).then_some(Promotions {
            order,
            promoting,
            zone,
            offset,
            sets,
            morphs,
        })
    }
}

/// A type's landings as a morph lays them out, for a side that can have it. Empty if it has none.
fn grid(names: &Names, kind: TypeId, is_turned: bool) -> Vec<Vec<Landing>> {
    let (variant, board) = (names.variant, &names.variant.board);
    if variant[kind].morph.is_none() && !variant[kind].promotes {
        return Vec::new();
    }
    let color = names.owners(kind).first().copied().unwrap_or(Color::White);
    let row = |depth: u8| {
        let square = |file: u8| match color {
            Color::White => Square { file, rank: board.ranks - 1 - depth },
            Color::Black if is_turned => Square { file: board.files - 1 - file, rank: depth },
            Color::Black => Square { file, rank: depth },
        };
        (0..board.files)
            .map(|file| Landing::of(variant, Piece { color, kind }, square(file)))
            .collect()
    };
    (0..board.ranks).map(row).collect()
}

/// `offers` has the choices of each rank, from the last one back.
fn choice_set(variant: &Variant, offers: &[&[Choice]]) -> String {
    // By ID: whether it needs one in hand, and the depths at which it is offered.
    let mut found: IndexMap<&str, (bool, BTreeSet<usize>)> = IndexMap::new();
    for (choices, depth) in offers.iter().zip(1..) {
        for choice in *choices {
            let id = &variant[target(choice)].id;
            found.entry(id).or_insert((choice.from_hand, BTreeSet::new())).1.insert(depth);
        }
    }
    let entry = |(id, (from_hand, depths)): (&str, (bool, BTreeSet<usize>))| {
        let sign = if from_hand {
            "*"
        } else if depths.contains(&1) {
            ""
        } else {
            "!"
        };
        let deepest = depths.last().filter(|&&deepest| deepest < offers.len());
        format!("{sign}{id}{}", deepest.map(usize::to_string).unwrap_or_default())
    };
    spelling::entries(&found.into_iter().map(entry).collect::<Vec<_>>())
}
