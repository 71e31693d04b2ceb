//! Statements that open no block.

use super::expression::argument_count;
use super::operand::{is_replaced, last_move_fact, new_name};
use super::{Compiled, Compiler, Fragment, counted, free};
use crate::gamecode::tokens::{Statement, Token};
use crate::gamecode::vocabulary::{Command, Syntax, Word, is_operator};
use crate::simulator::program::{Access, Callee, Op};
use crate::simulator::value::integer;

/// The number of arguments that a function's body asks for.
fn arity(tokens: &[Token]) -> usize {
    let asked = tokens.iter().map(|token| match token {
        Token::Word(word) => {
            let number = word.strip_prefix('#').and_then(|name| integer(name.split('.').next()?));
            number.and_then(|number| usize::try_from(number).ok()).map_or(0, |number| number + 1)
        }
        Token::Quoted(_) => 0,
        Token::Group(inner) => arity(inner),
    });
    asked.max().unwrap_or(0)
}

impl Compiler<'_> {
    /// Returns the file to include, if the statement asks for one.
    pub(super) fn statement<'t>(
        &mut self,
        statement: &'t Statement<'t>,
    ) -> Compiled<Option<&'t str>> {
        use Command::*;
        let [Token::Word(word), rest @ ..] = &statement.tokens[..] else {
            return Err("a statement must begin with a command".to_owned());
        };
        let Some(command) = Command::named(word) else {
            self.note(Syntax::BareCall);
            self.check_terminator(statement, false);
            new_name(&Token::Word(word)).map_err(|_| format!("`{word}` is not a known command"))?;
            let sub = self.sub_named(word);
            self.bare_calls.push((sub, self.origin));
            let code = self.gosub(&Token::Word(word), rest)?;
            self.emit_all(code);
            return Ok(None);
        };
        self.note(command);
        let is_header = matches!(
            command,
            If | ElseIf | Else | Do | For | ForEach | Sub | Switch | Case | Default
        );
        self.check_terminator(statement, is_header);
        if is_header
            || matches!(command, EndIf | Loop | Next | EndSub | EndSwitch | Break | Continue)
        {
            return self.block_statement(command, rest).map(|()| None);
        }
        let code = match (command, rest) {
            (Include, [Token::Word(file) | Token::Quoted(file)]) => {
                self.emit(counted(Op::Nothing));
                return Ok(Some(file));
            }
            (Def, [Token::Word(name), body @ ..]) if !is_replaced(name) => {
                return self.def(name, body).map(|()| None);
            }
            (Set, [target, value @ ..]) => {
                [self.expression(value)?, self.access(Access::Set, target, 0)?].concat()
            }
            (SetElem, [target, key, value @ ..]) => {
                [self.expression(value)?, self.argument(key)?, self.access(Access::Set, target, 1)?]
                    .concat()
            }
            (Push, [target, value @ ..]) => {
                if value.len() > 1 {
                    self.note(Syntax::PushExpression);
                }
                [self.expression(value)?, self.access(Access::Push, target, 0)?].concat()
            }
            (Unset, [target]) => self.access(Access::Unset, target, 0)?,
            (My, [_, ..]) => {
                let slots =
                    rest.iter().map(|name| Ok(free(Op::Declare(self.declare(new_name(name)?)?))));
                let mut code = slots.collect::<Compiled<Fragment>>()?;
                code[0].cost = 1;
                code
            }
            (GoSub, [name, arguments @ ..]) => self.gosub(name, arguments)?,
            (Return | Verify, _) => self.leave(command, rest)?,
            (SetSystem, [Token::Word(name), value @ ..]) => {
                [self.expression(value)?, vec![counted(Op::SetSystem(self.system(name)?))]].concat()
            }
            (SetConst, [name, value @ ..]) => {
                let mut code = self.expression(value)?;
                let mut naming = self.argument(name)?;
                naming[0].cost = u32::from(matches!(name, Token::Word(word) if is_replaced(word)));
                code.extend(naming.into_iter().chain([counted(Op::Command(command, 2))]));
                code
            }
            (Eval | Print, _) => {
                [self.expression(rest)?, vec![counted(Op::Command(command, 1))]].concat()
            }
            (
                Say | Die | Echo | Ban | Allow | Empty | Capture | SetFlag | UnsetFlag | SetLegal
                | AskPromote,
                [_, ..],
            )
            | (Add, [_, _] | [_, Token::Word("all"), ..])
            | (Move | Swap, [_, _])
            | (Store | Restore, [] | [_])
            | (Won | Lost | Drawn | Resign, []) => self.plain(command, rest)?,
            _ => return Err(format!("`{word}` cannot take these {} argument(s)", rest.len())),
        };
        self.emit_all(code);
        Ok(None)
    }

    /// A plain argument, which the site does not evaluate.
    fn argument(&mut self, token: &Token) -> Compiled<Fragment> {
        match token {
            Token::Word(word) if is_operator(word) => match last_move_fact(word) {
                Some(fact) => {
                    self.note(fact);
                    Ok(vec![counted(Op::Apply(fact))])
                }
                None => Err(format!(
                    "`{word}` is an operator, but a plain argument stands here; `set` a variable first"
                )),
            },
            _ => self.operand(token),
        }
    }

    fn plain(&mut self, command: Command, arguments: &[Token]) -> Compiled<Fragment> {
        if command == Command::SetLegal && arguments.len() == 1 {
            self.note(Syntax::LegalString);
        }
        let is_message = matches!(command, Command::Say | Command::Die | Command::Echo);
        let mut code = Vec::new();
        for token in arguments.iter().rev() {
            code.extend(match token {
                Token::Word(word) if is_message && last_move_fact(word).is_some() => {
                    return Err(format!(
                        "the site replaces the word `{word}`; put the message in quotes"
                    ));
                }
                _ if is_message => self.operand(token)?,
                _ => self.argument(token)?,
            });
        }
        code.push(counted(Op::Command(command, argument_count(arguments.len())?.into())));
        Ok(code)
    }

    fn gosub(&mut self, name: &Token, arguments: &[Token]) -> Compiled<Fragment> {
        let mut code = Vec::new();
        for token in arguments.iter().rev() {
            code.extend(self.argument(token)?);
        }
        let callee = if matches!(name, Token::Word(word) if is_replaced(word)) {
            self.note(Syntax::ComputedSub);
            code.extend(self.operand(name)?);
            Callee::Computed
        } else {
            Callee::Named(self.sub_named(new_name(name)?) as u32)
        };
        code.push(counted(Op::CallSub {
            callee,
            arguments: argument_count(arguments.len())?,
            yields: false,
        }));
        Ok(code)
    }

    /// `return` and `verify`.
    fn leave(&mut self, command: Command, value: &[Token]) -> Compiled<Fragment> {
        match self.routine {
            1 | 2 => self.note(Syntax::ReturnFromField),
            0 | 3 | 4 if !self.program.is_lenient() => {
                return Err(format!("`{}` outside a subroutine or Post-Move", command.word()));
            }
            _ => {}
        }
        if command == Command::Return && value.is_empty() {
            return Ok(vec![counted(Op::Return { with_value: false })]);
        }
        let mut code = self.expression(value)?;
        let leave = Op::Return { with_value: true };
        if command == Command::Return {
            code.push(counted(leave));
        } else {
            code.extend([counted(Op::Settle(false, 1)), free(Op::Jump(1)), free(leave)]);
        }
        Ok(code)
    }

    fn def(&mut self, name: &str, body: &[Token]) -> Compiled {
        let function = self.program.functions.insert_full(name.to_owned()).0 as u32;
        let define = self.emit(counted(Op::Nothing));
        let skip = self.emit(free(Op::Jump(0)));
        let routine = self.new_routine(name);
        self.program.code[define].op = Op::Define { function, routine: routine as u32 };
        let outer =
            (std::mem::replace(&mut self.routine, routine), std::mem::take(&mut self.visible));
        let parameters = arity(body);
        for number in 0..parameters {
            self.declare(&number.to_string())?;
        }
        self.program.routines[routine].parameters = parameters;
        self.arities.insert(name.to_owned(), parameters);
        self.in_function = true;
        let code = self.expression(body)?;
        self.in_function = false;
        self.emit_all(code);
        self.emit(free(Op::Return { with_value: true }));
        self.land(skip);
        (self.routine, self.visible) = outer;
        Ok(())
    }
}
