//! The numbers that the tables and the templates agree on.

use serde_json::{Value, json};

/// What a leg may end on, which is also what a square is to the mover, and then how it goes.
pub mod leg {
    pub const EMPTY: u32 = 1;
    pub const COMMON_ENEMY: u32 = 1 << 1;
    pub const ROYAL_ENEMY: u32 = 1 << 2;
    pub const FRIEND: u32 = 1 << 3;
    pub const HOP: u32 = 1 << 4;
    pub const EP: u32 = 1 << 5;
    pub const LEAVES_EP: u32 = 1 << 6;
    /// `k` has bits of its own, so that an imitator's mask can tell it from `c`.
    pub const ONLY_ROYAL: u32 = 1 << 7;
    pub const ROYAL_EP: u32 = 1 << 8;
    pub const ONLY_ROYAL_EP: u32 = 1 << 9;
    pub const RELAY: u32 = 1 << 10;
    pub const EDGE: u32 = 1 << 11;
    pub const UNLOADS: u32 = 1 << 12;
    pub const CYLINDER: u32 = 1 << 13;
    pub const TORUS: u32 = 1 << 14;
    pub const JUMPS: u32 = 1 << 15;
    pub const EXACT: u32 = 1 << 16;
    pub const SLIDES: u32 = 1 << 17;
}

/// The traits of a route, and then those that only a move can have.
pub mod traits {
    pub const PEACEFUL: u32 = 1;
    pub const INITIAL: u32 = 1 << 1;
    pub const CASTLING: u32 = 1 << 2;
    pub const EXEMPT: u32 = 1 << 5;
    pub const HOME: u32 = 1 << 6;
    pub const ANYWHERE: u32 = 1 << 7;
    pub const IMITATION: u32 = 1 << 8;
    pub const SUCCESSION: u32 = 1 << 9;

    /// It changes more than its own two squares.
    pub const TANGLED: u32 = 1 << 3;
    pub const EP: u32 = 1 << 4;
    pub const BORROWED: u32 = 1 << 10;
    pub const MUST_BE_SAFE: u32 = 1 << 11;
    pub const BLAST: u32 = 1 << 12;
    pub const WIN: u32 = 1 << 13;
    pub const DELAYED_WIN: u32 = 1 << 14;
    pub const ORDINARY_OPENING: u32 = 1 << 15;
    pub const SPECIAL_OPENING: u32 = 1 << 16;
    /// It takes or puts a piece on another square, and that is no e.p. capture or castling.
    pub const ASIDE: u32 = 1 << 17;
}

/// The entries of a row of the capture matrix that are not pieces.
pub mod entry {
    pub const NO_CAPTURE: i32 = -1;
    pub const NO_HOP: i32 = -2;
    pub const NEITHER: i32 = -3;
    pub const ONLY_IF_SAFE: i32 = -4;
    pub const BLAST: i32 = -5;
    pub const VICTIM_MOVED: i32 = -6;
    pub const VICTIM_UNMOVED: i32 = -7;
}

/// The entries of a morph that are not pieces. The sets count down from the first.
pub mod arrival {
    pub const BARRED: i32 = -1;
    pub const NO_CAPTURE: i32 = -2;
    pub const WIN: i32 = -3;
    pub const DELAYED_WIN: i32 = -4;
    pub const FIRST_SET: i32 = -5;
}

/// What being unmoved gives a piece, for telling positions apart.
pub mod right {
    pub const ALWAYS: u32 = 1;
    pub const CASTLER: u32 = 1 << 1;
    pub const CASTLES_ONCE: u32 = 1 << 2;
    pub const PARTNER: u32 = 1 << 3;
}

/// The sector of a route that has to be tried for every goal.
pub const EVERY_SECTOR: u32 = 1;

/// The same numbers, by the names that the templates use.
pub fn names() -> Value {
    json!({
        "sector_always": EVERY_SECTOR,
        "leg": {
            "common_enemy": leg::COMMON_ENEMY, "royal_enemy": leg::ROYAL_ENEMY,
            "empty": leg::EMPTY, "friend": leg::FRIEND, "hop": leg::HOP, "ep": leg::EP,
            "takes": leg::COMMON_ENEMY | leg::ROYAL_ENEMY | leg::ONLY_ROYAL | leg::FRIEND,
            "royal_ep": leg::ROYAL_EP | leg::ONLY_ROYAL_EP, "leaves_ep": leg::LEAVES_EP,
            "relay": leg::RELAY, "edge": leg::EDGE, "unloads": leg::UNLOADS,
            "cylinder": leg::CYLINDER, "torus": leg::TORUS, "jumps": leg::JUMPS,
            "exact": leg::EXACT, "slides": leg::SLIDES,
        },
        "trait": {
            "peaceful": traits::PEACEFUL, "initial": traits::INITIAL, "castling": traits::CASTLING,
            "exempt": traits::EXEMPT, "home": traits::HOME, "anywhere": traits::ANYWHERE,
            "imitation": traits::IMITATION, "succession": traits::SUCCESSION,
            "tangled": traits::TANGLED, "ep": traits::EP, "borrowed": traits::BORROWED,
            "must_be_safe": traits::MUST_BE_SAFE, "blast": traits::BLAST, "win": traits::WIN,
            "delayed_win": traits::DELAYED_WIN, "ordinary_opening": traits::ORDINARY_OPENING,
            "special_opening": traits::SPECIAL_OPENING, "aside": traits::ASIDE,
            "needs_vetting": traits::TANGLED | traits::MUST_BE_SAFE | traits::SUCCESSION,
        },
        "event": { "passed": 1, "ep": 2, "partner": 3, "victim": 4, "mark": 5, "hop": 6 },
        "entry": {
            "no_capture": entry::NO_CAPTURE, "no_hop": entry::NO_HOP, "neither": entry::NEITHER,
            "only_if_safe": entry::ONLY_IF_SAFE, "blast": entry::BLAST,
            "victim_moved": entry::VICTIM_MOVED,
        },
        "arrival": {
            "barred": arrival::BARRED, "no_capture": arrival::NO_CAPTURE, "win": arrival::WIN,
            "delayed_win": arrival::DELAYED_WIN, "first_set": arrival::FIRST_SET,
        },
        "right": {
            "always": right::ALWAYS, "castler": right::CASTLER,
            "castles_once": right::CASTLES_ONCE, "partner": right::PARTNER,
        },
    })
}
