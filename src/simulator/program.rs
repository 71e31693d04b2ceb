//! A compiled preset: instructions for a stack machine.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};

use super::{Code, Fault, compile};
use crate::gamecode::tokens::{Strictness, Token};
use crate::gamecode::vocabulary::{Command, Construct, Operator, System};

/// Holds no run-time state, so threads can share it.
#[derive(Debug, Default)]
pub struct Program {
    pub(super) code: Vec<Instruction>,
    /// For each instruction, its place in `sections` and its line there.
    pub(super) origins: Vec<(u32, u32)>,
    pub(super) sections: Vec<String>,
    pub(super) literals: IndexSet<Literal>,
    pub(super) globals: IndexSet<String>,
    /// The five fields in the order of [`Code`], then the subroutines and functions.
    pub(super) routines: Vec<Routine>,
    /// Each name that is called or defined, with its last definition in `routines`.
    pub(super) subs: IndexMap<String, Option<u32>>,
    pub(super) functions: IndexSet<String>,
    /// For a computed name: the private variables in sight, innermost last.
    pub(super) scopes: IndexSet<Vec<u32>>,
    pub(super) switches: Vec<Switch>,
    pub(super) constructs: BTreeSet<Construct>,
    pub(super) do_not_include_moves: bool,
    pub(super) strictness: Strictness,
    /// In the lenient mode, the expressions and statements that are read as they run.
    pub(super) deferred: Vec<Vec<Lexeme>>,
}

impl Program {
    /// `includes` pairs each name that may follow `include` with the file's text.
    pub fn compile(code: &Code, includes: &[(&str, &str)]) -> Result<Self, Fault> {
        compile::program(code, includes, Strictness::Strict, &|section| section.to_owned())
    }

    /// For code that presetc did not write. `naming` gives what faults call a box or an include.
    pub fn compile_leniently(
        code: &Code,
        includes: &[(&str, &str)],
        naming: &dyn Fn(&str) -> String,
    ) -> Result<Self, Fault> {
        compile::program(code, includes, Strictness::Lenient, naming)
    }

    #[inline(always)]
    pub(super) fn is_lenient(&self) -> bool {
        self.strictness == Strictness::Lenient
    }

    /// The constructs that the five fields use. Those of an include are left out.
    #[cfg(test)]
    pub fn constructs(&self) -> impl Iterator<Item = Construct> + '_ {
        self.constructs.iter().copied()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Text(String),
    /// Places in `literals`, all of them earlier.
    Array(Vec<u32>),
}

/// A [`Token`] that owns its text.
#[derive(Debug)]
pub enum Lexeme {
    Word(String),
    Quoted(String),
    Group(Vec<Lexeme>),
}

impl Lexeme {
    pub fn all(tokens: &[Token]) -> Vec<Lexeme> {
        let own = |token: &Token| match token {
            Token::Word(word) => Lexeme::Word((*word).to_owned()),
            Token::Quoted(text) => Lexeme::Quoted((*text).to_owned()),
            Token::Group(items) => Lexeme::Group(Lexeme::all(items)),
        };
        tokens.iter().map(own).collect()
    }
}

#[derive(Debug, Default)]
pub struct Routine {
    pub name: String,
    pub entry: usize,
    pub parameters: usize,
    /// The names of its private variables, parameters first.
    pub locals: Vec<String>,
    /// Its `static` variables, each with its place in `globals`.
    pub statics: BTreeMap<String, u32>,
}

#[derive(Debug, Default)]
pub struct Switch {
    /// A literal, and the instruction that it leads to.
    pub cases: Vec<(u32, usize)>,
    pub otherwise: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// The operations that it stands for.
    pub cost: u32,
}

/// A variable.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Global(u32),
    Local(u32),
    /// Its name is on top of the stack; this is the place in `scopes`.
    Computed(u32),
}

/// What is done to a variable or one of its elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    IsSet,
    Set,
    Push,
    Unset,
}

/// A subroutine or function: its place in `subs` or `functions`, or a name on top of the stack.
#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Named(u32),
    Computed,
}

/// An operator finds its first operand on top of the stack. A jump counts from the next instruction.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Nothing,
    Int(i64),
    Literal(u32),
    /// `#name`.
    Global(u32),
    Local(u32),
    /// The `.key` of `#name.key`, as a literal.
    Field(u32),
    /// Refuses a value that spells an operator.
    NoOperator,
    /// Refuses an array, which a logical operator would run as code.
    NoArray,
    /// In the lenient mode, does run it. This and the next two have a place in `scopes`.
    RunArray(u32),
    /// An expression of `deferred`.
    Evaluate {
        tokens: u32,
        scope: u32,
    },
    /// A statement of `deferred`.
    Execute {
        tokens: u32,
        scope: u32,
    },
    System(System),
    /// `$maxmln`, where it is only compared with `mln`.
    LastMoveNumber,
    SetSystem(System),
    SetGlobal(u32),
    SetLocal(u32),
    /// Below any computed name lie the keys, outermost on top, and below them any value.
    Access {
        access: Access,
        slot: Slot,
        keys: u8,
    },
    Declare(u32),
    Apply(Operator),
    /// An operator that takes this many operands.
    Gather(Operator, u32),
    Truth,
    Pop,
    Command(Command, u32),
    Jump(i32),
    JumpIf(bool, i32),
    /// One-operand `and` and `or`: jumps with this value if the operand has it, else drops the operand.
    Settle(bool, i32),
    Switch(u32),
    /// Keeps a loop's list in this private variable, and its position in the following one.
    Begin(u32),
    /// If the list has another element, puts it (and its key) in the variables after those two, and jumps.
    Advance {
        list: u32,
        keyed: bool,
        body: i32,
    },
    Define {
        function: u32,
        routine: u32,
    },
    CallSub {
        callee: Callee,
        arguments: u16,
        yields: bool,
    },
    CallFunction {
        callee: Callee,
        arguments: u16,
    },
    Return {
        with_value: bool,
    },
}
