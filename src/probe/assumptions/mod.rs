//! Each recalled behaviour that an emitted preset relies on. A test keeps `docs/assumptions.md` equal to this.

mod host;
mod include;
mod language;

use crate::emit::Target;

#[derive(Debug)]
pub struct Assumption {
    /// Of its test in the probe.
    pub name: &'static str,
    pub claim: &'static str,
    /// The recalled constructs that it vouches for, as the interpreter's table names them.
    pub constructs: &'static [&'static str],
    pub expected: Expected,
    pub targets: &'static [Target],
    pub needed_for: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Prints(&'static str),
    /// The presets cope with each of these.
    OneOf(&'static [&'static str]),
    SameOnEveryPage,
    /// The include sets this variable: to one of these values, if there are any.
    Setting(&'static [&'static str]),
    /// Code cannot tell, so the member is asked.
    Answer {
        question: &'static str,
        choices: &'static [&'static str],
        answer: &'static str,
    },
}

const BOTH: &[Target] = &Target::ALL;
const BETZA: &[Target] = &[Target::Betza];
const STANDALONE: &[Target] = &[Target::Standalone];

pub fn of_site() -> impl Iterator<Item = &'static Assumption> {
    language::ASSUMPTIONS.iter().chain(host::ASSUMPTIONS)
}

pub fn of_include() -> impl Iterator<Item = &'static Assumption> {
    include::ASSUMPTIONS.iter()
}

impl Assumption {
    /// What breaks if it is wrong.
    pub fn dependents(&self) -> String {
        match self.targets {
            [target] => format!("{target}: {}", self.needed_for),
            _ => format!("both targets: {}", self.needed_for),
        }
    }
}
