//! Statements that open no block.

use super::blocks::shapes_program;
use super::operand::{is_replaced, last_move_fact, name};
use super::{Compiled, Emitter, is_code, statements, word};
use crate::gamecode::vocabulary::{Command, Word};
use crate::simulator::program::{Access, Instruction, Op, Site, Symbols};
use crate::simulator::value::{Array, Text};
use crate::simulator::{Problem, Value};

/// Compiles the text that `eval` runs at `site`.
pub fn evaluated(symbols: &Symbols, text: &str, site: Site) -> Compiled<Vec<Instruction>> {
    let statements = statements(&format!("{text}\n;"), symbols.policy);
    let in_eval = |(_, problem): (u32, Problem)| {
        Problem::new(problem.cause, format!("in `eval`, {}", problem.message))
    };
    let mut code = Vec::new();
    let mut emitter = Emitter { symbols, code: &mut code, site };
    for (_, tokens) in statements.map_err(in_eval)? {
        if let Some(first) = word(&tokens[0]).filter(|first| shapes_program(first)) {
            return Err(Problem::lacking(&format!("`{first}` inside `eval`")));
        }
        emitter.statement(&tokens)?;
    }
    emitter.emit(0, Op::Stop);
    Ok(code)
}

impl Emitter<'_> {
    pub(super) fn statement(&mut self, tokens: &[Value]) -> Compiled {
        use Command::*;
        let Some((first, rest)) = tokens.split_first() else { return Ok(()) };
        let Some(command) = word(first).and_then(|word| Command::named(word)) else {
            self.arguments(rest)?;
            self.name(first)?;
            self.emit(1, Op::RareCommand);
            return Ok(());
        };
        match (command, rest) {
            (Set, [target, value @ ..]) => match self.variable(target)? {
                Some(slot) => self.expression(value).map(|()| _ = self.emit(1, Op::Set(slot))),
                None => self.value(value).and_then(|()| self.access(Access::Set, target, 0)),
            },
            (SetElem, [target, key, value @ ..]) => {
                self.value(value)?;
                self.arguments(std::slice::from_ref(key))?;
                self.access(Access::Set, target, 1)
            }
            (Push, [target, value @ ..]) => {
                self.value(value).and_then(|()| self.access(Access::Push, target, 0))
            }
            (Unset, targets) => {
                targets.iter().try_for_each(|target| self.access(Access::Unset, target, 0))
            }
            (GoSub, [sub, arguments @ ..]) => {
                self.arguments(arguments).and_then(|()| self.call(sub, false))
            }
            _ => self.command(command, rest),
        }
    }

    fn command(&mut self, command: Command, rest: &[Value]) -> Compiled {
        use Command::*;
        match (command, rest) {
            (Def, [function, body @ ..]) => {
                self.brackets(0, &Array::list(body.to_vec())?);
                self.name(function)?;
            }
            (SetSystem | SetConst, [target, value @ ..]) => {
                self.value(value)?;
                self.name(target)?;
            }
            (Eval | Print, _) => self.value(rest)?,
            (Say | Die | Echo, _) => {
                for token in rest.iter().rev() {
                    match word(token).filter(|word| last_move_fact(word).is_some()) {
                        None => self.load(token)?,
                        Some(fact) => {
                            self.symbols.policy.doubt(|| {
                                format!(
                                    "the site replaces the word `{fact}`; put the message in quotes"
                                )
                            })?;
                            self.arguments(std::slice::from_ref(token))?;
                        }
                    }
                }
            }
            (SetLegal, _) => {
                for token in rest.iter().rev() {
                    match token {
                        Value::Array(brackets) if is_code(brackets) => {
                            self.symbols.policy.doubt_word("setlegal (expression)")?;
                            self.brackets(1, brackets);
                            self.emit(0, Op::Rare(Text::new("eval")));
                        }
                        _ => self.arguments(std::slice::from_ref(token))?,
                    }
                }
            }
            _ => self.arguments(rest)?,
        }
        self.emit(1, Op::Command(command));
        Ok(())
    }

    /// A name that a statement writes or calls. It costs an operation only if it is computed.
    fn name(&mut self, token: &Value) -> Compiled {
        match word(token) {
            Some(word) if is_replaced(word) => self.load(token),
            _ => self.constant(token.clone(), 0),
        }
    }

    /// Plain arguments are not evaluated, but their variables and the last move's facts are replaced.
    fn arguments(&mut self, tokens: &[Value]) -> Compiled {
        for token in tokens.iter().rev() {
            if let Some(operator) = word(token).filter(|word| word.spells_operator()) {
                if let Some(fact) = last_move_fact(operator) {
                    self.emit(1, Op::Apply(fact));
                    continue;
                }
                self.symbols.policy.doubt(|| format!(
                    "`{operator}` is an operator, but a plain argument stands here; `set` a variable first"
                ))?;
            }
            self.load(token)?;
        }
        Ok(())
    }

    /// Calls a subroutine with all that is on the stack.
    pub(super) fn call(&mut self, token: &Value, yields: bool) -> Compiled {
        let sub = match word(token) {
            Some(word) if is_replaced(word) => self.load(token).map(|()| None)?,
            _ => Some(self.symbols.subs.number(&name(self.symbols.policy, token)?)?),
        };
        self.emit(1, Op::Call { sub, yields });
        Ok(())
    }
}
