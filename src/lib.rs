//! Compiles an Interactive Diagram definition into a Game Courier preset.

mod courier;
mod diagnostic;
mod diagram;
mod emit;
mod model;
mod rules;
mod verify;
