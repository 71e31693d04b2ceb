//! The instruction loop.

use super::operators::equal;
use super::variables::Place;
use super::{Frame, Halt, Machine, Run, array, expected, int};
use crate::gamecode::vocabulary::{Operator, System};
use crate::simulator::Value;
use crate::simulator::program::Op;

impl Machine<'_> {
    #[inline(always)]
    fn no_operator(&self, value: &Value) -> Run {
        match value {
            Value::Text(text) if text.spells_operator() && !self.program.is_lenient() => Err(format!(
                "the value `{text}` spells an operator, which the site might apply; read it with `var`"
            )
            .into()),
            _ => Ok(()),
        }
    }

    pub(super) fn run_field(&mut self, routine: usize) -> Result<(), Halt> {
        let entry = self.program.routines[routine].entry;
        self.locals.resize(self.program.routines[routine].locals.len(), None);
        self.frames.push(Frame { routine, base: 0, return_to: 0, yields: false });
        self.run_from(entry).map_err(|reason| self.halt(*reason, self.halted_at.unwrap_or(entry)))
    }

    /// Runs until the innermost frame ends.
    pub(super) fn run_from(&mut self, entry: usize) -> Run {
        let mut next = entry;
        self.run(&mut next).inspect_err(|_| self.halted_at = self.halted_at.or(Some(next - 1)))
    }

    /// The compiler has matched every pop with a push.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::Null)
    }

    /// On an error, `stopped_at` is the instruction after the faulty one.
    fn run(&mut self, stopped_at: &mut usize) -> Run {
        let linked = self.linked.clone();
        let (code, literals) = (&self.program.code[..], &linked.literals[..]);
        let mut next = *stopped_at;
        let (depth, mut base) = (self.frames.len(), self.base());
        loop {
            let instruction = &code[next];
            next += 1;
            *stopped_at = next;
            self.operations += u64::from(instruction.cost);
            match instruction.op {
                Op::Nothing => {}
                Op::Int(number) => self.stack.push(Value::Int(number)),
                Op::Literal(place) => self.stack.push(literals[place as usize].clone()),
                Op::Global(slot) => match &self.globals.values[slot as usize] {
                    Some(value) => {
                        self.no_operator(value)?;
                        self.stack.push(value.clone());
                    }
                    None => self.read_unset(Place::Global(slot))?,
                },
                Op::Local(slot) => match &self.locals[base + slot as usize] {
                    Some(value) => {
                        self.no_operator(value)?;
                        self.stack.push(value.clone());
                    }
                    None => self.read_unset(Place::Local(slot))?,
                },
                Op::Field(key) => {
                    self.stack.push(literals[key as usize].clone());
                    self.apply(Operator::Elem)?;
                    self.stack.last().map_or(Ok(()), |value| self.no_operator(value))?;
                }
                Op::NoOperator => {
                    self.stack.last().map_or(Ok(()), |value| self.no_operator(value))?
                }
                Op::RunArray(_) if !matches!(self.stack.last(), Some(Value::Array(_))) => {}
                Op::RunArray(_) | Op::Evaluate { .. } | Op::Execute { .. } => {
                    self.run_deferred(instruction.op, next)?;
                }
                Op::NoArray => {
                    if let Some(Value::Array(_)) = self.stack.last() {
                        return Err("the site would run this array as code; use `if` or `count`"
                            .to_owned()
                            .into());
                    }
                }
                Op::System(system) => {
                    self.knows_length |= system == System::MaxMln;
                    let value = self.system(system);
                    self.stack.push(if self.program.is_lenient() {
                        value.unwrap_or(Value::Null)
                    } else {
                        value?
                    });
                }
                Op::LastMoveNumber => self.stack.push(Value::Int(self.moves as i64)),
                Op::SetSystem(system) => self.set_system(system)?,
                Op::SetGlobal(slot) => self.globals.values[slot as usize] = self.stack.pop(),
                Op::SetLocal(slot) => self.locals[base + slot as usize] = self.stack.pop(),
                Op::Access { access, slot, keys } => self.access(access, slot, keys.into())?,
                Op::Declare(slot) => self.locals[base + slot as usize] = None,
                Op::Apply(operator) => self.apply(operator)?,
                Op::Gather(operator, count) => self.gather(operator, count as usize)?,
                Op::Truth => {
                    let truth = self.pop().is_true();
                    self.stack.push(Value::Bool(truth));
                }
                Op::Pop => drop(self.pop()),
                Op::Command(command, count) => self.command(command, count as usize)?,
                Op::Jump(offset) => next = self.jump(next, offset)?,
                Op::JumpIf(on, offset) => {
                    if self.pop().is_true() == on {
                        next = self.jump(next, offset)?;
                    }
                }
                Op::Settle(on, offset) => {
                    if self.pop().is_true() == on {
                        self.stack.push(Value::Bool(on));
                        next += offset as usize;
                    }
                }
                Op::Switch(table) => next = self.switch(table as usize)?.unwrap_or(next),
                Op::Begin(list) => {
                    let items = self.pop();
                    array(&items)?;
                    self.locals[base + list as usize] = Some(items);
                    self.locals[base + list as usize + 1] = Some(Value::Int(0));
                }
                Op::Advance { list, keyed, body } => {
                    if self.advance(base + list as usize, keyed)? {
                        next = self.jump(next, body)?;
                    }
                }
                Op::Define { function, routine } => {
                    self.functions[function as usize] = Some(routine)
                }
                Op::CallSub { callee, arguments, yields } => {
                    let routine = self.routine(callee, true)?;
                    (next, base) = self.call(routine, arguments.into(), yields, next)?;
                }
                Op::CallFunction { callee, arguments } => {
                    let routine = self.routine(callee, false)?;
                    (next, base) = self.call(routine, arguments.into(), true, next)?;
                }
                Op::Return { with_value } => match self.leave(with_value)? {
                    Some(caller) if self.frames.len() >= depth => (next, base) = caller,
                    _ => return Ok(()),
                },
            }
        }
    }

    #[inline(always)]
    fn jump(&self, next: usize, offset: i32) -> Run<usize> {
        if self.operations > self.step_limit {
            self.check_limits()?;
        }
        Ok(next.wrapping_add_signed(offset as isize))
    }

    /// Integer arithmetic, comparisons and `elem` make up most of a preset's work.
    #[inline(always)]
    fn apply(&mut self, operator: Operator) -> Run {
        match &mut self.stack[..] {
            [.., second @ Value::Int(_), Value::Int(first)] => {
                if let Some(result) = super::operators::arithmetic(operator, *first, int(second)?) {
                    *second = result;
                    self.stack.pop();
                    return Ok(());
                }
            }
            [.., holder @ Value::Array(_), key] if operator == Operator::Elem => {
                if let Ok(Some(element)) = array(holder)?.find(key) {
                    *holder = element.clone();
                    self.stack.pop();
                    return Ok(());
                }
            }
            _ => {}
        }
        let result = match self.program.is_lenient() {
            true => self.operate_leniently(operator)?,
            false => self.operate(operator)?,
        };
        self.stack.push(result);
        Ok(())
    }

    fn switch(&mut self, table: usize) -> Run<Option<usize>> {
        let (value, table) = (self.pop(), &self.program.switches[table]);
        self.copy(table.cases.len());
        for &(label, target) in &table.cases {
            let label = self.linked.literals[label as usize].clone();
            let is_lenient = self.program.is_lenient();
            if if is_lenient { self.order(&value, &label)?.is_eq() } else { equal(&value, &label)? }
            {
                return Ok(Some(target));
            }
        }
        Ok(table.otherwise)
    }

    #[inline(always)]
    fn advance(&mut self, list: usize, keyed: bool) -> Run<bool> {
        let [Some(Value::Array(items)), Some(Value::Int(position)), element, rest @ ..] =
            &mut self.locals[list..]
        else {
            return Err(expected("a loop's list", &Value::Null));
        };
        let Some(value) = items.values().get(*position as usize) else {
            // Letting go of the list spares its owner a copy at the next write.
            self.locals[list] = None;
            return Ok(false);
        };
        *element = Some(value.clone());
        if keyed {
            rest[0] = Some(items.key_at(*position as usize)?);
        }
        *position += 1;
        Ok(true)
    }
}
