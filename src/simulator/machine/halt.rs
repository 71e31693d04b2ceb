//! How a run ends early.

use super::Machine;
use crate::simulator::fault::Call;
use crate::simulator::program::Site;
use crate::simulator::{Cause, Choice, Fault, Problem};

/// Why a run ended early.
#[derive(Debug)]
pub enum Reason {
    Fault(Problem),
    Died(String),
    Asks(Vec<Choice>),
}

/// Boxed, to keep the results of the instructions small.
pub type Run<T = ()> = Result<T, Box<Reason>>;

impl From<String> for Box<Reason> {
    #[cold]
    fn from(message: String) -> Self {
        Problem::from(message).into()
    }
}

impl From<Problem> for Box<Reason> {
    #[cold]
    fn from(problem: Problem) -> Self {
        Self::new(Reason::Fault(problem))
    }
}

/// An early end, and where it happened.
pub struct Halt {
    pub reason: Reason,
    place: Box<Fault>,
}

impl Halt {
    /// For a place where the run must not end at all.
    pub fn into_fault(self) -> Fault {
        let message = match self.reason {
            Reason::Fault(problem) => problem.message,
            Reason::Died(message) => {
                format!("the page died although no new move was entered: {message}")
            }
            Reason::Asks(_) => "a prompt appeared although no new move was entered".to_owned(),
        };
        Fault { message, ..*self.place }
    }
}

impl Machine<'_> {
    pub(super) fn halt(&self, reason: Reason) -> Halt {
        let origin = |site: Site| &self.program.origins[site.statement as usize];
        let calls = self.frames.iter().skip(1).rev().map(|frame| {
            let (name, (section, line)) =
                (&self.program.routines[frame.routine].name, origin(frame.caller));
            Call { name: name.clone(), section: section.to_string(), line: *line }
        });
        let (section, line) = origin(self.site);
        let mut halt = self.halt_in(section, reason);
        (halt.place.line, halt.place.stack) = (*line, calls.collect());
        halt
    }

    pub(super) fn halt_in(&self, section: &str, reason: Reason) -> Halt {
        let cause = match &reason {
            Reason::Fault(problem)
                if problem.cause != Cause::Unknown || !self.policy.is_strict() =>
            {
                problem.cause
            }
            _ => Cause::Wrong,
        };
        Halt { reason, place: Box::new(Problem::new(cause, "").at(section, 0)) }
    }
}
