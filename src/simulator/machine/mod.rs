//! The state of one page load, and the instructions that change it.

mod board_operators;
mod calls;
mod commands;
mod halt;
mod input;
mod lenient;
mod linked;
mod operators;
mod run;
mod variables;

use std::rc::Rc;

use indexmap::IndexSet;

use super::board::EMPTY;
use super::page::Globals;
use super::program::Program;
use super::value::{Array, Map, Set, Text, held_bytes};
use super::{Board, Offer, Outcome, Player, Problem, UNFINISHED, Value, limits};
use halt::Run;
pub use halt::{Halt, Reason};
use input::Permissions;
pub use linked::Linked;

/// What `store` and `restore` cover.
#[derive(Clone)]
pub struct Position {
    pub board: Board,
    flags: Set<Text>,
    origin: Option<Value>,
    dest: Option<Value>,
    moved: Option<Value>,
    old: Option<Value>,
}

#[derive(Clone)]
enum Listed {
    Pair(usize, usize),
    Text(Text),
}

#[derive(Clone, Copy)]
struct Frame {
    routine: usize,
    /// Where its private variables start.
    base: usize,
    return_to: usize,
    yields: bool,
}

#[derive(Clone)]
pub struct Machine<'p> {
    program: &'p Program,
    linked: Rc<Linked>,
    stack: Vec<Value>,
    locals: Vec<Option<Value>>,
    frames: Vec<Frame>,
    pub globals: Globals,
    functions: Vec<Option<u32>>,
    pub constants: Map<Text, Value>,
    pub has_set_constant: bool,
    lenient: lenient::State,
    /// The instruction at which the run has ended early.
    halted_at: Option<usize>,

    operations: u64,
    /// Shrinks with copying, which takes time but is not an operation.
    step_limit: u64,
    pub memory_limit: usize,
    /// By routine, up to the operation `profiled`.
    profile: Vec<u64>,
    profiled: u64,

    pub position: Position,
    stored: Map<Text, Rc<Position>>,
    /// System variables that only the site's display and `*` read.
    settings: Map<&'static str, Value>,
    permissions: Permissions,
    random: fastrand::Rng,
    /// Who is moving, or moved last.
    player: Player,
    this_move: Value,
    move_number: usize,
    pub moves: usize,
    /// Whether the code has read `$maxmln` other than to compare it with `mln`.
    pub knows_length: bool,
    listed: Vec<Listed>,
    pub message: Option<String>,
    pub output: Vec<String>,
    output_bytes: usize,
    pub result: Outcome,
}

impl<'p> Machine<'p> {
    /// A load of a page with this many `moves`.
    pub fn new(
        program: &'p Program,
        linked: Rc<Linked>,
        board: Board,
        constants: Map<Text, Value>,
        seed: u64,
        moves: usize,
    ) -> Self {
        let mut lenient = lenient::State::default();
        lenient.start = program.is_lenient().then(|| Rc::new(board.clone()));
        Self {
            lenient,
            has_set_constant: false,
            halted_at: None,
            program,
            stack: Vec::new(),
            locals: Vec::new(),
            frames: Vec::new(),
            globals: Globals {
                names: linked.globals.clone(),
                values: vec![None; linked.globals.len()],
            },
            functions: vec![None; linked.functions.len()],
            linked,
            constants,
            operations: 0,
            step_limit: limits::STEPS,
            memory_limit: held_bytes() + limits::MEMORY_BYTES,
            profile: vec![0; program.routines.len()],
            profiled: 0,
            position: Position {
                board,
                flags: Set::default(),
                origin: None,
                dest: None,
                moved: None,
                old: None,
            },
            stored: Map::default(),
            settings: Map::default(),
            permissions: Permissions::default(),
            random: fastrand::Rng::with_seed(seed),
            player: Player::Second,
            this_move: Value::Null,
            move_number: 0,
            moves,
            knows_length: false,
            listed: Vec::new(),
            message: None,
            output: Vec::new(),
            output_bytes: 0,
            result: Outcome::Ongoing,
        }
    }

    /// A copy that is not charged for what the caller has kept since this machine started.
    pub fn fork(&self) -> Self {
        Self { memory_limit: held_bytes() + limits::MEMORY_BYTES, ..self.clone() }
    }

    /// `waiting` does not make the first move, and so counts as having moved last.
    pub fn pre_game(&mut self, waiting: Player) -> Result<(), Halt> {
        self.player = waiting;
        self.run_field(0)
    }

    pub fn post_move(&mut self, player: Player, text: &Text) -> Result<(), Halt> {
        self.player = player;
        self.move_number += 1;
        self.this_move = Value::Text(text.clone());
        if !self.program.do_not_include_moves {
            self.play_entered(text).map_err(|reason| self.halt_in("the entered move", *reason))?;
        }
        self.run_field(1 + player as usize)?;
        match self.lenient.is_unfinished {
            true => Err(self.halt_in("the entered move", Reason::Died(UNFINISHED.to_owned()))),
            false => Ok(()),
        }
    }

    /// Runs the Game-End of the player who moved last, and returns the listed moves.
    pub fn game_end(&mut self) -> Result<Vec<Offer>, Halt> {
        self.run_field(3 + self.player as usize)?;
        let board = &self.position.board;
        let texts = self.listed.iter().map(|listed| match *listed {
            Listed::Text(ref text) => Ok(text.to_string()),
            Listed::Pair(from, to) => {
                match (board.labels[from].as_deref(), &**board.name(from), &**board.name(to)) {
                    (None | Some(EMPTY), from, to) => {
                        Err(format!("{from}-{to} is listed, but {from} is empty"))
                    }
                    (Some(label), _, to) if board.is_hand(from) => Ok([label, "*", to].concat()),
                    (Some(label), from, to) => Ok([label, " ", from, "-", to].concat()),
                }
            }
        });
        match texts.collect::<Result<IndexSet<String>, String>>() {
            Ok(texts) => Ok(texts.into_iter().map(|text| Offer { text }).collect()),
            Err(message) => {
                Err(self.halt_in("the list of legal moves", Reason::Fault(message.into())))
            }
        }
    }

    /// The operations since the last call, by routine.
    pub fn take_profile(&mut self) -> Vec<(String, u64)> {
        let spent =
            self.program.routines.iter().zip(&mut self.profile).filter(|(_, spent)| **spent > 0);
        let mut rows: Vec<_> =
            spent.map(|(routine, spent)| (routine.name.clone(), std::mem::take(spent))).collect();
        rows.sort_by_key(|&(_, spent)| std::cmp::Reverse(spent));
        rows
    }

    /// Counts the squares, elements or characters that a built-in visits.
    #[inline]
    fn walk(&mut self, visited: usize) -> Run {
        self.operations += visited as u64;
        self.check_limits()
    }

    /// Brings the step limit nearer for work that is not counted as operations.
    #[inline]
    fn copy(&mut self, items: usize) {
        self.step_limit = self.step_limit.saturating_sub(items as u64 / 8);
    }

    #[inline]
    fn check_limits(&self) -> Run {
        if self.operations > self.step_limit {
            return Err(limits::passed(
                "the page is",
                limits::STEPS as usize,
                "steps; does a loop never end?",
            )
            .into());
        }
        if held_bytes() > self.memory_limit {
            return Err(
                limits::passed("the page is", limits::MEMORY_BYTES, "bytes of memory").into()
            );
        }
        Ok(())
    }
}

fn list(values: Vec<Value>) -> Result<Value, Problem> {
    Ok(Value::Array(Rc::new(Array::list(values)?)))
}

/// Refuses to let one of the host's own lists grow without end.
fn check_room(count: usize, what: &str) -> Run {
    if count >= limits::ELEMENTS {
        Err(limits::passed("the page is", limits::ELEMENTS, what).into())
    } else {
        Ok(())
    }
}

#[cold]
fn expected(wanted: &str, found: &Value) -> Box<Reason> {
    format!("expected {wanted}, but found {}", found.describe()).into()
}

#[inline(always)]
fn int(value: &Value) -> Run<i64> {
    if let Value::Int(number) = value { Ok(*number) } else { Err(expected("a number", value)) }
}

#[inline(always)]
fn text(value: &Value) -> Run<&Text> {
    if let Value::Text(text) = value { Ok(text) } else { Err(expected("a string", value)) }
}

#[inline(always)]
fn array(value: &Value) -> Run<&Array> {
    if let Value::Array(array) = value { Ok(array) } else { Err(expected("an array", value)) }
}

/// A string, or a number as it prints.
fn spelled(value: &Value) -> Run<Text> {
    match value {
        Value::Text(text) => Ok(text.clone()),
        Value::Int(number) => Ok(Text::new(number.to_string())),
        other => Err(expected("a string or a number", other)),
    }
}
