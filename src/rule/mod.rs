//! One descriptor for each rule: how it is stated, when it is in play, and what follows from that.
//!
//! The findings, both targets, `diff`, `verify`'s steering and the manual read the descriptors. The
//! engine never does: if it too left out a rule that seems idle, `verify` would share the mistake.

mod descriptor;
mod scope;
mod standing;
mod table;

pub use descriptor::{Aim, Descriptor, Listing, Risk, Sign, Value};
pub use scope::Scope;
pub use standing::Standing;
pub use table::Rule;
