//! A compiled preset: instructions for a machine that works as the site's does, on a stack and
//! from an expression's last token to its first.

use std::cell::RefCell;
use std::rc::Rc;

use super::policy::Policy;
use super::value::{Array, Map, Set, Text};
use super::{Code, Fault, Problem, Value, compile, limits};
use crate::gamecode::tokens::Strictness;
use crate::gamecode::vocabulary::{Command, Operator};

/// It holds values, so it stays on the thread that compiled it.
#[derive(Debug)]
pub struct Program {
    pub(super) code: Vec<Instruction>,
    /// The name of the section and the line, for each statement.
    pub(super) origins: Vec<(Rc<str>, u32)>,
    /// The five fields in the order of [`Code`], then the subroutines.
    pub(super) routines: Vec<Routine>,
    /// By a name's place in `Symbols::subs`, its last definition in `routines`.
    pub(super) definitions: Vec<Option<usize>>,
    pub(super) symbols: Symbols,
    /// The arrays that have been run as code, by their address and where they ran.
    pub(super) scripts: RefCell<Map<(usize, Site), Rc<Script>>>,
    pub(super) do_not_include_moves: bool,
}

impl Program {
    /// `includes` pairs each name that may follow `include` with the file's text.
    pub fn compile(code: &Code, includes: &[(&str, &str)]) -> Result<Self, Fault> {
        compile::program(code, includes, Strictness::Strict, &str::to_owned)
    }

    /// For code that presetc did not write. `naming` gives what faults call a box or an include.
    pub fn compile_leniently(
        code: &Code,
        includes: &[(&str, &str)],
        naming: &dyn Fn(&str) -> String,
    ) -> Result<Self, Fault> {
        compile::program(code, includes, Strictness::Lenient, naming)
    }
}

/// What the names in code mean. Code that is compiled during a run may add names.
#[derive(Debug)]
pub struct Symbols {
    pub policy: Policy,
    pub globals: Names,
    pub subs: Names,
    pub bindings: Vec<Binding>,
}

/// Numbers names in the order in which they are met.
#[derive(Clone, Debug, Default)]
pub struct Names(pub Rc<RefCell<Set<Text>>>);

impl Names {
    pub fn number(&self, name: &Text) -> Result<u32, Problem> {
        let mut names = self.0.borrow_mut();
        if names.len() == limits::ELEMENTS && !names.contains(name) {
            return Err(limits::passed("the page is", limits::ELEMENTS, "variables"));
        }
        Ok(names.insert_full(name.clone()).0 as u32)
    }

    pub fn name(&self, number: u32) -> Text {
        self.0.borrow()[number as usize].clone()
    }
}

/// A private variable.
#[derive(Debug)]
pub struct Binding {
    pub name: Text,
    pub slot: Slot,
    /// What was in sight where it was declared.
    pub outer: Scope,
}

/// The private variables in sight: the innermost, counted from 1 in `Symbols::bindings`, or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scope(pub u32);

impl Symbols {
    /// Innermost first.
    pub fn in_sight(&self, scope: Scope) -> impl Iterator<Item = &Binding> {
        let innermost = |Scope(count)| self.bindings[..count as usize].last();
        std::iter::successors(innermost(scope), move |binding| innermost(binding.outer))
    }

    pub fn resolve(&self, name: &Text, scope: Scope) -> Result<Slot, Problem> {
        match self.in_sight(scope).find(|binding| binding.name == *name) {
            Some(binding) => Ok(binding.slot),
            None => self.globals.number(name).map(Slot::Global),
        }
    }
}

#[derive(Debug, Default)]
pub struct Routine {
    pub name: String,
    pub entry: usize,
    pub parameters: usize,
    /// How many private variables it has, with the parameters.
    pub locals: usize,
}

/// An array that is run as an expression: brackets, or the body of a function.
#[derive(Debug)]
pub struct Script {
    /// Keeps the address taken, by which the script is found.
    pub _source: Rc<Array>,
    pub code: Vec<Instruction>,
    /// How many arguments it reads as `#0`, `#1` and so on.
    pub numbered: usize,
    /// How many it can bind with `=name`.
    pub named: usize,
}

/// Where an instruction stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site {
    /// A place in `Program::origins`.
    pub statement: u32,
    pub scope: Scope,
}

#[derive(Debug)]
pub struct Instruction {
    pub op: Op,
    /// The operations that it stands for.
    pub cost: u32,
    pub site: Site,
}

/// A variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Global(u32),
    Local(u32),
}

/// Where an instruction finds a value.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Operand {
    /// So far below the top of the stack.
    Stacked(u32),
    Global(u32),
    Local(u32),
    Constant(Value),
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

/// An operator that, given one operand, may end the whole expression.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// The truth of the first operand that settles the matter.
    pub settles_on: bool,
    /// `nand` and `nor`.
    pub is_negated: bool,
    /// `onlyif` and `unless`, whose second operand is the value to end with.
    pub always_ends: bool,
}

/// An operator finds its first operand on top of the stack, and a command or a call takes all
/// that the statement has put there. A jump gives the place of an instruction.
#[derive(Debug)]
#[repr(u8)]
pub enum Op {
    Nothing,
    Load(Operand),
    /// A bare word that looks like an operator which nobody has told us of.
    Word(Text),
    /// `#0`, `#1` and so on.
    Argument(usize),
    /// `=name`.
    Bind(u32),
    System(Text),
    /// `$maxmln`, where it is only compared with `mln`.
    LastMoveNumber,
    /// Refuses a value that spells an operator.
    NoOperator,
    /// An operator, with the loads before it folded in.
    Unary(Operator, Operand),
    Binary(Operator, Operand, Operand),
    Apply(Operator),
    /// An operator that only lenient code has.
    Rare(Text),
    Guard(Guard, usize),
    /// Sets the stack aside, as values that were read before the expression's calls.
    Reserve,
    /// One of those, counted down from the last.
    Reserved(usize),
    /// Ends an expression, and drops so many reserved values. `Set`, `JumpIf`, `Switch`, `Begin`
    /// and `Return` end theirs too.
    End(usize),
    Set(Slot),
    /// The keys are on the stack, outermost on top, and below them any value. With no slot, the
    /// variable's name lies above them.
    Access(Access, Option<Slot>, usize),
    Declare(std::ops::Range<u32>),
    Command(Command),
    /// A statement whose first word, on top of the stack, is no known command.
    RareCommand,
    Jump(usize),
    JumpIf(bool, usize),
    /// Where each value leads. `None` is the default.
    Switch(Vec<(Option<Value>, usize)>),
    /// Keeps a loop's list in this private variable, and its position in the following one.
    Begin(u32),
    /// If the list has another element, puts it (and its key) in the variables after those two, and jumps.
    Advance {
        list: u32,
        keyed: bool,
        body: usize,
    },
    /// With no number, the subroutine's name is on top of the stack.
    Call {
        sub: Option<u32>,
        yields: bool,
    },
    Return {
        with_value: bool,
    },
    /// Ends code that was compiled during the run.
    Stop,
}
