//! The legal moves of a position: every traced move, less those that the check rule forbids.

use std::mem::{replace, take};

use super::castle::squares_toward;
use super::check_rules::{self, Royals, is_duple, royals};
use super::fault::Fault;
use super::gating::with_gating;
use super::leg_graph::Fork;
use super::moves::{Move, Opening};
use super::obligations::{may_not_mate, must_capture};
use super::position::{Army, Occupant, Position};
use super::resolve::{Resolver, Sink};
use super::rulebook::Rulebook;
use super::safe_leap;
use super::threat::{self, Threat};
use super::trace::{Tracer, Trail};
use crate::model::{Color, Gating, Holdings, Piece, RoyalLoss, Square, Switch, Variant};

/// Judges the moves of one position.
pub struct Referee<'a> {
    rules: &'a Rulebook<'a>,
    position: &'a Position,
    /// The position again, to try moves in. Most positions never need it.
    trial: Option<Position>,
    color: Color,
    army: Army,
    enemies: Army,
    royals: Royals,
    /// The enemies that could take a royal where it stands, if the board allowed.
    suspects: Army,
    /// A capture that makes it check, if it is.
    pub check: Option<Threat>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rulebook<'a>, position: &'a Position) -> Self {
        let (color, mut armies) = (position.to_move, position.armies());
        let (army, enemies) = (take(&mut armies[color]), take(&mut armies[!color]));
        let royals = royals(rules, &army);
        let is_suspect = |&enemy: &_| royals.iter().any(|&(to, _)| rules.may_reach(enemy, to));
        let suspects: Army = enemies.iter().copied().filter(is_suspect).collect();
        let check = (!suspects.is_empty())
            .then(|| fatal_threat(rules, &position.passed(), &suspects, &royals))
            .flatten();
        Referee { rules, position, trial: None, color, army, enemies, royals, suspects, check }
    }

    pub fn legal_moves(&mut self) -> Vec<Move> {
        let (rules, mut moves) = (self.rules, Vec::with_capacity(64));
        (0..self.army.len()).for_each(|index| self.add_moves_of(self.army[index], &mut moves));
        self.add(&mut moves, 0, |resolver| resolver.drops(false));
        let is_mated =
            self.check.is_some() && moves.iter().all(|mv| !mv.is_legal || mv.manner.succession);
        moves.retain(|mv| mv.is_legal && (is_mated || !mv.manner.succession));
        if must_capture(rules, &moves) {
            moves.retain(Move::takes_enemy);
        }
        moves
    }

    /// A few moves that the check rule allows, if a piece on the board has any without a mate.
    pub fn some_moves(&mut self) -> Option<Vec<Move>> {
        let mut moves = Vec::new();
        let is_found = (0..self.army.len()).any(|index| {
            self.add_moves_of(self.army[index], &mut moves);
            moves.retain(|mv| mv.is_legal && !mv.manner.succession);
            !moves.is_empty()
        });
        is_found.then_some(moves)
    }

    fn add_moves_of(&mut self, placed @ (from, mover): (Square, Occupant), moves: &mut Vec<Move>) {
        let (rules, position, kind) = (self.rules, self.position, mover.piece.kind);
        let first = if rules.has_relays { 0 } else { moves.len() };
        let Some(rays) = rules.rays(kind).filter(|_| rules.is_playable(from)) else {
            return self.add(moves, first, |resolver| {
                trace(resolver, placed, |tracer| tracer.terms(kind))
            });
        };
        // Where a quiet move ends plays no part in this.
        let is_safe = self.is_surely_safe(&Move::plain(mover.piece, Some(from), from));
        for ray in rays.iter().filter(|ray| mover.unmoved || !ray.is_initial) {
            let (start, term) = (moves.len(), (kind, ray.term));
            if ray.add_quiet_moves(rules, position, (from, mover.piece), moves) {
                for mv in &mut moves[start..] {
                    mv.is_legal = is_safe || self.check_fault(mv).is_none();
                }
                continue;
            }
            let follow = |tracer: &mut Tracer| match ray.leg {
                Some(leg) => tracer.within(term, |tracer| {
                    tracer.paths(&[(leg, Fork::END)], rules.leg_graph(kind))
                }),
                None => tracer.term(term),
            };
            self.add(moves, first, |resolver| trace(resolver, placed, follow));
        }
    }

    /// Adds what `find` gives. Each may be the same as one of the moves from `first` on.
    #[inline(never)]
    fn add(&mut self, moves: &mut Vec<Move>, first: usize, find: impl FnOnce(&mut Resolver)) {
        let (rules, position) = (self.rules, self.position);
        resolve(rules, position, find, &mut |mv, fault| {
            if fault.is_some() {
                return;
            }
            mv.is_legal = self.is_surely_safe(mv) || self.check_fault(mv).is_none();
            let rivals = if mv.from.is_some() { &mut moves[first..] } else { &mut [] };
            match rivals.iter_mut().find(|other| is_same(position, other, mv)) {
                Some(other) => merge(other, mv),
                None => moves.push(replace(mv, Move::plain(mv.mover, mv.from, mv.to))),
            }
        });
    }

    /// Every move whose legs fit the board, with a rule that would forbid it. Succession always
    /// gets one, and another path may still make the same move legal.
    pub fn faulty_moves(&mut self) -> Vec<(Move, Fault)> {
        let mut faulty = Vec::new();
        let must_capture = self.rules.variant.has(Switch::MustCapture)
            && must_capture(self.rules, &self.legal_moves());
        let army = self.army.clone();
        let find = |resolver: &mut Resolver| {
            for placed in army {
                trace(resolver, placed, |tracer| {
                    tracer.with_faults = true;
                    tracer.terms(placed.1.piece.kind);
                });
            }
            resolver.drops(true);
        };
        resolve(self.rules, self.position, find, &mut |mv, fault| {
            let fault = fault
                .or_else(|| self.check_fault(mv))
                .or(mv.manner.succession.then_some(Fault::NotMated))
                .or((must_capture && !mv.takes_enemy()).then_some(Fault::MustCapture));
            faulty.extend(fault.map(|fault| (mv.clone(), fault)));
        });
        faulty
    }

    /// A short cut for most moves: out of check, one that leaves the royals and the enemy's hand
    /// alone can do harm only by uncovering a suspect.
    fn is_surely_safe(&self, mv: &Move) -> bool {
        let variant = self.rules.variant;
        let is_royal = |piece: Piece| variant[piece.kind].royal;
        let is_plain_capture = |piece| variant.holdings == Holdings::Gone && !is_royal(piece);
        let may_uncover = |&suspect: &_| {
            self.royals.iter().any(|&(royal, _)| self.rules.may_uncover(suspect, royal, mv.from))
        };
        self.check.is_none()
            && variant.freeze.is_none()
            && variant.protect.is_none()
            && !may_not_mate(self.rules, mv)
            && !check_rules::has_bans(self.rules)
            && mv.edits.is_empty()
            && !(mv.must_be_safe || is_royal(mv.mover) || is_royal(mv.arriving()))
            && mv.taken.iter().all(|&(_, piece)| is_plain_capture(piece))
            && !self.suspects.iter().any(may_uncover)
    }

    fn check_fault(&mut self, mv: &Move) -> Option<Fault> {
        let is_special = mv.manner.initial || mv.partner.is_some();
        if self.check.is_some() && is_special && self.rules.variant[mv.mover.kind].royal {
            return Some(Fault::InCheck);
        }
        safe_leap::fault(self.rules, self.position, mv).or_else(|| self.exposure(mv))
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
        let mut trial = self.trial.take().unwrap_or_else(|| self.position.clone());
        let undo = trial.play(self.rules.variant, mv);
        let fault = self.exposure_after(mv, &trial).or_else(|| {
            (may_not_mate(self.rules, mv) && is_mate(self.rules, &trial)).then_some(Fault::DropMate)
        });
        trial.take_back(undo);
        self.trial = Some(trial);
        fault
    }

    fn exposure_after(&self, mv: &Move, trial: &Position) -> Option<Fault> {
        let is_royal =
            |piece: Piece| piece.color == self.color && self.rules.variant[piece.kind].royal;
        let loses_royal = mv.taken.iter().any(|&(_, piece)| is_royal(piece));
        let mut own = Royals::new();
        let places = self.royals.iter().map(|&(square, _)| square).chain([mv.to]);
        for square in places.chain(mv.edits.iter().map(|&(square, _)| square)) {
            match trial.piece_at(square) {
                Some(piece) if is_royal(piece) && !own.contains(&(square, piece)) => {
                    own.push((square, piece))
                }
                _ => {}
            }
        }
        let puts_back = !(mv.unloaded.is_empty() && mv.returns.is_empty());
        let moved_enemies = puts_back.then(|| trial.army(!self.color));
        let enemies = moved_enemies.as_ref().unwrap_or(&self.enemies);
        if loses_royal && self.rules.is_fatal(self.color, own.len()) {
            return Some(Fault::LosesOwnRoyal);
        }
        let leaves_no_reply = self.rules.variant.has(Switch::AtomicCheck)
            && check_rules::is_fatal(self.rules, self.position, mv, !self.color);
        let danger = (!leaves_no_reply).then(|| self.danger(mv, trial, enemies, &own)).flatten();
        danger.or_else(|| ban(self.rules, trial, &own))
    }

    /// What a reply to `mv` could take that it must not.
    fn danger(&self, mv: &Move, trial: &Position, enemies: &Army, own: &Royals) -> Option<Fault> {
        if let Some(Threat { attacker, target }) = fatal_threat(self.rules, trial, enemies, own) {
            return Some(match is_duple(self.rules, self.color, own) {
                true => Fault::ExposesAll,
                false => Fault::Exposes(target, attacker),
            });
        }
        if !(mv.must_be_safe && mv.survives()) {
            return None;
        }
        let recapture = threat::find(self.rules, trial, enemies, &[(mv.to, mv.arriving())], 1);
        recapture.map(|threat| Fault::Recaptured(threat.attacker))
    }

    /// A castling royal must be safe on each square before its destination.
    fn attacked_crossing(&self, mv: &Move) -> Option<Fault> {
        let variant = self.rules.variant;
        let walks = mv.partner.is_some() && !mv.manner.fast_castling;
        let from = mv.from.filter(|_| walks && variant[mv.mover.kind].royal)?;
        let mut crossed = squares_toward(&variant.board, from, mv.to).filter(|&s| s != mv.to);
        crossed.find_map(|square| {
            let mut crossing = self.position.for_crossing(variant);
            let king = crossing.replace(from, None);
            crossing.replace(square, king);
            let royals = royals(self.rules, &crossing.army(self.color));
            let threat = fatal_threat(self.rules, &crossing, &self.enemies, &royals);
            threat.map(|threat| Fault::CrossesAttack(square, threat.attacker))
        })
    }
}

/// What forbids the position that a move leaves, in which the mover has the royals `own`.
fn ban(rules: &Rulebook, after: &Position, own: &[(Square, Piece)]) -> Option<Fault> {
    let variant = rules.variant;
    let facing = || own.iter().find_map(|&royal| check_rules::faced(rules, after, royal));
    let checking =
        || Referee::new(rules, after).check.map(|check| Fault::GivesCheck(check.attacker));
    (variant.has(Switch::NoFacing).then(facing).flatten())
        .or_else(|| variant.has(Switch::NoChecks).then(checking).flatten())
}

/// Whether the side to move is checkmated. A reply that is itself a forbidden drop is no escape.
fn is_mate(rules: &Rulebook, position: &Position) -> bool {
    let mut referee = Referee::new(rules, position);
    referee.check.is_some() && referee.legal_moves().is_empty()
}

/// A move by the side to move that would take the royals whose loss loses the game.
fn fatal_threat(
    rules: &Rulebook,
    position: &Position,
    attackers: &[(Square, Occupant)],
    royals: &[(Square, Piece)],
) -> Option<Threat> {
    if is_duple(rules, !position.to_move, royals) {
        return threat::on_each(rules, position, attackers, royals);
    }
    let needed = match rules.royal_loss[!position.to_move].filter(|_| !royals.is_empty())? {
        RoyalLoss::Any => 1,
        RoyalLoss::Last => royals.len(),
    };
    threat::find(rules, position, attackers, royals, needed)
}

/// For each side that is in check in the setup, whoever is to move, one capture that makes it so.
pub fn starting_checks(variant: &Variant) -> Vec<Threat> {
    let (rules, start) = (Rulebook::without_tables(variant), Position::start(variant));
    let passed = start.passed();
    [start, passed].iter().filter_map(|position| Referee::new(&rules, position).check).collect()
}

/// Gives `sink` every move that `find` makes, with any gating, and without regard to check.
fn resolve(
    rules: &Rulebook,
    position: &Position,
    find: impl FnOnce(&mut Resolver),
    sink: &mut Sink,
) {
    let mut gate;
    let sink: &mut Sink = if rules.variant.gating == Gating::default() {
        sink
    } else {
        gate = |mv: &mut Move, fault: Option<Fault>| match fault {
            None => with_gating(rules.variant, position, mv, sink),
            Some(_) => sink(mv, fault),
        };
        &mut gate
    };
    find(&mut Resolver { rules, position, sink });
}

/// Resolves each trail of a piece that `follow` finds.
fn trace(resolver: &mut Resolver, placed: (Square, Occupant), follow: impl FnOnce(&mut Tracer)) {
    let (rules, position) = (resolver.rules, resolver.position);
    if rules.is_playable(placed.0) {
        let mut found = |trail: &Trail, to| resolver.resolve(trail, to);
        follow(&mut Tracer::new(rules, position, placed, &mut found));
    }
}

/// Paths between two squares merge into one move when they leave the same board.
fn is_same(position: &Position, one: &Move, other: &Move) -> bool {
    (one.to, one.from, one.mover) == (other.to, other.from, other.mover)
        && one.written(position) == other.written(position)
}

/// The first path decides what the boards do not show, apart from what is settled here.
fn merge(kept: &mut Move, other: &Move) {
    // Only a path that is itself legal frees a swap from needing a mate.
    let needs_mate = |mv: &Move| mv.manner.succession || !mv.is_legal;
    kept.manner.succession = needs_mate(kept) && needs_mate(other);
    kept.is_legal |= other.is_legal;
    kept.win = kept.win.or(other.win);
    kept.privilege = other.privilege.and(kept.privilege);
    kept.ep_squares.retain(|square| other.ep_squares.contains(square));
    // A piece that one path puts back where it stood, and another never touches, has not moved.
    let is_touched = |square| other.edits.iter().any(|&(edited, _)| edited == square);
    kept.edits.retain(|&(square, _)| is_touched(square) || Some(square) == other.from);
    if kept.opening != Some(Opening::Ordinary) && other.opening.is_some() {
        kept.opening = other.opening;
    }
}
