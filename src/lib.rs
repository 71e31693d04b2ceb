//! Compiles an Interactive Diagram definition into a Game Courier preset.
//!
//! The library is pure: text goes in and values come out. Start with [`Definition::read`].
//!
//! ```
//! use presetc::{Definition, Options, Section, Target};
//!
//! let text = "
//!     files=6
//!     ranks=6
//!     promoChoice=R
//!     pawn:P:fmWfcF:pawn:a2-f2
//!     rook:R:R:rook:a1,f1
//!     king:K:K:king:d1
//! ";
//! let definition = Definition::read("small.txt", text.as_bytes(), None)?;
//! let (preset, _notes) = definition.build(&Options::default())?;
//! assert_eq!(preset.target(), Target::Betza);
//! assert_eq!(preset.section(Section::Fen), "r2k1r/pppppp/6/6/PPPPPP/R2K1R");
//! # Ok::<(), presetc::Error>(())
//! ```

mod diagnostic;
mod diagram;
mod diff;
mod emit;
mod engine;
mod english;
mod expand;
mod explain;
mod facade;
mod fen;
mod findings;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod gamecode;
mod input;
mod limits;
mod lint;
mod lower;
mod model;
#[doc(hidden)]
pub mod opponent;
pub mod probe;
mod report;
mod rule;
mod sheet;
mod simulator;
mod verify;
#[cfg(any(test, feature = "web"))]
#[doc(hidden)]
pub mod web;

pub use diagnostic::Severity;
pub use diff::Diff;
pub use emit::{HouseRules, IncludePath, Options, Preset, Section, SiteSet, Target};
pub use explain::Explanation;
pub use facade::{
    Definition, Diagnostics, Enforcement, Error, ErrorKind, HouseExample, Start, Starter,
};
pub use facade::{IncludeFile, Log, Moves, PresetFile, Subject};
pub use model::Color;
pub use simulator::Cost;
pub use verify::{Counterexample, Outcome, Ply, Replay, Schedule, Survival, Verification};
