//! Commands with plain arguments: the board, messages, the list of legal moves and results.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Listed, Machine, Reason, Run, check_room};
use crate::gamecode::vocabulary::{Command, Word};
use crate::simulator::board::MISSING;
use crate::simulator::value::{Array, Text};
use crate::simulator::{Choice, Outcome, Player, Problem, Value, compile, limits};

/// With this a preset dies of a fault in its code, and not to refuse a move.
const FAULT_PREFIX: &str = "Fault: ";

pub type Words = SmallVec<[Text; 4]>;

impl Machine<'_> {
    /// Takes a command's arguments from the stack, and obeys it.
    pub(super) fn command(&mut self, command: Command) -> Run {
        use Command::*;
        let policy = self.policy;
        match (command, &self.stack[self.floor..]) {
            (Def, [Value::Array(body), name]) => {
                let (name, body) = (policy.text(name)?, body.clone());
                check_room(self.declared.functions.len(), "functions")?;
                self.copy(self.declared.functions.len());
                Rc::make_mut(&mut self.declared).functions.insert(name, body);
                self.stack.truncate(self.floor);
                Ok(())
            }
            (SetSystem | SetConst, [_, _]) => {
                let (name, value) = (policy.text(&self.pop())?, self.pop());
                if command == SetSystem {
                    self.set_system(name, value)
                } else {
                    self.set_constant(name, value)
                }
            }
            (Print, [_]) => {
                let line = self.pop().to_string();
                self.print(line)
            }
            (Eval, [_]) => {
                let text = policy.text(&self.pop())?;
                self.evaluate(&text)
            }
            (SetLegal, [Value::Array(_)]) => {
                policy.doubt_word("setlegal (moves)")?;
                let entries = policy.array(&self.pop())?;
                self.list_entries(&entries)
            }
            (SetLegal, [_]) => {
                let text = policy.text(&self.pop())?;
                self.list(Listed::Text(text))
            }
            _ => {
                let words = self.pop_words(matches!(command, SetLegal | AskPromote))?;
                self.obey(command, &words)
            }
        }
    }

    /// All the operands as strings, with the elements of an array in its place.
    #[inline]
    pub(super) fn pop_words(&mut self, takes_arrays: bool) -> Run<Words> {
        let (mut words, policy) = (Words::new(), self.policy);
        while self.operands() > 0 {
            match self.pop() {
                Value::Text(word) => words.push(word),
                ref whole @ Value::Array(ref items) => {
                    if !takes_arrays {
                        policy.doubt_type("a string or a number", whole)?;
                    }
                    check_room(words.len(), "arguments")?;
                    self.walk(items.len())?;
                    for item in items.values() {
                        words.push(policy.spelled(item)?);
                    }
                }
                other => words.push(policy.spelled(&other)?),
            }
        }
        Ok(words)
    }

    pub(super) fn obey(&mut self, command: Command, words: &[Text]) -> Run {
        use Command::*;
        match (command, words) {
            (Add, [label, all, squares @ ..]) if &**all == "all" => self.fill(squares, label)?,
            (Add, [label, squares @ ..]) if !squares.is_empty() => {
                self.policy.doubt_if(squares.len() > 1, || {
                    "`add` needs `all` for several squares".into()
                })?;
                self.fill(squares, label)?
            }
            (Empty, [all]) if &**all == "all" => {
                self.walk(self.position.board.labels.len())?;
                let labels = self.position.board.labels.iter_mut().flatten();
                labels.for_each(|label| *label = self.start.vacancy().clone());
            }
            (Empty | Capture, squares) => self.fill(squares, &self.start.vacancy().clone())?,
            (Move, [from, to]) => self.carry(self.square(from)?, self.square(to)?)?,
            (Swap, [first, second]) => {
                let (first, second) = (self.square(first)?, self.square(second)?);
                self.position.board.labels.swap(first, second);
            }
            (SetFlag, names) => {
                check_room(self.position.flags.len(), "flags")?;
                self.position.flags.extend(names.iter().cloned());
            }
            (UnsetFlag, names) => {
                names.iter().for_each(|name| _ = self.position.flags.swap_remove(name))
            }
            (Store | Restore, [] | [_]) => self.keep_position(command, words.first())?,
            (SetLegal, [from, targets @ ..]) => {
                let from = self.square(from)?;
                for to in targets {
                    self.list(Listed::Pair(from, self.square(to)?))?;
                }
            }
            (AskPromote, labels) => return Err(Box::new(Reason::Asks(self.promotions(labels)?))),
            (Say, _) => self.message = Some(self.sentence(words)?),
            (Die, _) => {
                let message = self.sentence(words)?;
                return Err(match message.strip_prefix(FAULT_PREFIX) {
                    Some(fault) => Problem::wrong(fault).into(),
                    None => Box::new(Reason::Died(message)),
                });
            }
            (Echo, _) => self.sentence(words).and_then(|line| self.print(line))?,
            (Ban, _) => Rc::make_mut(&mut self.declared).permissions.ban(words)?,
            (Allow, _) => Rc::make_mut(&mut self.declared).permissions.allow(words)?,
            (Won | Lost | Drawn | Resign, _) if words.is_empty() || !self.policy.is_strict() => {
                self.end_game(command)
            }
            _ => {
                let (word, count) = (command.word(), words.len());
                return Err(
                    format!("what `{word}` does with {count} argument(s) is unknown").into()
                );
            }
        }
        Ok(())
    }

    /// The words, parted by spaces.
    pub(super) fn sentence(&mut self, words: &[Text]) -> Run<String> {
        let bytes: usize = words.iter().map(|word| word.len()).sum();
        if bytes > limits::STRING_BYTES {
            return Err(limits::passed("a message is", limits::STRING_BYTES, "bytes").into());
        }
        self.copy(bytes);
        Ok(words.iter().map(|word| &**word).collect::<Vec<_>>().join(" "))
    }

    /// `eval`.
    fn evaluate(&mut self, text: &str) -> Run {
        if let Some(written) = text.trim_start().strip_prefix("MOVE:") {
            return self.play_evaluated(written);
        }
        self.policy.doubt(|| "strict code may `eval` only `MOVE: ` and a move".to_owned())?;
        self.walk(text.len())?;
        self.run_nested(&compile::evaluated(&self.program.symbols, text, self.site)?, 0)
    }

    /// A constant that is set already stays as it is.
    pub(super) fn set_constant(&mut self, name: Text, value: Value) -> Run {
        check_room(self.constants.len(), "constants")?;
        if self.constants.contains_key(&name) {
            let why =
                || format!("the constant `{name:.60}` is set already; test it with `isconst`");
            return Ok(self.policy.doubt(why)?);
        }
        self.has_set_constant = true;
        self.constants.insert(name, value);
        Ok(())
    }

    /// `won`, `lost`, `drawn` and `resign`, from the view of the player who moved last.
    pub(super) fn end_game(&mut self, command: Command) {
        self.result = match (command, self.player) {
            (Command::Drawn, _) => Outcome::Draw,
            (Command::Won, Player::First) | (Command::Lost | Command::Resign, Player::Second) => {
                Outcome::First
            }
            _ => Outcome::Second,
        };
    }

    #[inline]
    pub(super) fn put(&mut self, at: usize, label: &Text) -> Run {
        if label.is_empty() || label.len() > limits::LABEL_BYTES || &**label == MISSING {
            return Err(Problem::expected("a piece's label", &Value::Text(label.clone())).into());
        }
        self.position.board.labels[at] = Some(label.clone());
        Ok(())
    }

    #[inline]
    fn fill(&mut self, squares: &[Text], label: &Text) -> Run {
        squares.iter().try_for_each(|square| self.put(self.square(square)?, label))
    }

    /// Moves a piece, and records the facts of the move.
    pub(super) fn carry(&mut self, from: usize, to: usize) -> Run {
        let (piece, board) = (self.label(from).clone(), &mut self.position.board);
        if piece.is_vacancy() {
            return Err(format!("there is no piece on {} to move", board.name(from)).into());
        }
        if from == to {
            return Err("what a move to the same square does on the site is unknown"
                .to_owned()
                .into());
        }
        board.labels[from] = Some(board.vacancy().clone());
        let old = board.labels[to].replace(piece.clone());
        let facts =
            [Some(board.name(from).clone()), Some(board.name(to).clone()), Some(piece), old];
        self.position.last_move = facts.map(|fact| fact.map(Value::Text));
        Ok(())
    }

    fn keep_position(&mut self, command: Command, name: Option<&Text>) -> Run {
        let name = name.unwrap_or(self.start.vacancy());
        if command == Command::Store {
            self.stored.insert(name.clone(), Rc::new(self.position.clone()));
        } else {
            let stored =
                self.stored.get(name).ok_or_else(|| "`restore` without a `store`".to_owned())?;
            self.position = (**stored).clone();
        }
        if self.stored.len() > limits::STORED_POSITIONS {
            let limit = limits::STORED_POSITIONS;
            return Err(limits::passed("the page is", limit, "stored positions").into());
        }
        self.walk(self.position.board.labels.len() + self.position.flags.len())
    }

    fn list(&mut self, listed: Listed) -> Run {
        check_room(self.listed.len(), "listed moves")?;
        if matches!(&listed, Listed::Text(text) if text.len() > limits::MOVE_BYTES) {
            return Err(limits::passed("a listed move is", limits::MOVE_BYTES, "bytes").into());
        }
        self.listed.push(listed);
        Ok(())
    }

    /// Lists moves that are each a string, or an array of two squares.
    pub(super) fn list_entries(&mut self, entries: &Array) -> Run {
        for entry in entries.values() {
            self.walk(1)?;
            self.stack.push(entry.clone());
            match &self.pop_words(true)?[..] {
                [text] => self.list(Listed::Text(text.clone()))?,
                squares => self.obey(Command::SetLegal, squares)?,
            }
        }
        Ok(())
    }

    fn promotions(&mut self, labels: &[Text]) -> Run<Vec<Choice>> {
        let (Value::Text(dest), Value::Text(entered)) = (self.system("dest")?, &self.this_move)
        else {
            return Err("`askpromote` follows no move".to_owned().into());
        };
        if labels.is_empty() {
            return Err("`askpromote` has nothing to offer".to_owned().into());
        }
        let choice = |label: &Text| {
            if entered.len() + label.len() + dest.len() > limits::MOVE_BYTES {
                return Err(
                    limits::passed("an answered move is", limits::MOVE_BYTES, "bytes").into()
                );
            }
            Ok(Choice { label: label.to_string(), text: format!("{entered}; {label}-{dest}") })
        };
        labels.iter().map(choice).collect()
    }

    fn print(&mut self, line: String) -> Run {
        self.output_bytes += line.len() + 1;
        if self.output_bytes > limits::STRING_BYTES {
            return Err(limits::passed("the output is", limits::STRING_BYTES, "bytes").into());
        }
        self.output.push(line);
        Ok(())
    }
}
