//! The one table of rules against targets. It drives the choice of target, the messages, `check`
//! and the manual.

use super::Target;

/// How far a target enforces a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    Enforced,
    /// Counts as enforced, though no source says what the site's include does.
    Assumed,
    /// Counts as enforced, with this shortcoming.
    Flawed(&'static str),
    /// Counts as enforced, though for this reason a legal move may be refused.
    Risky(&'static str),
    /// Not enforced, but a preset can leave it to the players.
    LeftToPlayers,
    /// Not enforced, and for this reason any preset would refuse some legal move.
    Impossible(&'static str),
}

impl Standing {
    pub fn is_enforced(self) -> bool {
        self.is_known_to_hold() || matches!(self, Standing::Assumed | Standing::Risky(_))
    }

    /// Whether `auto` may rely on it.
    pub fn is_known_to_hold(self) -> bool {
        matches!(self, Standing::Enforced | Standing::Flawed(_))
    }

    /// A word or two for a table.
    pub fn summary(self) -> &'static str {
        match self {
            Standing::Enforced => "yes",
            Standing::Assumed => "assumed",
            Standing::Flawed(_) | Standing::Risky(_) => "mostly",
            Standing::LeftToPlayers => "no",
            Standing::Impossible(_) => "never",
        }
    }

    /// The shortcoming, or the reason why not.
    pub fn remark(self) -> Option<&'static str> {
        match self {
            Standing::Flawed(remark) | Standing::Risky(remark) | Standing::Impossible(remark) => {
                Some(remark)
            }
            _ => None,
        }
    }
}

macro_rules! rules {
    ($($rule:ident: $name:literal => $betza:expr,)*) => {
        /// A kind of rule that a definition can state.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            pub const ALL: &[Rule] = &[$(Rule::$rule,)*];

            /// As messages and the manual name it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Rule::$rule => $name,)*
                }
            }

            fn under_betza(self) -> Standing {
                use Standing::*;
                match self {
                    $(Rule::$rule => $betza,)*
                }
            }
        }
    };
}

const NO_PIECE_ENTERS: &str = "the include has no move that brings a piece onto the board";
const ONE_VICTIM: &str = "the include removes at most one piece away from the destination";
const MOVER_STAYS: &str = "the include never removes the piece that moves";
const BY_SQUARES: &str = "the include tells such a move by its two squares alone";

rules! {
    Leap: "leaps" => Enforced,
    Ride: "slides and rides" => Enforced,
    Hop: "hops" => Enforced,
    Lame: "lame leaps" => Enforced,
    Bent: "bent moves" => Enforced,
    InitialMove: "initial moves (`i`)" => Enforced,
    RoyalInitialMove: "no initial move for a royal in check" => Assumed,
    RoundTrip: "moves that cross or end on their starting square" => Assumed,
    Locust: "locust captures" => Enforced,
    FriendlyCapture: "captures of friends (`d`)" => Enforced,
    Unload: "unloading (`u`)" => Enforced,
    SeveralVictims: "more than one victim off the destination" => Impossible(ONE_VICTIM),
    SeveralUnloads: "more than one unloaded piece" =>
        Impossible("the include puts down at most one piece in a move"),
    HomeMove: "moves from any starting square, moved or not (`ii`)" => LeftToPlayers,
    HalfBoardRange: "a range that depends on the rank (`*`)" => LeftToPlayers,
    RoyalPrey: "captures of royals only, or of all but royals (`k`, `ck`)" => LeftToPlayers,
    Cylinder: "cylinder and torus moves (`o`)" => LeftToPlayers,
    OffBoard: "legs that step off the board (`o`)" =>
        Impossible("the include ends a move at the edge"),
    Imitator: "imitators (`I`)" => LeftToPlayers,
    Relay: "relayed and borrowed moves (`x`)" => LeftToPlayers,
    CapturingRelay: "a relay (`x`) after a capture" =>
        Impossible("the include captures only along the path of the piece that moves"),
    HugeTable: "moves with very many paths" =>
        Impossible("their table would be too long to paste or to run"),
    Holes: "holes" => Assumed,
    Brouhaha: "`brouhaha` squares" => LeftToPlayers,
    SafeLeap: "a safe way for a royal's leap (`safeLeap`)" => LeftToPlayers,

    Castling: "castling" => Enforced,
    InsetCastling: "castling with a piece inside the edge (`jO`)" => Assumed,
    FastCastling: "fast castling (`pO`)" =>
        Impossible("the include castles only over empty squares, with the partner beside the king"),
    MixedPartners: "castlings with different partners" => LeftToPlayers,
    AmbiguousCastling: "castling that reads like another move" => Impossible(BY_SQUARES),

    EnPassant: "en passant" => Enforced,
    PromotingSpecialMove: "promotion by a move that castles, or that creates or uses e.p. rights" =>
        Risky("the include of 2020 may refuse such a move"),
    RoyalEnPassant: "a royal that leaves e.p. squares" => LeftToPlayers,
    PathDependentRights: "e.p. rights that depend on the path taken" => LeftToPlayers,
    AmbiguousEnPassant: "a move that creates or uses e.p. rights and reads like another move" =>
        Impossible(BY_SQUARES),
    UnusualRights: "e.p. squares left by anything but one straight leap of 2 to 4 squares" =>
        Impossible("the include would not see them, and would refuse the capture"),
    UnusualEnPassant: "e.p. capture by a slide, before the last leg, of a spare royal or with other side effects" =>
        Impossible("the include captures e.p. only by a plain last leap"),

    ZonePromotion: "zone promotion, with deferral and depth" => Enforced,
    PromotionToCaptured: "promotion only to captured pieces (`*X`)" => Enforced,
    PromotionFromHand: "promotion from a hand (`*X`) that is not just the captured pieces" =>
        LeftToPlayers,
    OverlappingZones: "promotion zones that overlap" => LeftToPlayers,
    ShogiPromotion: "shogi promotion (`promoOffset`)" => LeftToPlayers,
    MorphChange: "a `morph` that changes the type" => LeftToPlayers,
    MorphChoice: "a `morph` with a choice" => LeftToPlayers,
    MorphBan: "squares barred by a `morph`" => LeftToPlayers,
    MorphWin: "winning squares of a `morph`" => LeftToPlayers,
    MatrixChange: "type changes in the `captureMatrix`" => LeftToPlayers,
    MatrixBan: "bans in the `captureMatrix`" => LeftToPlayers,
    Blast: "blasts in the `captureMatrix`" => Impossible(ONE_VICTIM),
    Burn: "burning (`spell=burn`)" => Impossible(MOVER_STAYS),
    Kamikaze: "kamikaze captures (`0`) in the `captureMatrix`" => Impossible(MOVER_STAYS),
    BlastImmunity: "`blastImmune` pieces" => Impossible(ONE_VICTIM),
    Freeze: "freezing (`spell=freeze`)" => LeftToPlayers,
    Protect: "protection (`spell=protect`)" => LeftToPlayers,
    Iron: "`iron` pieces" => LeftToPlayers,
    Protected: "`protected` pieces" => LeftToPlayers,
    FreeTrade: "exceptions to `protected` (`adjacentTrade`, `bridge`)" => LeftToPlayers,
    MustCapture: "compulsory captures (`mustCapture`)" => LeftToPlayers,
    CounterStrike: "`counterStrike`" => LeftToPlayers,
    AntiTrade: "`antiTrade`" => LeftToPlayers,
    Drop: "drops from the hand" => Impossible(NO_PIECE_ENTERS),
    NoDropMate: "no mate by a drop (`noDropMate`)" => Impossible(NO_PIECE_ENTERS),
    Demotion: "promoted pieces that go to a hand as what they were (`demote`)" =>
        Impossible("the include would not offer such a piece for promotion"),
    Gating: "gating (`gate`, `autoGate`)" => Impossible(NO_PIECE_ENTERS),

    Conversion: "`conversion`" =>
        Flawed("the include refuses a forbidden first move, but may still highlight it"),
    LooseConversion: "`conversion` of a type with unenforced moves" => LeftToPlayers,
    Shuffle: "one `shuffle`" => Enforced,
    SuccessiveShuffles: "one `shuffle` after another" => LeftToPlayers,
    ShuffledCastling: "a `shuffle` of the castling pieces (Fischer castling)" => LeftToPlayers,
    DisplacedCastling: "Fischer castling from more than one file" => Impossible("the include moves a castling king a fixed distance"),
    UnevenShuffle: "a `shuffle` whose shades or symmetry the written setup lacks" => LeftToPlayers,

    Checkmate: "check, mate and stalemate with one royal a side" => Enforced,
    NoRoyal: "a side with no royal" => LeftToPlayers,
    SeveralRoyals: "a side with several royals" => LeftToPlayers,
    RoyalPromotion: "promotion to or from a royal" => LeftToPlayers,
    Succession: "`succession`" => LeftToPlayers,
    StalemateWins: "`stalemate` as a win" => LeftToPlayers,
    StalemateLoses: "`stalemate` as a loss" => LeftToPlayers,
    Baring: "`baring`" => LeftToPlayers,
    Vital: "`vital` pieces" => LeftToPlayers,
    CheckLimit: "a win by checks (`checkLimit`)" => LeftToPlayers,
    Repetition: "a draw by threefold repetition" => Flawed("the include ignores castling rights"),
    OtherRepetition: "a `repetition` limit other than 3" => LeftToPlayers,
    MoveLimit: "a draw after 100 half-moves without progress" => Enforced,
    OtherMoveLimit: "a `moveLimit` other than 100" => LeftToPlayers,

    Undefined: "a rule with no known definition" => LeftToPlayers,
}

impl Rule {
    pub fn standing(self, target: Target) -> Standing {
        match (target, self) {
            (Target::Betza, _) | (_, Rule::Undefined) => self.under_betza(),
            // `standalone::rules` does not compile until every rule has a home there.
            (Target::Standalone, _) => Standing::Enforced,
        }
    }

    /// Whether `build` tells of the rule's flaw. Nearly every variant has repetition.
    pub(super) fn is_worth_a_note(self) -> bool {
        self != Rule::Repetition
    }
}
