//! The reference engine: positions, legal moves and results. Presets are judged against it, so
//! the emitters use nothing from here. What the two share is in the model.
//!
//! A move goes through `trace` (where the legs lead), `resolve` (matrix, morph, promotion and
//! hands), `gating`, and `legal` (the check rule, for which `threat` traces the replies).

mod brouhaha;
mod castle;
mod check_rules;
mod copying;
mod demotion;
mod dice;
mod drops;
mod explain;
mod fast_castle;
mod fault;
mod game;
mod gating;
mod leg_graph;
mod legal;
mod moves;
mod obligations;
mod outcome;
mod outlook;
mod position;
mod privileges;
mod quiet_moves;
mod rays;
mod repetition;
mod resolve;
mod returns;
mod rulebook;
mod safe_leap;
mod shrink;
mod shuffle;
mod sight;
mod signs;
mod spells;
mod study;
mod suspects;
#[cfg(test)]
pub mod tests;
mod threat;
mod trace;
mod trades;
mod victims;

pub use dice::Dice;
pub use game::{Game, IllegalMove, perft};
pub use legal::starting_checks;
pub use moves::Move;
pub use outcome::Outcome;
pub use shrink::shrink;
pub use shuffle::{is_shuffle, shuffle};
pub use spells::{freezer, protector};
pub use study::{Bench, Route, Study};
