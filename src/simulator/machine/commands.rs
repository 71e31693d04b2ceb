//! Commands with plain arguments: the board, messages, the list of legal moves and results.

use std::rc::Rc;

use super::{Listed, Machine, Reason, Run, check_room, expected, spelled, text};
use crate::gamecode::vocabulary::{Command, System};
use crate::simulator::board::MISSING;
use crate::simulator::value::Text;
use crate::simulator::{Choice, Outcome, Player, Value, limits};

fn words(arguments: &[Value]) -> Run<String> {
    let words = arguments.iter().map(spelled).collect::<Run<Vec<Text>>>()?;
    if words.iter().map(|word| word.len()).sum::<usize>() > limits::STRING_BYTES {
        return Err(limits::passed("a message is", limits::STRING_BYTES, "bytes").into());
    }
    Ok(words.iter().map(|word| &**word).collect::<Vec<_>>().join(" "))
}

fn is_all(value: &Value) -> bool {
    matches!(value, Value::Text(word) if &**word == "all")
}

impl Machine<'_> {
    pub(super) fn command(&mut self, command: Command, count: usize) -> Run {
        if self.program.is_lenient() {
            let mut arguments = self.stack.split_off(self.stack.len() - count);
            arguments.reverse();
            return self.obey_leniently(command, &arguments);
        }
        // No command evaluates anything, so the stack can be lent out.
        let mut stack = std::mem::take(&mut self.stack);
        let first = stack.len() - count;
        stack[first..].reverse();
        self.obey(command, &stack[first..])?;
        stack.truncate(first);
        self.stack = stack;
        Ok(())
    }

    pub(super) fn obey(&mut self, command: Command, arguments: &[Value]) -> Run {
        use Command::*;
        match (command, arguments) {
            (Add, [label, square]) if !is_all(square) => {
                self.put(self.square(square)?, text(label)?)?
            }
            (Add, [label, _, squares @ ..]) => self.fill(squares, text(label)?)?,
            (Empty, [all]) if is_all(all) => {
                self.walk(self.position.board.labels.len())?;
                self.position
                    .board
                    .labels
                    .iter_mut()
                    .flatten()
                    .for_each(|label| *label = self.linked.empty.clone());
            }
            (Empty | Capture, squares) => self.fill(squares, &self.linked.empty.clone())?,
            (Move, [from, to]) => self.carry(self.square(from)?, self.square(to)?)?,
            (Swap, [first, second]) => {
                let (first, second) = (self.square(first)?, self.square(second)?);
                self.position.board.labels.swap(first, second);
            }
            (SetFlag, names) => {
                for name in names {
                    check_room(self.position.flags.len(), "flags")?;
                    self.position.flags.insert(spelled(name)?);
                }
            }
            (UnsetFlag, names) => {
                for name in names {
                    self.position.flags.swap_remove(&spelled(name)?);
                }
            }
            (SetConst, [name, value]) => {
                check_room(self.constants.len(), "constants")?;
                let name = text(name)?;
                self.has_set_constant = true;
                if self.constants.insert(name.clone(), value.clone()).is_some() {
                    return Err(format!(
                        "the constant `{name:.60}` is set already; test it with `isconst`"
                    )
                    .into());
                }
            }
            (Store | Restore, name) => self.keep_position(command, name.first())?,
            (SetLegal, [whole]) => self.list(Listed::Text(text(whole)?.clone()))?,
            (SetLegal, [from, targets @ ..]) => {
                let from = self.square(from)?;
                for to in self.spread(targets)? {
                    self.list(Listed::Pair(from, self.square(to)?))?;
                }
            }
            (AskPromote, labels) => return Err(Box::new(Reason::Asks(self.promotions(labels)?))),
            (Say, _) => self.message = Some(words(arguments)?),
            (Die, _) => return Err(Box::new(Reason::Died(words(arguments)?))),
            (Echo, _) => self.print(words(arguments)?)?,
            (Print, [value]) => self.print(value.to_string())?,
            (Eval, [statement]) => match text(statement)?.strip_prefix("MOVE:") {
                Some(written) => self.play_evaluated(written)?,
                None => {
                    return Err(expected(
                        "`MOVE: ` and a move, the only use of `eval` implemented",
                        statement,
                    ));
                }
            },
            (Ban, _) => self.permissions.ban(&words(arguments)?)?,
            (Allow, _) => self.permissions.allow(&words(arguments)?)?,
            _ => self.end_game(command),
        }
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

    /// The elements of a lone array, or else the arguments themselves.
    pub(super) fn spread<'v>(&mut self, arguments: &'v [Value]) -> Run<&'v [Value]> {
        let [Value::Array(array)] = arguments else { return Ok(arguments) };
        self.walk(array.len())?;
        Ok(array.values())
    }

    pub(super) fn put(&mut self, at: usize, label: &Text) -> Run {
        if label.is_empty() || label.len() > limits::LABEL_BYTES || &**label == MISSING {
            return Err(expected("a piece's label", &Value::Text(label.clone())));
        }
        self.position.board.labels[at] = Some(label.clone());
        Ok(())
    }

    fn fill(&mut self, squares: &[Value], label: &Text) -> Run {
        squares.iter().try_for_each(|square| self.put(self.square(square)?, label))
    }

    /// Moves a piece, and records the facts of the move.
    pub(super) fn carry(&mut self, from: usize, to: usize) -> Run {
        let piece = self.label(from).clone();
        if piece == self.linked.empty {
            return Err(
                format!("there is no piece on {} to move", self.position.board.name(from)).into()
            );
        }
        if from == to {
            return Err("what a move to the same square does on the site is unknown"
                .to_owned()
                .into());
        }
        let position = &mut self.position;
        position.origin = Some(Value::Text(position.board.name(from).clone()));
        position.dest = Some(Value::Text(position.board.name(to).clone()));
        position.board.labels[from] = Some(self.linked.empty.clone());
        position.old = position.board.labels[to].replace(piece.clone()).map(Value::Text);
        position.moved = Some(Value::Text(piece));
        Ok(())
    }

    fn keep_position(&mut self, command: Command, name: Option<&Value>) -> Run {
        let name = name.map_or_else(|| Ok(self.linked.empty.clone()), spelled)?;
        if command == Command::Store {
            self.stored.insert(name, Rc::new(self.position.clone()));
        } else {
            let stored =
                self.stored.get(&name).ok_or_else(|| "`restore` without a `store`".to_owned())?;
            self.position = (**stored).clone();
        }
        if self.stored.len() > limits::STORED_POSITIONS {
            return Err(limits::passed(
                "the page is",
                limits::STORED_POSITIONS,
                "stored positions",
            )
            .into());
        }
        self.walk(self.position.board.labels.len() + self.position.flags.len())
    }

    pub(super) fn list(&mut self, listed: Listed) -> Run {
        check_room(self.listed.len(), "listed moves")?;
        if matches!(&listed, Listed::Text(text) if text.len() > limits::MOVE_BYTES) {
            return Err(limits::passed("a listed move is", limits::MOVE_BYTES, "bytes").into());
        }
        self.listed.push(listed);
        Ok(())
    }

    fn promotions(&mut self, labels: &[Value]) -> Run<Vec<Choice>> {
        let dest = self.system(System::Dest)?;
        let (labels, dest, entered) = (self.spread(labels)?, text(&dest)?, text(&self.this_move)?);
        if labels.is_empty() {
            return Err("`askpromote` has nothing to offer".to_owned().into());
        }
        let choice = |label: &Value| {
            let label = text(label)?;
            if entered.len() + label.len() + dest.len() > limits::MOVE_BYTES {
                return Err(
                    limits::passed("an answered move is", limits::MOVE_BYTES, "bytes").into()
                );
            }
            Ok(Choice { label: label.to_string(), text: format!("{entered}; {label}-{dest}") })
        };
        labels.iter().map(choice).collect()
    }

    pub(super) fn print(&mut self, line: String) -> Run {
        self.output_bytes += line.len() + 1;
        if self.output_bytes > limits::STRING_BYTES {
            return Err(limits::passed("the output is", limits::STRING_BYTES, "bytes").into());
        }
        self.output.push(line);
        Ok(())
    }
}
