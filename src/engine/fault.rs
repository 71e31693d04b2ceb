//! The rules that can forbid a move whose legs fit the board.

use super::moves::Opening;
use crate::model::{Piece, PrivilegeId, Square, TypeId};

/// A type, and the index of one of its terms.
pub type TermId = (TypeId, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    AlreadyMoved,
    /// The term works only from, or only to, other squares.
    OnlyFrom(TermId),
    OnlyTo(TermId),
    UsedUp(PrivilegeId),
    /// The other converting piece made this kind of first move, from this square.
    Conversion(Opening, Square),
    PartnerMoved(Square),
    Iron(Piece),
    AntiTrade(Piece),
    CounterStrike(Piece),
    /// The capture matrix bans taking this piece, or moving without taking one.
    Banned(Option<Piece>),
    HopBanned(Piece),
    VictimMoved(Square),
    Barred,
    NoCaptureThere,
    /// The morph's set has nothing available.
    NoChoice,
    /// The zone's set has nothing available. Such a move still gives check.
    NoPromotion,
    NotInHand(TypeId),
    DropRank,
    DropFile,
    /// The royal on the first square would be attacked by the piece on the second.
    Exposes((Square, Piece), (Square, Piece)),
    /// Under `dupleCheck`, each of several royals would be attacked.
    ExposesAll,
    /// The mover's royal would face the enemy's.
    Faces(Piece, Piece),
    GivesCheck((Square, Piece)),
    CrossesAttack(Square, (Square, Piece)),
    InCheck,
    LosesOwnRoyal,
    Recaptured((Square, Piece)),
    NotMated,
    /// The piece on this square is frozen by this caster.
    Frozen(Square, (Square, Piece)),
    /// The victim on this square is protected by this caster.
    Sheltered(Square, (Square, Piece)),
    NoSafeWay,
    MustCapture,
    DropMate,
}
