//! The instruction loop, and the stack of the expression in hand.

use super::{Frame, Halt, Machine, Run};
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::program::{Guard, Instruction, Op, Operand, Slot};
use crate::simulator::{Problem, Value, php};

/// The commonest uses of operators, in which nothing is in doubt.
#[inline(always)]
fn plainly(operator: Operator, first: &Value, second: &Value) -> Option<Value> {
    match (first, second) {
        (Value::Int(first), Value::Int(second)) => php::exact(operator, *first, *second),
        (Value::Text(word), _) if word.spells_operator() => None,
        (key, Value::Array(items)) if operator == Operator::Elem => items.find(key).ok()?.cloned(),
        (Value::Text(left), Value::Text(right))
            if matches!(operator, Operator::Equal | Operator::Unequal)
                && !right.spells_operator() =>
        {
            Some((php::same_text(left, right)? == (operator == Operator::Equal)).into())
        }
        _ => None,
    }
}

impl Machine<'_> {
    pub(super) fn run_field(&mut self, routine: usize) -> Result<(), Halt> {
        let program = self.program;
        self.locals.resize(program.routines[routine].locals, None);
        self.frames.push(Frame { routine, caller: self.site, base: 0, next: 0, yields: false });
        let run = self.run(&program.code, program.routines[routine].entry);
        run.map_err(|reason| self.halt(*reason))
    }

    /// Runs until the code stops, or the innermost frame ends.
    pub(super) fn run(&mut self, code: &[Instruction], mut next: usize) -> Run {
        let (depth, is_program) = (self.frames.len(), std::ptr::eq(code, &self.program.code[..]));
        loop {
            let Instruction { op, cost, site } = &code[next];
            next += 1;
            self.site = *site;
            self.operations += u64::from(*cost);
            match op {
                Op::Nothing => {}
                Op::Load(operand) => self.load(operand)?,
                Op::Unary(operator, operand) => {
                    let result = self.peek(operand).and_then(|value| self.test(*operator, value));
                    self.conclude(*operator, result, [operand])?;
                }
                Op::Binary(operator, first, second) => {
                    let operands = self.peek(first).zip(self.peek(second));
                    let result = operands.and_then(|(one, other)| plainly(*operator, one, other));
                    self.conclude(*operator, result, [second, first])?;
                }
                Op::Apply(operator) => self.apply(*operator)?,
                Op::Guard(guard, exit) => {
                    if self.guard(*guard)? {
                        next = *exit;
                    }
                }
                Op::End(0) if self.operands() == 1 => {}
                Op::Set(slot) => *self.variable(*slot) = Some(self.result()?),
                Op::Access(access, slot, keys) => self.access(*access, *slot, *keys)?,
                Op::Declare(slots) => {
                    slots.clone().for_each(|slot| *self.variable(Slot::Local(slot)) = None)
                }
                Op::Command(command) => self.command(*command)?,
                Op::Jump(target) => next = self.jump(*target)?,
                Op::JumpIf(on, target) => {
                    if self.result()?.is_true() == *on {
                        next = self.jump(*target)?;
                    }
                }
                Op::Switch(cases) => next = self.switch(cases)?.unwrap_or(next),
                Op::Advance { list, keyed, body } => {
                    if self.advance(self.base + *list as usize, *keyed)? {
                        next = self.jump(*body)?;
                    }
                }
                Op::Call { sub, yields } if is_program => next = self.call(*sub, *yields, next)?,
                Op::Return { with_value } => {
                    next = self.leave(*with_value)?;
                    if self.frames.len() < depth {
                        return Ok(());
                    }
                }
                Op::Stop => return Ok(()),
                _ => self.step(op)?,
            }
        }
    }

    /// The instructions that are too rare to earn a place in the loop.
    #[inline(never)]
    fn step(&mut self, op: &Op) -> Run {
        let value = match op {
            Op::Word(word) => Value::Text(self.last_word.insert(word.clone()).clone()),
            Op::Argument(number) => self.argument(*number)?,
            Op::System(name) => self.system(name)?,
            Op::LastMoveNumber => Value::Int(self.moves as i64),
            Op::Rare(word) => self.rare_operator(word)?,
            Op::Reserved(place) => self.stack[self.floor - 1 - place].clone(),
            Op::End(reserved) => {
                let result = self.result()?;
                self.floor -= reserved;
                self.stack.truncate(self.floor);
                result
            }
            Op::NoOperator => return self.stack.last().map_or(Ok(()), |top| self.no_operator(top)),
            Op::Reserve => {
                self.floor = self.stack.len();
                return Ok(());
            }
            Op::Begin(list) => {
                let items = Value::Array(self.policy.array(&self.result()?)?);
                *self.variable(Slot::Local(*list)) = Some(items);
                *self.variable(Slot::Local(list + 1)) = Some(Value::Int(0));
                return Ok(());
            }
            Op::Bind(global) => return self.bind(*global),
            Op::Call { sub, yields } => return self.call_and_wait(*sub, *yields),
            _ => return self.rare_command(),
        };
        self.stack.push(value);
        Ok(())
    }

    /// How many values the expression or statement in hand has on the stack.
    #[inline(always)]
    pub(super) fn operands(&self) -> usize {
        self.stack.len() - self.floor
    }

    /// The next operand. One that is missing is null.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Value {
        if self.operands() > 0 { self.stack.pop() } else { None }.unwrap_or(Value::Null)
    }

    /// All that stands to the right, in written order.
    pub(super) fn pop_all<T: FromIterator<Value>>(&mut self) -> T {
        self.stack.drain(self.floor..).rev().collect()
    }

    #[inline(always)]
    fn peek<'v>(&'v self, operand: &'v Operand) -> Option<&'v Value> {
        match operand {
            Operand::Stacked(depth) => self.stack[self.floor..].iter().nth_back(*depth as usize),
            Operand::Global(slot) => self.globals.values.get(*slot as usize)?.as_ref(),
            Operand::Local(slot) => self.locals[self.base + *slot as usize].as_ref(),
            Operand::Constant(value) => Some(value),
        }
    }

    #[inline(always)]
    fn load(&mut self, operand: &Operand) -> Run {
        let value = match (self.peek(operand), operand) {
            (_, Operand::Stacked(_)) => return Ok(()),
            (_, Operand::Constant(value)) => value.clone(),
            (Some(value), _) => self.no_operator(value).map(|()| value.clone())?,
            (None, Operand::Global(slot)) => self.read_unset(Slot::Global(*slot))?,
            (None, Operand::Local(slot)) => self.read_unset(Slot::Local(*slot))?,
        };
        self.stack.push(value);
        Ok(())
    }

    #[inline(always)]
    fn no_operator(&self, value: &Value) -> Run {
        Ok(self.policy.doubt_if(matches!(value, Value::Text(text) if text.spells_operator()), || {
            format!("the value `{value}` spells an operator, which the site might apply; read it with `var`")
        })?)
    }

    /// Puts an operator's `result` in place of its operands. With none, takes the general way.
    #[inline(always)]
    fn conclude<const N: usize>(
        &mut self,
        operator: Operator,
        result: Option<Value>,
        operands: [&Operand; N],
    ) -> Run {
        let Some(result) = result else { return self.load_and_apply(operator, &operands) };
        for operand in operands {
            if let Operand::Stacked(_) = operand {
                self.stack.pop();
            }
        }
        self.stack.push(result);
        Ok(())
    }

    #[inline(never)]
    fn load_and_apply(&mut self, operator: Operator, operands: &[&Operand]) -> Run {
        operands.iter().try_for_each(|operand| self.load(operand))?;
        self.apply(operator)
    }

    #[inline(never)]
    fn apply(&mut self, operator: Operator) -> Run {
        let (needed, given) = (operator.operands().unwrap_or(0), self.operands());
        self.policy.doubt_if(given < needed, || {
            format!("`{}` needs {needed} operand(s), and has {given}", operator.word())
        })?;
        let result = self.operate(operator)?;
        self.stack.push(result);
        Ok(())
    }

    /// Takes the value of the expression that has just been run.
    #[inline(always)]
    pub(super) fn result(&mut self) -> Run<Value> {
        if self.operands() == 1 { Ok(self.pop()) } else { self.irregular_result() }
    }

    #[cold]
    fn irregular_result(&mut self) -> Run<Value> {
        let count = self.operands();
        if count == 0 {
            return Ok(self.policy.assume(Value::Null, || "a value is missing".to_owned())?);
        }
        self.policy.doubt(|| {
            format!("the expression leaves {count} values; an operator has too many operands")
        })?;
        let values = self.stack.split_off(self.floor);
        // A word that leaves operands over is far more likely an operator than data.
        match self.last_word.take().filter(|word| values[1..].contains(&Value::Text(word.clone())))
        {
            Some(word) => Err(Problem::lacking(&format!("the operator `{word:.60}`")).into()),
            None => Ok(Value::list(values)?),
        }
    }

    /// Returns whether the expression ends here.
    #[inline(always)]
    fn guard(&mut self, guard: Guard) -> Run<bool> {
        let Guard { settles_on, is_negated, always_ends } = guard;
        let given = self.operands();
        self.policy.doubt_if(given == 0 || always_ends && given > 1, || {
            format!("a logical operator cannot take these {given} operand(s)")
        })?;
        let is_settled = self.pop_forced()?.is_true() == settles_on;
        let result = match (given > 1, is_settled, always_ends) {
            (false, false, _) => return Ok(false),
            (true, false, true) => {
                self.pop();
                return Ok(false);
            }
            (true, true, true) => {
                let result = self.pop_forced()?;
                self.stack.truncate(self.floor);
                result
            }
            (true, false, false) => (self.pop_forced()?.is_true() != is_negated).into(),
            (_, true, _) => {
                self.pop();
                (settles_on != is_negated).into()
            }
        };
        self.stack.push(result);
        Ok(given <= 1 || always_ends)
    }

    #[inline(always)]
    fn jump(&self, target: usize) -> Run<usize> {
        if self.operations > self.step_limit {
            self.check_limits()?;
        }
        Ok(target)
    }

    #[inline(never)]
    fn switch(&mut self, cases: &[(Option<Value>, usize)]) -> Run<Option<usize>> {
        let (value, mut default) = (self.result()?, None);
        self.copy(cases.len());
        for (label, target) in cases {
            match label {
                Some(label) if self.equal(&value, label)? => return Ok(Some(*target)),
                Some(_) => {}
                None => default = Some(*target),
            }
        }
        Ok(default)
    }

    #[inline(always)]
    fn advance(&mut self, list: usize, keyed: bool) -> Run<bool> {
        let [Some(Value::Array(items)), Some(Value::Int(position)), element, rest @ ..] =
            &mut self.locals[list..]
        else {
            return Err(Problem::expected("a loop's list", &Value::Null).into());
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
