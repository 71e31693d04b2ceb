//! Runs a preset in the simulator, and plays it against the engine.

mod array;
mod difference;
mod fault;
mod illegal;
mod observe;
mod pair;
mod record;
mod replay;
mod run;
mod session;
mod shrink;
mod site_move;
mod steer;
mod topic;
mod verification;
mod view;

pub use record::{Outcome, Ply, Replay};
pub use replay::{Stop, page_costs, replay_in_engine, replay_in_preset};
pub use run::{Schedule, verify};
pub use verification::{Counterexample, Verification};

#[cfg(test)]
mod tests;
