//! Something that no preset should do, whatever the rules are.

use crate::courier::Fault;

/// A sentence without its full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PresetFault(pub String);

impl PresetFault {
    /// For `map_err`: the run stopped while the player entered `text`.
    pub fn entering(text: &str) -> impl Fn(Fault) -> PresetFault {
        move |fault| PresetFault(format!("the preset stops on `{text}`: {fault}"))
    }

    pub fn offers_and_refuses(text: &str, message: &str) -> PresetFault {
        PresetFault(format!("the preset offers `{text}` and then refuses it: {message}"))
    }
}

impl From<Fault> for PresetFault {
    fn from(fault: Fault) -> PresetFault {
        PresetFault(format!("the preset stops: {fault}"))
    }
}
