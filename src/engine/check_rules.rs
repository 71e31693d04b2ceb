//! The rules that refine check: `facingKings`, `giveCheck`, `dupleCheck` and `atomicCheck`.

use std::iter::successors;

use super::fault::Fault;
use super::game::Game;
use super::legal::{Referee, royals};
use super::moves::Move;
use super::position::{Occupant, Position};
use super::rulebook::Rulebook;
use super::threat::{self, Threat};
use super::trace::Trail;
use crate::model::{Color, Piece, RoyalLoss, Square, Step, Switch};

/// Whether a move that exposes no royal may still be illegal for how it leaves the royals.
pub fn has_bans(rules: &Rulebook) -> bool {
    rules.variant.has(Switch::NoFacing) || rules.variant.has(Switch::NoChecks)
}

/// What forbids the position that a move leaves, in which the mover has the royals `own`.
pub fn ban(rules: &Rulebook, after: &Position, own: &[(Square, Piece)]) -> Option<Fault> {
    let variant = rules.variant;
    let facing = || own.iter().find_map(|&royal| faced(rules, after, royal));
    let checking =
        || Referee::new(rules, after).check.map(|check| Fault::GivesCheck(check.attacker));
    (variant.has(Switch::NoFacing).then(facing).flatten())
        .or_else(|| variant.has(Switch::NoChecks).then(checking).flatten())
}

/// A hole hides two royals from each other, as it stops a slide.
fn faced(rules: &Rulebook, position: &Position, (at, royal): (Square, Piece)) -> Option<Fault> {
    let variant = rules.variant;
    let counts =
        |piece: Piece| variant[piece.kind].royal && rules.royal_loss[piece.color].is_some();
    if !counts(royal) || !rules.is_playable(at) {
        return None;
    }
    [1, -1].into_iter().find_map(|y| {
        let next = |&square: &Square| variant.board.offset(square, Step { x: 0, y });
        let mut file =
            successors(next(&at), next).take_while(|&square| rules.exists(position, square));
        let other = file.find_map(|square| position.piece_at(square))?;
        (other.color != royal.color && counts(other)).then_some(Fault::Faces(royal, other))
    })
}

/// Whether it is check when these royals of `color` are all attacked, by one reply or by several.
pub fn is_duple(rules: &Rulebook, color: Color, royals: &[(Square, Piece)]) -> bool {
    royals.len() > 1
        && rules.royal_loss[color] == Some(RoyalLoss::Last)
        && rules.variant.has(Switch::DupleCheck)
}

/// An attack on the last of the royals, if each of them is attacked.
pub fn duple_threat(
    rules: &Rulebook,
    position: &Position,
    attackers: &[(Square, Occupant)],
    royals: &[(Square, Piece)],
) -> Option<Threat> {
    let attack = |_, &royal| threat::find(rules, position, attackers, &[royal], 1).map(Some);
    royals.iter().try_fold(None, attack).flatten()
}

/// Whether `mv` removes a royal of `color` whose loss loses the game.
pub fn is_fatal(rules: &Rulebook, position: &Position, mv: &Move, color: Color) -> bool {
    let is_royal = |piece: Piece| piece.color == color && rules.variant[piece.kind].royal;
    mv.taken.iter().any(|&(_, piece)| is_royal(piece)) && {
        let board = rules.variant.board.squares();
        let left = board.filter(|&square| mv.after(position, square).is_some_and(is_royal));
        rules.is_fatal(color, left.count())
    }
}

/// Whether a reply that removes `target` is a threat to it. Under `atomicCheck` it must take a
/// royal itself, and not blow up its own.
pub fn is_threat(
    rules: &Rulebook,
    position: &Position,
    (trail, mv): (&Trail, &Move),
    (square, target): (Square, Piece),
) -> bool {
    !(rules.variant[target.kind].royal && rules.variant.has(Switch::AtomicCheck))
        || trail.victims.contains(&square)
            && !(mv.manner.blasts && is_fatal(rules, position, mv, mv.mover.color))
}

/// How a test game shows that these rules have had a say.
impl Game<'_> {
    pub fn in_duple_check(&self) -> bool {
        let (rules, color) = (&self.rules, self.position().to_move);
        self.in_check() && is_duple(rules, color, &royals(rules, &self.position().army(color)))
    }

    pub fn forbids_facing(&self) -> bool {
        self.variant().has(Switch::NoFacing)
            && self.forbids(|fault| matches!(fault, Fault::Faces(..)))
    }

    pub fn forbids_checking(&self) -> bool {
        self.variant().has(Switch::NoChecks)
            && self.forbids(|fault| matches!(fault, Fault::GivesCheck(_)))
    }

    fn forbids(&self, is_meant: fn(Fault) -> bool) -> bool {
        let faulty = Referee::new(&self.rules, self.position()).faulty_moves();
        faulty.into_iter().any(|(_, fault)| is_meant(fault))
    }
}
