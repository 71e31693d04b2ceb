//! What is pasted into the preset form.

/// The player of Post-Move 1 and Game-End 1, or of Post-Move 2 and Game-End 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    First,
    Second,
}

impl Player {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The code boxes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    pub pre_game: String,
    pub post_move_1: String,
    pub post_move_2: String,
    pub game_end_1: String,
    pub game_end_2: String,
    /// The tick "Do Not Include Moves in Code": the host plays no move, so the code must.
    pub do_not_include_moves: bool,
}

/// The fields that describe the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FormBoard {
    pub fen: String,
    pub columns: usize,
    /// Space-separated, from the left; blank means a, b, c… A label that starts with `!` is off the board.
    pub files: String,
    /// Space-separated, from the bottom; blank means 1, 2, 3…
    pub ranks: String,
}
