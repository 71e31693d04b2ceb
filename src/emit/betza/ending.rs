//! Royals, the check rule and the draws.

use std::collections::BTreeSet;

use serde::Serialize;

use super::roster::Roster;
use super::route::Mover;
use crate::emit::{Rule, Survey};
use crate::model::{ByColor, Color, Condition, RoyalLoss, TypeId, Verdict};

/// A limit that no game reaches. The include is not known to have a value for "none".
const NEVER: u32 = 99_999;

/// The include guards one royal a side.
pub struct Royals {
    /// A lone royal that never changes, and whose loss loses the game.
    pub guarded: ByColor<Option<TypeId>>,
    /// There are no other royals, so a legal move never captures one.
    pub are_plain: bool,
    /// Both sides have a piece that can move.
    pub can_be_attacked: bool,
    /// Each side has a guarded royal, or never moves.
    keep_check: bool,
}

impl Royals {
    pub fn new(roster: &Roster, survey: &mut Survey) -> Royals {
        let variant = roster.variant;
        let placed = |color: Color| {
            let pieces = variant.setup.pieces.iter().map(|placed| placed.piece);
            pieces.filter(move |piece| piece.color == color).map(|piece| piece.kind)
        };
        let mut changing = BTreeSet::new();
        for (kind, piece) in roster.types() {
            let royals = roster.targets.of(kind).filter(|&to| variant[to].royal);
            let is_promotable = piece.promotes && variant.promotion.zone > 0;
            let leaves = piece.royal && (is_promotable || roster.targets.has_any(kind));
            let involved: Vec<_> = royals.chain(leaves.then_some(kind)).collect();
            if !involved.is_empty() {
                let stated =
                    ["promoChoice", "maxPromote"].iter().find_map(|name| variant.sources.of(name));
                let span = piece
                    .morph
                    .as_ref()
                    .map(|morph| morph.span)
                    .or(stated.filter(|_| is_promotable));
                survey.add_for(Rule::RoyalPromotion, piece, span);
            }
            changing.extend(involved);
        }

        let moves =
            ByColor::from_fn(|color| placed(color).any(|kind| !variant[kind].terms.is_empty()));
        let mut are_plain = changing.is_empty();
        let guarded = ByColor::from_fn(|color| {
            let royals: Vec<_> = placed(color).filter(|&kind| variant[kind].royal).collect();
            let stated = variant.sources.of("royal");
            if royals.len() > 1 {
                are_plain = false;
                for &kind in &royals {
                    survey.add_for(Rule::SeveralRoyals, &variant[kind], stated);
                }
            } else if royals.is_empty() && moves[color] {
                let unplaced = variant.types.iter().find(|piece| piece.royal);
                match unplaced {
                    Some(piece) => survey.add_for(Rule::NoRoyal, piece, stated),
                    None => survey.add(Rule::NoRoyal, variant, &["royal"]),
                }
            }
            let is_only = royals.len() == 1 && changing.is_empty();
            let decides = is_only || variant.royal_loss(color) == Some(RoyalLoss::Any);
            let is_lone = |kind: &TypeId| {
                royals.iter().filter(|&other| other == kind).count() == 1
                    && !changing.contains(kind)
                    && !roster.shares_label(*kind)
            };
            royals.iter().copied().find(|kind| decides && is_lone(kind))
        });
        let keep_check = Color::BOTH.iter().all(|&side| guarded[side].is_some() || !moves[side]);
        if are_plain && keep_check {
            survey.add(Rule::Checkmate, variant, &["royal"]);
        }
        Royals { guarded, are_plain, can_be_attacked: moves.white && moves.black, keep_check }
    }
}

#[derive(Serialize)]
pub struct EndSettings {
    royals: ByColor<Vec<String>>,
    /// The labels whose moves restart the move limit.
    resetting: Vec<String>,
    check_rule: bool,
    stalemate_wins: bool,
    repeats: Option<u32>,
    move_limit: Option<u32>,
    #[serde(skip)]
    gives_up_repetition: bool,
}

impl EndSettings {
    pub fn new(
        roster: &Roster,
        royals: &Royals,
        movers: &[Mover],
        survey: &mut Survey,
    ) -> EndSettings {
        let endings = &roster.variant.endings;
        let (repetition, move_limit) =
            (endings.count(Condition::Repetition), endings.count(Condition::MoveLimit));
        let rule = if repetition == Some(3) { Rule::Repetition } else { Rule::OtherRepetition };
        survey.add(rule, roster.variant, &["repetition"]);
        let rule = if move_limit == Some(100) { Rule::MoveLimit } else { Rule::OtherMoveLimit };
        survey.add(rule, roster.variant, &["moveLimit"]);
        let descriptors = || survey.uses.iter().map(|used| used.rule.descriptor());
        // A threat that the rules forbid must not count as check, or a legal move would be refused.
        let shields_royal = roster.types().any(|(_, piece)| {
            piece.royal && (piece.iron || piece.counter_strike || piece.anti_trade.is_some())
        });
        let check_rule = royals.keep_check
            && !shields_royal
            && !movers.iter().any(|mover| mover.false_threats)
            && !descriptors().any(|rule| rule.voids_threats);
        // Positions that differ in something that the include does not keep must not count as equal.
        let hides_state = movers.iter().any(|mover| roster.shares_label(mover.kind))
            || descriptors().any(|rule| rule.hides_state);
        let repeats = repetition.filter(|_| !hides_state).unwrap_or(NEVER);
        let label = |color| royals.guarded[color].map(|kind| roster.label(color, kind));
        let resetting = roster
            .types()
            .map(|(kind, _)| kind)
            .filter(|&kind| roster.variant.restarts_move_limit(kind));
        EndSettings {
            royals: ByColor::from_fn(|color| label(color).into_iter().collect()),
            resetting: roster.both_labels(resetting),
            check_rule,
            stalemate_wins: endings.verdict(Condition::Stalemate) == Some(Verdict::Win),
            repeats: (hides_state || survey.has(Rule::OtherRepetition)).then_some(repeats),
            move_limit: survey.has(Rule::OtherMoveLimit).then_some(move_limit.unwrap_or(NEVER)),
            gives_up_repetition: hides_state && repetition.is_some(),
        }
    }

    /// The rules that were switched off so that no legal move is refused.
    pub fn given_up(&self) -> Vec<(Rule, String)> {
        let rules = [
            (!self.check_rule, Rule::Checkmate, "check, mate and stalemate"),
            (self.gives_up_repetition, Rule::Repetition, "the draw by repetition"),
        ];
        let off = rules.into_iter().filter(|&(is_off, ..)| is_off);
        let why = "which would go wrong without the other rules";
        off.map(|(_, rule, name)| (rule, format!("{name}, {why}"))).collect()
    }
}
