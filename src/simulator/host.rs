//! Loads pages as Game Courier does: each shows and costs what a run of the whole game does.

use std::cell::RefCell;
use std::rc::Rc;

use super::checkpoint::Checkpoint;
use super::machine::{Halt, Machine, Reason};
use super::value::{Array, Map, Text};
use super::{
    Board, Cost, Entry, Fault, FormBoard, Outcome, Page, Player, Profile, Program, Trial, Value,
};

const GAME_OVER: &str = "The game is over.";
/// The refusal of a move that the code has taken back, for the player to go on with.
pub const UNFINISHED: &str = "The move is not complete.";

/// One game: its log and its constants. A clone is cheap.
#[derive(Clone)]
pub struct Host<'p> {
    program: &'p Program,
    start: Rc<Board>,
    first_player: Player,
    seed: u64,
    log: Vec<Text>,
    constants: Map<Text, Value>,
    is_over: bool,
    /// The latest replay, while the seed and the constants are those that it started from.
    checkpoint: RefCell<Option<Rc<Checkpoint<'p>>>>,
}

impl<'p> Host<'p> {
    /// `first_player` makes the first move. `seed` starts `rand` at every load.
    pub fn new(
        program: &'p Program,
        board: &FormBoard,
        first_player: Player,
        seed: u64,
    ) -> Result<Self, Fault> {
        Ok(Self {
            program,
            start: Rc::new(Board::new(board)?),
            first_player,
            seed,
            log: Vec::new(),
            constants: Map::default(),
            is_over: false,
            checkpoint: RefCell::default(),
        })
    }

    /// Starts `rand` from another seed at later loads.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.checkpoint.take();
    }

    /// Goes on with a game that began under another preset.
    #[cfg(test)]
    pub fn take_over(&mut self, game: &Host) {
        (self.log, self.constants) = (game.log.clone(), game.constants.clone());
        self.checkpoint.take();
    }

    /// Gives the game a constant that is an array, as an earlier load might have.
    pub fn keep(
        &mut self,
        name: &str,
        elements: impl IntoIterator<Item = (Value, Value)>,
    ) -> Result<(), Fault> {
        let mut array = Array::default();
        for (key, value) in elements {
            array.set(&key, value).map_err(|problem| problem.at(name, 0))?;
        }
        self.constants.insert(Text::new(name), array.into());
        self.checkpoint.take();
        Ok(())
    }

    /// Runs Pre-Game, every logged move and Game-End.
    pub fn load(&mut self) -> Result<Page, Fault> {
        let checkpoint = self.replay(self.log.len())?;
        self.finish(&checkpoint).map_err(Halt::into_fault)
    }

    /// Loads the page with one more move, and logs the move if it is accepted.
    pub fn enter(&mut self, text: &str) -> Result<Entry, Fault> {
        if self.is_over {
            return Ok(Entry::Refused(GAME_OVER.to_owned()));
        }
        let checkpoint = self.replay(self.log.len() + 1)?;
        self.log.push(Text::new(text));
        let page = self.finish(&checkpoint);
        if page.is_err() {
            self.log.pop();
        }
        entry(page)
    }

    /// Replays the log once, so that many next moves can be tried cheaply.
    pub fn trials(&self) -> Result<Trials<'p>, Fault> {
        // The move that ends a game is never replayed as an earlier one.
        let checkpoint = self.replay(self.log.len() + usize::from(!self.is_over))?;
        Ok(Trials { checkpoint, player: self.player(self.log.len()), is_over: self.is_over })
    }

    /// Who makes the move with this place in the log.
    fn player(&self, ply: usize) -> Player {
        if ply.is_multiple_of(2) { self.first_player } else { self.first_player.other() }
    }

    /// Runs Pre-Game and all but the newest of a page's `moves`.
    fn replay(&self, moves: usize) -> Result<Rc<Checkpoint<'p>>, Fault> {
        let earlier = self.log[..moves.saturating_sub(1)].iter().enumerate();
        let earlier =
            |played| earlier.clone().skip(played).map(|(ply, text)| (self.player(ply), text));
        // A resumed run copies arrays that a whole one would not, so only a whole one may fail.
        let resumed = (self.checkpoint.take())
            .filter(|checkpoint| checkpoint.leads_to(moves))
            .and_then(|checkpoint| checkpoint.resume(moves, earlier).ok());
        let checkpoint = match resumed {
            Some(checkpoint) => checkpoint,
            None => {
                let (board, constants) = (self.start.clone(), self.constants.clone());
                let machine = Machine::new(self.program, board, constants, self.seed, moves);
                Checkpoint::new(machine, self.first_player.other(), earlier(0))
                    .map(Rc::new)
                    .map_err(Halt::into_fault)?
            }
        };
        self.checkpoint.replace(Some(checkpoint.clone()));
        Ok(checkpoint)
    }

    /// Runs the newest move and Game-End.
    fn finish(&mut self, checkpoint: &Checkpoint) -> Result<Page, Halt> {
        let mut machine = checkpoint.machine.fork();
        let (setup, history) = (checkpoint.setup.clone(), machine.take_profile());
        let mut profile = Profile { setup, history, ..Profile::default() };
        if let Some(text) = self.log.last() {
            machine.post_move(self.player(self.log.len() - 1), text)?;
            profile.newest = machine.take_profile();
        }
        let offered = machine.game_end()?;
        profile.list = machine.take_profile();
        let [setup, history, newest, list] =
            [&profile.setup, &profile.history, &profile.newest, &profile.list]
                .map(|phase| phase.iter().map(|(_, operations)| operations).sum());
        if machine.has_set_constant {
            self.constants = machine.constants;
            self.checkpoint.take();
        }
        self.is_over = machine.result != Outcome::Ongoing;
        Ok(Page {
            board: machine.position.board,
            offered,
            message: machine.message,
            #[cfg(test)]
            output: machine.output,
            result: machine.result,
            cost: Cost { setup, history, newest, list },
            profile,
            globals: machine.globals,
        })
    }
}

/// A game with its log replayed, up to the next move.
pub struct Trials<'p> {
    checkpoint: Rc<Checkpoint<'p>>,
    player: Player,
    is_over: bool,
}

impl Trials<'_> {
    /// Runs the move's Post-Move on a copy.
    pub fn enter(&self, text: &str) -> Result<Entry<Trial>, Fault> {
        if self.is_over {
            return Ok(Entry::Refused(GAME_OVER.to_owned()));
        }
        let mut machine = self.checkpoint.machine.fork();
        let played = machine.post_move(self.player, &Text::new(text));
        entry(played.map(|()| Trial {
            board: machine.position.board,
            result: machine.result,
            globals: machine.globals,
        }))
    }
}

fn entry<T>(run: Result<T, Halt>) -> Result<Entry<T>, Fault> {
    match run {
        Ok(accepted) => Ok(Entry::Accepted(accepted)),
        Err(Halt { reason: Reason::Died(message), .. }) => Ok(Entry::Refused(message)),
        Err(Halt { reason: Reason::Asks(choices), .. }) => Ok(Entry::Asks(choices)),
        Err(halt) => Err(halt.into_fault()),
    }
}
