//! Runs a preset in the simulator, and plays it against the engine.

mod fault;
mod observe;
mod record;
mod replay;
mod session;
mod site_move;
mod view;

pub use record::{Outcome, Ply, Replay};
pub use replay::{Stop, replay_in_engine, replay_in_preset};
