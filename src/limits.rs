//! How large a definition may be. XBetza has limits of its own.

use crate::diagnostic::Diagnostic;

/// A saved page is far larger than the definition in it.
pub const FILE_BYTES: usize = 4 << 20;
pub const HOUSE_RULE_BYTES: usize = 256 << 10;
pub const DEFINITION_BYTES: usize = 1 << 20;
pub const LINE_BYTES: usize = 256 << 10;
pub const LINES: usize = 20_000;
/// Files, and also ranks.
pub const BOARD_SIDE: u8 = 64;
pub const TYPES: usize = 1_000;
pub const ID_BYTES: usize = 64;
/// A name, an image, or a part of an image's address.
pub const NAME_BYTES: usize = 1_000;
pub const HAND: u32 = 10_000;
/// Squares named by all the square lists together.
pub const LISTED_SQUARES: usize = 50_000;
/// Choice sets, and also shuffle groups.
pub const GROUPS: usize = 64;
/// The lines that state rules by name.
pub const NAMED_LINES: usize = 5_000;
/// The types of each `confine`, `goal` and `promote` line, summed over the lines.
pub const SQUARE_RULES: usize = 10_000;
/// The different sets of choices that `promote` lines make.
pub const NAMED_SETS: usize = 2 * TYPES;
/// The movers times the victims of each `capture` and `noHop` line, summed over the lines.
pub const CAPTURE_CASES: usize = 20_000_000;
/// The positions that all the `test` lines play through.
pub const TEST_POSITIONS: usize = 2_000;
/// A count in a morph or the capture matrix: the width of the widest matrix.
pub const TABLE_COUNT: usize = 2 * TYPES + 1;
/// The ways to trace one piece's moves from one square: see `PieceType::routes`.
pub const ROUTES: u64 = 50_000_000;
/// The same in a preset, which unlike the engine walks every one of them on each page.
pub const PRESET_ROUTES: u64 = 2_000_000;
/// Findings of one kind that are shown.
pub const FINDINGS_OF_A_KIND: usize = 50;
/// The `once`, `oncePerSide` and `swap` lines of one type. A preset has a bit for each.
pub const PRIVILEGES: usize = 30;

/// The refusal of `what`, such as "this board has more files", past `limit`.
pub fn exceeded(what: &str, limit: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("too-large", format!("{what} than the limit of {limit}"))
        .help("if this is a typing mistake, correct it; otherwise make the definition smaller")
}
