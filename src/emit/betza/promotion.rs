//! The include's promotion settings: one list of choices for each rank, shared by all types.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use serde::Serialize;

use super::ending::Royals;
use super::offer::{Changer, Offer};
use super::roster::Roster;
use super::route::Mover;
use super::special_moves::{passed_ranks, special_ranks};
use crate::emit::{Rule, Survey};
use crate::model::{ByColor, ChoiceTarget, Color, Holdings, PromotionStyle, TypeSet};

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

impl PromotionTable {
    pub fn new(roster: &Roster, royals: &Royals, movers: &[Mover], survey: &mut Survey) -> Self {
        let counts_captures = report_zone(roster, survey);
        let mut ranks = vec![Vec::new(); roster.variant.board.ranks.into()];
        let changers = Changer::of_each(roster);
        let mut by_rank = BTreeMap::new();
        for color in Color::BOTH {
            for rank in 0..roster.variant.board.ranks {
                by_rank.insert((color, rank), Offer::on(roster, &changers, color, rank));
            }
        }
        by_rank.retain(|_, offer| !offer.changing.is_empty());
        let promotables: TypeSet =
            by_rank.values().flat_map(|offer| offer.changing.keys()).copied().collect();

        let (mut supply, mut has_closed_rank) = (IndexSet::new(), false);
        for (&(color, rank), offer) in &by_rank {
            let choices = offer.choices.iter().copied();
            let staying = promotables.iter().filter(|&&kind| offer.may_stay(kind));
            let mut offered = IndexSet::new();
            for (kind, is_starred) in choices.chain(staying.map(|&kind| (kind, false))) {
                offered.insert(kind);
                supply.extend((!(is_starred && counts_captures)).then_some(kind));
            }
            if offered.is_empty() {
                offered.extend(royals.guarded[color]);
                has_closed_rank |= !offered.is_empty();
            }
            ranks[usize::from(rank)].extend(offered.iter().map(|&kind| roster.label(color, kind)));
        }

        let passed =
            ByColor::from_fn(|color| LazyCell::new(move || passed_ranks(roster, movers, color)));
        for mover in movers.iter().filter(|mover| promotables.contains(&mover.kind)) {
            let takes_in_passing = mover.routes.iter().any(|route| route.last().ends.en_passant);
            let promotes = |color: Color| {
                let changes = |rank: &u8| by_rank.contains_key(&(color, *rank));
                special_ranks(roster, mover, color).iter().any(changes)
                    || takes_in_passing && passed[!color].iter().any(changes)
            };
            if Color::BOTH.into_iter().any(promotes) {
                survey.add_for(Rule::PromotingSpecialMove, &roster.variant[mover.kind], None);
            }
        }
        let (promotables, supply) = (roster.both_labels(promotables), roster.both_labels(supply));
        PromotionTable { promotables, ranks, supply, has_closed_rank }
    }
}

/// Reports the zone's rules, and says whether `*X` means just "has been captured".
fn report_zone(roster: &Roster, survey: &mut Survey) -> bool {
    let (variant, promotion) = (roster.variant, &roster.variant.promotion);
    let promoting: Vec<_> =
        roster.types().filter(|(_, piece)| piece.promotes && promotion.zone > 0).collect();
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
            let Some(target) = roster.usage.offered(variant, kind, choice) else { continue };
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
