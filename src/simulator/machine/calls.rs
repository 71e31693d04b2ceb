//! Calls and returns. Frames are kept on the heap, so compiled code cannot overflow the native stack.

use super::{Frame, Machine, Run, text};
use crate::simulator::program::Callee;
use crate::simulator::{Cause, Problem, Value, limits};

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn routine(&mut self, callee: Callee, is_sub: bool) -> Run<usize> {
        let computed = matches!(callee, Callee::Computed).then(|| self.pop());
        let (kind, names, routines) = match is_sub {
            true => ("subroutine", &self.linked.subs, &self.linked.sub_routines),
            false => ("function", &self.linked.functions, &self.functions),
        };
        let undefined = |name: &str| {
            Problem::new(Cause::Wrong, format!("the {kind} `{name:.60}` is not defined"))
        };
        let place = match callee {
            Callee::Named(place) => place as usize,
            Callee::Computed => {
                let name = text(computed.as_ref().unwrap_or(&Value::Null))?;
                names.get_index_of(name).ok_or_else(|| undefined(name))?
            }
        };
        Ok(routines[place].ok_or_else(|| undefined(&names[place]))? as usize)
    }

    /// Returns the callee's first instruction and the start of its variables.
    pub(super) fn call(
        &mut self,
        index: usize,
        arguments: usize,
        yields: bool,
        return_to: usize,
    ) -> Run<(usize, usize)> {
        let routine = &self.program.routines[index];
        let (name, parameters) = (&routine.name, routine.parameters);
        if arguments < parameters || arguments > parameters && !self.program.is_lenient() {
            let message =
                format!("`{name}` takes {parameters} argument(s), and is given {arguments}");
            return Err(Problem::new(Cause::Wrong, message).into());
        }
        if self.frames.len() > limits::CALL_DEPTH {
            return Err(limits::passed("calls are nested", limits::CALL_DEPTH, "levels").into());
        }
        self.copy(routine.locals.len());
        self.check_limits()?;
        self.book_operations();
        let base = self.locals.len();
        for _ in 0..parameters {
            self.locals.push(self.stack.pop());
        }
        if arguments > parameters {
            self.stack.truncate(self.stack.len() - (arguments - parameters));
        }
        self.locals.resize_with(base + routine.locals.len(), || None);
        self.frames.push(Frame { routine: index, base, return_to, yields });
        Ok((routine.entry, base))
    }

    /// Returns where the caller goes on and the start of its variables; `None` at the end of a field.
    pub(super) fn leave(&mut self, with_value: bool) -> Run<Option<(usize, usize)>> {
        self.book_operations();
        let Some(&frame) = self.frames.last() else { return Ok(None) };
        if frame.yields && !with_value {
            if !self.program.is_lenient() {
                return Err("the subroutine returns no value, but its caller uses one"
                    .to_owned()
                    .into());
            }
            self.stack.push(Value::Null);
        }
        if with_value && !frame.yields {
            self.stack.pop();
        }
        self.frames.pop();
        self.unhide();
        self.locals.truncate(frame.base);
        Ok(self.frames.last().map(|caller| (frame.return_to, caller.base)))
    }

    /// Charges the running routine with the operations since the last call or return.
    #[inline(always)]
    fn book_operations(&mut self) {
        if let Some(frame) = self.frames.last() {
            self.profile[frame.routine] += self.operations - self.profiled;
            self.profiled = self.operations;
        }
    }
}
