//! The rules that can be read straight off the model.

use std::collections::BTreeSet;

use super::Survey;
use crate::emit::Rule;
use crate::model::{
    Arrival, Encounter, Ending, Gating, Leg, Passage, PieceType, Prey, Stalemate, Step, Term,
    TermKind, TypeId, Usage, Variant, Wrap,
};

impl Survey {
    pub(super) fn piece(&mut self, variant: &Variant, kind: TypeId) {
        let piece = &variant[kind];
        // With no `..`, a new field does not compile until its rule is reported here.
        let PieceType {
            ref morph,
            iron,
            protected,
            counter_strike,
            anti_trade,
            name: _,
            id: _,
            image: _,
            span: _,
            royal: _,
            // These are reported below, or with the whole game.
            terms: _,
            drops: _,
            captures: _,
            baring: _,
            // `refinements` reports these.
            vital: _,
            blast_immune: _,
            bridge: _,
            no_drop_mate: _,
            // The plan for betza reports these, since their rules depend on its limits.
            hand: _,
            promotes: _,
            promoted: _,
            demoted: _,
        } = *piece;
        for term in variant.usable_terms(kind) {
            let mut rules = term_rules(piece, term);
            if variant.is_succession(kind, term) {
                rules = vec![Rule::Succession];
            }
            for rule in rules {
                self.add_for(rule, piece, term.span);
            }
        }
        if let Some(morph) = morph {
            let rules: BTreeSet<Rule> = morph.entries().filter_map(morph_rule).collect();
            for rule in rules {
                self.add_for(rule, piece, morph.span);
            }
        }
        let marks = [
            (iron, Rule::Iron, "iron"),
            (protected, Rule::Protected, "protected"),
            (counter_strike, Rule::CounterStrike, "counterStrike"),
            (anti_trade.is_some(), Rule::AntiTrade, "antiTrade"),
        ];
        for (_, rule, parameter) in marks.into_iter().filter(|&(marked, ..)| marked) {
            self.add_for(rule, piece, variant.sources.of(parameter));
        }
    }

    pub(super) fn game(&mut self, variant: &Variant, usage: &Usage) {
        for &kind in &usage.on_board {
            let Some(row) = &variant[kind].captures else { continue };
            let met = usage.on_board.iter().map(|other| other.index());
            let entries = met.flat_map(|other| [row.enemies[other], row.friends[other]]);
            let rules: BTreeSet<Rule> =
                entries.chain([row.quiet]).filter_map(matrix_rule).collect();
            for rule in rules {
                self.add_for(rule, &variant[kind], variant.sources.of("captureMatrix"));
            }
        }
        for &kind in &usage.in_hand {
            if let Some(drop) = variant[kind].drops.first() {
                let written = Some(drop.span).filter(|span| span.start < span.end);
                let span = written.or(variant.sources.of("holdingsType"));
                self.add_for(Rule::Drop, &variant[kind], span);
            }
        }

        let Variant {
            board,
            gating,
            burn,
            ending,
            types,
            undefined: _,
            sources: _,
            look: _,
            // `refinements` reports these.
            freeze: _,
            protect: _,
            brouhaha: _,
            switches: _,
            // The matrix tells whether this matters.
            blast: _,
            // The plan for betza reports these.
            setup: _,
            shuffle: _,
            castling: _,
            promotion: _,
            holdings: _,
            conversion: _,
        } = variant;
        let Ending {
            stalemate,
            repetition,
            move_limit,
            royal_loss: _,
            check_limit: _,
            successor: _,
        } = *ending;
        let Gating { from_hand, waiting_ranks } = gating;
        let on_board = |kind: &TypeId| usage.on_board.contains(kind);
        let gates = from_hand.iter().any(|kind| usage.in_hand.contains(kind));
        let burns = burn.as_ref().is_some_and(|burn| burn.casters.iter().any(on_board));
        let bares = types.iter().any(|piece| piece.baring);
        let threefold = repetition == Some(3);
        let fifty_moves = move_limit == Some(100);
        let rules = [
            (!board.holes.is_empty(), Rule::Holes, "hole"),
            (gates, Rule::Gating, "gate"),
            (*waiting_ranks, Rule::Gating, "autoGate"),
            (burns, Rule::Burn, "spell"),
            (bares, Rule::Baring, "baring"),
            (stalemate == Stalemate::Win, Rule::StalemateWins, "stalemate"),
            (stalemate == Stalemate::Loss, Rule::StalemateLoses, "stalemate"),
            (true, if threefold { Rule::Repetition } else { Rule::OtherRepetition }, "repetition"),
            (true, if fifty_moves { Rule::MoveLimit } else { Rule::OtherMoveLimit }, "moveLimit"),
        ];
        for (_, rule, parameter) in rules.into_iter().filter(|&(used, ..)| used) {
            self.add(rule, variant, &[parameter]);
        }
    }
}

fn term_rules(piece: &PieceType, term: &Term) -> Vec<Rule> {
    let any_leg = |test: fn(&Leg) -> bool| term.legs().any(test);
    let any_path = |test: fn(&[Leg]) -> bool| term.paths().iter().any(|path| test(path));
    let anywhere = match term.kind {
        TermKind::Anywhere(ends) => Some(ends),
        _ => None,
    };
    let any_ends = |test: fn(Prey, bool) -> bool| {
        term.legs().map(|leg| leg.ends).chain(anywhere).any(|ends| test(ends.enemy, ends.friend))
    };
    let inset = matches!(&term.kind, TermKind::Castle(castle) if castle.inset > 0);
    let castles = matches!(term.kind, TermKind::Castle(_));
    let rules = [
        (anywhere.is_some() || any_leg(|leg| !leg.range.is_slide()), Rule::Leap),
        (any_leg(|leg| leg.range.is_slide()), Rule::Ride),
        (any_leg(|leg| leg.ends.hop || leg.passage == Passage::Jumping), Rule::Hop),
        (any_leg(|leg| leg.passage == Passage::Lame), Rule::Lame),
        (any_path(|path| path.iter().any(|leg| leg.step != path[0].step)), Rule::Bent),
        (any_path(may_return), Rule::RoundTrip),
        (any_path(|path| path.iter().rev().skip(1).any(takes_in_passing)), Rule::Locust),
        (any_ends(|_, friend| friend), Rule::FriendlyCapture),
        (any_ends(|enemy, _| matches!(enemy, Prey::Royal | Prey::NonRoyal)), Rule::RoyalPrey),
        (any_leg(|leg| leg.unloads), Rule::Unload),
        (any_leg(|leg| leg.ends.en_passant), Rule::EnPassant),
        (any_leg(|leg| leg.wrap != Wrap::None), Rule::Cylinder),
        (any_leg(|leg| leg.ends.off_board), Rule::OffBoard),
        (any_leg(|leg| leg.ends.relay), Rule::Relay),
        (matches!(term.kind, TermKind::Imitate(_)), Rule::Imitator),
        (term.only_from.is_some(), Rule::HomeMove),
        (term.initial && !castles, Rule::InitialMove),
        (term.initial && !castles && piece.royal, Rule::RoyalInitialMove),
        (castles, Rule::Castling),
        (matches!(&term.kind, TermKind::Castle(castle) if castle.fast), Rule::FastCastling),
        (inset, Rule::InsetCastling),
    ];
    rules.into_iter().filter_map(|(used, rule)| used.then_some(rule)).collect()
}

fn takes_in_passing(leg: &Leg) -> bool {
    leg.ends.enemy != Prey::None || leg.ends.friend
}

/// Whether a leg turns straight back, or single steps close a circle.
fn may_return(path: &[Leg]) -> bool {
    let mut reached = Step::default();
    path.windows(2).any(|pair| pair[0].step == -pair[1].step)
        || path.iter().any(|leg| {
            reached = Step { x: reached.x + leg.step.x, y: reached.y + leg.step.y };
            reached == Step::default()
        })
}

fn morph_rule(arrival: Arrival) -> Option<Rule> {
    match arrival {
        Arrival::Nothing => None,
        Arrival::Become(_) => Some(Rule::MorphChange),
        Arrival::Choose(_) => Some(Rule::MorphChoice),
        Arrival::Barred | Arrival::NoCapture => Some(Rule::MorphBan),
        Arrival::Win | Arrival::DelayedWin => Some(Rule::MorphWin),
    }
}

fn matrix_rule(entry: Encounter) -> Option<Rule> {
    match entry {
        Encounter::Normal => None,
        Encounter::Become(_) => Some(Rule::MatrixChange),
        Encounter::Blast => Some(Rule::Blast),
        Encounter::Kamikaze => Some(Rule::Kamikaze),
        Encounter::NoCapture
        | Encounter::NoHop
        | Encounter::NoCaptureOrHop
        | Encounter::OnlyIfSafe
        | Encounter::OnlyUnmoved => Some(Rule::MatrixBan),
    }
}
