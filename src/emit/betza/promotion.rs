//! The include's promotion settings: one list of choices for each rank, shared by all types.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use serde::Serialize;

use super::cast::Cast;
use super::ending::Royals;
use super::route::{Mover, advance};
use crate::emit::{Rule, Survey};
use crate::model::{
    Arrival, Choice, ChoiceTarget, Color, Encounter, Holdings, Piece, PromotionStyle, Square, Step,
    TypeId,
};

#[derive(Serialize)]
pub struct PromotionTable {
    promotables: Vec<String>,
    /// Lowest first. Empty where nothing promotes.
    ranks: Vec<Vec<String>>,
    /// The choices that need not have been captured.
    supply: Vec<String>,
    /// Some rank offers only the royal, which is never available, so that it cannot be entered.
    has_closed_rank: bool,
}

/// What a type may be after a move to some rank.
#[derive(Default)]
struct Outcomes {
    /// Each choice, and whether it must have been captured.
    choices: Vec<(TypeId, bool)>,
    may_stay: bool,
}

impl Outcomes {
    fn is_nothing(&self) -> bool {
        self.may_stay && self.choices.is_empty()
    }
}

impl PromotionTable {
    pub fn new(cast: &Cast, royals: &Royals, movers: &[Mover], survey: &mut Survey) -> Self {
        let counts_captures = report_zone(cast, survey);
        let mut ranks = vec![Vec::new(); cast.variant.board.ranks.into()];
        let mut by_rank = BTreeMap::new();
        for color in Color::BOTH {
            for rank in 0..cast.variant.board.ranks {
                by_rank.insert((color, rank), by_label(cast, color, rank));
            }
        }
        let changing = by_rank.values().flatten().filter(|(_, found)| !found.is_nothing());
        let promotables: BTreeSet<TypeId> = changing.map(|(&kind, _)| kind).collect();
        by_rank.retain(|_, by_label| !by_label.values().all(Outcomes::is_nothing));

        let (mut supply, mut has_closed_rank) = (IndexSet::new(), false);
        for (&(color, rank), by_label) in &by_rank {
            let choices = by_label.values().flat_map(|found| found.choices.iter().copied());
            let staying = promotables.iter().filter(|kind| by_label[kind].may_stay);
            let mut offered = IndexSet::new();
            for (kind, is_starred) in choices.chain(staying.map(|&kind| (kind, false))) {
                offered.insert(kind);
                supply.extend((!(is_starred && counts_captures)).then_some(kind));
            }
            if offered.is_empty() {
                offered.extend(royals.guarded[color]);
                has_closed_rank |= !offered.is_empty();
            }
            ranks[usize::from(rank)].extend(offered.iter().map(|&kind| cast.label(color, kind)));
        }

        for mover in movers.iter().filter(|mover| promotables.contains(&mover.kind)) {
            let promotes = |color| {
                let landings = special_landings(cast, movers, mover, color);
                landings.iter().any(|square| by_rank.contains_key(&(color, square.rank)))
            };
            if Color::BOTH.into_iter().any(promotes) {
                survey.add_for(Rule::PromotingSpecialMove, &cast.variant[mover.kind], None);
            }
        }
        let (promotables, supply) = (cast.both_labels(promotables), cast.both_labels(supply));
        PromotionTable { promotables, ranks, supply, has_closed_rank }
    }
}

/// The outcomes of all the types that share each label.
fn by_label(cast: &Cast, color: Color, rank: u8) -> BTreeMap<TypeId, Outcomes> {
    let mut by_label: BTreeMap<TypeId, Outcomes> = BTreeMap::new();
    for (kind, _) in cast.types() {
        let Outcomes { choices, may_stay } = outcomes(cast, Piece { color, kind }, rank);
        let merged = by_label.entry(cast.owner(kind)).or_default();
        merged.may_stay |= may_stay;
        merged.choices.extend(choices.into_iter().map(|(to, starred)| (cast.owner(to), starred)));
    }
    for (&kind, merged) in &mut by_label {
        merged.choices.retain(|&(to, _)| !(merged.may_stay && to == kind));
    }
    by_label
}

/// Reports the zone's rules, and says whether `*X` means just "has been captured".
fn report_zone(cast: &Cast, survey: &mut Survey) -> bool {
    let (variant, promotion) = (cast.variant, &cast.variant.promotion);
    let promoting: Vec<_> =
        cast.types().filter(|(_, piece)| piece.promotes && promotion.zone > 0).collect();
    if promotion.style == PromotionStyle::Shogi {
        for (_, piece) in promoting.iter().filter(|(_, piece)| piece.promoted.is_some()) {
            survey.add_for(Rule::ShogiPromotion, piece, variant.sources.of("promoOffset"));
        }
        return false;
    }
    if promoting.is_empty() {
        return false;
    }
    survey.add(Rule::ZonePromotion, variant, &["promoChoice", "promoZone"]);
    if promotion.zone > variant.board.ranks / 2 {
        survey.add(Rule::OverlappingZones, variant, &["promoZone", "ranks"]);
    }
    let mut starred = BTreeSet::new();
    for &(kind, piece) in &promoting {
        for &choice in &promotion.sets[0] {
            let Some(target) = cast.usage.offered(variant, kind, choice) else { continue };
            starred.extend(choice.from_hand.then_some(target));
            if choice.target == ChoiceTarget::Promoted {
                survey.add_for(Rule::ShogiPromotion, piece, variant.sources.of("promoChoice"));
            }
        }
    }
    let changes = [Rule::MorphChange, Rule::MorphChoice, Rule::MatrixChange];
    let counts_captures = variant.holdings == Holdings::OwnersHand
        && !changes.into_iter().any(|rule| survey.has(rule))
        && starred
            .iter()
            .all(|&kind| variant[kind].hand == Default::default() && !variant[kind].promotes);
    if !starred.is_empty() {
        let rule =
            if counts_captures { Rule::PromotionToCaptured } else { Rule::PromotionFromHand };
        survey.add(rule, variant, &["promoChoice"]);
    }
    counts_captures
}

fn outcomes(cast: &Cast, piece: Piece, rank: u8) -> Outcomes {
    let (variant, kind) = (cast.variant, piece.kind);
    let (promotion, mover) = (&variant.promotion, &variant[kind]);
    let depth = variant.board.depth(piece.color, Square { file: 0, rank });
    let offered = |set: usize, to: TypeId| {
        let allowed = promotion.sets[set].iter().filter(move |choice| choice.allowed_at(depth));
        let target = move |&choice: &Choice| {
            Some((cast.usage.offered(variant, to, choice)?, choice.from_hand))
        };
        allowed.filter_map(target)
    };

    let mut found = Outcomes { choices: Vec::new(), may_stay: true };
    match promotion.style {
        _ if !mover.promotes || promotion.zone == 0 => {}
        PromotionStyle::Shogi => found.choices.extend(mover.promoted.map(|to| (to, false))),
        PromotionStyle::Chess if depth > promotion.zone => {}
        PromotionStyle::Chess => {
            found.choices.extend(offered(0, kind));
            // An entry of the morph or the matrix takes the place of zone promotion.
            found.may_stay = mover.morph.is_some() || mover.captures.is_some();
        }
    }
    let mut arriving = IndexSet::from([kind]);
    for entry in mover.captures.iter().flat_map(|row| row.entries()) {
        if let Encounter::Become(to) = entry {
            arriving.insert(to);
            found.choices.push((to, false));
        }
    }
    for kind in arriving {
        for file in 0..variant.board.files {
            match variant.arrival(Piece { kind, ..piece }, Square { file, rank }) {
                Arrival::Become(to) => found.choices.push((to, false)),
                Arrival::Choose(set) => found.choices.extend(offered(set, kind)),
                _ => {}
            }
        }
    }
    found
}

/// Where this mover may end a castling, or a move that creates or uses e.p. rights.
fn special_landings(cast: &Cast, movers: &[Mover], mover: &Mover, color: Color) -> Vec<Square> {
    let variant = cast.variant;
    let mut landings = Vec::new();
    let mut add = |color: Color, kind: TypeId, initial: bool, leap: Step, stops: Vec<Step>| {
        let origins = cast.origins(color, kind, initial).into_iter();
        for origin in origins.filter(|&origin| variant.board.offset(origin, leap).is_some()) {
            landings.extend(stops.iter().filter_map(|&stop| variant.board.offset(origin, stop)));
        }
    };
    for castling in &mover.castlings {
        for &direction in &castling.castle.directions {
            let direction = variant.castling.direction(color, direction);
            let leap = advance(Step::default(), direction, castling.castle.distance.into());
            add(color, mover.kind, castling.initial, leap, vec![leap]);
        }
    }
    for route in mover.routes.iter().filter(|route| route.leaves_ep()) {
        let leap = route.last().step.for_color(color);
        add(color, mover.kind, route.initial, leap, vec![leap]);
    }
    if mover.routes.iter().any(|route| route.last().ends.en_passant) {
        for enemy in movers {
            for route in enemy.routes.iter().filter(|route| route.leaves_ep()) {
                let leap = route.last().step.for_color(!color);
                add(!color, enemy.kind, route.initial, leap, leap.crossed());
            }
        }
    }
    landings
}
