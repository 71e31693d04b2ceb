//! How a game ends: a list of conditions, each with its result. The first that holds decides.

use serde::Serialize;

use super::{Arrival, Color, Morph, Variant};

/// In the order in which they apply. Each holds for one side, which is named here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// The mover has taken a royal that the other side cannot spare.
    RoyalCaptured,
    /// A side has no piece left with one of its vital IDs.
    Extinction,
    /// A side has at most `count` pieces, on the board or in hand to drop.
    PiecesLeft,
    /// Black has reached a goal with the one move that a race leaves it.
    DeadHeat,
    /// A side has reached such a square, and held it for a move if it has to.
    WinningSquare,
    /// The mover is still bare after its one more move, and the other side is not.
    Baring,
    /// The mover has given `count` checks.
    CheckLimit,
    /// The mover, like the other side, is bare.
    BothBare,
    /// The mover has mated.
    Checkmate,
    /// The mover has left the other side no move, and not in check.
    Stalemate,
    /// `Repetition` holds, and only this side has given check with each move since the position arose.
    PerpetualCheck,
    /// The mover has brought a position about for the `count`th time.
    Repetition,
    /// The mover has made the last of `count` half-moves without progress.
    MoveLimit,
}

impl Condition {
    /// As it follows "wins by".
    pub fn name(self) -> &'static str {
        match self {
            Condition::RoyalCaptured => "capture of the royal",
            Condition::Extinction => "extinction",
            Condition::PiecesLeft => "the number of pieces left",
            Condition::DeadHeat => "both sides reaching the goal",
            Condition::WinningSquare => "reaching a winning square",
            Condition::Baring | Condition::BothBare => "baring",
            Condition::CheckLimit => "the check limit",
            Condition::Checkmate => "checkmate",
            Condition::Stalemate => "stalemate",
            Condition::PerpetualCheck => "perpetual check",
            Condition::Repetition => "repetition",
            Condition::MoveLimit => "the move limit",
        }
    }

    /// Conditions of one rank are all tried for the mover before any is for the other side.
    pub fn rank(self) -> Condition {
        if self == Condition::PiecesLeft { Condition::Extinction } else { self }
    }

    /// The results that a definition may give it.
    pub fn verdicts(self) -> &'static [Verdict] {
        use Verdict::*;
        match self {
            Condition::PerpetualCheck => &[Loss],
            Condition::Repetition => &[Draw, Win, Loss, White, Black],
            _ => &[Draw, Win, Loss],
        }
    }

    /// Its result and its count, unless the definition says otherwise.
    fn usual(self) -> Ending {
        use Condition::*;
        let (verdict, count) = match self {
            RoyalCaptured | WinningSquare | CheckLimit | Checkmate => (Verdict::Win, 0),
            Extinction | PiecesLeft | Baring | PerpetualCheck => (Verdict::Loss, 0),
            DeadHeat | BothBare | Stalemate => (Verdict::Draw, 0),
            Repetition => (Verdict::Draw, 3),
            MoveLimit => (Verdict::Draw, 100),
        };
        Ending { condition: self, count, verdict }
    }
}

/// The result for the side for which a condition holds, or the winner whichever side that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Draw,
    Win,
    Loss,
    White,
    Black,
}

impl Verdict {
    /// As a definition spells it.
    pub fn word(self) -> &'static str {
        match self {
            Verdict::Draw => "draw",
            Verdict::Win => "win",
            Verdict::Loss => "loss",
            Verdict::White => "white",
            Verdict::Black => "black",
        }
    }

    pub fn winner(self, side: Color) -> Option<Color> {
        match self {
            Verdict::Draw => None,
            Verdict::Win => Some(side),
            Verdict::Loss => Some(!side),
            Verdict::White => Some(Color::White),
            Verdict::Black => Some(Color::Black),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ending {
    pub condition: Condition,
    /// 0 for a condition that counts nothing.
    pub count: u32,
    pub verdict: Verdict,
}

/// In the order of `Condition`, with each at most once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Endings(Vec<Ending>);

/// Those of chess.
impl Default for Endings {
    fn default() -> Endings {
        use Condition::*;
        let conditions = [RoyalCaptured, PiecesLeft, Checkmate, Stalemate, Repetition, MoveLimit];
        Endings(conditions.map(Condition::usual).into())
    }
}

impl Endings {
    pub fn all(&self) -> &[Ending] {
        &self.0
    }

    fn get(&self, condition: Condition) -> Option<&Ending> {
        self.0.iter().find(|ending| ending.condition == condition)
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.get(condition).is_some()
    }

    pub fn count(&self, condition: Condition) -> Option<u32> {
        self.get(condition).map(|ending| ending.count)
    }

    pub fn verdict(&self, condition: Condition) -> Option<Verdict> {
        self.get(condition).map(|ending| ending.verdict)
    }

    /// Whether this ending is there, and differs from that of chess.
    pub fn is_unusual(&self, condition: Condition) -> bool {
        self.get(condition).is_some_and(|ending| Endings::default().get(condition) != Some(ending))
    }

    /// The ending with this condition, which is added in its usual form if it is not there.
    pub fn entry(&mut self, condition: Condition) -> &mut Ending {
        let place = self.0.partition_point(|ending| ending.condition < condition);
        if !self.has(condition) {
            self.0.insert(place, condition.usual());
        }
        &mut self.0[place]
    }

    pub fn remove(&mut self, condition: Condition) {
        self.0.retain(|ending| ending.condition != condition);
    }
}

impl Variant {
    /// Adds the endings that follow from the rules of the types.
    pub fn complete_endings(&mut self) {
        for piece in &self.types {
            let arrivals = || piece.morph.iter().flat_map(Morph::entries);
            let conditions = [
                (piece.vital, Condition::Extinction),
                (arrivals().any(|arrival| arrival == Arrival::Race), Condition::DeadHeat),
                (arrivals().any(Arrival::is_goal), Condition::WinningSquare),
                (piece.baring, Condition::Baring),
                (piece.baring, Condition::BothBare),
            ];
            for (_, condition) in conditions.into_iter().filter(|&(is_stated, _)| is_stated) {
                self.endings.entry(condition);
            }
        }
    }
}

/// The loss of which royal loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RoyalLoss {
    Any,
    Last,
}
