//! Subroutines, functions, and other code that is run from an expression.
//!
//! The frames of subroutines are kept on the heap. Code that is compiled during the run takes
//! native stack, so its nesting has a limit of its own.

use std::rc::Rc;

use super::{Frame, Machine, Run};
use crate::simulator::program::{Instruction, Script, Slot};
use crate::simulator::value::Array;
use crate::simulator::{Problem, Value, compile, limits};

/// How many compiled arrays are kept.
const SCRIPTS: usize = 1_000;

fn too_few(name: &str, wanted: usize, given: usize) -> Problem {
    Problem::wrong(format!("`{name:.60}` takes {wanted} argument(s), and is given {given}"))
}

impl Machine<'_> {
    /// Enters a subroutine, and returns its first instruction. It will return to `next`.
    pub(super) fn call(&mut self, sub: Option<u32>, yields: bool, next: usize) -> Run<usize> {
        let subs = &self.program.symbols.subs;
        let sub = match sub {
            Some(sub) => sub,
            None => subs.number(&self.policy.text(&self.pop())?)?,
        };
        let Some(&Some(index)) = self.program.definitions.get(sub as usize) else {
            let message = format!("the subroutine `{:.60}` is not defined", subs.name(sub));
            return Err(Problem::wrong(message).into());
        };
        let (routine, given) = (&self.program.routines[index], self.operands());
        if given != routine.parameters && (given < routine.parameters || self.policy.is_strict()) {
            return Err(too_few(&routine.name, routine.parameters, given).into());
        }
        if self.frames.len() > limits::CALL_DEPTH {
            return Err(limits::passed("calls are nested", limits::CALL_DEPTH, "levels").into());
        }
        self.copy(routine.locals);
        self.check_limits()?;
        self.book_operations();
        self.base = self.locals.len();
        for _ in 0..routine.parameters {
            self.locals.push(self.stack.pop());
        }
        self.stack.truncate(self.floor);
        self.locals.resize_with(self.base + routine.locals, || None);
        self.frames.push(Frame {
            routine: index,
            caller: self.site,
            base: self.base,
            next,
            yields,
        });
        Ok(routine.entry)
    }

    /// Runs a subroutine to its end.
    pub(super) fn call_and_wait(&mut self, sub: Option<u32>, yields: bool) -> Run {
        let (entry, program) = (self.call(sub, yields, 0)?, self.program);
        self.run_nested(&program.code, entry)
    }

    /// Ends the innermost frame, and returns where its caller goes on.
    pub(super) fn leave(&mut self, with_value: bool) -> Run<usize> {
        let yields = self.frames.last().is_some_and(|frame| frame.yields);
        self.policy.doubt_if(yields && !with_value, || {
            "the subroutine returns no value, but its caller uses one".to_owned()
        })?;
        let result = if with_value { self.result()? } else { Value::Null };
        if yields {
            self.stack.push(result);
        }
        self.book_operations();
        let next = self.frames.pop().map_or(0, |frame| frame.next);
        self.locals.truncate(self.base);
        self.base = self.frames.last().map_or(0, |frame| frame.base);
        while self.hidden.last().is_some_and(|hidden| hidden.frames > self.frames.len()) {
            self.unhide();
        }
        Ok(next)
    }

    /// Charges the running routine with the operations since the last call or return.
    #[inline(always)]
    fn book_operations(&mut self) {
        if let Some(frame) = self.frames.last() {
            self.profile[frame.routine] += self.operations - self.profiled;
            self.profiled = self.operations;
        }
    }

    /// Runs code that sees none of the operands on the stack.
    pub(super) fn run_nested(&mut self, code: &[Instruction], entry: usize) -> Run {
        if self.nesting == limits::EVALUATION_DEPTH {
            let limit = limits::EVALUATION_DEPTH;
            return Err(limits::passed("expressions are nested", limit, "levels").into());
        }
        self.check_limits()?;
        let outer = (self.nesting, self.floor, self.site);
        (self.nesting, self.floor) = (self.nesting + 1, self.stack.len());
        self.run(code, entry)?;
        (self.nesting, self.floor, self.site) = outer;
        Ok(())
    }

    fn script(&mut self, source: Rc<Array>) -> Run<Rc<Script>> {
        let key = (Rc::as_ptr(&source).addr(), self.site);
        let mut scripts = self.program.scripts.borrow_mut();
        if let Some(script) = scripts.get(&key) {
            return Ok(script.clone());
        }
        self.copy(64 * source.len());
        if scripts.len() == SCRIPTS {
            scripts.clear();
        }
        // Only what is written in the code is likely to run again.
        let is_kept = source.is_brackets();
        let script = Rc::new(compile::script(&self.program.symbols, source, self.site)?);
        if is_kept {
            scripts.insert(key, script.clone());
        }
        Ok(script)
    }

    fn run_script(&mut self, script: &Script) -> Run<Value> {
        self.run_nested(&script.code, 0).map(|()| self.pop())
    }

    /// An operand of `cond` or of a logical operator, which runs an array as code.
    #[inline(always)]
    pub(super) fn pop_forced(&mut self) -> Run<Value> {
        match self.pop() {
            Value::Array(source) => self.force(source),
            value => Ok(value),
        }
    }

    #[inline(never)]
    pub(super) fn force(&mut self, source: Rc<Array>) -> Run<Value> {
        self.policy.doubt_if(!source.is_brackets(), || {
            "the site would run this array as code; use `if` or `count`".to_owned()
        })?;
        let script = self.script(source)?;
        self.run_script(&script)
    }

    /// The body of a function that is named, written in brackets, or held in a variable.
    pub(super) fn function(&mut self, function: &Value) -> Run<Rc<Script>> {
        if let Value::Array(body) = function {
            self.policy.doubt_word("fn (body)")?;
            return self.script(body.clone());
        }
        let name = self.policy.text(function)?;
        let undefined = || Problem::wrong(format!("the function `{name:.60}` is not defined"));
        self.script(self.declared.functions.get(&name).ok_or_else(undefined)?.clone())
    }

    /// `fn`, which takes only the operands that the body asks for.
    pub(super) fn call_function(&mut self) -> Run<Value> {
        let function = self.pop();
        let (body, given) = (self.function(&function)?, self.operands());
        if given < body.numbered {
            return Err(too_few(&function.to_string(), body.numbered, given).into());
        }
        let taken = body.numbered.max(body.named).min(given);
        let arguments = self.stack.split_off(self.stack.len() - taken);
        let (result, unbound) = self.call_with(&body, arguments)?;
        if body.numbered == 0 {
            self.stack.extend(unbound);
        }
        Ok(result)
    }

    /// The body's value, and the arguments that it has not bound. The first argument comes last.
    pub(super) fn call_with(
        &mut self,
        body: &Script,
        given: Vec<Value>,
    ) -> Run<(Value, Vec<Value>)> {
        let (outer, hidden) = (std::mem::replace(&mut self.arguments, given), self.hidden.len());
        let result = self.run_script(body)?;
        while self.hidden.len() > hidden {
            self.unhide();
        }
        Ok((result, std::mem::replace(&mut self.arguments, outer)))
    }

    /// `#0`, `#1` and so on.
    pub(super) fn argument(&self, number: usize) -> Run<Value> {
        let Some(value) = self.arguments.iter().nth_back(number) else {
            let why = || format!("`#{number}` has a meaning only in a `def`");
            return Ok(self.policy.assume(Value::text(&format!("#{number}")), why)?);
        };
        Ok(value.clone())
    }

    /// `=name`, which takes the operand to its right, or else the function's next argument.
    pub(super) fn bind(&mut self, global: u32) -> Run {
        let value = if self.operands() > 0 { self.stack.pop() } else { self.arguments.pop() };
        if value.is_none() {
            let name = self.globals.names.name(global);
            return Err(Problem::wrong(format!("`={name:.60}` is given no argument")).into());
        }
        self.hide(global)?;
        *self.variable(Slot::Global(global)) = value;
        Ok(())
    }
}
