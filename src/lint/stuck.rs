//! Pawns, and others that only advance, that can end up where they never move again.

use std::collections::BTreeSet;
use std::mem::replace;

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{
    Arrival, Color, Encounter, Leg, Piece, PromotionStyle, Square, Step, TermKind, TypeId, Usage,
    Variant, Wrap,
};

/// A type with more ways to advance is no pawn, and would be slow to follow.
const MOST_ADVANCES: usize = 16;

pub fn pawns(variant: &Variant, usage: &Usage) -> impl Iterator<Item = Diagnostic> {
    variant.type_ids().filter_map(move |kind| {
        let advances = advances(variant, kind)?;
        let walks = Color::BOTH.map(|color| Walk {
            variant,
            usage,
            piece: Piece { color, kind },
            advances: &advances,
        });
        let (square, cause) = walks.iter().find_map(Walk::dead_end)?;
        let (why, help) = match cause {
            Cause::NoChoice => (
                "it has nothing to promote to beyond it",
                "name a piece in `promoChoice` that it may become there",
            ),
            Cause::Declined => {
                ("it may stay unpromoted there", "put `!` before its own ID in `promoChoice`")
            }
            Cause::Optional => (
                "promotion by `promoPair` or `promoOffset` is optional",
                "make it compulsory with a `promote` line, or `morph=+` below this one",
            ),
            Cause::Dropped => (
                "it may be dropped there",
                "limit its drops to the first ranks with a number, as in `@7`",
            ),
            Cause::NoPromotion => (
                "it does not promote there",
                "give it a `promote` line, or use `promoZone` and `maxPromote`",
            ),
        };
        let message = format!(
            "{} can get stuck on {}: {why}",
            name(variant, kind),
            variant.board.name(square)
        );
        Some(Diagnostic::warning("stuck-pawn", message).at(variant[kind].span).help(help))
    })
}

/// The shortest form of each move, with whether it is exempt from the morph, if all go forward.
fn advances(variant: &Variant, kind: TypeId) -> Option<BTreeSet<(Step, bool)>> {
    let is_forward = |leg: &Leg| leg.step.y > 0 && leg.wrap != Wrap::Torus && !leg.ends.relay;
    let add = |sum: Step, leg: &Leg| Step {
        x: sum.x.saturating_add(leg.step.x).clamp(-999, 999),
        y: sum.y.saturating_add(leg.step.y).min(999),
    };
    let mut advances = BTreeSet::new();
    for term in &variant[kind].terms {
        if !matches!(term.kind, TermKind::Paths(_)) || !term.legs().all(is_forward) {
            return None;
        }
        advances.extend(
            term.paths().iter().map(|path| (path.iter().fold(Step::default(), add), term.exempt)),
        );
    }
    let always_changes =
        variant[kind].captures.as_ref().is_some_and(|row| row.quiet != Encounter::Normal);
    ((1..=MOST_ADVANCES).contains(&advances.len()) && !always_changes).then_some(advances)
}

#[derive(Clone, Copy)]
enum Cause {
    NoChoice,
    Declined,
    Optional,
    Dropped,
    NoPromotion,
}

enum Landing {
    /// It may arrive as the same type.
    Stays(Cause),
    /// It becomes another type, or wins.
    Changes,
    NoChoice,
    Barred,
}

/// One side's pieces of a type, going up an empty board.
struct Walk<'a> {
    variant: &'a Variant,
    usage: &'a Usage,
    piece: Piece,
    advances: &'a BTreeSet<(Step, bool)>,
}

impl Walk<'_> {
    fn dead_end(&self) -> Option<(Square, Cause)> {
        let (variant, color) = (self.variant, self.piece.color);
        let (board, drops) = (&variant.board, self.drop_ranks());
        let dropped =
            drops.iter().flat_map(|&rank| (0..board.files).map(move |file| Square { file, rank }));
        let dropped = dropped.filter(|&to| {
            variant.is_playable(to) && variant.arrival(self.piece, to) != Arrival::Barred
        });
        if !(0..board.ranks)
            .any(|rank| self.may_trap(rank) || drops.contains(&rank) && self.is_last(rank))
        {
            return None;
        }
        let placed = variant.setup.pieces.iter().filter(|placed| placed.piece == self.piece);
        let mut open: Vec<Square> =
            dropped.clone().chain(placed.map(|placed| placed.square).rev()).collect();
        let mut seen = vec![false; board.area()];
        while let Some(from) = open.pop() {
            let (mut lacks_choice, mut moves_on) = (false, false);
            for &(step, exempt) in self.advances {
                let to = board.offset(from, step.for_color(color));
                let Some(to) = to.filter(|&to| variant.is_playable(to)) else { continue };
                let arrival =
                    if exempt { Arrival::Nothing } else { variant.arrival(self.piece, to) };
                match self.landing(arrival, to.rank) {
                    Landing::Stays(cause) if self.is_last(to.rank) => return Some((to, cause)),
                    Landing::Stays(_) => {
                        moves_on = true;
                        open.extend((!replace(&mut seen[board.index(to)], true)).then_some(to));
                    }
                    Landing::Changes => moves_on = true,
                    Landing::NoChoice => lacks_choice = true,
                    Landing::Barred => {}
                }
            }
            if lacks_choice && !moves_on {
                return Some((from, Cause::NoChoice));
            }
        }
        // Its owner may drop it with the other face up, so it is stuck only by choice.
        let has_one_face = variant.drop_faces(self.piece.kind).count() == 1;
        { dropped }.find(|to| has_one_face && self.is_last(to.rank)).map(|to| (to, Cause::Dropped))
    }

    /// The ranks on which it may be dropped.
    fn drop_ranks(&self) -> Vec<u8> {
        let (board, Piece { color, kind }) = (&self.variant.board, self.piece);
        let allows = |&rank: &u8| {
            let own_rank = board.own_rank(color, Square { file: 0, rank });
            self.variant[kind].drops.iter().any(|rule| rule.allows(own_rank))
        };
        (0..board.ranks).filter(|_| self.usage.in_hand.contains(&kind)).filter(allows).collect()
    }

    fn depth(&self, rank: u8) -> u8 {
        self.variant.board.depth(self.piece.color, Square { file: 0, rank })
    }

    /// Whether no advance from this rank stays on the board.
    fn is_last(&self, rank: u8) -> bool {
        let far_rank = if self.variant.gating.waiting_ranks { 2 } else { 1 };
        self.advances.iter().all(|(step, _)| i16::from(self.depth(rank)) - step.y < far_rank)
    }

    /// Whether a move to this rank can be a dead end, or lack a choice. If no rank has such a
    /// move, there is no need to follow the piece up the board.
    fn may_trap(&self, rank: u8) -> bool {
        let (board, morph) = (&self.variant.board, &self.variant[self.piece.kind].morph);
        let entries = morph
            .iter()
            .flat_map(|morph| morph.squares[self.piece.color].values_in(board.rank_indices(rank)));
        let is_unmarked = morph.is_none() || self.advances.iter().any(|&(_, exempt)| exempt);
        entries.chain(is_unmarked.then_some(Arrival::Nothing)).any(|arrival| {
            match self.landing(arrival, rank) {
                Landing::Stays(_) => self.is_last(rank),
                Landing::NoChoice => true,
                Landing::Changes | Landing::Barred => false,
            }
        })
    }

    fn landing(&self, arrival: Arrival, rank: u8) -> Landing {
        let (variant, depth) = (self.variant, self.depth(rank));
        let in_zone = variant[self.piece.kind].promotes && depth <= variant.promotion.zone;
        match arrival {
            Arrival::Barred => Landing::Barred,
            Arrival::Become(_) | Arrival::Win | Arrival::DelayedWin | Arrival::Race => {
                Landing::Changes
            }
            Arrival::Choose(set) => self.choice(set, depth),
            Arrival::Nothing if in_zone => match variant.promotion.style {
                PromotionStyle::Chess => self.choice(0, depth),
                PromotionStyle::Shogi => Landing::Stays(Cause::Optional),
            },
            Arrival::Nothing | Arrival::NoCapture => Landing::Stays(Cause::NoPromotion),
        }
    }

    fn choice(&self, set: usize, depth: u8) -> Landing {
        let choices =
            self.variant.promotion.sets[set].iter().filter(|choice| choice.allowed_at(depth));
        let mut offered = choices
            .filter_map(|&choice| self.usage.offered(self.variant, self.piece.kind, choice))
            .peekable();
        match offered.peek().copied() {
            None => Landing::NoChoice,
            Some(_) if offered.any(|target| target == self.piece.kind) => {
                Landing::Stays(Cause::Declined)
            }
            Some(_) => Landing::Changes,
        }
    }
}
