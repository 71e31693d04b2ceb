//! Runs a preset in the simulator, and plays it against the engine.

mod alone;
mod array;
mod difference;
mod fault;
mod house_tally;
mod illegal;
pub mod log;
mod observe;
mod pair;
mod pasted;
mod record;
mod replay;
mod run;
mod session;
mod shrink;
mod simulation;
pub mod site_move;
mod site_reading;
mod steer;
mod survival;
mod topic;
mod verification;
mod view;

pub use pasted::Pasted;
pub use record::{Outcome, Ply, Replay};
pub use replay::{
    Given, Stop, page_costs, replay_in_engine, replay_in_preset, replay_log_in_engine,
};
#[cfg(test)]
pub use run::verify;
pub use run::{Schedule, verify_supplied};
pub use simulation::{Simulation, Supplied};
pub use survival::{Survival, fitting_arrays};
pub use verification::{Counterexample, Verification};
#[cfg(any(test, feature = "web"))]
pub use {
    fault::PresetFault,
    session::{Accepted, Session},
};

#[cfg(test)]
mod tests;
