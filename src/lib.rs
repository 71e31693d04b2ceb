//! Compiles an Interactive Diagram definition into a Game Courier preset.

mod courier;
mod diagnostic;
mod diagram;
mod emit;
mod findings;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod input;
mod limits;
mod lint;
mod model;
pub mod probe;
mod report;
mod rules;
mod verify;
