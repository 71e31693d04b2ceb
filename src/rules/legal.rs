//! The legal moves of a position: every traced move, less those that the check rule forbids.

use super::castle::squares_toward;
use super::fault::Fault;
use super::gating::with_gating;
use super::moves::Move;
use super::position::{Occupant, Opening, Position};
use super::resolve::{Resolver, Sink};
use super::rulebook::Rulebook;
use super::threat::{self, Threat};
use super::trace::{Tracer, Trail};
use crate::model::{Color, Gating, Piece, RoyalLoss, Square, Variant};

/// Judges the moves of one position.
pub struct Referee<'a> {
    rules: &'a Rulebook<'a>,
    position: &'a Position,
    /// The position again, to try moves in.
    trial: Position,
    color: Color,
    army: Vec<(Square, Occupant)>,
    enemies: Vec<(Square, Occupant)>,
    royals: Vec<(Square, Piece)>,
    pub in_check: bool,
    /// One capture that makes it so.
    check: Option<Threat>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rulebook<'a>, position: &'a Position) -> Self {
        let color = position.to_move;
        let army = position.army(color);
        let mut referee = Referee {
            rules,
            position,
            trial: position.passed(),
            color,
            royals: royals(rules, &army),
            army,
            enemies: position.army(!color),
            in_check: false,
            check: None,
        };
        referee.check = referee.fatal_threat(&referee.enemies, &referee.royals);
        referee.in_check = referee.check.is_some();
        (referee.trial.to_move, referee.trial.memory) = (color, position.memory.clone());
        referee
    }

    pub fn legal_moves(&mut self) -> Vec<Move> {
        let mut moves: Vec<(Move, bool)> = Vec::with_capacity(64);
        let (rules, position, army) = (self.rules, self.position, std::mem::take(&mut self.army));
        let mut first_of_piece = 0;
        each_move(rules, position, &army, false, &mut |mv, fault| {
            if fault.is_some() {
                return;
            }
            let is_legal = !self.is_barred_by_check(&mv) && self.exposure(&mv).is_none();
            if !rules.has_relays && moves.last().is_some_and(|(last, _)| last.from != mv.from) {
                first_of_piece = moves.len();
            }
            let earlier = &mut moves[first_of_piece..];
            match earlier.iter_mut().find(|(other, _)| is_same(position, other, &mv)) {
                Some((other, any_legal)) => {
                    merge(other, &mv);
                    *any_legal |= is_legal;
                }
                None => moves.push((mv, is_legal)),
            }
        });
        self.army = army;
        let is_mated =
            self.in_check && moves.iter().all(|(mv, legal)| !legal || mv.manner.succession);
        let allowed = |(mv, legal): &(Move, bool)| *legal && (is_mated || !mv.manner.succession);
        moves.into_iter().filter(allowed).map(|(mv, _)| mv).collect()
    }

    /// Every move whose legs fit the board, with a rule that would forbid it. Succession always
    /// gets one, and another path may still make the same move legal.
    pub fn faulty_moves(&mut self) -> Vec<(Move, Fault)> {
        let mut faulty = Vec::new();
        each_move(self.rules, self.position, &self.army.clone(), true, &mut |mv, fault| {
            let fault = fault
                .or_else(|| self.is_barred_by_check(&mv).then_some(Fault::InCheck))
                .or_else(|| self.exposure(&mv))
                .or(mv.manner.succession.then_some(Fault::NotMated));
            faulty.extend(fault.map(|fault| (mv, fault)));
        });
        faulty
    }

    /// A royal in check may neither castle nor make an initial move.
    fn is_barred_by_check(&self, mv: &Move) -> bool {
        let is_special = mv.manner.initial || mv.partner.is_some();
        self.in_check && is_special && self.rules.variant[mv.mover.kind].royal
    }

    /// What `mv` would lose, at once or to the reply.
    fn exposure(&mut self, mv: &Move) -> Option<Fault> {
        if mv.gate.is_some() {
            let mut ungated = mv.clone();
            ungated.edits.pop();
            ungated.from_hand.pop();
            ungated.gate = None;
            if let Some(fault) = self.exposure(&ungated) {
                return Some(fault);
            }
        }
        if let Some(fault) = self.attacked_crossing(mv) {
            return Some(fault);
        }
        let undo = self.trial.play(self.rules.variant, mv);
        let fault = self.exposure_after(mv);
        self.trial.take_back(undo);
        fault
    }

    fn exposure_after(&self, mv: &Move) -> Option<Fault> {
        let variant = self.rules.variant;
        let (moved_royals, moved_enemies);
        let (mut own, mut enemies) = (&self.royals, &self.enemies);
        let is_royal = |piece: Piece| piece.color == self.color && variant[piece.kind].royal;
        let loses_royal = mv.taken.iter().any(|&(_, piece)| is_royal(piece));
        if loses_royal || !mv.edits.is_empty() || is_royal(mv.mover) || is_royal(mv.arriving()) {
            moved_royals = royals(self.rules, &self.trial.army(self.color));
            own = &moved_royals;
        }
        if !mv.unloaded.is_empty() {
            moved_enemies = self.trial.army(!self.color);
            enemies = &moved_enemies;
        }
        if loses_royal && self.rules.is_fatal(self.color, own.len()) {
            return Some(Fault::LosesOwnRoyal);
        }
        if let Some(Threat { attacker, target }) = self.fatal_threat(enemies, own) {
            return Some(Fault::Exposes(target, attacker));
        }
        if !(mv.must_be_safe && mv.survives()) {
            return None;
        }
        let recapture =
            threat::find(self.rules, &self.trial, enemies, &[(mv.to, mv.arriving())], 1);
        recapture.map(|threat| Fault::Recaptured(threat.attacker))
    }

    /// A castling royal must be safe on each square before its destination.
    fn attacked_crossing(&mut self, mv: &Move) -> Option<Fault> {
        let variant = self.rules.variant;
        let from = mv.from.filter(|_| mv.partner.is_some() && variant[mv.mover.kind].royal)?;
        let mut crossed = squares_toward(&variant.board, from, mv.to).filter(|&s| s != mv.to);
        crossed.find_map(|square| {
            let mut crossing = self.position.passed();
            let king = crossing.replace(from, None);
            crossing.replace(square, king);
            let royals = royals(self.rules, &crossing.army(self.color));
            std::mem::swap(&mut self.trial, &mut crossing);
            let threat = self.fatal_threat(&self.enemies, &royals);
            self.trial = crossing;
            threat.map(|threat| Fault::CrossesAttack(square, threat.attacker))
        })
    }

    /// A reply in the trial position that would take the royals whose loss loses the game.
    fn fatal_threat(
        &self,
        enemies: &[(Square, Occupant)],
        royals: &[(Square, Piece)],
    ) -> Option<Threat> {
        let needed = match self.rules.royal_loss[self.color].filter(|_| !royals.is_empty())? {
            RoyalLoss::Any => 1,
            RoyalLoss::Last => royals.len(),
        };
        threat::find(self.rules, &self.trial, enemies, royals, needed)
    }
}

/// For each side that is in check in the setup, whoever is to move, one capture that makes it so.
pub fn starting_checks(variant: &Variant) -> Vec<Threat> {
    let (rules, start) = (Rulebook::new(variant), Position::start(variant));
    let passed = start.passed();
    [start, passed].iter().filter_map(|position| Referee::new(&rules, position).check).collect()
}

pub fn royals(rules: &Rulebook, army: &[(Square, Occupant)]) -> Vec<(Square, Piece)> {
    let pieces = army.iter().map(|&(square, occupant)| (square, occupant.piece));
    pieces.filter(|(_, piece)| rules.variant[piece.kind].royal).collect()
}

/// Gives `sink` every move of `army`, and every drop, without regard to check.
fn each_move(
    rules: &Rulebook,
    position: &Position,
    army: &[(Square, Occupant)],
    with_faults: bool,
    sink: &mut Sink,
) {
    let has_gating = rules.variant.gating != Gating::default();
    let mut gate = |mv, fault: Option<Fault>| match fault.is_none() && has_gating {
        true => with_gating(rules.variant, position, mv, sink),
        false => sink(mv, fault),
    };
    let mut resolver = Resolver { rules, position, sink: &mut gate };
    for &(from, mover) in army.iter().filter(|&&(from, _)| rules.is_playable(from)) {
        let mut found = |trail: &Trail, to| resolver.resolve(trail, to);
        let mut tracer = Tracer::new(rules, position, (from, mover), &mut found);
        tracer.with_faults = with_faults;
        tracer.terms(mover.piece.kind);
    }
    resolver.drops(with_faults);
}

/// Paths with the same origin, destination and resulting board are one move.
fn is_same(position: &Position, one: &Move, other: &Move) -> bool {
    (one.from, one.to, one.mover) == (other.from, other.to, other.mover)
        && one.written(position) == other.written(position)
}

/// The first path decides what the boards do not show, apart from what is settled here.
fn merge(kept: &mut Move, other: &Move) {
    kept.ep_squares.retain(|square| other.ep_squares.contains(square));
    // A piece that one path puts back where it stood, and another never touches, has not moved.
    let is_touched = |square| other.edits.iter().any(|&(edited, _)| edited == square);
    kept.edits.retain(|&mut (square, _)| is_touched(square) || Some(square) == other.from);
    kept.manner.succession &= other.manner.succession;
    if kept.opening != Some(Opening::Ordinary) && other.opening.is_some() {
        kept.opening = other.opening;
    }
}
