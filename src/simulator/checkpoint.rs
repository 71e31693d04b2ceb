//! A run that has stopped before a page's newest move, and that a later page can go on from.
//!
//! Two pages of one game run Pre-Game and their shared earlier moves alike, unless the seed or the
//! constants differ, or the code learns how many moves the page has.

use std::rc::Rc;

use super::Player;
use super::machine::{Halt, Machine};
use super::value::{Text, held_bytes};

#[derive(Clone)]
pub struct Checkpoint<'p> {
    /// Its profile is that of the earlier moves.
    pub machine: Machine<'p>,
    /// The profile of Pre-Game.
    pub setup: Vec<(String, u64)>,
    /// How much more memory the run may take.
    spare_bytes: usize,
}

impl<'p> Checkpoint<'p> {
    /// Runs Pre-Game and the `earlier` moves. `waiting` does not make the first move.
    pub fn new<'t>(
        mut machine: Machine<'p>,
        waiting: Player,
        earlier: impl Iterator<Item = (Player, &'t Text)>,
    ) -> Result<Self, Halt> {
        machine.pre_game(waiting)?;
        let setup = machine.take_profile();
        let mut checkpoint = Checkpoint { machine, setup, spare_bytes: 0 };
        checkpoint.play(earlier).map(|()| checkpoint)
    }

    /// Whether the load of a page with this many `moves` passes through this state.
    pub fn leads_to(&self, moves: usize) -> bool {
        let Machine { moves: own, knows_length, .. } = self.machine;
        own == moves || (1..moves).contains(&own) && !knows_length
    }

    /// Goes on to a page with this many `moves`. `earlier` skips the moves that have been played.
    pub fn resume<'t, Moves: Iterator<Item = (Player, &'t Text)>>(
        mut self: Rc<Self>,
        moves: usize,
        earlier: impl Fn(usize) -> Moves,
    ) -> Result<Rc<Self>, Halt> {
        if self.machine.moves < moves {
            let own = Rc::make_mut(&mut self);
            let played = std::mem::replace(&mut own.machine.moves, moves) - 1;
            own.machine.memory_limit = held_bytes() + own.spare_bytes;
            own.play(earlier(played))?;
        }
        Ok(self)
    }

    fn play<'t>(&mut self, moves: impl Iterator<Item = (Player, &'t Text)>) -> Result<(), Halt> {
        for (player, text) in moves {
            self.machine.post_move(player, text)?;
        }
        self.spare_bytes = self.machine.memory_limit.saturating_sub(held_bytes());
        Ok(())
    }
}
