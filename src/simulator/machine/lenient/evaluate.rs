//! Expressions, from the last token to the first on a stack, and the calls in them.

use std::rc::Rc;

use super::super::{Machine, Run, list};
use super::term::{Meaning, Term, arity};
use super::{Arguments, lacking, php};
use crate::gamecode::vocabulary::Operator;
use crate::simulator::program::Op;
use crate::simulator::{Cause, Problem, Value, limits};

/// A value on the stack, and the token if it stands for itself.
pub(super) struct Item<'t> {
    pub value: Value,
    term: Option<&'t Term>,
}

pub(super) type Stack<'t> = Vec<Item<'t>>;

/// What an operator does to its expression.
enum Effect {
    Yields(Value),
    GoesOn,
    Ends(Value),
}

fn computed<'t>(value: Value) -> Item<'t> {
    Item { value, term: None }
}

/// A missing operand is null.
pub(super) fn take<'t>(stack: &mut Stack<'t>) -> Item<'t> {
    stack.pop().unwrap_or(computed(Value::Null))
}

/// All that stands to the right, in written order.
pub(super) fn take_all(stack: &mut Stack) -> Vec<Value> {
    stack.drain(..).rev().map(|item| item.value).collect()
}

/// A word that leaves operands over is far more likely an operator than data.
fn unknown_operator<'t>(stack: &Stack<'t>) -> Option<&'t Value> {
    let is_like_operator =
        |word: &str| word.len() > 2 && word.bytes().all(|c| c.is_ascii_lowercase());
    let written = stack.iter().skip(1).rev().filter_map(|item| item.term);
    let mut words = written.filter(|term| matches!(term.meaning, Meaning::Word));
    words.find(|term| is_like_operator(&php::string(&term.written))).map(|term| &term.written)
}

impl Machine<'_> {
    /// Runs an instruction that reads tokens. `next` is the one after it.
    #[inline(never)]
    pub(in super::super) fn run_deferred(&mut self, op: Op, next: usize) -> Run {
        let linked = self.linked.clone();
        self.lenient.next = next;
        let result = match op {
            Op::Execute { tokens, scope } => {
                self.lenient.scope = scope;
                return self.deeper(|machine| machine.execute(&linked.deferred[tokens as usize]));
            }
            Op::Evaluate { tokens, scope } => {
                self.lenient.scope = scope;
                self.evaluate(&linked.deferred[tokens as usize])?
            }
            Op::RunArray(scope) => {
                self.lenient.scope = scope;
                let array = self.pop();
                self.run_if_array(array)?
            }
            _ => return Ok(()),
        };
        self.stack.push(result);
        Ok(())
    }

    /// An expression of the code.
    pub(super) fn evaluate(&mut self, terms: &[Term]) -> Run<Value> {
        self.deeper(|machine| machine.reduce(terms, true))
    }

    /// The value as `cond` and the logical operators take it: an array is run as code.
    fn run_if_array(&mut self, value: Value) -> Run<Value> {
        match self.code_in(&computed(value.clone()))? {
            Some(terms) => self.deeper(|machine| machine.reduce(&terms, false)),
            None => Ok(value),
        }
    }

    /// Tokens that are read as they run take native stack, so their nesting has a limit.
    pub(super) fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        if self.lenient.depth == limits::EVALUATION_DEPTH {
            return Err(limits::passed(
                "expressions are nested",
                limits::EVALUATION_DEPTH,
                "levels",
            )
            .into());
        }
        self.check_limits()?;
        self.lenient.depth += 1;
        let result = work(self);
        self.lenient.depth -= 1;
        result
    }

    fn reduce(&mut self, terms: &[Term], is_written: bool) -> Run<Value> {
        // Variables are replaced before anything runs.
        let mut values = Vec::with_capacity(terms.len());
        for term in terms {
            values.push(self.replaced(term)?);
        }
        self.copy(terms.len());
        let mut stack = Stack::new();
        for (term, value) in terms.iter().zip(values).rev() {
            self.operations += 1;
            let effect = match &term.meaning {
                Meaning::Operator(operator) => self.known_operator(*operator, &mut stack)?,
                Meaning::OtherOperator(word) => match &**word {
                    "nand" => self.connect(false, true, &mut stack)?,
                    "nor" => self.connect(true, true, &mut stack)?,
                    "unless" => self.guard(true, &mut stack)?,
                    _ => Effect::Yields(self.other_operator(word, &mut stack)?),
                },
                Meaning::Binder(name) => {
                    let arguments = &mut self.lenient.arguments;
                    let value =
                        stack.pop().map(|item| item.value).or_else(|| arguments.unbound.pop());
                    let value = value
                        .ok_or_else(|| wrong(format!("`={name:.60}` is given no argument")))?;
                    arguments.named.push((name.clone(), value));
                    Effect::GoesOn
                }
                Meaning::Reference(reference) => {
                    Effect::Yields(self.named_argument(reference)?.unwrap_or(value))
                }
                Meaning::Interpolated { .. } => Effect::Yields(value),
                Meaning::Data | Meaning::Word | Meaning::Group(_) => {
                    stack.push(Item { value, term: Some(term) });
                    Effect::GoesOn
                }
            };
            match effect {
                Effect::Yields(value) => stack.push(computed(value)),
                Effect::GoesOn => {}
                Effect::Ends(value) => return Ok(value),
            }
        }
        if let Some(word) = unknown_operator(&stack).filter(|_| is_written) {
            return Err(lacking(&format!("the operator `{word:.60}`")));
        }
        match stack.len() {
            0 | 1 => Ok(take(&mut stack).value),
            _ => Ok(list(stack.into_iter().map(|item| item.value).collect())?),
        }
    }

    fn known_operator(&mut self, operator: Operator, stack: &mut Stack) -> Run<Effect> {
        use Operator::*;
        Ok(Effect::Yields(match operator {
            And | Or => return self.connect(operator == Or, false, stack),
            OnlyIf => return self.guard(false, stack),
            Not => Value::Bool(!self.forced(take(stack))?.is_true()),
            Cond => {
                let (test, yes, no) = (take(stack), take(stack), take(stack));
                let chosen = if self.forced(test)?.is_true() { yes } else { no };
                self.forced(chosen)?
            }
            Fn => {
                let function = take(stack);
                let body = self.function(&function)?;
                self.call_function(&function.value, &body, stack)?
            }
            Sub => {
                let name = php::string(&take(stack).value);
                self.call_sub(&name, take_all(stack), true)?
            }
            Var => self.read_path(&php::string(&take(stack).value))?.unwrap_or(Value::Null),
            IsSet => {
                let found = self.read_path(&php::string(&take(stack).value))?;
                Value::Bool(found.is_some_and(|value| value != Value::Null))
            }
            Match if !matches!(&stack[..], [.., Item { value: Value::Array(_), .. }, _]) => {
                let wanted = take(stack).value;
                self.gather_leniently(Match, [vec![wanted], take_all(stack)].concat())?
            }
            Array | Assoc => self.gather_leniently(operator, take_all(stack))?,
            _ => {
                let count = operator.operands().unwrap_or(0);
                let operand = |at| if at < count { take(stack).value } else { Value::Null };
                self.apply_leniently(operator, std::array::from_fn(operand))?
            }
        }))
    }

    /// `and`, `or`, `nand` and `nor`. An operand whose truth is `settling` decides the result.
    fn connect(&mut self, settling: bool, is_negated: bool, stack: &mut Stack) -> Run<Effect> {
        let (first, second) = (take(stack), stack.pop());
        let settles = self.forced(first)?.is_true() == settling;
        Ok(match second {
            None if settles => Effect::Ends(Value::Bool(settling != is_negated)),
            None => Effect::GoesOn,
            Some(_) if settles => Effect::Yields(Value::Bool(settling != is_negated)),
            Some(second) => {
                Effect::Yields(Value::Bool(self.forced(second)?.is_true() != is_negated))
            }
        })
    }

    /// `onlyif` and `unless`, which end the expression if the test's truth is `ending`.
    fn guard(&mut self, ending: bool, stack: &mut Stack) -> Run<Effect> {
        let (test, result) = (take(stack), stack.pop());
        Ok(match (self.forced(test)?.is_true() == ending, result) {
            (false, _) => Effect::GoesOn,
            (true, None) => Effect::Ends(Value::Bool(ending)),
            (true, Some(result)) => Effect::Ends(self.forced(result)?),
        })
    }

    pub(super) fn forced(&mut self, item: Item) -> Run<Value> {
        match item.term.map(|term| &term.meaning) {
            Some(Meaning::Group(terms)) => self.evaluate(terms),
            _ => self.run_if_array(item.value),
        }
    }

    fn code_in(&mut self, item: &Item) -> Run<Option<Rc<[Term]>>> {
        Ok(match (item.term.map(|term| &term.meaning), &item.value) {
            (Some(Meaning::Group(terms)), _) => Some(terms.clone()),
            (_, Value::Array(array)) => {
                self.copy(8 * array.len());
                Some(array.values().iter().map(Term::of).collect())
            }
            _ => None,
        })
    }

    /// The body of a function that is named, written in brackets, or held in a variable.
    pub(super) fn function(&mut self, item: &Item) -> Run<Rc<[Term]>> {
        if let Some(body) = self.code_in(item)? {
            return Ok(body);
        }
        let name = php::string(&item.value);
        let body = self.lenient.functions.get(&name).cloned();
        body.ok_or_else(|| wrong(format!("the function `{name:.60}` is not defined")).into())
    }

    /// Takes from the stack only the arguments that the body asks for.
    fn call_function(&mut self, name: &Value, body: &[Term], stack: &mut Stack) -> Run<Value> {
        let is_binder = |term: &Term| matches!(term.meaning, Meaning::Binder(_));
        let (count, binds) = (arity(body), body.iter().filter(|term| is_binder(term)).count());
        if stack.len() < count {
            let given = stack.len();
            return Err(wrong(format!(
                "`{name:.60}` takes {count} argument(s), and is given {given}"
            ))
            .into());
        }
        let numbered = (0..count).map(|_| take(stack).value).collect();
        let offered = stack.drain(stack.len().saturating_sub(binds)..);
        let unbound = offered.map(|item| item.value).collect();
        let (result, left) =
            self.with_arguments(Arguments { numbered, unbound, named: Vec::new() }, body)?;
        stack.extend(left.into_iter().map(computed));
        Ok(result)
    }

    /// Calls a function on one element of an array.
    pub(super) fn call_on(&mut self, body: &[Term], element: &Value) -> Run<Value> {
        let (numbered, unbound) = (vec![element.clone()], vec![element.clone()]);
        Ok(self.with_arguments(Arguments { numbered, unbound, named: Vec::new() }, body)?.0)
    }

    /// The body's value, and the arguments that it has left unbound.
    fn with_arguments(&mut self, arguments: Arguments, body: &[Term]) -> Run<(Value, Vec<Value>)> {
        let outer = std::mem::replace(&mut self.lenient.arguments, arguments);
        let result = self.evaluate(body)?;
        Ok((result, std::mem::replace(&mut self.lenient.arguments, outer).unbound))
    }

    pub(super) fn call_sub(
        &mut self,
        name: &str,
        arguments: Vec<Value>,
        yields: bool,
    ) -> Run<Value> {
        let Some(&Some(routine)) = self.program.subs.get(name) else {
            return Err(wrong(format!("the subroutine `{name:.60}` is not defined")).into());
        };
        let (scope, next, count) = (self.lenient.scope, self.lenient.next, arguments.len());
        let outer = std::mem::take(&mut self.lenient.arguments);
        self.stack.extend(arguments.into_iter().rev());
        let (entry, _) = self.call(routine as usize, count, yields, next)?;
        self.run_from(entry)?;
        (self.lenient.scope, self.lenient.next, self.lenient.arguments) = (scope, next, outer);
        Ok(if yields { self.pop() } else { Value::Null })
    }
}

fn wrong(message: String) -> Problem {
    Problem::new(Cause::Wrong, message)
}
