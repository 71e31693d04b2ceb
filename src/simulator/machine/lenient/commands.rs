//! Commands with loose arguments, and those that the strict mode refuses.

use super::super::{Listed, Machine, Reason, Run, check_room, text};
use super::{lacking, php};
use crate::gamecode::vocabulary::{Command, Operator, Word};
use crate::simulator::program::Access;
use crate::simulator::{Value, limits};

impl Machine<'_> {
    pub(in super::super) fn obey_leniently(
        &mut self,
        command: Command,
        arguments: &[Value],
    ) -> Run {
        use Command::*;
        match (command, arguments) {
            (Say, _) => self.message = Some(self.words(arguments)?),
            (Die, _) => return Err(Box::new(Reason::Died(self.words(arguments)?))),
            (Echo, _) => {
                let words = self.words(arguments)?;
                self.print(words)?;
            }
            (Eval, [text]) => self.execute_text(&php::string(text))?,
            (SetConst, [name, value]) => {
                check_room(self.constants.len(), "constants")?;
                self.constants.entry(php::string(name)).or_insert_with(|| {
                    self.has_set_constant = true;
                    value.clone()
                });
            }
            (SetLegal, [Value::Array(entries)]) => {
                entries.values().iter().try_for_each(|entry| self.list_entry(entry))?;
            }
            (SetLegal, [_]) | (Print, [_]) => self.obey(command, arguments)?,
            (Won | Lost | Drawn | Resign, _) => self.end_game(command),
            (Ban | Allow | Empty | Capture | SetFlag | UnsetFlag | AskPromote, _)
            | (SetLegal, [_, _, ..])
            | (Add, [_, _, ..])
            | (Move | Swap, [_, _])
            | (Store | Restore, [] | [_]) => {
                let words = self.flat(arguments)?;
                let fits = match command {
                    SetLegal | Add => words.len() > 1,
                    Move | Swap => words.len() == 2,
                    _ => true,
                };
                if fits {
                    self.obey(command, &words)?;
                }
            }
            _ => {
                let (word, count) = (command.word(), arguments.len());
                return Err(
                    format!("what `{word}` does with {count} argument(s) is unknown").into()
                );
            }
        }
        Ok(())
    }

    /// The arguments as strings, with the elements of an array in its place.
    fn flat(&mut self, arguments: &[Value]) -> Run<Vec<Value>> {
        let mut words = Vec::new();
        for argument in arguments {
            let values = self.spread(std::slice::from_ref(argument))?;
            check_room(words.len(), "arguments")?;
            words.extend(values.iter().map(|value| Value::Text(php::string(value))));
        }
        Ok(words)
    }

    /// The arguments, parted by spaces.
    pub(super) fn words(&mut self, arguments: &[Value]) -> Run<String> {
        let words: Vec<_> = self.flat(arguments)?.iter().map(php::string).collect();
        let bytes: usize = words.iter().map(|word| word.len()).sum();
        if bytes > limits::STRING_BYTES {
            return Err(limits::passed("a message is", limits::STRING_BYTES, "bytes").into());
        }
        self.copy(bytes);
        Ok(words.iter().map(|word| &**word).collect::<Vec<_>>().join(" "))
    }

    /// Lists a move that is a string, or an array of two squares.
    pub(super) fn list_entry(&mut self, entry: &Value) -> Run {
        self.walk(1)?;
        match entry {
            Value::Array(pair) if pair.len() == 2 => self.obey(Command::SetLegal, pair.values()),
            _ => self.list(Listed::Text(text(entry)?.clone())),
        }
    }

    pub(super) fn other_command(&mut self, word: &str, arguments: &[Value]) -> Run {
        if let ("resetconst", [name, value]) = (word, arguments) {
            self.constants.shift_remove(&php::string(name));
            self.copy(self.constants.len());
            return self.obey_leniently(Command::SetConst, &[name.clone(), value.clone()]);
        }
        let words = self.flat(arguments)?;
        match (word, &words[..]) {
            ("local", names) => names.iter().try_for_each(|name| self.hide(&php::string(name)))?,
            ("alias", pairs) => {
                for pair in pairs.chunks_exact(2) {
                    check_room(self.lenient.aliases.len(), "aliases")?;
                    self.lenient.aliases.insert(php::string(&pair[0]), php::string(&pair[1]));
                }
            }
            ("pop", [name]) => drop(self.pop_from(&php::string(name))?),
            ("pop", [name, target]) => {
                let last = self.pop_from(&php::string(name))?;
                self.write_path(Access::Set, &php::string(target), None, last)?;
            }
            ("copyflag", [from, to]) => {
                let is_set = self.position.flags.contains(&php::string(from));
                let command = if is_set { Command::SetFlag } else { Command::UnsetFlag };
                self.obey(command, std::slice::from_ref(to))?;
            }
            ("continuemove" | "redomove", _) => self.lenient.is_unfinished = true,
            ("flip" | "clear" | "delete" | "shuffle", squares) => {
                let squares = squares.iter().map(|name| self.square(name)).collect::<Run<_>>()?;
                self.rearrange(word, squares)?;
            }
            ("drop", [label, which, squares @ ..]) => self.drop_piece(label, which, squares)?,
            _ => return Err(lacking(&format!("the command `{word:.60}`"))),
        }
        Ok(())
    }

    fn rearrange(&mut self, command: &str, squares: Vec<usize>) -> Run {
        let mut labels: Vec<_> = squares.iter().map(|&at| self.label(at).clone()).collect();
        if command == "shuffle" {
            self.random.shuffle(&mut labels);
        }
        for (at, label) in squares.into_iter().zip(labels) {
            match command {
                "delete" => self.position.board.labels[at] = None,
                "flip" => {
                    let operands = [Value::Text(label), Value::Null, Value::Null];
                    let flipped = self.apply_leniently(Operator::FlipCase, operands)?;
                    self.put(at, &php::string(&flipped))?;
                }
                "clear" => {
                    let (board, empty) = (&self.position.board, self.linked.empty.clone());
                    let is_free = |&at: &usize| {
                        board.is_hand(at) && board.labels[at].as_ref() == Some(&empty)
                    };
                    let (squares, free) =
                        (board.labels.len(), (0..board.labels.len()).find(is_free));
                    self.put(at, &empty)?;
                    free.map_or(Ok(()), |free| self.put(free, &label))?;
                    self.walk(squares)?;
                }
                _ => self.put(at, &label)?,
            }
        }
        Ok(())
    }

    /// Puts a piece on the first, the last or any of the squares that are empty.
    fn drop_piece(&mut self, label: &Value, which: &Value, squares: &[Value]) -> Run {
        let mut free = squares.iter().map(|name| self.square(name)).collect::<Run<Vec<_>>>()?;
        free.retain(|&at| *self.label(at) == self.linked.empty);
        let chosen = match &*php::string(which) {
            "first" => free.first(),
            "last" => free.last(),
            "any" | "random" => self.random.choice(&free),
            other => return Err(lacking(&format!("`drop` with `{other:.60}`"))),
        };
        chosen.map_or(Ok(()), |&at| self.put(at, &php::string(label)))
    }
}
