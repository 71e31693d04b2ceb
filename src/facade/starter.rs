//! Definitions to start from.

/// A definition that shows one family of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starter {
    /// As `presetc new` takes it.
    pub name: &'static str,
    /// One line on what it shows.
    pub summary: &'static str,
    /// The definition. One that bears a real game's name opens with what it leaves to the players.
    pub text: &'static str,
}

/// The lines go above the fixture.
macro_rules! starter {
    ($name:literal, $summary:literal, $fixture:literal $(, $line:expr)*) => {
        Starter {
            name: $name,
            summary: $summary,
            text: concat!($($line, "\n",)* include_str!(concat!("../../fixtures/", $fixture, ".txt"))),
        }
    };
}

macro_rules! dead_positions {
    () => {
        "# Left to the players is the draw when neither side can still win."
    };
}

impl Starter {
    /// Orthodox chess comes first.
    pub const ALL: &[Starter] = &[
        starter!("chess", "Orthodox chess", "chess", dead_positions!()),
        starter!(
            "conversion",
            "One bishop of each side must start with a one-square step",
            "symmetric"
        ),
        starter!("one-time-move", "Each rook may jump like a knight, once", "one-time"),
        starter!(
            "shared-privilege",
            "Each side has one camel leap, for either knight",
            "shared-privilege"
        ),
        starter!(
            "swap",
            "One bishop of each side may swap places with an unmoved neighbour",
            "modern-unmoved"
        ),
        starter!("finite-stock", "Promotions run out", "finite-stock"),
        starter!(
            "gating",
            "New pieces enter behind departing ones, as in Seirawan Chess",
            "seirawan",
            dead_positions!()
        ),
        starter!(
            "drops",
            "Captured pieces change sides and return, as in Shogi",
            "shogi",
            "# Left to the players are the impasse, and the loss for perpetual check.",
            "# The preset calls every fourfold repetition a draw.",
            "noDropMate=P",
            "repetition=4",
            "moveLimit=0"
        ),
        starter!(
            "crazyhouse",
            "Chess with drops, where a promoted piece returns as a pawn",
            "crazyhouse"
        ),
        starter!("freeze", "Enemies beside a wizard cannot move", "freeze"),
        starter!("protect", "Friends beside a wizard cannot be captured", "protect"),
        starter!("kamikaze", "A knight leaves the board with its victim", "kamikaze"),
        starter!(
            "fast-castling",
            "The king leaps toward a rook, which takes its place",
            "fast-castling"
        ),
        starter!(
            "king-leap",
            "The king may start with a leap, but not across an attack",
            "king-leap"
        ),
        starter!(
            "lion-trade",
            "Lions may not be traded, with exceptions as in Chu Shogi",
            "lion-trade"
        ),
        starter!("brouhaha", "Extra pieces start on squares that vanish behind them", "brouhaha"),
        starter!(
            "antichess",
            "Captures are compulsory, and a side with no move left wins",
            "antichess",
            dead_positions!()
        ),
        starter!("extinction", "A side loses with the last piece of any kind", "extinction"),
        starter!(
            "atomic",
            "Captures explode, and there is no check",
            "atomic",
            "# This is Atomic without check. A side loses with its king, even to its own blast.",
            dead_positions!(),
            "blastZone=K"
        ),
        starter!("three-check", "The third check wins", "three-check", dead_positions!()),
    ];
}
