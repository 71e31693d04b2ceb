//! Conditions, loops, switches and subroutines, as jumps.

use super::operand::new_name;
use super::{Compiled, Compiler, counted, free};
use crate::gamecode::tokens::Token;
use crate::gamecode::vocabulary::{Command, Syntax, Word};
use crate::simulator::limits;
use crate::simulator::program::{Op, Switch};

pub struct Block {
    kind: Kind,
    pub origin: (u32, u32),
    /// How many private variables were in sight outside.
    visible: usize,
    /// Jumps to the statement after the block.
    exits: Vec<usize>,
    /// Jumps to a loop's closer.
    continues: Vec<usize>,
}

enum Kind {
    /// The jump that the latest test takes when it fails; none after `else`.
    If {
        failed: Option<usize>,
    },
    Do {
        start: usize,
    },
    For {
        list: u32,
        keyed: bool,
        entry: usize,
    },
    Switch {
        table: usize,
    },
    Sub {
        outer_routine: usize,
        outer_visible: Vec<u32>,
    },
}

impl Block {
    pub fn closer(&self) -> Command {
        match self.kind {
            Kind::If { .. } => Command::EndIf,
            Kind::Do { .. } => Command::Loop,
            Kind::For { .. } => Command::Next,
            Kind::Switch { .. } => Command::EndSwitch,
            Kind::Sub { .. } => Command::EndSub,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn block_statement(&mut self, command: Command, rest: &[Token]) -> Compiled {
        use Command::*;
        if self.blocks.len() > limits::BLOCK_NESTING {
            return Err(self.past_limit("blocks are nested", limits::BLOCK_NESTING, "levels"));
        }
        let visible = self.visible.len();
        let mut exits = Vec::new();
        let kind = match (command, rest) {
            (If, _) => Kind::If { failed: Some(self.test(rest, false)?) },
            (Do, _) => {
                let start = self.program.code.len();
                match rest {
                    [] => {
                        self.note(Syntax::BareDo);
                        self.emit(counted(Op::Nothing));
                    }
                    [Token::Word("while"), test @ ..] => exits.push(self.test(test, false)?),
                    [Token::Word("until"), test @ ..] => {
                        self.note(Syntax::DoUntil);
                        exits.push(self.test(test, true)?);
                    }
                    _ => return Err("expected `while` or `until` after `do`".to_owned()),
                }
                Kind::Do { start }
            }
            (For | ForEach, [names, list @ ..]) => self.open_for(names, list)?,
            (Switch, _) => {
                let code = self.expression(rest)?;
                self.emit_all(code);
                let table = self.program.switches.len();
                self.program.switches.push(self::Switch::default());
                self.emit(counted(Op::Switch(table as u32)));
                exits.push(self.emit(free(Op::Jump(0))));
                Kind::Switch { table }
            }
            (Sub, [name, parameters @ ..]) => {
                exits.push(self.emit(counted(Op::Jump(0))));
                self.open_sub(self.declared_name(name)?, parameters)?
            }
            (ElseIf, _) | (Else, []) => return self.alternative(command, rest),
            (Case, [_, ..]) | (Default, []) => return self.case(command, rest),
            (Break | Continue, []) => return self.leave_loop(command),
            (Loop, _) | (EndIf | Next | EndSwitch | EndSub, []) => {
                return self.close(command, rest);
            }
            _ => {
                return Err(format!(
                    "`{}` cannot take these {} argument(s)",
                    command.word(),
                    rest.len()
                ));
            }
        };
        self.blocks.push(Block {
            kind,
            origin: self.origin,
            visible,
            exits,
            continues: Vec::new(),
        });
        Ok(())
    }

    fn declared_name<'t>(&self, token: &Token<'t>) -> Compiled<&'t str> {
        match token {
            Token::Word(word) if self.program.is_lenient() => Ok(word),
            _ => new_name(token),
        }
    }

    /// Makes the jump at `from` lead to the next instruction to be emitted.
    pub(super) fn land(&mut self, from: usize) {
        self.aim(from, self.program.code.len());
    }

    fn aim(&mut self, from: usize, to: usize) {
        if let Op::Jump(offset) | Op::JumpIf(_, offset) | Op::Advance { body: offset, .. } =
            &mut self.program.code[from].op
        {
            *offset = to as i32 - from as i32 - 1;
        }
    }

    /// Emits a test and the jump that it takes on this outcome.
    fn test(&mut self, tokens: &[Token], jump_on: bool) -> Compiled<usize> {
        let code = self.expression(tokens)?;
        self.emit_all(code);
        Ok(self.emit(counted(Op::JumpIf(jump_on, 0))))
    }

    /// Takes the innermost block, which `closer` must be the end of.
    fn innermost(&mut self, command: Command, closer: Command) -> Compiled<Block> {
        match self.blocks.pop() {
            Some(block) if block.closer() == closer => {
                self.visible.truncate(block.visible);
                Ok(block)
            }
            Some(block) => Err(format!(
                "found `{}`, but the block of line {} needs its `{}` first",
                command.word(),
                block.origin.1,
                block.closer().word()
            )),
            None => Err(format!("this `{}` belongs to no block", command.word())),
        }
    }

    fn alternative(&mut self, command: Command, test: &[Token]) -> Compiled {
        let mut block = self.innermost(command, Command::EndIf)?;
        let Kind::If { failed: Some(failed) } = block.kind else {
            return Err(format!("`{}` after `else`", command.word()));
        };
        block.exits.push(self.emit(counted(Op::Jump(0))));
        self.land(failed);
        let failed = if command == Command::ElseIf { Some(self.test(test, false)?) } else { None };
        self.blocks.push(Block { kind: Kind::If { failed }, ..block });
        Ok(())
    }

    fn open_for(&mut self, names: &Token, list: &[Token]) -> Compiled<Kind> {
        if !matches!(list, [Token::Group(_)]) {
            self.note(Syntax::ForExpression);
        }
        let code = self.expression(list)?;
        self.emit_all(code);
        let list = self.declare("")?;
        self.declare("")?;
        let keyed = match names {
            Token::Group(pair) if pair.len() == 2 => {
                self.note(Syntax::ForKeys);
                self.declare(self.declared_name(&pair[1])?)?;
                self.declare(self.declared_name(&pair[0])?)?;
                true
            }
            name => self.declare(self.declared_name(name)?).map(|_| false)?,
        };
        self.emit(counted(Op::Begin(list)));
        self.emit(free(Op::Advance { list, keyed, body: 1 }));
        Ok(Kind::For { list, keyed, entry: self.emit(free(Op::Jump(0))) })
    }

    fn open_sub(&mut self, name: &str, parameters: &[Token]) -> Compiled<Kind> {
        if !self.blocks.is_empty() && !self.program.is_lenient() {
            return Err("a subroutine must be defined outside every block".to_owned());
        }
        let routine = self.new_routine(name);
        if let Some(Some(_)) = self.program.subs.insert(name.to_owned(), Some(routine as u32)) {
            self.note(Syntax::Redefinition);
        }
        let outer_routine = std::mem::replace(&mut self.routine, routine);
        let outer_visible = std::mem::take(&mut self.visible);
        for parameter in parameters {
            self.declare(self.declared_name(parameter)?)?;
        }
        self.program.routines[routine].parameters = parameters.len();
        Ok(Kind::Sub { outer_routine, outer_visible })
    }

    fn case(&mut self, command: Command, labels: &[Token]) -> Compiled {
        let block = self.innermost(command, Command::EndSwitch)?;
        let target = self.emit(counted(Op::Nothing)) + 1;
        if let Kind::Switch { table } = block.kind {
            for label in labels {
                let literal = self.constant(label).map(|literal| self.literal(literal))?;
                self.program.switches[table].cases.push((literal, target));
            }
            if command == Command::Default {
                self.program.switches[table].otherwise = Some(target);
            }
        }
        self.blocks.push(block);
        Ok(())
    }

    fn leave_loop(&mut self, command: Command) -> Compiled {
        let jump = self.emit(counted(Op::Jump(0)));
        let skips_switch = command == Command::Continue && self.program.is_lenient();
        let block = self.blocks.iter_mut().rev().find(|block| match block.kind {
            Kind::If { .. } => false,
            Kind::Switch { .. } => !skips_switch,
            Kind::Do { .. } | Kind::For { .. } | Kind::Sub { .. } => true,
        });
        match (command, block) {
            (_, None | Some(Block { kind: Kind::Sub { .. }, .. })) => {
                return Err(format!("`{}` outside a loop", command.word()));
            }
            (Command::Break, Some(block)) => block.exits.push(jump),
            (_, Some(Block { kind: Kind::Switch { .. }, .. })) => {
                return Err("what `continue` does inside a `switch` is unknown".to_owned());
            }
            (_, Some(block)) => block.continues.push(jump),
        }
        Ok(())
    }

    fn close(&mut self, command: Command, rest: &[Token]) -> Compiled {
        let Block { kind, mut exits, continues, .. } = self.innermost(command, command)?;
        continues.into_iter().for_each(|jump| self.land(jump));
        match kind {
            Kind::If { failed } => {
                self.emit(counted(Op::Nothing));
                exits.extend(failed);
            }
            Kind::Switch { .. } => drop(self.emit(counted(Op::Nothing))),
            Kind::Do { start } => {
                let again = match rest {
                    [] => self.emit(counted(Op::Jump(0))),
                    [Token::Word(sense @ ("while" | "until")), test @ ..] => {
                        self.note(Syntax::LoopTest);
                        self.test(test, *sense == "while")?
                    }
                    _ => return Err("expected `while` or `until` after `loop`".to_owned()),
                };
                self.aim(again, start);
            }
            Kind::For { list, keyed, entry } => {
                let again = self.emit(counted(Op::Advance { list, keyed, body: 0 }));
                self.aim(again, entry + 1);
                exits.push(entry);
            }
            Kind::Sub { outer_routine, outer_visible } => {
                self.emit(counted(Op::Return { with_value: false }));
                (self.routine, self.visible) = (outer_routine, outer_visible);
            }
        }
        exits.into_iter().for_each(|jump| self.land(jump));
        Ok(())
    }
}
