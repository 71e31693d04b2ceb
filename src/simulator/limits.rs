//! Where runaway code is stopped. The site's own limits are unknown.

use super::{Cause, Problem};

/// Operations in one page load. A fuzzer writes endless loops all the time.
pub const STEPS: u64 = if cfg!(fuzzing) { 20_000 } else { 300_000_000 };
/// Subroutines that are running at once.
pub const CALL_DEPTH: usize = 250;
/// Functions, brackets and `eval` texts that are running at once. Each takes native stack, and
/// in an unoptimised build about 11 KB of it.
pub const EVALUATION_DEPTH: usize = if cfg!(debug_assertions) { 120 } else { 400 };
/// Arrays inside arrays, and includes inside includes.
pub const NESTING: usize = crate::gamecode::tokens::NESTING;
/// Blocks inside blocks.
pub const BLOCK_NESTING: usize = 100;
/// Variables of one subroutine or field.
pub const PRIVATE_VARIABLES: usize = 1_000;
/// Elements of one array; also the number of squares, flags, constants, variables and offered moves.
pub const ELEMENTS: usize = 100_000;
/// Bytes of one string, and of a page's printed output.
pub const STRING_BYTES: usize = 1 << 20;
/// Bytes of code, with includes counted each time they are included.
pub const CODE_BYTES: usize = 2 << 20;
/// Bytes that the strings and arrays of one page load hold at one time.
pub const MEMORY_BYTES: usize = 128 << 20;
/// Bytes of the label of a piece, a file or a rank.
pub const LABEL_BYTES: usize = 64;
/// Positions that `store` keeps under different names.
pub const STORED_POSITIONS: usize = 32;
/// Bytes of a move that is listed or prompted for.
pub const MOVE_BYTES: usize = 1_000;

#[cold]
pub fn passed(subject: &str, limit: usize, unit: &str) -> Problem {
    Problem::new(Cause::Limit, format!("{subject} past the limit of {limit} {unit}"))
}
