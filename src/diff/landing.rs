//! What happens to a type on each square, whether the zone, a morph or a named line says so.

use indexmap::IndexMap;

use super::align::{Pair, Side};
use super::change::{Changes, Risk};
use super::moves::SUCCESSION;
use crate::english::{a, one_of, squares, when};
use crate::model::{
    Arrival, ByColor, Choice, ChoiceTarget, Color, Encounter, Holdings, Piece, PieceType,
    PromotionStyle, Square, Switch, TypeId, Usage, Variant,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Landing {
    /// Never `Arrival::Choose`.
    Fixed(Arrival),
    /// The choices that this rank offers, each with a type as its target and no bounds.
    Choose(Vec<Choice>, Source),
}

/// They differ in little: see `Side::quirks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Morph,
    Line,
    Zone,
}

impl Landing {
    /// For a move that is not exempt. The offer of a promoted form, as in shogi, is no part of it.
    pub fn of(variant: &Variant, piece: Piece, square: Square) -> Landing {
        Landing::by(variant, piece, square, variant.arrival(piece, square))
    }

    fn by(variant: &Variant, piece: Piece, square: Square, arrival: Arrival) -> Landing {
        let (promotion, depth) = (&variant.promotion, variant.board.depth(piece.color, square));
        let has_zone = variant[piece.kind].promotes && promotion.style == PromotionStyle::Chess;
        let (set, source) = match arrival {
            Arrival::Choose(set) if promotion.by_name.contains(&set) => (set, Source::Line),
            Arrival::Choose(set) => (set, Source::Morph),
            Arrival::Nothing if has_zone && depth <= promotion.zone => (0, Source::Zone),
            arrival => return Landing::Fixed(arrival),
        };
        let open = promotion.sets[set].iter().filter(|choice| choice.allowed_at(depth));
        let resolved = open.filter_map(|&choice| {
            let Choice { from_hand, keeps_count, target: _, not_on_last_rank: _, max_depth: _ } =
                choice;
            Some(Choice {
                from_hand,
                keeps_count,
                ..Choice::plain(variant.chosen(piece.kind, choice)?)
            })
        });
        Landing::Choose(resolved.collect(), source)
    }
}

pub fn target(choice: &Choice) -> TypeId {
    match choice.target {
        ChoiceTarget::Type(kind) => kind,
        ChoiceTarget::Promoted => unreachable!("a landing's choices are resolved"),
    }
}

/// Whether a lone free choice does just what a compulsory change does, which touches no hand.
pub fn hands_ignore_choices(variant: &Variant, usage: &Usage) -> bool {
    variant.holdings == Holdings::OtherHand || usage.drawn_on.is_empty()
}

impl Side<'_> {
    /// Less the choices that this side can never make, in the order of the types.
    fn landing(&self, piece: Piece, square: Square, is_exempt: bool) -> Landing {
        let arrival =
            if is_exempt { Arrival::Nothing } else { self.variant.arrival(piece, square) };
        let mut landing = Landing::by(&self.variant, piece, square, arrival);
        if let Landing::Choose(choices, _) = &mut landing {
            let can_hold = |kind: TypeId| {
                self.usage.in_hand.contains(&kind)
                    && (self.variant[kind].hand[piece.color] > 0
                        || self.armies[piece.color].contains(&kind))
            };
            choices.retain(|choice| !choice.from_hand || can_hold(target(choice)));
            for choice in choices.iter_mut() {
                choice.keeps_count &= self.usage.drawn_on.contains(&target(choice));
            }
            choices.sort_by_key(target);
        }
        landing
    }

    /// What the source of a choice decides, if it can matter: whether a piece with no choice left
    /// gives check, whether `demote` applies, and whether the capture matrix overrides it.
    fn quirks(&self, landing: &Landing, meets_matrix: bool) -> [bool; 3] {
        let Landing::Choose(choices, source) = landing else { return [false; 3] };
        let is_promotion = *source != Source::Morph;
        [
            is_promotion && choices.iter().all(|choice| choice.from_hand),
            is_promotion && self.variant.has(Switch::Demote),
            *source == Source::Zone && meets_matrix,
        ]
    }

    /// Whether a move can end with this type on the board after an entry of the matrix has acted.
    fn meets_matrix(&self, kind: TypeId) -> bool {
        let entries = |piece: &'_ PieceType| -> Vec<Encounter> {
            piece.captures.iter().flat_map(|row| row.entries()).collect()
        };
        let stays = |entry: &Encounter| match entry {
            Encounter::Normal | Encounter::NoCapture | Encounter::NoCaptureOrHop => false,
            Encounter::Kamikaze => false,
            Encounter::Blast => self.variant.blast.mover_survives,
            _ => true,
        };
        entries(&self.variant[kind]).iter().any(stays) || self.made_by_matrix.contains(&kind)
    }

    /// The depth of the zone in which it may take its promoted form, and that form.
    fn offer(&self, kind: TypeId) -> Option<(u8, TypeId)> {
        let (promotion, piece) = (&self.variant.promotion, &self.variant[kind]);
        let has_offer = piece.promotes && promotion.style == PromotionStyle::Shogi;
        Some((promotion.zone, piece.promoted?)).filter(|_| has_offer && promotion.zone > 0)
    }

    fn compulsory(&self, landing: &Landing) -> Landing {
        match landing {
            Landing::Choose(choices, _) if hands_ignore_choices(&self.variant, &self.usage) => {
                match choices[..] {
                    [only] if !only.from_hand => Landing::Fixed(Arrival::Become(target(&only))),
                    _ => landing.clone(),
                }
            }
            _ => landing.clone(),
        }
    }
}

pub fn compare(pair: &Pair, kind: TypeId, changes: &mut Changes) {
    let (old, new, name) = (&pair.old, &pair.new, pair.name(kind));
    let offer = |offer: &Option<(u8, TypeId)>| match *offer {
        Some((zone, form)) => {
            format!("to {} on {}", pair.name(form), squares::ranks("the last", zone))
        }
        None => "none".to_owned(),
    };
    let offers = (old.offer(kind), new.offer(kind));
    changes.value(&format!("{name}, promotion"), offers, offer, Risk::OTHER_EFFECT);

    let pieces = [old, new].map(|side| &side.variant[kind]);
    let is_plain = pieces.iter().all(|piece| piece.morph.is_none() && !piece.promotes);
    let sizes = [old, new].map(|side| (side.variant.board.files, side.variant.board.ranks));
    // Another size of board is a change by itself.
    if is_plain || sizes[0] != sizes[1] {
        return;
    }
    let has_exempt =
        pieces.iter().flat_map(|piece| &piece.terms).any(|term| term.exempt || term.copies());
    let owns = |&color: &Color| [old, new].iter().any(|side| side.armies[color].contains(&kind));
    let owners: Vec<Color> = Color::BOTH.into_iter().filter(owns).collect();
    let owners = if owners.is_empty() { Color::BOTH.into() } else { owners };
    let board = &new.variant.board;
    let mut cases: IndexMap<_, ByColor<Vec<Square>>> = IndexMap::new();
    for &color in &owners {
        for square in board.squares().filter(|&square| new.variant.is_playable(square)) {
            for is_exempt in [false].into_iter().chain(has_exempt.then_some(true)) {
                let case =
                    [old, new].map(|side| side.landing(Piece { color, kind }, square, is_exempt));
                cases.entry(case).or_default()[color].push(square);
            }
        }
    }
    let meets_matrix = [old, new].map(|side| side.meets_matrix(kind));
    let mut found: IndexMap<String, (Risk, ByColor<Vec<Square>>)> = IndexMap::new();
    for (case, places) in cases {
        for (what, risk) in differences(pair, &case, meets_matrix) {
            let (worst, all) = found.entry(what).or_insert((risk, ByColor::default()));
            *worst = if risk == Risk::None { *worst } else { risk };
            Color::BOTH.into_iter().for_each(|color| all[color].extend(&places[color]));
        }
    }
    for (what, (risk, places)) in found {
        let place = squares::any_of(&new.variant, &owners, &places);
        changes.add(&format!("{name}, on {place}"), &what, risk);
    }
}

fn differences(
    pair: &Pair,
    [was, is]: &[Landing; 2],
    meets_matrix: [bool; 2],
) -> Vec<(String, Risk)> {
    let quirks = [pair.old.quirks(was, meets_matrix[0]), pair.new.quirks(is, meets_matrix[1])];
    let (Landing::Choose(before, _), Landing::Choose(after, _)) = (was, is) else {
        let is_alike =
            quirks[0] == quirks[1] && pair.old.compulsory(was) == pair.new.compulsory(is);
        // A preset need not log a choice of one as it does a compulsory change.
        if was == is || is_alike && !pair.has_presets {
            return Vec::new();
        }
        let what = format!("was {}, now {}", in_words(pair, was), in_words(pair, is));
        return vec![(what, Risk::OTHER_EFFECT)];
    };
    let mut found = Vec::new();
    for choice in before.iter().filter(|choice| !after.contains(choice)) {
        let is_left = after.iter().any(|other| other.target == choice.target);
        let risk = if is_left { Risk::OTHER_EFFECT } else { Risk::LOST_MOVE };
        found.push((format!("loses the choice of {}", chosen(pair, choice)), risk));
    }
    // With two choices always open, every old promotion was asked for and logged, and no move was
    // illegal, or harmless to a royal, for want of one.
    let risk = match (
        before.iter().filter(|choice| !choice.from_hand).count(),
        pair.new.variant.successor,
    ) {
        (0 | 1, _) => Risk::Doubt("an old move may have had one choice or none, and now asks"),
        (_, Some(_)) => Risk::Doubt(SUCCESSION),
        (_, None) => Risk::None,
    };
    for choice in after.iter().filter(|choice| !before.contains(choice)) {
        found.push((format!("gains the choice of {}", chosen(pair, choice)), risk));
    }
    let aspects = [
        "gives check with no choice left",
        "is marked for `demote`",
        "leaves the choice to the capture matrix",
    ];
    for (at, aspect) in
        aspects.into_iter().enumerate().filter(|&(at, _)| quirks[0][at] != quirks[1][at])
    {
        // Other choices explain the first.
        if at > 0 || found.is_empty() {
            let state = if quirks[1][at] { "now" } else { "no longer" };
            found.push((format!("{state} {aspect}"), Risk::OTHER_EFFECT));
        }
    }
    found
}

fn chosen(pair: &Pair, choice: &Choice) -> String {
    pair.name(target(choice)).to_owned() + when(choice.from_hand, " from the hand")
}

fn in_words(pair: &Pair, landing: &Landing) -> String {
    match landing {
        Landing::Choose(choices, _) if !choices.is_empty() => {
            let choices = choices.iter().map(|choice| chosen(pair, choice));
            format!("a choice of {}", one_of(choices))
        }
        Landing::Choose(..) | Landing::Fixed(Arrival::Choose(_)) => "a choice of nothing".into(),
        Landing::Fixed(Arrival::Nothing) => "normal".into(),
        &Landing::Fixed(Arrival::Become(kind)) => format!("a change to {}", a(pair.name(kind))),
        Landing::Fixed(Arrival::Barred) => "barred".into(),
        Landing::Fixed(Arrival::NoCapture) => "closed to captures".into(),
        Landing::Fixed(Arrival::Win) => "a win".into(),
        Landing::Fixed(Arrival::Race) => "a win that Black may equal".into(),
        Landing::Fixed(Arrival::DelayedWin) => "a win after the reply".into(),
    }
}
