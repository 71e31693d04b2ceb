//! From statements to instructions, with every name resolved.

mod blocks;
mod expression;
mod operand;
mod statement;

use std::collections::{BTreeSet, HashMap};

use super::program::{Instruction, Literal, Op, Program, Routine, Slot};
use super::{Code, Fault, limits};
use crate::gamecode::tokens::{self, Statement};
use crate::gamecode::vocabulary::Word;
use blocks::Block;

/// A fault's message; the statement's place is added later.
type Compiled<T = ()> = Result<T, String>;
/// Instructions whose jumps stay among them.
type Fragment = Vec<Instruction>;

fn free(op: Op) -> Instruction {
    Instruction { op, cost: 0 }
}

fn counted(op: Op) -> Instruction {
    Instruction { op, cost: 1 }
}

#[derive(Default)]
struct Compiler<'a> {
    program: Program,
    includes: &'a [(&'a str, &'a str)],
    include_depth: usize,
    code_bytes: usize,
    origin: (u32, u32),
    routine: usize,
    /// The routine's private variables that are in sight, innermost last.
    visible: Vec<u32>,
    blocks: Vec<Block>,
    /// The operand count of each function's latest definition.
    arities: HashMap<String, usize>,
    in_function: bool,
    /// Whether the statement has called a subroutine by the time the next token is evaluated.
    after_call: bool,
    /// First words that are no command, and so must name a subroutine.
    bare_calls: Vec<(usize, (u32, u32))>,
}

pub fn program(code: &Code, includes: &[(&str, &str)]) -> Result<Program, Fault> {
    let fields = [
        ("Pre-Game", &code.pre_game),
        ("Post-Move 1", &code.post_move_1),
        ("Post-Move 2", &code.post_move_2),
        ("Game-End 1", &code.game_end_1),
        ("Game-End 2", &code.game_end_2),
    ];
    let mut compiler = Compiler { includes, ..Compiler::default() };
    compiler.program.do_not_include_moves = code.do_not_include_moves;
    for (name, _) in fields {
        compiler.new_routine(name);
    }
    for (routine, (name, text)) in fields.into_iter().enumerate() {
        if text.trim_start().starts_with("//") {
            return Err(Fault::new(
                name,
                1,
                "a comment as the first line may be a syntax error on the site",
            ));
        }
        compiler.routine = routine;
        compiler.visible.clear();
        compiler.program.routines[routine].entry = compiler.program.code.len();
        compiler.section(name, text)?;
        compiler.emit(free(Op::Return { with_value: false }));
    }
    for &(sub, origin) in &compiler.bare_calls {
        if let Some((name, None)) = compiler.program.subs.get_index(sub) {
            return Err(compiler
                .fault(origin, format!("`{name}` is neither a known command nor a subroutine")));
        }
    }
    Ok(compiler.program)
}

impl Compiler<'_> {
    fn section(&mut self, name: &str, text: &str) -> Result<(), Fault> {
        self.code_bytes += text.len();
        if self.code_bytes > limits::CODE_BYTES {
            return Err(Fault::new(
                name,
                0,
                format!("the code is past the limit of {} bytes", limits::CODE_BYTES),
            ));
        }
        let section = self.program.sections.len() as u32;
        self.program.sections.push(name.to_owned());
        let mut used = BTreeSet::new();
        let statements = tokens::tokenize(text, &mut used)
            .map_err(|error| Fault::new(name, error.line, error.message))?
            .statements;
        if self.include_depth == 0 {
            self.program.constructs.append(&mut used);
        }
        let outer_blocks = self.blocks.len();
        for statement in &statements {
            self.origin = (section, statement.line);
            self.after_call = false;
            match self.statement(statement) {
                Ok(None) => {}
                Ok(Some(file)) => self.include(file)?,
                Err(message) => return Err(self.fault(self.origin, message)),
            }
        }
        match self.blocks.get(outer_blocks..).and_then(<[Block]>::last) {
            Some(block) => Err(self
                .fault(block.origin, format!("this block lacks its `{}`", block.closer().word()))),
            None => Ok(()),
        }
    }

    fn include(&mut self, file: &str) -> Result<(), Fault> {
        let Some((name, text)) = self.includes.iter().find(|(name, _)| *name == file) else {
            return Err(self.fault(self.origin, format!("there is no include named `{file}`")));
        };
        if self.include_depth == limits::NESTING {
            let message =
                format!("includes are nested past the limit of {} levels", limits::NESTING);
            return Err(self.fault(self.origin, message));
        }
        self.include_depth += 1;
        self.section(name, text)?;
        self.include_depth -= 1;
        Ok(())
    }

    fn fault(&self, (section, line): (u32, u32), message: String) -> Fault {
        Fault::new(&self.program.sections[section as usize], line, message)
    }

    fn note(&mut self, word: impl Word) {
        if self.include_depth == 0 {
            self.program.constructs.insert(word.construct());
        }
    }

    /// Returns the instruction's place.
    fn emit(&mut self, instruction: Instruction) -> usize {
        self.program.code.push(instruction);
        self.program.origins.push(self.origin);
        self.program.code.len() - 1
    }

    fn emit_all(&mut self, fragment: Fragment) {
        self.program.code.extend(fragment);
        self.program.origins.resize(self.program.code.len(), self.origin);
    }

    fn literal(&mut self, literal: Literal) -> u32 {
        self.program.literals.insert_full(literal).0 as u32
    }

    fn push_literal(&mut self, literal: Literal) -> Op {
        match literal {
            Literal::Int(number) => Op::Int(number),
            other => Op::Literal(self.literal(other)),
        }
    }

    fn new_routine(&mut self, name: &str) -> usize {
        let entry = self.program.code.len();
        self.program.routines.push(Routine { name: name.to_owned(), entry, ..Routine::default() });
        self.program.routines.len() - 1
    }

    /// Adds a private variable, in sight until its block ends.
    fn declare(&mut self, name: &str) -> Compiled<u32> {
        let locals = &mut self.program.routines[self.routine].locals;
        if locals.len() == limits::PRIVATE_VARIABLES {
            return Err(format!(
                "past the limit of {} private variables",
                limits::PRIVATE_VARIABLES
            ));
        }
        locals.push(name.to_owned());
        let slot = locals.len() as u32 - 1;
        self.visible.push(slot);
        Ok(slot)
    }

    fn resolve(&mut self, name: &str) -> Slot {
        let locals = &self.program.routines[self.routine].locals;
        if let Some(&slot) = self.visible.iter().rev().find(|&&slot| locals[slot as usize] == name)
        {
            return Slot::Local(slot);
        }
        let globals = &mut self.program.globals;
        Slot::Global(
            globals.get_index_of(name).unwrap_or_else(|| globals.insert_full(name.to_owned()).0)
                as u32,
        )
    }

    fn computed_slot(&mut self) -> Slot {
        self.note(crate::gamecode::vocabulary::Syntax::ComputedVariable);
        Slot::Computed(self.program.scopes.insert_full(self.visible.clone()).0 as u32)
    }

    fn sub_named(&mut self, name: &str) -> usize {
        let entry = self.program.subs.entry(name.to_owned());
        let index = entry.index();
        entry.or_default();
        index
    }

    /// Notes a header that ends in `;`, or a plain statement that ends in `:`.
    fn check_terminator(&mut self, statement: &Statement, is_header: bool) {
        if statement.ends_in_colon != is_header {
            self.note(crate::gamecode::vocabulary::Syntax::OtherTerminator);
        }
    }
}
