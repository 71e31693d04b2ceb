//! The state of one page load, and the instructions that change it.

mod board_operators;
mod calls;
mod commands;
mod geometry;
mod halt;
mod input;
mod operators;
mod rare_commands;
mod rare_operators;
mod run;
mod variables;

use std::rc::Rc;

use indexmap::IndexSet;

use super::board::EMPTY;
use super::page::Globals;
use super::policy::Policy;
use super::program::{Program, Site};
use super::value::{Array, Map, Set, Text, held_bytes};
use super::{Board, Offer, Outcome, Player, UNFINISHED, Value, limits};
use halt::Run;
pub use halt::{Halt, Reason};
use input::Permissions;
use variables::Hidden;

/// What `store` and `restore` cover.
#[derive(Clone)]
pub struct Position {
    pub board: Board,
    flags: Set<Text>,
    /// `origin`, `dest`, `moved` and `old`.
    last_move: [Option<Value>; 4],
}

#[derive(Clone)]
enum Listed {
    Pair(usize, usize),
    Text(Text),
}

#[derive(Clone, Copy)]
struct Frame {
    routine: usize,
    caller: Site,
    /// Where its private variables start.
    base: usize,
    /// Where its caller goes on.
    next: usize,
    yields: bool,
}

/// What code as a rule sets once, so that copies of a machine can share it.
#[derive(Clone, Default)]
struct Declared {
    functions: Map<Text, Rc<Array>>,
    /// From the name that players see to the real one.
    aliases: Map<Text, Text>,
    system: Map<Text, Value>,
    permissions: Permissions,
}

#[derive(Clone)]
pub struct Machine<'p> {
    program: &'p Program,
    policy: Policy,
    /// Of the running instruction.
    site: Site,
    stack: Vec<Value>,
    /// Where the operands of the expression or statement in hand start.
    floor: usize,
    /// The latest `Op::Word`.
    last_word: Option<Text>,
    locals: Vec<Option<Value>>,
    /// That of the innermost frame.
    base: usize,
    frames: Vec<Frame>,
    /// How many runs of the instruction loop enclose this one.
    nesting: usize,
    /// Of the running function, the first one last.
    arguments: Vec<Value>,
    pub globals: Globals,
    hidden: Vec<Hidden>,
    declared: Rc<Declared>,
    pub constants: Map<Text, Value>,
    pub has_set_constant: bool,

    operations: u64,
    /// Shrinks with copying, which takes time but is not an operation.
    step_limit: u64,
    pub memory_limit: usize,
    /// By routine, up to the operation `profiled`.
    profile: Vec<u64>,
    profiled: u64,

    pub position: Position,
    stored: Map<Text, Rc<Position>>,
    start: Rc<Board>,
    /// Whether `continuemove` or `redomove` has taken the move back.
    is_unfinished: bool,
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
        start: Rc<Board>,
        constants: Map<Text, Value>,
        seed: u64,
        moves: usize,
    ) -> Self {
        Self {
            program,
            policy: program.symbols.policy,
            site: Site::default(),
            stack: Vec::new(),
            floor: 0,
            last_word: None,
            locals: Vec::new(),
            base: 0,
            frames: Vec::new(),
            nesting: 0,
            arguments: Vec::new(),
            globals: Globals { names: program.symbols.globals.clone(), values: Vec::new() },
            hidden: Vec::new(),
            declared: Rc::default(),
            has_set_constant: false,
            constants,
            operations: 0,
            step_limit: limits::STEPS,
            memory_limit: held_bytes() + limits::MEMORY_BYTES,
            profile: vec![0; program.routines.len()],
            profiled: 0,
            position: Position {
                board: (*start).clone(),
                flags: Set::default(),
                last_move: Default::default(),
            },
            stored: Map::default(),
            start,
            is_unfinished: false,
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
        let mut fork = self.clone();
        fork.memory_limit = held_bytes() + limits::MEMORY_BYTES;
        // Room for a usual move spares several reallocations.
        fork.stack.reserve(16);
        fork.frames.reserve(16);
        fork.locals.reserve(60);
        fork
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
        match self.is_unfinished {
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

/// Refuses to let one of the host's own lists grow without end.
fn check_room(count: usize, what: &str) -> Run {
    if count >= limits::ELEMENTS {
        Err(limits::passed("the page is", limits::ELEMENTS, what).into())
    } else {
        Ok(())
    }
}
