//! The rare rules that a move can exercise, so that test games can seek them out.

use std::collections::BTreeSet;
use std::fmt;

use super::game::Game;
use super::legal::Referee;
use super::moves::Move;
use super::obligations::may_not_mate;
use super::spells::{freezer, protector};
use crate::model::{
    Arrival, Changes, Encounter, Leg, PieceType, Spell, Switch, Term, TermKind, Usage, Variant,
    Wrap,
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
    Freezing,
    Protection,
    Kamikaze,
    FastCastling,
    SafeLeap,
    FreeTrade,
    Brouhaha,
    Demotion,
    ForcedCapture,
    CheckingDrop,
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
        let is_cast = |spell: &Option<Spell>| {
            spell.iter().flat_map(|spell| &spell.casters).any(|kind| usage.on_board.contains(kind))
        };
        let lifts_ban = variant.has(Switch::AdjacentTrade) || piece(&|kind| kind.bridge);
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
            (Feature::Burn, is_cast(&variant.burn)),
            (
                Feature::GuardedCapture,
                piece(&|k| k.protected) || entry(|e| e == Encounter::OnlyIfSafe),
            ),
            (Feature::CounterStrike, piece(&|kind| kind.counter_strike)),
            (Feature::Succession, kinds().any(succeeds)),
            (Feature::WinningSquare, arrival(|a| matches!(a, Arrival::Win | Arrival::DelayedWin))),
            (Feature::Freezing, is_cast(&variant.freeze)),
            (Feature::Protection, is_cast(&variant.protect)),
            (Feature::Kamikaze, entry(|e| e == Encounter::Kamikaze)),
            (Feature::FastCastling, term(&|t| matches!(&t.kind, TermKind::Castle(c) if c.fast))),
            (
                Feature::SafeLeap,
                variant.has(Switch::SafeLeap) && piece(&PieceType::is_leaping_royal),
            ),
            (Feature::FreeTrade, lifts_ban && piece(&|kind| kind.protected)),
            (Feature::Brouhaha, !variant.brouhaha.is_empty()),
            (Feature::Demotion, !usage.drawn_on.is_empty() && !variant.marks(&usage).is_empty()),
            (Feature::ForcedCapture, variant.has(Switch::MustCapture)),
            (Feature::CheckingDrop, usage.drawn_on.iter().any(|&kind| variant[kind].no_drop_mate)),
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
        let (position, color) = (self.position(), mv.mover.color);
        let is_marked =
            |&(stood, _): &(_, _)| position.memory.marks.of(variant, mv, stood).is_some();
        let used = [
            (Feature::InitialMove, manner.initial && mv.partner.is_none()),
            (Feature::Castling, mv.partner.is_some()),
            (Feature::EnPassant, manner.en_passant),
            (Feature::Hop, manner.hops),
            (Feature::Wrap, manner.wraps),
            (
                Feature::LocustCapture,
                takes_aside
                    && !(manner.en_passant || manner.blasts || manner.burns || manner.kamikaze),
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
            (Feature::Freezing, freezer(variant, position, (mv.to, color)).is_some()),
            (Feature::Protection, protector(variant, position, (mv.to, color)).is_some()),
            (Feature::Kamikaze, manner.kamikaze),
            (Feature::FastCastling, mv.partner.is_some() && manner.fast_castling),
            (Feature::SafeLeap, manner.leap.is_some()),
            (Feature::FreeTrade, manner.trades_freely),
            (Feature::Brouhaha, mv.from.is_some_and(|from| variant.brouhaha.contains(&from))),
            (Feature::Demotion, mv.taken.iter().any(is_marked)),
            (Feature::ForcedCapture, variant.has(Switch::MustCapture) && mv.takes_enemy()),
            (Feature::CheckingDrop, may_not_mate(&self.rules, mv) && self.gives_check(mv)),
        ];
        used.into_iter().filter_map(|(feature, is_used)| is_used.then_some(feature)).collect()
    }

    fn gives_check(&self, mv: &Move) -> bool {
        let mut after = self.position().clone();
        after.play(self.variant(), mv);
        Referee::new(&self.rules, &after).check.is_some()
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
            Feature::Freezing => "freezing",
            Feature::Protection => "protection",
            Feature::Kamikaze => "kamikaze captures",
            Feature::FastCastling => "fast castling",
            Feature::SafeLeap => "safe leaps",
            Feature::FreeTrade => "exceptions to `protected`",
            Feature::Brouhaha => "brouhaha squares",
            Feature::Demotion => "demotion",
            Feature::ForcedCapture => "forced captures",
            Feature::CheckingDrop => "drops that may check but not mate",
        })
    }
}
