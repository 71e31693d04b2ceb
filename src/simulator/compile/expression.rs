//! Expressions. Each token becomes an instruction, from the last to the first, so only the run
//! tells which operands an operator gets.

use std::rc::Rc;

use super::operand::is_replaced;
use super::{Compiled, Emitter, word};
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::Value;
use crate::simulator::program::{Access, Guard, Op, Operand, Scope, Script, Site, Slot, Symbols};
use crate::simulator::value::{Array, Text, integer};

/// Compiles an array that is run as an expression at `site`.
pub fn script(symbols: &Symbols, source: Rc<Array>, mut site: Site) -> Compiled<Script> {
    let (tokens, mut code) = (source.values(), Vec::new());
    let named = tokens.iter().filter_map(bound_name).count();
    if named > 0 {
        // `=name` sets a global for the time being, which no private variable may hide.
        site.scope = Scope::default();
    }
    let mut emitter = Emitter { symbols, code: &mut code, site };
    emitter.value(tokens)?;
    emitter.emit(0, Op::Stop);
    Ok(Script { numbered: numbered_arguments(tokens), named, code, _source: source })
}

/// Whether these brackets hold more than data.
pub fn is_code(brackets: &Array) -> bool {
    let mut words = brackets.values().iter().filter_map(word);
    words.any(|word| word.spells_operator() || is_replaced(word))
}

fn is_word(token: &Value, spellings: &[&str]) -> bool {
    word(token).is_some_and(|word| spellings.contains(&&**word))
}

/// The name in `=name`.
fn bound_name(token: &Value) -> Option<&str> {
    word(token)?.strip_prefix('=').filter(|name| name.starts_with(char::is_alphabetic))
}

/// How many arguments the tokens ask for by `#0`, `#1` and so on.
fn numbered_arguments(tokens: &[Value]) -> usize {
    let asked = tokens.iter().enumerate().map(|(at, token)| match token {
        Value::Array(_) if at > 0 && is_word(&tokens[at - 1], &["lambda"]) => None,
        Value::Array(inner) => Some(numbered_arguments(inner.values())),
        _ => {
            let number = integer(word(token)?.strip_prefix('#')?.split('.').next()?)?;
            Some(usize::from(u16::try_from(number).ok()?) + 1)
        }
    });
    asked.flatten().max().unwrap_or(0)
}

fn guard(word: &str) -> Option<Guard> {
    matches!(word, "and" | "or" | "nand" | "nor" | "onlyif" | "unless").then(|| Guard {
        settles_on: matches!(word, "or" | "nor" | "unless"),
        is_negated: matches!(word, "nand" | "nor"),
        always_ends: matches!(word, "onlyif" | "unless"),
    })
}

impl Emitter<'_> {
    /// An expression whose one value is then on the stack.
    pub(super) fn value(&mut self, tokens: &[Value]) -> Compiled {
        self.expression(tokens)?;
        if !matches!(tokens, [lone] if word(lone).is_none_or(|word| !word.spells_operator())) {
            self.emit(0, Op::End(0));
        }
        Ok(())
    }

    /// An expression that the next instruction must end.
    pub(super) fn expression(&mut self, tokens: &[Value]) -> Compiled {
        let mut reserved = self.read_before_calls(tokens)?;
        let (reserved_count, start, mut rest) = (reserved.len(), self.code.len(), tokens);
        while let [left @ .., token] = rest {
            rest = left;
            let taker = left.last().and_then(word).and_then(|word| Operator::named(word));
            match (word(token), taker) {
                _ if reserved.pop_if(|at| *at == left.len()).is_some() => {
                    self.emit(0, Op::Reserved(reserved_count - 1 - reserved.len()));
                }
                (Some(operator), _) if operator.spells_operator() => {
                    self.operator(operator, start)?
                }
                (Some(name), Some(taker @ (Operator::Var | Operator::IsSet | Operator::Sub)))
                    if !name.starts_with(['#', '$', '@', '?']) =>
                {
                    rest = &left[..left.len() - 1];
                    self.emit(1, Op::Nothing);
                    match taker {
                        Operator::Var => self.access(Access::Read, token, 0)?,
                        Operator::IsSet => self.access(Access::IsSet, token, 0)?,
                        _ => self.call(token, true)?,
                    }
                }
                _ => self.datum(token, tokens.len() == 1, rest.len() + 1 == tokens.len())?,
            }
        }
        let end = self.code.len();
        for instruction in &mut self.code[start..] {
            if let Op::Guard(_, exit) = &mut instruction.op {
                *exit = end;
            }
        }
        if reserved_count > 0 {
            self.emit(0, Op::End(reserved_count));
        }
        Ok(())
    }

    /// The site replaces variables before it runs a call that may change them. Loads the globals
    /// to the left of such a call, and returns their places among the tokens.
    fn read_before_calls(&mut self, tokens: &[Value]) -> Compiled<Vec<usize>> {
        let call = tokens.iter().rposition(|token| is_word(token, &["sub", "pop"]));
        let call = call.filter(|_| tokens.iter().all(|token| bound_name(token).is_none()));
        let mut places = Vec::new();
        for (at, token) in tokens[..call.unwrap_or(0)].iter().enumerate() {
            let name = word(token).and_then(|word| word.strip_prefix('#')?.split('.').next());
            if let Some(name) = name.filter(|name| integer(name).is_none())
                && let Slot::Global(_) = self.symbols.resolve(&Text::new(name), self.site.scope)?
            {
                self.symbols.policy.doubt(|| format!(
                    "the site may read `#{name}` before the subroutine to its right runs; call that in a statement of its own"
                ))?;
                self.load(token)?;
                places.push(at);
            }
        }
        if !places.is_empty() {
            self.emit(0, Op::Reserve);
        }
        Ok(places)
    }

    /// A token of an expression that is no operator.
    fn datum(&mut self, token: &Value, is_alone: bool, is_last: bool) -> Compiled {
        let looks_like_operator =
            |word: &&Text| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let op = match (token, bound_name(token), word(token).filter(looks_like_operator)) {
            (Value::Array(brackets), ..) if !is_alone => {
                self.brackets(1, brackets);
                return Ok(());
            }
            (_, Some(name), _) => {
                self.symbols.policy.doubt_word("=name")?;
                Op::Bind(self.symbols.globals.number(&Text::new(name))?)
            }
            (.., Some(word)) if !is_last => Op::Word(word.clone()),
            _ => return self.load(token),
        };
        self.emit(1, op);
        Ok(())
    }

    /// Loads an array that may be run as an expression.
    pub(super) fn brackets(&mut self, cost: u32, tokens: &Array) {
        self.emit(cost, Op::Load(Operand::Constant(tokens.as_brackets().into())));
    }

    fn operator(&mut self, word: &Text, start: usize) -> Compiled {
        let operator = Operator::named(word);
        if operator.is_none() {
            self.symbols.policy.doubt_word(word)?;
        }
        match (guard(word), operator) {
            (Some(guard), _) => drop(self.emit(1, Op::Guard(guard, 0))),
            (None, None) => drop(self.emit(1, Op::Rare(word.clone()))),
            (None, Some(Operator::Sub)) => drop(self.emit(1, Op::Call { sub: None, yields: true })),
            (None, Some(operator)) => self.apply(1, operator, start),
        }
        Ok(())
    }

    /// Emits an operator. The loads just before it, back to `start`, become its own operands.
    pub(super) fn apply(&mut self, mut cost: u32, operator: Operator, start: usize) {
        use Operator::*;
        // `== mln $maxmln` tells an earlier move nothing of the game's length, so a later page can resume.
        if matches!(operator, Equal | Unequal | Less | AtMost | Greater | AtLeast)
            && let [.., first, second] = &mut self.code[start..]
            && let (length, Op::Apply(Mln)) | (Op::Apply(Mln), length) =
                (&mut first.op, &mut second.op)
            && matches!(length, Op::System(name) if &**name == "maxmln")
        {
            *length = Op::LastMoveNumber;
        }
        let mut stacked = 0;
        let mut operand = || match self.code[start..].last().map(|last| (&last.op, last.cost)) {
            Some((Op::Load(operand), its_cost)) => {
                let operand = operand.clone();
                cost += its_cost;
                self.code.pop();
                operand
            }
            _ => {
                stacked += 1;
                Operand::Stacked(stacked - 1)
            }
        };
        let op = match operator.operands() {
            Some(1) => Op::Unary(operator, operand()),
            Some(2) => Op::Binary(operator, operand(), operand()),
            _ => Op::Apply(operator),
        };
        self.emit(cost, op);
    }
}
