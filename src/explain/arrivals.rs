//! What happens to a piece on a square: promotion in the zone, and its morph.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::scope::Scope;
use crate::english::{a, one_of, squares, when};
use crate::model::{
    Arrival, ByColor, Choice, Color, Holdings, Piece, PromotionStyle, Square, Term, TypeId, Wrap,
};

/// It has no capital, since it may follow "Otherwise,".
pub fn promotion(scope: &Scope, kind: TypeId) -> Option<String> {
    let (variant, promotion) = (scope.variant, &scope.variant.promotion);
    if !variant[kind].promotes || promotion.zone == 0 {
        return None;
    }
    let zone = squares::ranks("the last", promotion.zone.min(variant.board.ranks));
    let mut open = places(scope, kind).swap_remove(&Arrival::Nothing).unwrap_or_default();
    if variant[kind].terms.iter().any(|term| term.exempt) {
        open = ByColor::from_fn(|_| variant.board.squares().collect());
    }
    let mut depths = depths(scope, &open);
    depths.retain(|&depth| depth <= promotion.zone);
    let only_advances = |term: &Term| {
        !term.paths().is_empty() && term.legs().all(|leg| leg.step.y > 0 && leg.wrap == Wrap::None)
    };
    Some(match promotion.style {
        // The morph acts on each move in the zone, and none leads out of it.
        PromotionStyle::Shogi
            if depths.is_empty() && variant[kind].terms.iter().all(only_advances) =>
        {
            return None;
        }
        PromotionStyle::Chess => {
            format!("when it ends a move on {zone}, {}", choice(scope, kind, 0, &depths)?)
        }
        PromotionStyle::Shogi => {
            let occasion = match variant.holdings {
                Holdings::Gone => format!("enters {zone}, or starts a capture from there"),
                Holdings::OwnersHand | Holdings::OtherHand => {
                    format!("starts or ends a move on {zone}")
                }
            };
            let promoted = a(scope.names.name(variant[kind].promoted?));
            format!("when it {occasion}, it may promote to {promoted}.")
        }
    })
}

/// Whether the morph acts on some move that could otherwise promote in the zone.
pub fn overrides_promotion(scope: &Scope, kind: TypeId) -> bool {
    let promotion = &scope.variant.promotion;
    places(scope, kind).into_iter().any(|(arrival, squares)| {
        let is_near = promotion.style == PromotionStyle::Shogi
            || depths(scope, &squares).first().is_some_and(|&depth| depth <= promotion.zone);
        is_near && !matches!(arrival, Arrival::Nothing | Arrival::Barred)
    })
}

/// How far these squares are from the far edge, where the last rank is 1.
fn depths(scope: &Scope, squares: &ByColor<Vec<Square>>) -> BTreeSet<u8> {
    let board = &scope.variant.board;
    let of = |color| squares[color].iter().map(move |&square| board.depth(color, square));
    Color::BOTH.into_iter().flat_map(of).collect()
}

/// It goes on from "When ...,". `None` if nothing comes of the choice at these depths.
fn choice(scope: &Scope, kind: TypeId, set: usize, depths: &BTreeSet<u8>) -> Option<String> {
    // By whether it needs one in hand and where it is open, the types on offer.
    let mut offers: IndexMap<(bool, Vec<u8>), Vec<TypeId>> = IndexMap::new();
    for &choice in &scope.variant.promotion.sets[set] {
        let Choice { from_hand, target: _, not_on_last_rank: _, max_depth: _, keeps_count: _ } =
            choice;
        let open: Vec<u8> = depths.iter().copied().filter(|&at| choice.allowed_at(at)).collect();
        let target = scope.variant.chosen(kind, choice).filter(|_| !open.is_empty());
        if let Some(target) = target.filter(|target| !from_hand || scope.held.contains(target)) {
            offers.entry((from_hand, open)).or_default().push(target);
        }
    }
    let is_sure = |depth| offers.keys().any(|(from_hand, open)| !from_hand && open.contains(depth));
    let may_fail = !depths.iter().all(is_sure);
    if !may_fail && offers.values().flatten().all(|&target| target == kind) {
        return None;
    }
    if offers.is_empty() {
        return Some("it has nothing to become, so that move is not allowed.".to_owned());
    }
    let mut options = Vec::new();
    for ((from_hand, open), targets) in offers {
        let deepest = open[open.len() - 1];
        let bounds = [
            (depths.last() > Some(&deepest))
                .then(|| format!("only on {}", squares::ranks("the last", deepest))),
            (depths.first() < open.first()).then(|| "not on the last rank".to_owned()),
        ];
        let bounds = bounds.into_iter().flatten().collect::<Vec<_>>().join(", and ");
        let bounds = if bounds.is_empty() { bounds } else { format!(" ({bounds})") };
        let others = targets.iter().filter(|&&target| target != kind);
        let others = one_of(others.map(|&target| scope.names.name(target)));
        if !others.is_empty() {
            let held = when(from_hand, " that its side has in hand");
            options.push(format!("become {}{held}{bounds}", a(&others)));
        }
        if targets.contains(&kind) {
            let held = when(from_hand, " if its side has another like it in hand");
            options.push(format!("stay as it is{held}{bounds}"));
        }
    }
    let otherwise = when(may_fail, " If it cannot, the move is not allowed.");
    Some(format!("it must {}.{otherwise}", options.join(", or ")))
}

/// The squares of each entry of the morph, for the sides that can have this type.
fn places(scope: &Scope, kind: TypeId) -> IndexMap<Arrival, ByColor<Vec<Square>>> {
    let variant = scope.variant;
    let mut places: IndexMap<Arrival, ByColor<Vec<Square>>> = IndexMap::new();
    for color in scope.names.owners(kind) {
        for square in variant.board.squares().filter(|&square| variant.is_playable(square)) {
            let arrival = variant.arrival(Piece { color, kind }, square);
            places.entry(arrival).or_default()[color].push(square);
        }
    }
    places
}

pub fn morph(scope: &Scope, kind: TypeId) -> Vec<String> {
    if scope.variant[kind].morph.is_none() {
        return Vec::new();
    }
    let (places, owners) = (places(scope, kind), scope.names.owners(kind));
    let named = |squares: &_| squares::any_of(scope.variant, &owners, squares);
    let tell = |(&arrival, these): (&Arrival, &ByColor<Vec<Square>>)| {
        let arrives = || match named(these) {
            anywhere if anywhere == "any square" => "Whenever it moves,".to_owned(),
            place => format!("When it ends a move on {place},"),
        };
        Some(match arrival {
            Arrival::Nothing => return None,
            Arrival::Become(other) => {
                format!("{} it becomes {}.", arrives(), a(scope.names.name(other)))
            }
            Arrival::Choose(set) => {
                format!("{} {}", arrives(), choice(scope, kind, set, &depths(scope, these))?)
            }
            Arrival::Barred => {
                let open = ByColor::from_fn(|color| -> Vec<Square> {
                    let others = places.iter().filter(|(other, _)| **other != arrival);
                    others.flat_map(|(_, squares)| &squares[color]).copied().collect()
                });
                let dropped = when(scope.can_be_dropped(kind), " or be dropped");
                let size =
                    |squares: &ByColor<Vec<Square>>| squares.white.len() + squares.black.len();
                let is_named = |squares| named(squares).starts_with("a square of");
                match is_named(&open)
                    || !is_named(these) && (1..=size(these)).contains(&size(&open))
                {
                    true => format!("It may end a move{dropped} only on {}.", named(&open)),
                    false => format!("It may not end a move{dropped} on {}.", named(these)),
                }
            }
            Arrival::NoCapture => format!("It may not end a capture on {}.", named(these)),
            Arrival::Win => format!("{} its side wins.", arrives()),
            Arrival::Race => format!(
                "{} its side wins. But if White gets there and Black can reach a goal too, Black has that one move to draw by doing so.",
                arrives()
            ),
            Arrival::DelayedWin => {
                format!("{} its side wins if it is still there after the reply.", arrives())
            }
        })
    };
    places.iter().filter_map(tell).collect()
}
