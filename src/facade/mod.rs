//! The public face of the library. It hides the model, the engine and the simulator, which are
//! free to change.

mod definition;
mod diagnostics;
mod enforcement;
mod error;
mod examples;
mod house_rules;
mod playing;
mod start;
mod starter;
mod subject;

pub use definition::Definition;
pub use diagnostics::Diagnostics;
pub use enforcement::Enforcement;
pub use error::{Error, ErrorKind};
pub use house_rules::HouseExample;
pub use playing::Moves;
pub use start::Start;
pub use starter::Starter;
pub use subject::{IncludeFile, Log, PresetFile, Subject};
