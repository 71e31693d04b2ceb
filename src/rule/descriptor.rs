//! All that is known about one rule, and the words in which the table says it.

use super::{Scope, Standing};
use crate::diagnostic::Span;
use crate::engine::{Game, Move};
use crate::model::{
    Arrival, Condition, Encounter, PieceType, Switch, Term, TypeId, Variant, Verdict,
};

pub struct Descriptor {
    /// As messages and the manual name it.
    pub name: &'static str,
    /// The parameters that state it. A message points at the first that is given.
    pub parameters: Vec<(&'static str, Value)>,
    /// The Diagram does not know its parameters.
    pub is_extension: bool,
    pub(super) in_play: InPlay,
    /// If it is stated but not in play: why that is, and what to write.
    pub idle: Option<(&'static str, &'static str)>,
    /// What a change to a parameter means for games in progress.
    pub risk: Risk,
    /// Positions that look alike can differ under it.
    pub hides_state: bool,
    /// Under it a piece can seem to attack a royal that it does not.
    pub voids_threats: bool,
    pub betza: Standing,
    pub standalone: Standing,
    pub listing: Listing,
    /// What `verify` calls it, and how to tell that a game has exercised it.
    pub topic: Option<(&'static str, Sign)>,
    pub aim: Aim,
}

/// The type of a parameter. All but `Special` are read and compared with no code of their own.
#[derive(Clone, Copy)]
pub enum Value {
    /// A step of the lowering reads it, and `diff` compares its part of the model.
    Special,
    Switch(Switch),
    /// A list of pieces: whether a type is on it, and how to put it there.
    Pieces(fn(&PieceType) -> bool, fn(&mut PieceType)),
    /// The count of an ending, where 0 turns the ending off.
    Count(Condition),
    /// The result of an ending.
    Verdict(Condition),
    /// The count of an ending and its result, as in `1: win`.
    Ending(Condition),
}

#[derive(Clone, Copy)]
pub(super) enum InPlay {
    /// It names a limit of the include, which shows only in writing the include's tables.
    Unknown,
    Game(fn(&Scope) -> bool),
    Piece(fn(&Scope, TypeId) -> bool),
    /// For a piece, and stated there.
    At(fn(&Scope, TypeId) -> Option<Span>),
    Term(fn(&PieceType, &Term) -> bool),
    Arrival(fn(Arrival) -> bool),
    Encounter(fn(Encounter) -> bool),
}

/// When a rule is a row of `check`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    InPlay,
    /// When the betza target reports it. That may pick a narrower row, which the include lacks.
    ByInclude,
    /// It is part of other rows, and is not in the manual's table either.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    None,
    /// There is no argument that it is safe, for this reason.
    Doubt(&'static str),
    Breaks(&'static str),
}

impl Risk {
    pub const LOST_MOVE: Risk = Risk::Breaks("a game may have used such a move");
    pub const SETUP: Risk = Risk::Breaks("games are replayed from the setup");
    pub const ENDING: Risk = Risk::Breaks("games would be decided by a rule that was not agreed");
    pub const OTHER_EFFECT: Risk =
        Risk::Doubt("an old move may now be illegal, or have another effect");
}

/// What shows that a game has exercised a rule.
#[derive(Clone, Copy)]
pub enum Sign {
    /// A legal move, in the game before it.
    Move(fn(&Game, &Move) -> bool),
    Position(fn(&Game) -> bool),
    Ending(Condition),
}

/// How a test game gets to a rule, beyond preferring the moves that exercise it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Anyhow,
    /// One side strips the other of its pieces and its moves.
    Hunt,
    /// The pieces that can change run forward.
    Advance,
    /// The king and its partners stay at home.
    StayHome,
    /// Moves are taken back.
    Repeat,
    /// Moves are taken back, and one side gives check whenever it can.
    KeepChecking,
    /// Nothing restarts the move limit.
    Idle,
}

/// A rule that the standalone target enforces, with this standing under the include.
pub(super) fn rule(name: &'static str, betza: Standing) -> Descriptor {
    Descriptor {
        name,
        parameters: Vec::new(),
        is_extension: false,
        in_play: InPlay::Unknown,
        idle: None,
        risk: Risk::OTHER_EFFECT,
        hides_state: false,
        voids_threats: false,
        betza,
        standalone: Standing::Enforced,
        listing: Listing::InPlay,
        topic: None,
        aim: Aim::Anyhow,
    }
}

/// A part of other rules, which has code in a preset or test games of its own.
pub(super) fn part(name: &'static str) -> Descriptor {
    Descriptor { listing: Listing::Never, ..rule(name, Standing::Enforced) }
}

impl Descriptor {
    pub(super) fn parameter(mut self, name: &'static str, value: Value) -> Self {
        self.parameters.push((name, value));
        self
    }

    pub(super) fn extension(self, name: &'static str, value: Value) -> Self {
        Descriptor { is_extension: true, ..self.parameter(name, value) }
    }

    pub(super) fn stated_by(self, name: &'static str) -> Self {
        self.parameter(name, Value::Special)
    }

    pub(super) fn when(self, test: fn(&Scope) -> bool) -> Self {
        Descriptor { in_play: InPlay::Game(test), ..self }
    }

    pub(super) fn for_piece(self, test: fn(&Scope, TypeId) -> bool) -> Self {
        Descriptor { in_play: InPlay::Piece(test), ..self }
    }

    pub(super) fn at(self, place: fn(&Scope, TypeId) -> Option<Span>) -> Self {
        Descriptor { in_play: InPlay::At(place), ..self }
    }

    pub(super) fn for_term(self, test: fn(&PieceType, &Term) -> bool) -> Self {
        Descriptor { in_play: InPlay::Term(test), ..self }
    }

    pub(super) fn for_arrival(self, test: fn(Arrival) -> bool) -> Self {
        Descriptor { in_play: InPlay::Arrival(test), ..self }
    }

    pub(super) fn for_encounter(self, test: fn(Encounter) -> bool) -> Self {
        Descriptor { in_play: InPlay::Encounter(test), ..self }
    }

    pub(super) fn idle(self, why: &'static str, help: &'static str) -> Self {
        Descriptor { idle: Some((why, help)), ..self }
    }

    pub(super) fn hides_state(self) -> Self {
        Descriptor { hides_state: true, ..self }
    }

    pub(super) fn voids_threats(self) -> Self {
        Descriptor { voids_threats: true, ..self }
    }

    pub(super) fn listed_by_include(self) -> Self {
        Descriptor { listing: Listing::ByInclude, ..self }
    }

    pub(super) fn exercised(self, topic: &'static str, by: fn(&Game, &Move) -> bool) -> Self {
        Descriptor { topic: Some((topic, Sign::Move(by))), ..self }
    }

    pub(super) fn reached(self, topic: &'static str, by: fn(&Game) -> bool) -> Self {
        Descriptor { topic: Some((topic, Sign::Position(by))), ..self }
    }

    pub(super) fn ends(self, condition: Condition, aim: Aim) -> Self {
        let topic = Some((condition.name(), Sign::Ending(condition)));
        Descriptor { topic, aim, risk: Risk::ENDING, ..self }
    }

    pub(super) fn decides(self) -> Self {
        Descriptor { risk: Risk::ENDING, ..self }
    }

    pub(super) fn aim(self, aim: Aim) -> Self {
        Descriptor { aim, ..self }
    }

    /// The line of the first of its parameters that the definition gives.
    pub fn source(&self, variant: &Variant) -> Option<Span> {
        self.parameters.iter().find_map(|&(name, _)| variant.sources.of(name))
    }
}

impl Value {
    /// Whether a line with this value asks for anything. `safeLeap=0` does not.
    pub fn is_on(self, variant: &Variant) -> bool {
        match self {
            Value::Switch(switch) => variant.has(switch),
            Value::Count(condition) => variant.endings.count(condition).is_some(),
            Value::Verdict(Condition::Repetition) => {
                variant.endings.verdict(Condition::Repetition) != Some(Verdict::Draw)
            }
            Value::Verdict(condition) | Value::Ending(condition) => {
                variant.endings.is_unusual(condition)
            }
            Value::Special | Value::Pieces(..) => true,
        }
    }
}
