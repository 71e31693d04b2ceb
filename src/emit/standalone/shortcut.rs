//! The runtime's ways to spare the general search. Each is taken only where every rule of the
//! variant says that it gives the general answer.

use super::codes::Man;
use super::geometry::Area;
use crate::model::{Leg, Path, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// The piece has no move but by the paths and castlings of its own terms. Asked with no term.
    OwnMoves,
    /// The term's ends can be listed from the tables of plain legs, with no condition to test.
    PlainPaths,
    /// A listed move to an empty square is legal if shifting the piece leaves the royals safe.
    ListQuiet,
    /// So is a listed capture on the destination.
    ListCapture,
    /// An earlier move to an empty square, with no further part, only shifts the piece, apart from
    /// what the rule does at the points `Shift` and `Shifted`.
    ReplayQuiet,
    /// So does such a move onto an enemy, which it takes.
    ReplayCapture,
    /// An earlier move with further parts changes the squares that they name, and leaves nothing
    /// else to remember.
    ReplayWritten,
    /// The term takes a royal, and no more, wherever its line is clear.
    AttackTable,
    /// A drop is legal unless it fills a square on which an attack depends. Asked with no term.
    ListDrop,
}

pub enum Soundness {
    Sound,
    /// Except for a move that starts or ends there.
    Except(Area),
    Unsound,
}

impl Soundness {
    pub fn unless(breaks: bool) -> Soundness {
        if breaks { Soundness::Unsound } else { Soundness::Sound }
    }

    pub fn and(self, other: Soundness) -> Soundness {
        match (self, other) {
            (Soundness::Unsound, _) | (_, Soundness::Unsound) => Soundness::Unsound,
            (Soundness::Sound, only) | (only, Soundness::Sound) => only,
            (Soundness::Except(mut both), Soundness::Except(more)) => {
                both.add(&more);
                Soundness::Except(both)
            }
        }
    }

    pub fn is_sound(&self) -> bool {
        match self {
            Soundness::Sound => true,
            Soundness::Except(region) => region.is_empty(),
            Soundness::Unsound => false,
        }
    }
}

/// The moves for which a shortcut is wanted.
#[derive(Clone, Copy)]
pub struct Moves<'v> {
    pub man: Man,
    pub term: Option<&'v Term>,
}

impl Moves<'_> {
    pub fn term_is(self, test: impl Fn(&Term) -> bool) -> bool {
        self.term.is_some_and(test)
    }

    pub fn any_path(self, test: impl Fn(&Path) -> bool) -> bool {
        self.term_is(|term| term.paths().iter().any(&test))
    }

    pub fn any_leg(self, test: impl Fn(&Leg) -> bool) -> bool {
        self.term_is(|term| term.legs().any(&test))
    }

    pub fn are_exempt(self) -> bool {
        self.term_is(|term| term.exempt)
    }
}
