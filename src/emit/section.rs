//! The parts of a preset that are pasted one by one.

use std::fmt;
use std::str::FromStr;

/// One box of Game Courier's preset form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Section {
    PreGame,
    PostMove1,
    PostMove2,
    GameEnd1,
    GameEnd2,
    Fen,
    PieceSet,
}

impl Section {
    pub const ALL: [Section; 7] = [
        Section::PreGame,
        Section::PostMove1,
        Section::PostMove2,
        Section::GameEnd1,
        Section::GameEnd2,
        Section::Fen,
        Section::PieceSet,
    ];

    /// As `--section` and the JSON spell it.
    pub fn name(self) -> &'static str {
        match self {
            Section::PreGame => "pre-game",
            Section::PostMove1 => "post-move-1",
            Section::PostMove2 => "post-move-2",
            Section::GameEnd1 => "game-end-1",
            Section::GameEnd2 => "game-end-2",
            Section::Fen => "fen",
            Section::PieceSet => "piece-set",
        }
    }

    /// A second spelling, after the form's own word for Game-End.
    pub fn alias(self) -> Option<&'static str> {
        match self {
            Section::GameEnd1 => Some("post-game-1"),
            Section::GameEnd2 => Some("post-game-2"),
            _ => None,
        }
    }

    /// What the form calls the box.
    pub(crate) fn box_name(self) -> &'static str {
        match self {
            Section::PreGame => "Pre-Game",
            Section::PostMove1 => "Post-Move 1",
            Section::PostMove2 => "Post-Move 2",
            Section::GameEnd1 => "Post-Game 1",
            Section::GameEnd2 => "Post-Game 2",
            Section::Fen => "FEN Code",
            Section::PieceSet => "Custom Sets",
        }
    }

    /// Whether the box holds GAME code.
    pub(crate) fn is_code(self) -> bool {
        !matches!(self, Section::Fen | Section::PieceSet)
    }
}

impl fmt::Display for Section {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Section {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let is_named = |section: &Section| section.name() == name || section.alias() == Some(name);
        let unknown = || format!("the sections are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(is_named).ok_or_else(unknown)
    }
}
