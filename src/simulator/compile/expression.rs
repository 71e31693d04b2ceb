//! Prefix expressions, which the site evaluates from the last token to the first.
//!
//! Following its stack at compile time finds every wrong operand count, and tells the
//! one-operand `and` and `or` from the two-operand ones.

use super::operand::{is_replaced, new_name};
use super::{Compiled, Compiler, Fragment, counted, free};
use crate::gamecode::tokens::Token;
use crate::gamecode::vocabulary::{Operator, Syntax, System, Word, is_operator};
use crate::simulator::limits;
use crate::simulator::program::{Access, Callee, Literal, Op};

/// A value on the site's stack.
enum Operand<'t> {
    /// A word or a group, whose meaning depends on the operator that takes it.
    Written(&'t Token<'t>),
    Computed(Fragment),
}

/// One of the two values that `cond` chooses from.
enum Branch {
    Always(Fragment),
    IfChosen(Fragment),
}

fn jump_over(fragment: &Fragment) -> i32 {
    fragment.len() as i32
}

pub fn argument_count(count: usize) -> Compiled<u16> {
    u16::try_from(count).map_err(|_| "too many arguments".to_owned())
}

impl Compiler<'_> {
    pub(super) fn expression<'t>(&mut self, tokens: &'t [Token<'t>]) -> Compiled<Fragment> {
        match self.followed(tokens) {
            Err(_) if self.program.is_lenient() => Ok(self.defer_expression(tokens)),
            compiled => compiled,
        }
    }

    fn followed<'t>(&mut self, tokens: &'t [Token<'t>]) -> Compiled<Fragment> {
        if tokens.len() > limits::EXPRESSION_TOKENS {
            return Err(self.past_limit("an expression is", limits::EXPRESSION_TOKENS, "tokens"));
        }
        let mut code = Vec::new();
        let mut exits = Vec::new();
        let mut stack = Vec::new();
        for (position, token) in tokens.iter().enumerate().rev() {
            let operand = match *token {
                Token::Word(word) => match Operator::named(word) {
                    Some(operator @ (Operator::And | Operator::Or | Operator::OnlyIf))
                        if stack.len() == 1 =>
                    {
                        self.note(operator);
                        code.extend(self.logical(stack.remove(0))?);
                        exits.push((code.len(), operator == Operator::Or));
                        code.push(counted(Op::Nothing));
                        continue;
                    }
                    Some(operator) => Operand::Computed(self.apply(operator, &mut stack)?),
                    None if is_operator(word) => {
                        return Err(format!("the operator `{word}` is not implemented"));
                    }
                    None if self.in_function && word.starts_with('=') && word.len() > 1 => {
                        return Err("named parameters are not implemented; use `#0`".to_owned());
                    }
                    // After `var` or `isset`, a word with `{#name}` in it is a name.
                    None if position > 0 && !word.starts_with(['#', '$', '@', '?'])
                        || !is_replaced(word) =>
                    {
                        Operand::Written(token)
                    }
                    None => Operand::Computed(self.operand(token)?),
                },
                Token::Quoted(_) | Token::Group(_) => Operand::Written(token),
            };
            stack.push(operand);
        }
        match stack.len() {
            0 => return Err("a value is missing".to_owned()),
            1 => code.extend(self.value(stack.remove(0))?),
            count => {
                return Err(format!(
                    "the expression leaves {count} values; an operator has too many operands"
                ));
            }
        }
        for (exit, settling) in exits {
            code[exit].op = Op::Settle(settling, (code.len() - exit - 1) as i32);
        }
        Ok(code)
    }

    fn value(&mut self, operand: Operand) -> Compiled<Fragment> {
        match operand {
            Operand::Written(token) => self.operand(token),
            Operand::Computed(code) => Ok(code),
        }
    }

    /// An operand of `cond` or of a logical operator, for which brackets hold code.
    fn branch(&mut self, operand: Operand) -> Compiled<Branch> {
        if let Operand::Written(Token::Group(tokens)) = operand {
            self.note(Syntax::Bracketed);
            return self.followed(tokens).map(Branch::IfChosen);
        }
        let mut code = self.value(operand)?;
        let is_scalar = match code.last().map(|last| last.op) {
            Some(Op::Apply(operator)) => {
                use Operator::*;
                matches!(
                    operator,
                    Equal | Unequal | Less | AtMost | Greater | AtLeast | Not | BitAnd | Match
                )
            }
            last => matches!(last, Some(Op::Int(_) | Op::Truth)),
        };
        if !is_scalar {
            let is_lenient = self.program.is_lenient();
            code.push(free(if is_lenient { Op::RunArray(self.scope()) } else { Op::NoArray }));
        }
        Ok(Branch::Always(code))
    }

    fn logical(&mut self, operand: Operand) -> Compiled<Fragment> {
        let (Branch::Always(code) | Branch::IfChosen(code)) = self.branch(operand)?;
        Ok(code)
    }

    /// Evaluates the top `count` operands, last written first.
    fn values(&mut self, stack: &mut Vec<Operand>, count: usize) -> Compiled<Fragment> {
        let mut operands = stack.drain(stack.len() - count..);
        let mut code = operands.next().map_or(Ok(Vec::new()), |deepest| self.value(deepest))?;
        for operand in operands {
            code.extend(self.value(operand)?);
        }
        Ok(code)
    }

    fn apply(&mut self, operator: Operator, stack: &mut Vec<Operand>) -> Compiled<Fragment> {
        self.note(operator);
        let word = operator.word();
        let needed = operator
            .operands()
            .unwrap_or(usize::from(matches!(operator, Operator::Sub | Operator::Fn)));
        if stack.len() < needed {
            return Err(format!("`{word}` needs {needed} operand(s), and has {}", stack.len()));
        }
        let top = stack.len().saturating_sub(1);
        let (mut code, op) = match operator {
            Operator::OnlyIf => {
                return Err("`onlyif` is implemented with one operand only".to_owned());
            }
            Operator::Fn if self.program.is_lenient() => {
                return Err("only the run tells how many operands a function takes".to_owned());
            }
            Operator::Sub | Operator::Fn => return self.call(operator, stack),
            Operator::Var | Operator::IsSet => return self.lookup(operator, stack.remove(top)),
            Operator::Not => (self.logical(stack.remove(top))?, Op::Apply(operator)),
            Operator::Cond => {
                let test = self.logical(stack.remove(top))?;
                let (yes, no) =
                    (self.branch(stack.remove(top - 1))?, self.branch(stack.remove(top - 2))?);
                return Ok(choose(test, yes, no));
            }
            Operator::And | Operator::Or => {
                let (first, second) =
                    (self.logical(stack.remove(top))?, self.branch(stack.remove(top - 1))?);
                let settled = Branch::IfChosen(vec![free(
                    self.push_literal(Literal::Bool(operator == Operator::Or)),
                )]);
                let (yes, no) =
                    if operator == Operator::And { (second, settled) } else { (settled, second) };
                let mut code = choose(first, yes, no);
                code.push(free(Op::Truth));
                return Ok(code);
            }
            Operator::Match
                if matches!(
                    stack[top - 1],
                    Operand::Written(Token::Word(_) | Token::Quoted(_))
                ) =>
            {
                self.note(Syntax::MatchList);
                (self.values(stack, top + 1)?, Op::Gather(operator, top as u32 + 1))
            }
            Operator::Assoc if stack.len() % 2 == 1 => {
                return Err("`assoc` needs pairs of key and value".to_owned());
            }
            Operator::Array | Operator::Assoc => {
                let count = stack.len();
                (self.values(stack, count)?, Op::Gather(operator, count as u32))
            }
            _ => (self.values(stack, needed)?, Op::Apply(operator)),
        };
        spot_test_for_newest_move(operator, &mut code);
        code.push(counted(op));
        Ok(code)
    }

    /// `var` and `isset`.
    fn lookup(&mut self, operator: Operator, name: Operand) -> Compiled<Fragment> {
        let access = if operator == Operator::Var { Access::Read } else { Access::IsSet };
        if let Operand::Written(token @ Token::Word(_)) = name {
            let mut code = self.access(access, token, 0)?;
            code[0].cost += 1;
            return Ok(code);
        }
        let mut code = self.value(name)?;
        code.push(counted(Op::Access { access, slot: self.computed_slot()?, keys: 0 }));
        Ok(code)
    }

    /// `sub` takes all that stands to its right. So does `fn`, unless the function is defined above.
    fn call(&mut self, operator: Operator, stack: &mut Vec<Operand>) -> Compiled<Fragment> {
        let is_sub = operator == Operator::Sub;
        let name = stack.remove(stack.len() - 1);
        let mut count = stack.len();
        let (callee, naming) = match name {
            Operand::Written(Token::Group(_)) => {
                return Err("a function in brackets is not implemented".to_owned());
            }
            Operand::Written(token @ Token::Word(word)) if !is_replaced(word) => {
                let place = if is_sub {
                    self.sub_named(new_name(token)?)
                } else {
                    count = self.arities.get(*word).map_or(count, |&arity| arity.min(count));
                    self.program.functions.insert_full((*word).to_owned()).0
                };
                (Callee::Named(place as u32), vec![counted(Op::Nothing)])
            }
            computed => {
                self.note(if is_sub { Syntax::ComputedSub } else { Syntax::ComputedFunction });
                (Callee::Computed, self.value(computed)?)
            }
        };
        let mut code = self.values(stack, count)?;
        code.extend(naming);
        let arguments = argument_count(count)?;
        code.push(counted(match is_sub {
            true => Op::CallSub { callee, arguments, yields: true },
            false => Op::CallFunction { callee, arguments },
        }));
        self.after_call |= is_sub;
        Ok(code)
    }
}

/// `== mln $maxmln` tells an earlier move nothing of the game's length, so a later page can resume.
fn spot_test_for_newest_move(operator: Operator, operands: &mut Fragment) {
    use Operator::*;
    if matches!(operator, Equal | Unequal | Less | AtMost | Greater | AtLeast)
        && let [first, second] = &mut operands[..]
        && let (length @ Op::System(System::MaxMln), Op::Apply(Mln))
        | (Op::Apply(Mln), length @ Op::System(System::MaxMln)) = (&mut first.op, &mut second.op)
    {
        *length = Op::LastMoveNumber;
    }
}

fn choose(test: Fragment, yes: Branch, no: Branch) -> Fragment {
    let (mut code, mut first, second, second_on) = match (yes, no) {
        (Branch::Always(yes), Branch::Always(mut code)) => {
            code.extend(yes.into_iter().chain(test));
            code.push(counted(Op::Apply(Operator::Cond)));
            return code;
        }
        (Branch::IfChosen(yes), Branch::IfChosen(no)) => (Vec::new(), yes, no, false),
        (Branch::Always(yes), Branch::IfChosen(no)) => {
            (yes, Vec::new(), [vec![free(Op::Pop)], no].concat(), false)
        }
        (Branch::IfChosen(yes), Branch::Always(no)) => {
            (no, Vec::new(), [vec![free(Op::Pop)], yes].concat(), true)
        }
    };
    first.push(free(Op::Jump(jump_over(&second))));
    code.extend(test);
    code.push(counted(Op::JumpIf(second_on, jump_over(&first))));
    code.extend(first.into_iter().chain(second));
    code
}
