//! Conditions, loops, switches and subroutines as jumps, and the private variables of each.

use super::operand::{is_replaced, name};
use super::{Compiled, Compiler, word};
use crate::gamecode::vocabulary::{Command, Word};
use crate::simulator::program::{Binding, Op, Routine, Scope, Site, Slot};
use crate::simulator::value::Text;
use crate::simulator::{Problem, Value, limits};

pub struct Block {
    kind: Kind,
    /// Of its header, with what is in sight outside.
    pub site: Site,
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
        header: usize,
    },
    Sub {
        outer_routine: usize,
    },
}

impl Block {
    pub fn closer(&self) -> &'static str {
        match self.kind {
            Kind::If { .. } => "endif",
            Kind::Do { .. } => "loop",
            Kind::For { .. } => "next",
            Kind::Switch { .. } => "endswitch",
            Kind::Sub { .. } => "endsub",
        }
    }
}

/// Whether a statement with this first word needs to know the blocks around it.
pub fn shapes_program(first: &str) -> bool {
    let words = "if elseif else endif do loop for foreach next switch case default endswitch sub \
        endsub break continue return verify my static include";
    words.split(' ').any(|word| word == first)
}

impl Compiler<'_> {
    pub(super) fn statement(&mut self, tokens: &[Value]) -> Compiled {
        use Command::*;
        let Some(first) = word(&tokens[0]).filter(|first| shapes_program(first)) else {
            return self.emitter().statement(tokens);
        };
        if self.blocks.len() > limits::BLOCK_NESTING {
            return Err(limits::passed("blocks are nested", limits::BLOCK_NESTING, "levels"));
        }
        let (site, rest, mut exits) = (self.site, &tokens[1..], Vec::new());
        let kind = match (Command::named(first), rest) {
            (Some(If), _) => Kind::If { failed: Some(self.test(rest, false)?) },
            (Some(Do), _) => {
                let start = self.program.code.len();
                match self.loop_test(rest, false)? {
                    Some(exit) => exits.push(exit),
                    None => drop(self.emit(1, Op::Nothing)),
                }
                Kind::Do { start }
            }
            (Some(For | ForEach), [names, list @ ..]) => self.open_for(names, list)?,
            (Some(Switch), _) => {
                self.emitter().expression(rest)?;
                let header = self.emit(1, Op::Switch(Vec::new()));
                exits.push(self.emit(0, Op::Jump(0)));
                Kind::Switch { header }
            }
            (Some(Sub), [sub, parameters @ ..]) => {
                exits.push(self.emit(1, Op::Jump(0)));
                self.open_sub(sub, parameters)?
            }
            (Some(ElseIf), _) | (Some(Else), []) => return self.alternative(first, rest),
            (Some(Case), [_, ..]) | (Some(Default), []) => return self.case(first, rest),
            (Some(command @ (Break | Continue)), []) => return self.leave_loop(command),
            (Some(command @ (Return | Verify)), _) => return self.leave_routine(command, rest),
            (Some(Loop | EndIf | Next | EndSwitch | EndSub), _) => return self.close(first, rest),
            (Some(My), _) => return self.declare_all(rest),
            (None, _) => return self.declare_static(rest),
            _ => {
                let message = format!("`{first}` cannot take these {} argument(s)", rest.len());
                return Err(Problem::wrong(message));
            }
        };
        self.blocks.push(Block { kind, site, exits, continues: Vec::new() });
        Ok(())
    }

    /// Puts a variable in sight until its block ends.
    fn bind(&mut self, name: Text, slot: Slot) {
        let bindings = &mut self.program.symbols.bindings;
        bindings.push(Binding { name, slot, outer: self.site.scope });
        self.site.scope = Scope(bindings.len() as u32);
    }

    /// Takes so many private variables, and returns the first.
    fn allot(&mut self, count: usize) -> Compiled<u32> {
        let locals = &mut self.program.routines[self.routine].locals;
        *locals += count;
        if *locals > limits::PRIVATE_VARIABLES {
            let limit = limits::PRIVATE_VARIABLES;
            return Err(limits::passed("the subroutine is", limit, "private variables"));
        }
        Ok((*locals - count) as u32)
    }

    fn declared_name(&self, token: &Value) -> Compiled<Text> {
        let name = name(self.policy(), token)?;
        match word(token) {
            Some(_) if !is_replaced(&name) => Ok(name),
            _ => Err(Problem::lacking("a declaration of anything but names")),
        }
    }

    fn declare(&mut self, names: &[Value]) -> Compiled<u32> {
        let first = self.allot(names.len())?;
        for (slot, token) in (first..).zip(names) {
            self.bind(self.declared_name(token)?, Slot::Local(slot));
        }
        Ok(first)
    }

    fn declare_all(&mut self, names: &[Value]) -> Compiled {
        let first = self.declare(names)?;
        self.emit(1, Op::Declare(first..first + names.len() as u32));
        Ok(())
    }

    /// A static variable is a global that only its subroutine can name.
    fn declare_static(&mut self, names: &[Value]) -> Compiled {
        self.policy().doubt_word("static")?;
        self.allot(names.len())?;
        for token in names {
            let name = self.declared_name(token)?;
            let hidden = Text::new(format!("{name} of routine {}", self.routine));
            self.bind(name, Slot::Global(self.program.symbols.globals.number(&hidden)?));
        }
        self.emit(1, Op::Nothing);
        Ok(())
    }

    /// Makes the jump at `from` lead to the next instruction to be emitted.
    fn land(&mut self, from: usize) {
        self.aim(from, self.program.code.len());
    }

    fn aim(&mut self, from: usize, to: usize) {
        if let Op::Jump(target) | Op::JumpIf(_, target) = &mut self.program.code[from].op {
            *target = to;
        }
    }

    /// Emits a test and the jump that it takes on this outcome.
    fn test(&mut self, tokens: &[Value], jump_on: bool) -> Compiled<usize> {
        self.emitter().expression(tokens)?;
        Ok(self.emit(1, Op::JumpIf(jump_on, 0)))
    }

    /// Emits any `while` or `until`, with a jump that is taken if the loop `goes_on` or not.
    fn loop_test(&mut self, tokens: &[Value], goes_on: bool) -> Compiled<Option<usize>> {
        let Some((sense, test)) = tokens.split_first() else { return Ok(None) };
        match word(sense).map(|sense| &**sense) {
            Some("while") => self.test(test, goes_on).map(Some),
            Some("until") => self.test(test, !goes_on).map(Some),
            _ => Err(Problem::wrong("expected `while` or `until`")),
        }
    }

    /// Takes the innermost block, which `closer` must be the end of.
    fn innermost(&mut self, found: &str, closer: &str) -> Compiled<Block> {
        let block = self.blocks.pop();
        let block =
            block.ok_or_else(|| Problem::wrong(format!("this `{found}` belongs to no block")))?;
        if block.closer() != closer {
            let (line, needed) =
                (self.program.origins[block.site.statement as usize].1, block.closer());
            return Err(Problem::wrong(format!(
                "found `{found}`, but the block of line {line} needs its `{needed}` first"
            )));
        }
        self.site.scope = block.site.scope;
        Ok(block)
    }

    fn alternative(&mut self, found: &str, test: &[Value]) -> Compiled {
        let mut block = self.innermost(found, "endif")?;
        let Kind::If { failed: Some(failed) } = block.kind else {
            return Err(Problem::wrong(format!("`{found}` after `else`")));
        };
        block.exits.push(self.emit(1, Op::Jump(0)));
        self.land(failed);
        let failed = if found == "elseif" { Some(self.test(test, false)?) } else { None };
        self.blocks.push(Block { kind: Kind::If { failed }, ..block });
        Ok(())
    }

    fn open_for(&mut self, names: &Value, items: &[Value]) -> Compiled<Kind> {
        self.emitter().expression(items)?;
        let list = self.allot(2)?;
        let names: Vec<Value> = match names {
            Value::Array(pair) if pair.len() == 2 => pair.values().iter().rev().cloned().collect(),
            name => vec![name.clone()],
        };
        let (keyed, body) = (names.len() == 2, self.emit(1, Op::Begin(list)) + 3);
        self.declare(&names)?;
        self.emit(0, Op::Advance { list, keyed, body });
        Ok(Kind::For { list, keyed, entry: self.emit(0, Op::Jump(0)) })
    }

    fn open_sub(&mut self, sub: &Value, parameters: &[Value]) -> Compiled<Kind> {
        self.policy().doubt_if(!self.blocks.is_empty(), || {
            "a subroutine must be defined outside every block".to_owned()
        })?;
        let name = name(self.policy(), sub)?;
        let number = self.program.symbols.subs.number(&name)? as usize;
        let (routines, definitions) = (&mut self.program.routines, &mut self.program.definitions);
        definitions.resize(definitions.len().max(number + 1), None);
        definitions[number] = Some(routines.len());
        let outer_routine = std::mem::replace(&mut self.routine, routines.len());
        let (name, entry) = (name.to_string(), self.program.code.len());
        routines.push(Routine { name, entry, parameters: parameters.len(), locals: 0 });
        self.site.scope = Scope::default();
        self.declare(parameters).map(|_| Kind::Sub { outer_routine })
    }

    fn case(&mut self, found: &str, labels: &[Value]) -> Compiled {
        let block = self.innermost(found, "endswitch")?;
        let target = self.emit(1, Op::Nothing) + 1;
        if let Kind::Switch { header } = block.kind
            && let Op::Switch(cases) = &mut self.program.code[header].op
        {
            let default = labels.is_empty().then_some(None);
            let labels = labels.iter().cloned().map(Some).chain(default);
            cases.extend(labels.map(|label| (label, target)));
        }
        self.blocks.push(block);
        Ok(())
    }

    fn leave_loop(&mut self, command: Command) -> Compiled {
        let (jump, policy) = (self.emit(1, Op::Jump(0)), self.policy());
        for block in self.blocks.iter_mut().rev() {
            match (&block.kind, command) {
                (Kind::If { .. }, _) => continue,
                (Kind::Sub { .. }, _) => break,
                (_, Command::Break) => block.exits.push(jump),
                (Kind::Switch { .. }, _) => {
                    policy.doubt(|| "what `continue` does inside a `switch` is unknown".into())?;
                    continue;
                }
                _ => block.continues.push(jump),
            }
            return Ok(());
        }
        Err(Problem::wrong(format!("`{}` outside a loop", command.word())))
    }

    /// `return` and `verify`.
    fn leave_routine(&mut self, command: Command, value: &[Value]) -> Compiled {
        self.policy().doubt_if(matches!(self.routine, 0 | 3 | 4), || {
            format!("`{}` outside a subroutine or Post-Move", command.word())
        })?;
        if command == Command::Verify {
            let holds = self.test(value, true)?;
            self.emitter().constant(Value::False, 0)?;
            self.emit(0, Op::Return { with_value: true });
            self.land(holds);
        } else {
            self.emitter().expression(value)?;
            self.emit(1, Op::Return { with_value: !value.is_empty() });
        }
        Ok(())
    }

    fn close(&mut self, closer: &str, rest: &[Value]) -> Compiled {
        self.policy().doubt_if(closer != "loop" && !rest.is_empty(), || {
            format!("`{closer}` takes no argument")
        })?;
        let Block { kind, mut exits, continues, .. } = self.innermost(closer, closer)?;
        continues.into_iter().for_each(|jump| self.land(jump));
        match kind {
            Kind::If { failed } => {
                self.emit(1, Op::Nothing);
                exits.extend(failed);
            }
            Kind::Switch { .. } => drop(self.emit(1, Op::Nothing)),
            Kind::Do { start } => {
                let again = self.loop_test(rest, true)?;
                let again = again.unwrap_or_else(|| self.emit(1, Op::Jump(0)));
                self.aim(again, start);
            }
            Kind::For { list, keyed, entry } => {
                self.emit(1, Op::Advance { list, keyed, body: entry + 1 });
                exits.push(entry);
            }
            Kind::Sub { outer_routine } => {
                self.emit(1, Op::Return { with_value: false });
                self.routine = outer_routine;
            }
        }
        exits.into_iter().for_each(|jump| self.land(jump));
        Ok(())
    }
}
