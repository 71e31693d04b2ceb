//! Something that no preset should do, whatever the rules are, or that the simulator cannot do.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::emit::Section;
use crate::emit::house_rules::Hook;
use crate::simulator::{Cause, Fault, UNFINISHED};

/// It displays as a sentence without its full stop, and then the calls that led there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PresetFault {
    pub cause: Cause,
    pub description: String,
}

fn who(fault: &Fault) -> &'static str {
    if fault.cause == Cause::Wrong { "the preset" } else { "the simulator" }
}

/// A fault under a hook of house rules is told at the user's own line, with the user's calls only.
fn as_told(fault: &Fault) -> Fault {
    let is_hook = |name: &str| Hook::ALL.iter().any(|hook| name.starts_with(hook.name()));
    let mut told = fault.clone();
    let Some(hook) = fault.stack.iter().position(|call| is_hook(&call.name)) else { return told };
    told.stack.truncate(hook);
    while told.section == Section::PreGame.box_name() && !told.stack.is_empty() {
        let call = told.stack.remove(0);
        (told.section, told.line) = (call.section, call.line);
    }
    told
}

impl PresetFault {
    pub fn new(description: String) -> PresetFault {
        PresetFault { cause: Cause::Wrong, description }
    }

    /// For `map_err`: the run stopped while the player entered `text`.
    pub fn entering(text: &str) -> impl Fn(Fault) -> PresetFault {
        move |fault| PresetFault {
            cause: fault.cause,
            description: format!("{} stops on `{text}`: {}", who(&fault), as_told(&fault)),
        }
    }

    pub fn offers_and_refuses(text: &str, message: &str) -> PresetFault {
        if message == UNFINISHED {
            let description =
                format!("the simulator lacks a way to go on with `{text}` after `continuemove`");
            return PresetFault { cause: Cause::Lacking, description };
        }
        PresetFault::new(format!("the preset offers `{text}` and then refuses it: {message}"))
    }

    /// `is_ours` if presetc wrote all of the code that ran.
    pub fn diagnostic(&self, is_ours: bool) -> Diagnostic {
        let (headline, calls) =
            self.description.split_once('\n').unwrap_or((&self.description, ""));
        let error = match self.cause {
            Cause::Wrong => Diagnostic::error("preset-fault", headline),
            Cause::Unknown => Diagnostic::error("unknown-behaviour", headline),
            Cause::Lacking => Diagnostic::error("not-simulated", headline),
            Cause::Limit => Diagnostic::error("simulator-limit", headline),
        };
        let help = match self.cause {
            Cause::Wrong if is_ours => "this is a fault in presetc, not in the definition",
            Cause::Wrong => "look first at the code that presetc did not write",
            Cause::Unknown => {
                "what the site does here is not known, so this says nothing about the preset"
            }
            Cause::Lacking => {
                "unless the word is misspelt, the site may run it, so this says nothing about the preset"
            }
            Cause::Limit => "the limit is the simulator's; those of the site are not known",
        };
        error.help(format!("{help}\n{calls}").trim_end())
    }
}

impl fmt::Display for PresetFault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.description)
    }
}

impl From<Fault> for PresetFault {
    fn from(fault: Fault) -> PresetFault {
        PresetFault {
            cause: fault.cause,
            description: format!("{} stops: {}", who(&fault), as_told(&fault)),
        }
    }
}
