//! The numbers that the tables and the templates agree on.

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
    /// Its `crossing` is a list of ways, of which one must be free.
    pub const MANY_WAYS: u32 = 1 << 18;
    /// What a hole is to the mover. No leg ends there.
    pub const WALL: u32 = 1 << 19;
    /// It is one step, with nothing to do on the way, so the phases `Leg` and `Step` are skipped.
    pub const ONE_STEP: u32 = 1 << 20;
}

/// The traits of a route, which its moves keep.
pub mod traits {
    pub const PEACEFUL: u32 = 1;
    pub const INITIAL: u32 = 1 << 1;
    pub const CASTLING: u32 = 1 << 2;
    pub const EXEMPT: u32 = 1 << 3;
    pub const ORIGINS: u32 = 1 << 4;
    pub const TARGETS: u32 = 1 << 13;
    pub const RUNS_OUT: u32 = 1 << 14;
    pub const ANYWHERE: u32 = 1 << 5;
    pub const IMITATION: u32 = 1 << 6;
    pub const SUCCESSION: u32 = 1 << 7;
    pub const FAST_CASTLING: u32 = 1 << 11;
    /// One leg of one step.
    pub const LEAP: u32 = 1 << 12;
    /// It stands for the piece's entries in the tables `leapSteps` and `slides`.
    pub const STEPS: u32 = 1 << 20;
    /// Only a move has these.
    pub const BORROWED: u32 = 1 << 8;
    pub const ORDINARY_OPENING: u32 = 1 << 9;
    pub const SPECIAL_OPENING: u32 = 1 << 10;
}

/// The sector of a route that has to be tried for every goal.
pub const EVERY_SECTOR: u32 = 1;

pub fn flag(is_set: bool, bit: u32) -> u32 {
    if is_set { bit } else { 0 }
}
