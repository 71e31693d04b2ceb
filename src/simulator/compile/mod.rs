//! From statements to instructions, with every name resolved.

mod blocks;
mod expression;
mod lenient;
mod operand;
mod statement;

use std::collections::{BTreeSet, HashMap};

use super::program::{Instruction, Literal, Op, Program, Routine, Slot};
use super::{Cause, Code, Fault, Problem, limits};
use crate::gamecode::tokens::{self, Statement, Strictness};
use crate::gamecode::vocabulary::Word;
use blocks::Block;
pub use operand::is_replaced;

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

struct Compiler<'a> {
    naming: &'a dyn Fn(&str) -> String,
    /// Of the error that the statement has raised, if it has.
    cause: Cause,
    /// Whether the statement before was `MOVE:`, which makes this one a move.
    after_move_prefix: bool,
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

pub fn program(
    code: &Code,
    includes: &[(&str, &str)],
    strictness: Strictness,
    naming: &dyn Fn(&str) -> String,
) -> Result<Program, Fault> {
    let fields = [
        ("Pre-Game", &code.pre_game),
        ("Post-Move 1", &code.post_move_1),
        ("Post-Move 2", &code.post_move_2),
        ("Game-End 1", &code.game_end_1),
        ("Game-End 2", &code.game_end_2),
    ];
    let mut compiler = Compiler {
        program: Program {
            do_not_include_moves: code.do_not_include_moves,
            strictness,
            ..Program::default()
        },
        naming,
        includes,
        cause: Cause::Wrong,
        after_move_prefix: false,
        include_depth: 0,
        code_bytes: 0,
        origin: (0, 0),
        routine: 0,
        visible: Vec::new(),
        blocks: Vec::new(),
        arities: HashMap::new(),
        in_function: false,
        after_call: false,
        bare_calls: Vec::new(),
    };
    for (name, _) in fields {
        compiler.new_routine(name);
    }
    for (routine, (name, text)) in fields.into_iter().enumerate() {
        let is_suspect = routine == 0 || strictness == Strictness::Strict;
        if is_suspect && text.trim_start().starts_with("//") {
            let line =
                text[..text.len() - text.trim_start().len()].matches('\n').count() as u32 + 1;
            let message = "a comment as the first line may be a syntax error on the site";
            return Err(Fault::new(&naming(name), line, message));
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
        let name = &(self.naming)(name);
        self.code_bytes += text.len();
        if self.code_bytes > limits::CODE_BYTES {
            return Err(limits::passed("the code is", limits::CODE_BYTES, "bytes").at(name, 0));
        }
        let section = self.program.sections.len() as u32;
        self.program.sections.push(name.to_owned());
        let mut used = BTreeSet::new();
        let statements = tokens::tokenize_as(self.program.strictness, text, &mut used)
            .map_err(|flaw| {
                let cause = if flaw.is_limit { Cause::Limit } else { Cause::Wrong };
                Problem::new(cause, flaw.message).at(name, flaw.line)
            })?
            .statements;
        if self.include_depth == 0 {
            self.program.constructs.append(&mut used);
        }
        let outer_blocks = self.blocks.len();
        for statement in &statements {
            self.origin = (section, statement.line);
            self.after_call = false;
            let compiled = match self.program.strictness {
                Strictness::Strict => self.statement(statement),
                Strictness::Lenient => self.lenient_statement(statement),
            };
            match compiled {
                Ok(None) => self.cause = Cause::Wrong,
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
            if self.program.is_lenient() {
                self.cause = Cause::Lacking;
            }
            return Err(
                self.fault(self.origin, format!("the simulator has no include named `{file}`"))
            );
        };
        if self.include_depth == limits::NESTING {
            let message = self.past_limit("includes are nested", limits::NESTING, "levels");
            return Err(self.fault(self.origin, message));
        }
        self.include_depth += 1;
        self.section(name, text)?;
        self.include_depth -= 1;
        Ok(())
    }

    fn fault(&self, (section, line): (u32, u32), message: String) -> Fault {
        Problem::new(self.cause, message).at(&self.program.sections[section as usize], line)
    }

    fn past_limit(&mut self, subject: &str, limit: usize, unit: &str) -> String {
        self.cause = Cause::Limit;
        limits::passed(subject, limit, unit).message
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
            return Err(self.past_limit(
                "the subroutine is",
                limits::PRIVATE_VARIABLES,
                "private variables",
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
        if let Some(&slot) = self.program.routines[self.routine].statics.get(name) {
            return Slot::Global(slot);
        }
        let globals = &mut self.program.globals;
        Slot::Global(
            globals.get_index_of(name).unwrap_or_else(|| globals.insert_full(name.to_owned()).0)
                as u32,
        )
    }

    fn computed_slot(&mut self) -> Compiled<Slot> {
        if self.program.is_lenient() {
            return Err("a computed name may have keys in it".to_owned());
        }
        self.note(crate::gamecode::vocabulary::Syntax::ComputedVariable);
        Ok(Slot::Computed(self.scope()))
    }

    /// The private variables in sight, as a place in `scopes`.
    fn scope(&mut self) -> u32 {
        self.program.scopes.insert_full(self.visible.clone()).0 as u32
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
