//! Statements that begin with a subroutine's name, or with a command that only other people's
//! code uses.

use std::rc::Rc;

use super::{Machine, Run, check_room};
use crate::gamecode::vocabulary::{Command, Operator, Word};
use crate::simulator::program::{Access, Slot};
use crate::simulator::value::Text;
use crate::simulator::{Problem, Value, php};

impl Machine<'_> {
    pub(super) fn rare_command(&mut self) -> Run {
        let word = php::string(&self.pop());
        let sub = self.program.symbols.subs.0.borrow().get_index_of(&word);
        if let Some(sub) =
            sub.filter(|&sub| matches!(self.program.definitions.get(sub), Some(Some(_))))
        {
            return self.call_and_wait(Some(sub as u32), false);
        }
        self.policy
            .doubt(|| format!("`{word:.60}` is neither a known command nor a subroutine"))?;
        if let Some(command) = Command::named(&word) {
            return self.command(command);
        }
        if &*word == "resetconst" && self.operands() == 2 {
            let (name, value) = (php::string(&self.pop()), self.pop());
            self.constants.shift_remove(&name);
            self.copy(self.constants.len());
            return self.set_constant(name, value);
        }
        let words = self.pop_words(true)?;
        match (&*word, &words[..]) {
            ("MOVE", parts) => self.sentence(parts).and_then(|text| self.play_evaluated(&text))?,
            ("local", names) => names.iter().try_for_each(|name| self.declare_local(name))?,
            ("alias", pairs) => {
                check_room(self.declared.aliases.len(), "aliases")?;
                let pairs = pairs.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone()));
                Rc::make_mut(&mut self.declared).aliases.extend(pairs);
            }
            ("pop", [name]) => drop(self.pop_from(Value::Text(name.clone()))?),
            ("pop", [name, target]) => {
                let last = self.pop_from(Value::Text(name.clone()))?;
                self.stack.push(last);
                self.access_named(Access::Set, Value::Text(target.clone()))?;
            }
            ("copyflag", [from, to]) => {
                let is_set = self.position.flags.contains(from);
                let command = if is_set { Command::SetFlag } else { Command::UnsetFlag };
                self.obey(command, std::slice::from_ref(to))?;
            }
            ("continuemove" | "redomove", _) => self.is_unfinished = true,
            ("flip" | "clear" | "delete" | "shuffle", squares) => {
                self.rearrange(&word, self.squares(squares)?)?
            }
            ("drop", [label, which, squares @ ..]) => self.drop_piece(label, which, squares)?,
            _ => return Err(Problem::lacking(&format!("the command `{word:.60}`")).into()),
        }
        Ok(())
    }

    fn declare_local(&mut self, name: &Text) -> Run {
        let global = self.globals.names.number(name)?;
        // What Pre-Game declares stays in sight of the other fields.
        if self.frames.last().is_some_and(|frame| frame.routine > 0) {
            self.hide(global)?;
        }
        *self.variable(Slot::Global(global)) = None;
        Ok(())
    }

    /// A number under `count`. Unlike `Rng::usize`, it does not depend on the width of a pointer.
    fn roll(&mut self, count: usize) -> usize {
        self.random.u64(..count as u64) as usize
    }

    fn squares(&self, names: &[Text]) -> Run<Vec<usize>> {
        names.iter().map(|name| self.square(name)).collect()
    }

    fn rearrange(&mut self, command: &str, squares: Vec<usize>) -> Run {
        let mut labels: Vec<_> = squares.iter().map(|&at| self.label(at).clone()).collect();
        if command == "shuffle" {
            (1..labels.len()).for_each(|last| labels.swap(last, self.roll(last + 1)));
        }
        for (at, label) in squares.into_iter().zip(labels) {
            match command {
                "delete" => self.position.board.labels[at] = None,
                "flip" => {
                    let flipped = self.unary(Operator::FlipCase, &Value::Text(label))?;
                    self.put(at, &php::string(&flipped))?;
                }
                "clear" => {
                    let board = &self.position.board;
                    let is_free = |&at: &usize| {
                        board.is_hand(at) && board.labels[at].as_ref().is_some_and(Text::is_vacancy)
                    };
                    let (squares, free) =
                        (board.labels.len(), (0..board.labels.len()).find(is_free));
                    self.put(at, &self.start.vacancy().clone())?;
                    free.map_or(Ok(()), |free| self.put(free, &label))?;
                    self.walk(squares)?;
                }
                _ => self.put(at, &label)?,
            }
        }
        Ok(())
    }

    /// Puts a piece on the first, the last or any of the squares that are empty.
    fn drop_piece(&mut self, label: &Text, which: &str, squares: &[Text]) -> Run {
        let mut free = self.squares(squares)?;
        free.retain(|&at| self.label(at).is_vacancy());
        let chosen = match which {
            "first" => free.first(),
            "last" => free.last(),
            "any" | "random" => free.get(self.roll(free.len().max(1))),
            other => return Err(Problem::lacking(&format!("`drop` with `{other:.60}`")).into()),
        };
        chosen.map_or(Ok(()), |&at| self.put(at, label))
    }
}
