//! What the side to move could capture.

use super::fault::Fault;
use super::moves::Move;
use super::position::{Occupant, Position};
use super::resolve::Resolver;
use super::rulebook::Rulebook;
use super::trace::{Tracer, Trail};
use crate::model::{
    Board, Color, Encounter, Leg, Piece, Range, Square, Step, TermKind, TypeId, Variant,
};

/// A reply that takes one of the targets.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub attacker: (Square, Piece),
    pub target: (Square, Piece),
}

/// Where a type can possibly take a piece. It only saves tracing the moves that cannot.
pub enum Sight {
    /// Its captures are more than plain single legs, so all its moves must be traced.
    Everywhere,
    /// For each offset, White's paths that can end there: the index of the term and of the path.
    Lines(Vec<Vec<(usize, usize)>>),
}

impl Sight {
    pub fn of(variant: &Variant, kind: TypeId) -> Sight {
        let (board, piece) = (&variant.board, &variant[kind]);
        if piece.captures.iter().flat_map(|row| row.entries()).any(|e| e == Encounter::Blast) {
            return Sight::Everywhere;
        }
        let mut lines = vec![Vec::new(); 4 * board.area()];
        for (term_index, term) in piece.terms.iter().enumerate() {
            if matches!(term.kind, TermKind::Anywhere(_) | TermKind::Imitate(_)) {
                return Sight::Everywhere;
            }
            for (path_index, path) in term.paths().iter().enumerate() {
                match path[..] {
                    _ if path.iter().all(|leg| !leg.ends.captures() && !leg.ends.relay) => {}
                    [leg] if leg.is_plain() => {
                        for slot in line(board, leg) {
                            lines[slot].push((term_index, path_index));
                        }
                    }
                    _ => return Sight::Everywhere,
                }
            }
        }
        Sight::Lines(lines)
    }
}

impl Rulebook<'_> {
    /// Whether `attacker` could take a piece on `target`, on some board.
    pub fn may_reach(&self, (from, attacker): (Square, Occupant), target: Square) -> bool {
        let Piece { color, kind } = attacker.piece;
        let Sight::Lines(lines) = self.sight(kind) else { return true };
        slot(&self.variant.board, offset(color, from, target))
            .is_some_and(|at| !lines[at].is_empty())
    }

    /// Whether a move from `origin` could open a way from `attacker` to `target`.
    pub fn may_uncover(
        &self,
        attacker: (Square, Occupant),
        target: Square,
        origin: Option<Square>,
    ) -> bool {
        let toward = |square| offset(Color::White, target, square);
        let is_in_line = |a: Step, b: Step| a.x * b.y == a.y * b.x;
        matches!(self.sight(attacker.1.piece.kind), Sight::Everywhere)
            || origin.is_some_and(|origin| is_in_line(toward(origin), toward(attacker.0)))
    }
}

/// An offset's place in `Sight::Lines`, if two squares of the board can be that far apart.
fn slot(board: &Board, offset: Step) -> Option<usize> {
    let (files, ranks) = (i16::from(board.files), i16::from(board.ranks));
    let place = |part: i16, size: i16| usize::from((part + size).unsigned_abs());
    let fits = offset.x.abs() < files && offset.y.abs() < ranks;
    fits.then(|| place(offset.y, ranks) * 2 * usize::from(board.files) + place(offset.x, files))
}

fn line(board: &Board, leg: Leg) -> impl Iterator<Item = usize> {
    let most = if let Range::UpTo(most) = leg.range { most.into() } else { usize::MAX };
    let Step { x, y } = leg.step;
    (1..).take(most).map_while(move |n| slot(board, Step { x: x * n, y: y * n }))
}

fn offset(color: Color, from: Square, to: Square) -> Step {
    let apart = |from: u8, to: u8| i16::from(to) - i16::from(from);
    Step { x: apart(from.file, to.file), y: apart(from.rank, to.rank) }.for_color(color)
}

/// A move by one of `attackers` that takes at least `needed` of the pieces on `targets`.
///
/// Whether that move would itself expose a piece does not matter, and castling attacks nothing.
pub fn find(
    rules: &Rulebook,
    position: &Position,
    attackers: &[(Square, Occupant)],
    targets: &[(Square, Piece)],
    needed: usize,
) -> Option<Threat> {
    let variant = rules.variant;
    let is_target = |square| targets.iter().any(|&(target, _)| target == square);
    let in_passing = position.memory.en_passant.as_ref().is_some_and(|ep| is_target(ep.victim));
    for &(from, attacker) in attackers {
        let is_near =
            in_passing || targets.iter().any(|&(to, _)| rules.may_reach((from, attacker), to));
        if !is_near || position.at(from) != Some(attacker) || !rules.is_playable(from) {
            continue;
        }
        let Piece { color, kind } = attacker.piece;
        let mut threat = None;
        let mut judge = |mv: &mut Move, fault| {
            if matches!(fault, None | Some(Fault::NoPromotion)) && threat.is_none() {
                threat = taken_target(position, mv, targets, needed);
            }
        };
        let mut resolver = Resolver { rules, position, sink: &mut judge };
        let mut found = |trail: &Trail, to| {
            let may_take =
                !trail.victims.is_empty() || variant[trail.mover.piece.kind].captures.is_some();
            if may_take && trail.partner.is_none() && !trail.manner.succession {
                resolver.resolve(trail, to);
            }
        };
        let mut tracer = Tracer::new(rules, position, (from, attacker), &mut found);
        match rules.sight(kind) {
            Sight::Lines(lines) if !in_passing => {
                let slots = targets
                    .iter()
                    .filter_map(|&(to, _)| slot(&variant.board, offset(color, from, to)));
                for &(term, path) in slots.flat_map(|slot| &lines[slot]) {
                    let term = &variant[kind].terms[term];
                    tracer.within(term, |tracer| tracer.path(&term.paths()[path]));
                }
            }
            _ => tracer.terms(kind),
        }
        if threat.is_some() {
            return threat;
        }
    }
    None
}

fn taken_target(
    position: &Position,
    mv: &Move,
    targets: &[(Square, Piece)],
    needed: usize,
) -> Option<Threat> {
    let from = mv.from?;
    let mut taken = targets.iter().filter(|&&(square, _)| mv.took(square));
    let target = *taken.nth(needed - 1)?;
    Some(Threat { attacker: (from, position.piece_at(from)?), target })
}
