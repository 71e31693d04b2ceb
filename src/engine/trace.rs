//! Follows a piece's terms over the board, which does not change meanwhile.

use std::collections::HashSet;

use smallvec::SmallVec;

use super::fault::{Fault, TermId};
use super::leg_graph::{Fork, LegGraph};
use super::moves::{Manner, Opening, Squares};
use super::position::{Occupant, Position};
use super::rulebook::Rulebook;
use super::spells::freezer;
use crate::model::{
    Color, Ends, Imitation, Leg, Passage, Piece, PrivilegeId, Range, Square, Step, Switch,
    TermKind, TypeId, Wrap, Zone,
};

/// Where a move has led so far.
#[derive(Clone, Debug)]
pub struct Trail {
    pub from: Square,
    pub mover: Occupant,
    /// In the order taken. A square may come twice.
    pub victims: Squares,
    pub hopped: Squares,
    pub ep_squares: Squares,
    /// Each unloading leg's start, and the number of victims before it.
    pub marks: SmallVec<[(Square, usize); 1]>,
    pub partner: Option<Partner>,
    pub opening: Option<Opening>,
    /// The privilege that it would use up, and the term that limits where it ends.
    pub privilege: Option<PrivilegeId>,
    pub bound: Option<TermId>,
    pub manner: Manner,
    pub fault: Option<Fault>,
}

/// Where a castling partner stands, and where it goes.
#[derive(Clone, Copy, Debug)]
pub struct Partner {
    pub from: Square,
    pub to: Square,
}

/// How the moves being traced were copied from another type.
#[derive(Clone, Copy, Default)]
pub struct Copying {
    pub imitation: Option<Imitation>,
    pub turned: bool,
    pub borrowed: bool,
}

/// A place that may lie beyond the edge.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point(i16, i16);

impl From<Square> for Point {
    fn from(square: Square) -> Point {
        Point(square.file.into(), square.rank.into())
    }
}

#[derive(Clone, Copy)]
enum Cell {
    OffBoard,
    Hole,
    Empty(Square),
    Holds(Square, Piece),
}

pub struct Tracer<'a> {
    pub rules: &'a Rulebook<'a>,
    pub position: &'a Position,
    /// Also follows the terms that some rule forbids, to be able to say why.
    pub with_faults: bool,
    pub trail: Trail,
    pub copying: Copying,
    /// Receives each finished trail and its destination.
    pub found: &'a mut dyn FnMut(&Trail, Square),
    /// Where the term's paths have led without meeting a piece, if they can meet each other.
    visited: Option<HashSet<(Fork, Point)>>,
}

impl Trail {
    pub fn starting(from: Square, mover: Occupant) -> Trail {
        Trail {
            from,
            mover,
            victims: SmallVec::new(),
            hopped: SmallVec::new(),
            ep_squares: SmallVec::new(),
            marks: SmallVec::new(),
            partner: None,
            opening: None,
            privilege: None,
            bound: None,
            manner: Manner::default(),
            fault: None,
        }
    }

    /// Whether the way so far makes no difference to the move.
    fn is_blank(&self) -> bool {
        [&self.victims, &self.hopped, &self.ep_squares].iter().all(|squares| squares.is_empty())
            && self.marks.is_empty()
            && self.manner.leap.is_none()
    }
}

impl<'a> Tracer<'a> {
    pub fn new(
        rules: &'a Rulebook<'a>,
        position: &'a Position,
        (from, mover): (Square, Occupant),
        found: &'a mut dyn FnMut(&Trail, Square),
    ) -> Self {
        let (trail, copying) = (Trail::starting(from, mover), Copying::default());
        let mut tracer =
            Tracer { rules, position, with_faults: false, trail, copying, found, visited: None };
        tracer.trail.fault = tracer.frozen();
        tracer
    }

    /// The fault of any move by the piece that is moving, if it is frozen.
    #[inline]
    pub fn frozen(&self) -> Option<Fault> {
        let from = self.trail.from;
        let caster = freezer(self.rules.variant, self.position, (from, self.color()))?;
        Some(Fault::Frozen(from, caster))
    }

    pub fn color(&self) -> Color {
        self.trail.mover.piece.color
    }

    /// Traces every term of `kind`, which is the mover's own type unless it is copying.
    pub fn terms(&mut self, kind: TypeId) {
        (0..self.rules.variant[kind].terms.len()).for_each(|index| self.term((kind, index)));
    }

    pub fn term(&mut self, (kind, index): TermId) {
        let (variant, graph) = (self.rules.variant, self.rules.leg_graph(kind));
        let term = &variant[kind].terms[index];
        self.within((kind, index), |tracer| match &term.kind {
            TermKind::Paths(_) => tracer.paths(graph.legs(graph.starts[index]), graph),
            TermKind::Castle(castle) => tracer.castle(castle),
            TermKind::Anywhere(_) if variant.is_succession(kind, term) => tracer.succession(),
            TermKind::Anywhere(ends) => tracer.anywhere(*ends),
            TermKind::Imitate(imitation) => tracer.imitate(*imitation),
        });
    }

    pub fn is_copying(&self) -> bool {
        self.copying.borrowed || self.copying.imitation.is_some()
    }

    /// Runs `trace` under the conditions of a term, if the mover meets them.
    pub fn within(&mut self, id: TermId, trace: impl FnOnce(&mut Self)) {
        let (variant, color) = (self.rules.variant, self.color());
        let Trail { manner, fault, opening, privilege, bound, mover, from, .. } = self.trail;
        let term = &variant[id.0].terms[id.1];
        if term.privilege.is_some() && self.is_copying() {
            return;
        }
        let is_used_up =
            |&own: &PrivilegeId| self.position.memory.used_up.has(variant, own, from, color);
        let converts = mover.unmoved && self.rules.variant.conversion == Some(mover.piece.kind);
        let kind = if term.initial { Opening::InitialOnly } else { Opening::Ordinary };
        let own_opening = (converts && !self.is_copying()).then_some(kind);
        let away = |zone: &Zone| !zone.squares[color].contains(from);
        let own_fault = match self.position.memory.opened[self.color()] {
            _ if term.initial && !mover.unmoved => Some(Fault::AlreadyMoved),
            _ if term.only_from.as_ref().is_some_and(away) => Some(Fault::OnlyFrom(id)),
            Some((used, by)) if own_opening == Some(used) => Some(Fault::Conversion(used, by)),
            _ => term.privilege.filter(is_used_up).map(Fault::UsedUp),
        };
        if (fault.is_some() || own_fault.is_some()) && !self.with_faults {
            return;
        }
        self.trail.fault = fault.or(own_fault);
        self.trail.opening = opening.or(own_opening);
        self.trail.privilege = privilege.or(term.privilege);
        self.trail.bound = bound.or(term.only_to.as_ref().map(|_| id));
        self.trail.manner.initial |= term.initial;
        self.trail.manner.exempt |= term.exempt;
        self.trail.manner.zoned |= term.only_from.is_some() || term.only_to.is_some();
        trace(self);
        (self.trail.manner, self.trail.fault, self.trail.opening) = (manner, fault, opening);
        (self.trail.privilege, self.trail.bound) = (privilege, bound);
    }

    /// Traces the paths that begin with these legs.
    #[inline]
    pub fn paths(&mut self, first_legs: &[(Leg, Fork)], graph: &LegGraph) {
        // A borrowed move is traced in the middle of the move that found the lender.
        let outer = std::mem::replace(&mut self.visited, graph.ways_meet.then(HashSet::new));
        for (leg, next) in first_legs {
            self.first_leg(leg, *next, graph);
        }
        self.visited = outer;
    }

    #[inline]
    fn first_leg(&mut self, leg: &Leg, next: Fork, graph: &LegGraph) {
        let is_alone = next == Fork::END;
        if self.rules.variant.has(Switch::SafeLeap) {
            self.note_leap((is_alone && !leg.range.is_slide()).then(|| self.heading(leg)));
        }
        if is_alone && leg.is_plain() && !self.is_copying() {
            self.plain_leg(leg);
        } else {
            self.leg(leg, next, graph, self.trail.from.into(), 0);
        }
    }

    /// What `leg` comes to for the commonest path, at a fraction of the cost.
    #[inline(always)]
    fn plain_leg(&mut self, leg: &Leg) {
        let (mut here, step) = (self.trail.from.into(), leg.step.for_color(self.color()));
        for _ in 0..if let Range::UpTo(most) = leg.range { most } else { u16::MAX } {
            here = self.moved(here, step, Wrap::None);
            let cell = self.cell(here);
            let (Cell::Empty(to) | Cell::Holds(to, _)) = cell else { return };
            self.land(leg.ends, cell, true, |tracer| tracer.finish(to));
            if !matches!(cell, Cell::Empty(_)) {
                return;
            }
        }
    }

    pub fn finish(&mut self, to: Square) {
        (self.found)(&self.trail, to);
    }

    pub fn restricted(&self, ends: Ends) -> Ends {
        let ends = Ends { relay: ends.relay && !self.copying.borrowed, ..ends };
        self.copying.imitation.map_or(ends, |imitation| imitation.restrict(ends))
    }

    #[inline(always)]
    fn cell(&self, Point(file, rank): Point) -> Cell {
        let Some(square) = self.rules.variant.board.square_at(file, rank) else {
            return Cell::OffBoard;
        };
        match self.position.piece_at(square) {
            _ if !self.rules.is_playable(square) => Cell::Hole,
            Some(piece) if square != self.trail.from => Cell::Holds(square, piece),
            _ if self.rules.variant.brouhaha.contains(&square) => Cell::Hole,
            _ => Cell::Empty(square),
        }
    }

    fn moved(&self, Point(file, rank): Point, step: Step, wrap: Wrap) -> Point {
        let board = &self.rules.variant.board;
        let (file, rank) = (file + step.x, rank + step.y);
        match wrap {
            Wrap::None => Point(file, rank),
            Wrap::Cylinder => Point(file.rem_euclid(board.files.into()), rank),
            Wrap::Torus => {
                Point(file.rem_euclid(board.files.into()), rank.rem_euclid(board.ranks.into()))
            }
        }
    }

    /// A leg's step on the board.
    fn heading(&self, leg: &Leg) -> Step {
        let step = leg.step.for_color(self.color());
        if self.copying.turned { -step } else { step }
    }

    /// The fewest and the most steps of a leg. `slid` is the length of the latest slide.
    fn steps(&self, range: Range, Point(_, rank): Point, slid: u16) -> (u16, u16) {
        match range {
            Range::UpTo(most) => (1, most),
            Range::Exactly(steps) => (steps, steps),
            Range::Unlimited => (1, u16::MAX),
            Range::SameAsSlide => (slid, slid),
            Range::OwnHalf { extra } => {
                let ranks = i16::from(self.rules.variant.board.ranks);
                let own_rank = if self.color() == Color::White { rank } else { ranks - 1 - rank };
                (1, (ranks / 2 - own_rank - 1 + i16::from(extra)).max(1).unsigned_abs())
            }
        }
    }

    /// Goes on from `fork`, unless an earlier way got there to the same effect.
    fn go_on(&mut self, fork: Fork, graph: &LegGraph, here: Point, slid: u16) {
        if let Some(visited) = &mut self.visited
            && self.trail.is_blank()
            && !visited.insert((fork, here))
        {
            return;
        }
        if fork != Fork::END {
            for (leg, next) in graph.legs(fork) {
                self.leg(leg, *next, graph, here, slid);
            }
        } else if let Some(to) = self.rules.variant.board.square_at(here.0, here.1) {
            self.finish(to);
        }
    }

    /// Tries every end of `leg`, and from each what follows it.
    fn leg(&mut self, leg: &Leg, then: Fork, graph: &LegGraph, start: Point, slid: u16) {
        let (manner, passed, marked) =
            (self.trail.manner, self.trail.ep_squares.len(), self.trail.marks.len());
        if leg.unloads {
            let (Cell::Empty(square) | Cell::Holds(square, _)) = self.cell(start) else { return };
            self.trail.marks.push((square, self.trail.victims.len()));
        }
        let step = self.heading(leg);
        let (fewest, most) = self.steps(leg.range, start, slid);
        let (mut here, mut wrapped) = (start, false);
        for count in 1..=most {
            let next = self.moved(here, step, leg.wrap);
            wrapped |= next != self.moved(here, step, Wrap::None);
            if wrapped && next == self.trail.from.into() || !self.crosses(leg, here, step) {
                break;
            }
            self.trail.manner.wraps |= wrapped;
            here = next;
            let cell = self.cell(here);
            if let (Cell::Empty(square), true) = (cell, leg.leaves_ep) {
                self.trail.ep_squares.push(square);
            }
            if count >= fewest {
                let slid = if leg.range.is_slide() { count } else { slid };
                self.land(self.restricted(leg.ends), cell, then == Fork::END, |tracer| {
                    tracer.go_on(then, graph, here, slid);
                });
            }
            if !matches!(cell, Cell::Empty(_)) {
                break;
            }
        }
        self.trail.manner = manner;
        self.trail.ep_squares.truncate(passed);
        self.trail.marks.truncate(marked);
    }

    /// Whether the squares that one step crosses are as the leg needs them.
    fn crosses(&mut self, leg: &Leg, start: Point, step: Step) -> bool {
        if leg.passage == Passage::Free {
            return true;
        }
        if leg.has_many_ways() {
            return self.has_free_way(leg, start, step);
        }
        let mut jumps = false;
        for offset in step.crossing() {
            match (self.cell(self.moved(start, offset, leg.wrap)), leg.passage) {
                (Cell::Empty(square), _) if leg.leaves_ep => self.trail.ep_squares.push(square),
                (Cell::Empty(_), _) => {}
                (_, Passage::Lame) => return false,
                (cell, _) => jumps |= matches!(cell, Cell::Holds(..)),
            }
        }
        jumps || leg.passage == Passage::Lame
    }

    fn has_free_way(&mut self, leg: &Leg, start: Point, step: Step) -> bool {
        let empty = |offset| match self.cell(self.moved(start, offset, leg.wrap)) {
            Cell::Empty(square) => Some(square),
            Cell::OffBoard | Cell::Hole | Cell::Holds(..) => None,
        };
        let free = |way: Vec<Step>| way.into_iter().map(empty).collect::<Option<Squares>>();
        let Some(passed) = step.ways().into_iter().find_map(free) else { return false };
        self.trail.ep_squares.extend(passed.into_iter().filter(|_| leg.leaves_ep));
        true
    }

    /// Calls `go_on` once for each way in which a leg may end on `cell`.
    #[inline(always)]
    fn land(&mut self, ends: Ends, cell: Cell, is_last: bool, go_on: impl Fn(&mut Self)) {
        let take = |tracer: &mut Self, victim: Square| {
            tracer.trail.victims.push(victim);
            go_on(tracer);
            tracer.trail.victims.pop();
        };
        match cell {
            Cell::OffBoard if ends.off_board => go_on(self),
            Cell::OffBoard | Cell::Hole => {}
            Cell::Empty(square) => {
                if ends.empty {
                    go_on(self);
                }
                if let Some(victim) = self.passing_victim(ends, square) {
                    let was = std::mem::replace(&mut self.trail.manner.en_passant, true);
                    take(self, victim);
                    self.trail.manner.en_passant = was;
                }
            }
            Cell::Holds(square, piece) => {
                let is_friend = piece.color == self.color();
                let is_prey = ends.enemy.includes(self.rules.variant[piece.kind].royal);
                if if is_friend { ends.friend } else { is_prey } {
                    take(self, square);
                }
                if ends.hop {
                    self.trail.hopped.push(square);
                    go_on(self);
                    self.trail.hopped.pop();
                }
                match is_friend && ends.relay {
                    true if is_last => self.borrow(piece.kind),
                    true => self.relay(square, go_on),
                    false => {}
                }
            }
        }
    }

    /// The piece that a leg takes by ending on this empty square. Any capture takes a royal so.
    #[inline]
    fn passing_victim(&self, ends: Ends, square: Square) -> Option<Square> {
        let rights = self.position.memory.en_passant.as_ref()?;
        let victim = self.position.piece_at(rights.victim)?;
        let is_royal = self.rules.variant[victim.kind].royal;
        let may_take = ends.en_passant || is_royal && ends.enemy.includes(true);
        (may_take && rights.squares.contains(&square)).then_some(rights.victim)
    }

    fn anywhere(&mut self, ends: Ends) {
        for square in self.rules.variant.board.squares() {
            if square != self.trail.from {
                let (Point(x, y), Point(file, rank)) = (square.into(), self.trail.from.into());
                self.note_leap(Some(Step { x: x - file, y: y - rank }));
                let cell = self.cell(square.into());
                self.land(self.restricted(ends), cell, true, |tracer| tracer.finish(square));
            }
        }
    }
}
