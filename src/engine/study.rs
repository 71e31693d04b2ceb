//! Where one piece's legs lead among a few others, before any rule forbids or changes the move.

use super::position::{EnPassant, Occupant, Position};
use super::rulebook::Rulebook;
use super::trace::{Tracer, Trail};
use super::victims::traced_move;
use crate::model::{Ends, Leg, Passage, Path, Piece, Range, Square, Step, TermKind, Variant};

/// A variant whose setup holds the piece to study.
pub struct Study {
    variant: Variant,
    from: Square,
}

/// One way to reach a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub to: Square,
    /// The squares on the way that must be empty, in order.
    pub passed: Vec<Square>,
    pub hopped: Vec<Square>,
    /// Where the pieces stood that leave the board.
    pub taken: Vec<Square>,
    /// Each other piece that is put down, a castling partner too: from where, and to where.
    pub carried: Vec<(Square, Square)>,
    pub initial: bool,
    pub en_passant: bool,
    pub wraps: bool,
}

/// The board of a `Study`, ready for questions.
pub struct Bench<'s> {
    rules: Rulebook<'s>,
    position: Position,
    from: Square,
}

impl Study {
    pub fn new(mut variant: Variant, from: Square) -> Study {
        // A trail lists the empty squares that a leg passes only if it leaves them as e.p. squares.
        for term in variant.types.iter_mut().flat_map(|kind| &mut kind.terms) {
            let TermKind::Paths(paths) = &mut term.kind else { continue };
            *paths = paths.iter().flat_map(|path| each_way(path)).collect();
            for leg in paths.iter_mut().flatten() {
                let skips = leg.ends.hop && leg.range == Range::UpTo(1);
                leg.leaves_ep = match leg.passage {
                    Passage::Free => !skips,
                    Passage::Lame => true,
                    Passage::Jumping => false,
                };
            }
        }
        Study { variant, from }
    }

    pub fn bench(&self) -> Bench<'_> {
        let (rules, position) = (Rulebook::new(&self.variant), Position::start(&self.variant));
        Bench { rules, position, from: self.from }
    }
}

/// A trail follows only the first free way of a lame leap, so each way gets a path of king steps.
fn each_way(path: &[Leg]) -> Vec<Path> {
    let leap = match *path {
        [leg] if (leg.passage, leg.range) == (Passage::Lame, Range::UpTo(1)) => leg,
        _ => return vec![path.to_vec()],
    };
    let stepped = |way: Vec<Step>| {
        let stops = way.into_iter().map(|stop| (stop, Ends::QUIET));
        let mut from = Step::default();
        let legs = stops.chain([(leap.step, leap.ends)]).map(|(to, ends)| {
            let from = std::mem::replace(&mut from, to);
            let step = Step { x: to.x - from.x, y: to.y - from.y };
            Leg { step, ends, unloads: leap.unloads && from == Step::default(), ..leap }
        });
        legs.collect()
    };
    match leap.step.is_oblique() {
        true => leap.step.ways().into_iter().map(stepped).collect(),
        false => vec![vec![leap]],
    }
}

impl Bench<'_> {
    /// The piece's own routes, with `others` added to the board; with `only_to`, those that end there.
    pub fn routes(&mut self, others: &[(Square, Piece)], only_to: Option<Square>) -> Vec<Route> {
        let mut put = |&(square, piece)| {
            (square, self.position.replace(square, Some(Occupant { piece, unmoved: true })))
        };
        let before: Vec<_> = others.iter().map(&mut put).collect();
        let mut routes = Vec::new();
        let mut found = |trail: &Trail, to| {
            if !trail.manner.relayed && only_to.is_none_or(|wanted| wanted == to) {
                routes.push(Route::of(&self.position, trail, to));
            }
        };
        if let Some(mover) = self.position.at(self.from) {
            let start = (self.from, mover);
            Tracer::new(&self.rules, &self.position, start, &mut found).terms(mover.piece.kind);
        }
        for &(square, content) in before.iter().rev() {
            self.position.replace(square, content);
        }
        routes
    }

    /// Whether the piece could end a move on another that stands on `square`, on some board.
    pub fn may_meet(&self, square: Square) -> bool {
        let mover = self.position.at(self.from);
        mover.is_some_and(|mover| self.rules.may_reach((self.from, mover), square))
    }

    /// The routes that take `victim` en passant, as if it had passed every square.
    pub fn en_passant_routes(&mut self, victim: (Square, Piece)) -> Vec<Route> {
        let squares = self.rules.variant.board.squares().collect();
        self.position.memory.en_passant = Some(EnPassant { victim: victim.0, squares });
        let mut routes = self.routes(&[victim], None);
        self.position.memory.en_passant = None;
        routes.retain(|route| route.en_passant);
        routes
    }
}

impl Route {
    fn of(position: &Position, trail: &Trail, to: Square) -> Route {
        let mv = traced_move(position, trail, to);
        let partner = trail.partner.map(|partner| (partner.from, partner.to));
        let mut passed = trail.ep_squares.to_vec();
        passed.pop_if(|last| *last == to);
        Route {
            to,
            passed,
            hopped: trail.hopped.to_vec(),
            taken: mv.taken.iter().map(|&(square, _)| square).collect(),
            carried: mv.unloaded.iter().copied().chain(partner).collect(),
            initial: trail.manner.initial,
            en_passant: trail.manner.en_passant,
            wraps: trail.manner.wraps,
        }
    }
}
