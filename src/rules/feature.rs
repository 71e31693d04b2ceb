//! The rare rules that a move can exercise, so that test games can seek them out.

use std::collections::BTreeSet;
use std::fmt;

use super::game::Game;
use super::moves::Move;
use crate::model::{
    Arrival, Changes, Encounter, Leg, PieceType, Term, TermKind, Usage, Variant, Wrap,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    InitialMove,
    Castling,
    EnPassant,
    Hop,
    Wrap,
    LocustCapture,
    Unloading,
    Relay,
    Borrowing,
    Imitation,
    Conversion,
    Promotion,
    Morph,
    MatrixChange,
    ChoiceFromHand,
    Drop,
    Gating,
    Blast,
    Burn,
    GuardedCapture,
    CounterStrike,
    Succession,
    WinningSquare,
}

impl Feature {
    /// The features that the types which can appear have rules for.
    pub fn of(variant: &Variant) -> BTreeSet<Feature> {
        let usage = Usage::of(variant);
        let kinds = || usage.on_board.iter().copied();
        let piece = |test: &dyn Fn(&PieceType) -> bool| kinds().any(|kind| test(&variant[kind]));
        let term = |test: &dyn Fn(&Term) -> bool| piece(&|kind| kind.terms.iter().any(test));
        let leg = |test: &dyn Fn(&Leg) -> bool| term(&|term| term.legs().any(test));
        let inner = |test: &dyn Fn(&Leg) -> bool| {
            term(&|term| term.paths().iter().any(|path| path.iter().rev().skip(1).any(test)))
        };
        let arrival = |test: fn(&Arrival) -> bool| {
            piece(&|kind| kind.morph.iter().any(|morph| morph.entries().any(|entry| test(&entry))))
        };
        let entry = |test: fn(Encounter) -> bool| {
            piece(&|kind| kind.captures.iter().any(|row| row.entries().any(test)))
        };
        let sets = kinds().flat_map(|kind| Changes::of(variant, kind).sets);
        let mut choices = sets.flat_map(|set| &variant.promotion.sets[set]);
        let succeeds = |kind| variant[kind].terms.iter().any(|t| variant.is_succession(kind, t));
        let gates_from_hand = variant.gating.from_hand.iter().any(|k| usage.in_hand.contains(k));
        let casts = |kind| variant.burn.iter().any(|burn| burn.casters.contains(&kind));
        let present = [
            (Feature::InitialMove, term(&|t| t.initial && !matches!(t.kind, TermKind::Castle(_)))),
            (Feature::Castling, piece(&PieceType::castles)),
            (Feature::EnPassant, leg(&|l| l.leaves_ep) && leg(&|l| l.ends.en_passant)),
            (Feature::Hop, leg(&|l| l.ends.hop)),
            (Feature::Wrap, leg(&|l| l.wrap != Wrap::None)),
            (Feature::LocustCapture, inner(&|l| l.ends.captures())),
            (Feature::Unloading, leg(&|l| l.unloads)),
            (Feature::Relay, inner(&|l| l.ends.relay)),
            (Feature::Borrowing, term(&|t| t.copies() && !t.paths().is_empty())),
            (Feature::Imitation, piece(&PieceType::imitates)),
            (Feature::Conversion, variant.conversion.is_some()),
            (Feature::Promotion, variant.promotion.zone > 0 && piece(&|kind| kind.promotes)),
            (Feature::Morph, arrival(|a| matches!(a, Arrival::Become(_) | Arrival::Choose(_)))),
            (Feature::MatrixChange, entry(|e| matches!(e, Encounter::Become(_)))),
            (Feature::ChoiceFromHand, !usage.drawn_on.is_empty() && choices.any(|c| c.from_hand)),
            (Feature::Drop, usage.drawn_on.iter().any(|&kind| !variant[kind].drops.is_empty())),
            (Feature::Gating, gates_from_hand || variant.gating.waiting_ranks),
            (Feature::Blast, entry(|e| e == Encounter::Blast)),
            (Feature::Burn, kinds().any(casts)),
            (
                Feature::GuardedCapture,
                piece(&|k| k.protected) || entry(|e| e == Encounter::OnlyIfSafe),
            ),
            (Feature::CounterStrike, piece(&|kind| kind.counter_strike)),
            (Feature::Succession, kinds().any(succeeds)),
            (Feature::WinningSquare, arrival(|a| matches!(a, Arrival::Win | Arrival::DelayedWin))),
        ];
        present
            .into_iter()
            .filter_map(|(feature, is_present)| is_present.then_some(feature))
            .collect()
    }
}

impl Game<'_> {
    /// The features that one of the legal moves exercises.
    pub fn features(&self, mv: &Move) -> Vec<Feature> {
        let (manner, variant) = (mv.manner, self.variant());
        let changes = mv.becomes != mv.mover.kind;
        let takes_aside = mv.taken.iter().any(|&(square, _)| square != mv.to);
        let strikes = mv.taken.iter().any(|&(_, piece)| variant[piece.kind].counter_strike);
        let used = [
            (Feature::InitialMove, manner.initial && mv.partner.is_none()),
            (Feature::Castling, mv.partner.is_some()),
            (Feature::EnPassant, manner.en_passant),
            (Feature::Hop, manner.hops),
            (Feature::Wrap, manner.wraps),
            (
                Feature::LocustCapture,
                takes_aside && !(manner.en_passant || manner.blasts || manner.burns),
            ),
            (Feature::Unloading, !mv.unloaded.is_empty()),
            (Feature::Relay, manner.relayed),
            (Feature::Borrowing, manner.borrowed),
            (Feature::Imitation, manner.imitated),
            (Feature::Conversion, mv.opening.is_some()),
            (Feature::Promotion, manner.by_zone && changes),
            (Feature::Morph, manner.by_morph && changes),
            (Feature::MatrixChange, manner.by_matrix),
            (Feature::ChoiceFromHand, changes && mv.from_hand.contains(&mv.becomes)),
            (Feature::Drop, mv.from.is_none()),
            (Feature::Gating, manner.gates),
            (Feature::Blast, manner.blasts),
            (Feature::Burn, manner.burns),
            (Feature::GuardedCapture, mv.must_be_safe),
            (Feature::CounterStrike, strikes),
            (Feature::Succession, manner.succession),
            (Feature::WinningSquare, mv.win.is_some()),
        ];
        used.into_iter().filter_map(|(feature, is_used)| is_used.then_some(feature)).collect()
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Feature::InitialMove => "initial moves",
            Feature::Castling => "castling",
            Feature::EnPassant => "en passant",
            Feature::Hop => "hops",
            Feature::Wrap => "cylinder moves",
            Feature::LocustCapture => "locust captures",
            Feature::Unloading => "unloading",
            Feature::Relay => "relayed moves",
            Feature::Borrowing => "borrowed moves",
            Feature::Imitation => "imitation",
            Feature::Conversion => "conversion",
            Feature::Promotion => "promotion",
            Feature::Morph => "morphs",
            Feature::MatrixChange => "changes by the capture matrix",
            Feature::ChoiceFromHand => "choices from the hand",
            Feature::Drop => "drops",
            Feature::Gating => "gating",
            Feature::Blast => "blasts",
            Feature::Burn => "burning",
            Feature::GuardedCapture => "captures that must be safe",
            Feature::CounterStrike => "counter-strike",
            Feature::Succession => "succession",
            Feature::WinningSquare => "winning squares",
        })
    }
}
