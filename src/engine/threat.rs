//! What the side to move could capture.

use super::check_rules::is_fatal;
use super::fault::Fault;
use super::moves::Move;
use super::position::{Occupant, Position};
use super::resolve::Resolver;
use super::rulebook::Rulebook;
use super::sight::{Outset, Sight};
use super::trace::{Tracer, Trail};
use crate::model::{Piece, Square, Switch};

/// A reply that takes one of the targets.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub attacker: (Square, Piece),
    pub target: (Square, Piece),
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
        let kind = attacker.piece.kind;
        let mut threat = None;
        let mut found = |trail: &Trail, to| {
            let mut judge = |mv: &mut Move, fault| {
                if matches!(fault, None | Some(Fault::NoPromotion)) && threat.is_none() {
                    threat = taken_target(rules, position, (trail, mv), targets, needed);
                }
            };
            let may_take =
                !trail.victims.is_empty() || variant[trail.mover.piece.kind].captures.is_some();
            if may_take && trail.partner.is_none() && !trail.manner.succession {
                Resolver { rules, position, sink: &mut judge }.resolve(trail, to);
            }
        };
        let mut tracer = Tracer::new(rules, position, (from, attacker), &mut found);
        if in_passing || matches!(rules.sight(kind), Sight::Everywhere) {
            tracer.terms(kind);
        } else {
            let toward = targets.iter().filter_map(|&(to, _)| rules.outsets((from, attacker), to));
            for &Outset { term, leg, next } in toward.flatten() {
                tracer.within((kind, term), |tracer| {
                    tracer.paths(&[(leg, next)], rules.leg_graph(kind));
                });
            }
        }
        if threat.is_some() {
            return threat;
        }
    }
    None
}

fn taken_target(
    rules: &Rulebook,
    position: &Position,
    (trail, mv): (&Trail, &Move),
    targets: &[(Square, Piece)],
    needed: usize,
) -> Option<Threat> {
    let from = mv.from?;
    let mut taken = targets
        .iter()
        .filter(|&&target| mv.took(target.0) && is_threat(rules, position, (trail, mv), target));
    let target = *taken.nth(needed - 1)?;
    Some(Threat { attacker: (from, position.piece_at(from)?), target })
}

/// An attack on the last of the royals, if each of them is attacked.
pub fn on_each(
    rules: &Rulebook,
    position: &Position,
    attackers: &[(Square, Occupant)],
    royals: &[(Square, Piece)],
) -> Option<Threat> {
    let attack = |_, &royal| find(rules, position, attackers, &[royal], 1).map(Some);
    royals.iter().try_fold(None, attack).flatten()
}

/// Whether a reply that removes `target` is a threat to it. Under `atomicCheck` it must take a
/// royal itself, and not blow up its own.
fn is_threat(
    rules: &Rulebook,
    position: &Position,
    (trail, mv): (&Trail, &Move),
    (square, target): (Square, Piece),
) -> bool {
    !(rules.variant[target.kind].royal && rules.variant.has(Switch::AtomicCheck))
        || trail.victims.contains(&square)
            && !(mv.manner.blasts && is_fatal(rules, position, mv, mv.mover.color))
}
