//! A piece's moves: XBetza terms, expanded into paths of legs. Steps are White's.

use std::iter::once;

use serde::Serialize;

use super::{PrivilegeId, Step, Zone};
use crate::diagnostic::Span;

/// One XBetza term.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Term {
    /// Only for an unmoved piece, and not for a royal in check.
    pub initial: bool,
    pub only_from: Option<Zone>,
    pub only_to: Option<Zone>,
    /// It can be used only once. A type lists such terms last, with those of one privilege together.
    pub privilege: Option<PrivilegeId>,
    /// The apostrophe: the capture matrix and the morph do not apply.
    pub exempt: bool,
    #[serde(flatten)]
    pub kind: TermKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TermKind {
    /// One path for each combination of directions.
    Paths(Vec<Path>),
    Castle(Castle),
    /// `U`: a leap to any other square.
    Anywhere(Ends),
    /// `I`: imitates whichever type made the previous move.
    Imitate(Imitation),
}

/// Legs in order, each starting where the one before ended. A move exists if all succeed.
pub type Path = Vec<Leg>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Leg {
    pub step: Step,
    pub range: Range,
    pub ends: Ends,
    pub passage: Passage,
    pub wrap: Wrap,
    /// The victim is put on the square where this leg starts.
    pub unloads: bool,
    /// The squares that this leg passes become e.p. squares: those that a lame leap crosses, and
    /// those that it lands on, other than the move's destination.
    pub leaves_ep: bool,
}

impl Leg {
    /// Whether it is a lame leap that can go round a piece.
    pub fn has_many_ways(&self) -> bool {
        self.passage == Passage::Lame && self.step.is_oblique()
    }

    /// Whether it is a leap or a slide that asks only for empty squares on its way.
    pub fn is_plain(&self) -> bool {
        matches!(self.range, Range::UpTo(_) | Range::Unlimited)
            && (self.passage, self.wrap) == (Passage::Free, Wrap::None)
            && !(self.unloads || self.leaves_ep || self.ends.relay)
    }
}

/// How many equal steps a leg may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Range {
    UpTo(u16),
    Exactly(u16),
    Unlimited,
    /// `*`: as far as `extra` ranks past the last rank of the mover's half, and at least one step.
    OwnHalf {
        extra: u8,
    },
    /// As many as the latest earlier leg that is a slide.
    SameAsSlide,
}

impl Range {
    /// Whether a later `SameAsSlide` leg takes its length from a leg of this range.
    pub fn is_slide(self) -> bool {
        !matches!(self, Range::UpTo(1) | Range::Exactly(1))
    }
}

/// What a leg may end on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Ends {
    pub empty: bool,
    /// Captures it.
    pub enemy: Prey,
    /// Captures it.
    pub friend: bool,
    /// A vacant e.p. square. Landing there takes the previous mover.
    pub en_passant: bool,
    /// A piece of either colour, which stays. Never in a final leg.
    pub hop: bool,
    /// A friend. It makes the remaining legs, or in a final leg it lends its moves.
    pub relay: bool,
    /// The first place beyond the edge. Never in a final leg.
    pub off_board: bool,
}

impl Ends {
    /// Only on an empty square.
    pub(crate) const QUIET: Ends = Ends {
        empty: true,
        enemy: Prey::None,
        friend: false,
        en_passant: false,
        hop: false,
        relay: false,
        off_board: false,
    };

    /// Whether a leg that ends this way may take a piece.
    pub fn captures(self) -> bool {
        self.enemy != Prey::None || self.friend || self.en_passant
    }
}

/// The enemies that a leg may capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Prey {
    #[default]
    None,
    Any,
    Royal,
    NonRoyal,
}

impl Prey {
    pub fn includes(self, royal: bool) -> bool {
        match self {
            Prey::None => false,
            Prey::Any => true,
            Prey::Royal => royal,
            Prey::NonRoyal => !royal,
        }
    }
}

/// What each step of a leg asks of the squares that it crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    Free,
    /// All of one of its `Step::ways` must be empty.
    Lame,
    /// At least one must hold a piece.
    Jumping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Wrap {
    None,
    Cylinder,
    Torus,
}

impl Step {
    pub fn is_oblique(self) -> bool {
        self.x != 0 && self.y != 0 && self.x.abs() != self.y.abs()
    }

    /// The shortest ways to make this leap by king steps in one straight and one diagonal direction.
    /// Each is the squares between the ends, as offsets from the start. A straight leap has one.
    pub fn ways(self) -> Vec<Vec<Step>> {
        if !self.is_oblique() {
            return vec![self.crossed()];
        }
        let diagonal = Step { x: self.x.signum(), y: self.y.signum() };
        let is_wide = self.x.abs() > self.y.abs();
        let straight = if is_wide { Step { y: 0, ..diagonal } } else { Step { x: 0, ..diagonal } };
        let by = |first: Step| {
            let rest = Step { x: self.x - first.x, y: self.y - first.y };
            let shifted = move |at: Step| Step { x: first.x + at.x, y: first.y + at.y };
            let whole = move |way: Vec<Step>| once(first).chain(way.into_iter().map(shifted));
            rest.ways().into_iter().map(move |way| whole(way).collect())
        };
        by(straight).chain(by(diagonal)).collect()
    }

    /// The squares that this leap jumps over, as offsets from its start: all those between the ends
    /// of a straight leap, and for an oblique one the two that lie a half step from each end.
    pub fn crossing(self) -> impl Iterator<Item = Step> {
        let (long, short) = (self.x.abs().max(self.y.abs()), self.x.abs().min(self.y.abs()));
        let is_straight = short == 0 || short == long;
        let half = Step { x: self.x / 2, y: self.y / 2 };
        (1..if is_straight { long } else { 3 }).map(move |n| match n {
            _ if is_straight => Step { x: self.x.signum() * n, y: self.y.signum() * n },
            1 => half,
            _ => Step { x: self.x - half.x, y: self.y - half.y },
        })
    }

    pub fn crossed(self) -> Vec<Step> {
        self.crossing().collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Castle {
    /// Unit steps toward the partner. See `Castling::direction` for Black's.
    pub directions: Vec<Step>,
    /// How far the king goes.
    pub distance: u8,
    /// How many files inside the outermost piece the partner stands: the number of `j`s.
    pub inset: u8,
    /// The king leaps over any pieces, and the partner goes to the king's starting square.
    pub fast: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Imitation {
    /// Copies the moves as they are.
    pub forward: bool,
    /// Copies the moves turned by half a circle.
    pub backward: bool,
    /// Of `empty`, `enemy`, `friend` and `en_passant`, a copied leg keeps only what is set here.
    pub keeps: Ends,
}

impl Imitation {
    /// What is left of a copied leg's ends.
    pub fn restrict(self, ends: Ends) -> Ends {
        let enemy = match (self.keeps.enemy, ends.enemy) {
            // A plain `I` has no `k`, so it does not copy a move that only gives check.
            (Prey::Any, Prey::Royal) | (Prey::None, _) | (_, Prey::None) => Prey::None,
            (Prey::Any, copied) => copied,
            (kept, Prey::Any) => kept,
            (kept, copied) if kept == copied => kept,
            _ => Prey::None,
        };
        Ends {
            empty: ends.empty && self.keeps.empty,
            enemy,
            friend: ends.friend && self.keeps.friend,
            en_passant: ends.en_passant && self.keeps.en_passant,
            ..ends
        }
    }
}

/// One `@` term: the empty squares where a piece from the hand may be put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct DropRule {
    /// Only on this many of the owner's ranks.
    pub first_ranks: Option<u8>,
    pub not_on_first_rank: bool,
    /// Avoids files where the side already has this type.
    pub one_per_file: bool,
    pub span: Span,
}

impl DropRule {
    /// Whether it reaches this rank, counted from 0 on the owner's side.
    pub fn allows(&self, own_rank: u8) -> bool {
        self.first_ranks.is_none_or(|ranks| own_rank < ranks)
            && !(self.not_on_first_rank && own_rank == 0)
    }
}

impl Term {
    pub fn paths(&self) -> &[Path] {
        match &self.kind {
            TermKind::Paths(paths) => paths,
            _ => &[],
        }
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        self.paths().iter().flatten()
    }

    /// The legs that are not the last of their path.
    pub fn inner_legs(&self) -> impl Iterator<Item = &Leg> {
        self.paths().iter().flat_map(|path| &path[..path.len() - 1])
    }

    pub fn castle(&self) -> Option<&Castle> {
        if let TermKind::Castle(castle) = &self.kind { Some(castle) } else { None }
    }

    pub fn anywhere(&self) -> Option<Ends> {
        if let TermKind::Anywhere(ends) = self.kind { Some(ends) } else { None }
    }

    /// What its legs, or its leap to any square, may end on.
    pub fn ends(&self) -> impl Iterator<Item = Ends> {
        self.legs().map(|leg| leg.ends).chain(self.anywhere())
    }

    /// Whether it asks for more than that the piece is unmoved.
    pub fn has_conditions(&self) -> bool {
        self.only_from.is_some() || self.only_to.is_some() || self.privilege.is_some()
    }

    /// Whether all it does is to change places with a friend, one plain leap away.
    pub fn is_swap(&self) -> bool {
        let swaps = |leg: &Leg| {
            (leg.range, leg.ends) == (Range::UpTo(1), Ends { friend: true, ..Ends::default() })
                && leg.unloads
                && Leg { unloads: false, ..*leg }.is_plain()
        };
        !self.paths().is_empty() && self.inner_legs().next().is_none() && self.legs().all(swaps)
    }

    /// Whether it is initial, and no castling.
    pub fn is_initial_move(&self) -> bool {
        self.initial && self.castle().is_none()
    }

    /// Whether a leg turns straight back, or single steps close a circle.
    pub fn may_return(&self) -> bool {
        self.paths().iter().any(|path| {
            let mut reached = Step::default();
            path.windows(2).any(|pair| pair[0].step == -pair[1].step)
                || path.iter().any(|leg| {
                    reached = Step { x: reached.x + leg.step.x, y: reached.y + leg.step.y };
                    reached == Step::default()
                })
        })
    }

    /// `dU`.
    pub fn leaps_only_to_friends(&self) -> bool {
        matches!(self.kind, TermKind::Anywhere(ends)
            if ends.friend && !ends.empty && ends.enemy == Prey::None)
    }

    /// Whether the term copies another type's moves, by imitating or borrowing.
    pub fn copies(&self) -> bool {
        matches!(self.kind, TermKind::Imitate(_))
            || self.paths().iter().any(|path| path.last().is_some_and(|leg| leg.ends.relay))
    }
}
