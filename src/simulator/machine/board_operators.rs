//! Operators that read the board, the move, flags and constants.

use super::{Machine, Run};
use crate::gamecode::vocabulary::{Operator, Word};
use crate::simulator::board::MISSING;
use crate::simulator::value::{Array, Text};
use crate::simulator::{Problem, Value};

const ON_BOARD: &str = "a square of the board";

impl Machine<'_> {
    /// The place of a square that exists.
    #[inline]
    pub(super) fn square(&self, name: &Text) -> Run<usize> {
        let unknown = || Problem::expected(ON_BOARD, &Value::Text(name.clone())).into();
        self.position.board.find(name).ok_or_else(unknown)
    }

    /// The place of a square of the grid, even a missing one.
    #[inline]
    fn cell(&self, name: &Value) -> Run<Option<usize>> {
        match if let Value::Text(name) = name { self.position.board.locate(name) } else { None } {
            None => Ok(self.policy.doubt_type(ON_BOARD, name).map(|()| None)?),
            found => Ok(found),
        }
    }

    #[inline]
    pub(super) fn label(&self, at: usize) -> &Text {
        self.position.board.labels[at].as_ref().unwrap_or(self.start.vacancy())
    }

    /// An operator without operands.
    pub(super) fn fact(&mut self, operator: Operator) -> Run<Value> {
        use Operator::*;
        let board = &self.position.board;
        let (squares, text) = (board.labels.len(), |text: &Text| Value::Text(text.clone()));
        match operator {
            ThisMove => Ok(self.this_move.clone()),
            Mln => Ok(Value::Int(self.move_number as i64)),
            Origin | Dest | Moved | Old => self.system(operator.word()),
            Capture => {
                Ok(matches!(self.system("old")?, Value::Text(old) if !old.is_vacancy()).into())
            }
            LastFile => Ok(Value::Int(board.files().len() as i64 - 1)),
            LastRank => Ok(Value::Int(board.ranks().len() as i64 - 1)),
            FenCode => {
                let fen = board.fen();
                self.walk(squares)?;
                self.string(fen)
            }
            Spaces => {
                let names =
                    Value::list(board.named_labels().map(|(name, _)| text(name)).collect())?;
                self.walked(squares, names)
            }
            _ => {
                let case = if operator == OnlyUpper {
                    u8::is_ascii_uppercase
                } else {
                    u8::is_ascii_lowercase
                };
                let army =
                    board.named_labels().filter(|(_, label)| label.as_bytes().iter().any(case));
                let army =
                    self::Array::by_name(army.map(|(name, label)| (name.clone(), text(label))))?;
                self.walked(squares, army.into())
            }
        }
    }

    /// The commonest operators with one operand, where nothing is in doubt.
    #[inline(always)]
    pub(super) fn test(&self, operator: Operator, operand: &Value) -> Option<Value> {
        let board = &self.position.board;
        Some(match (operator, operand) {
            (Operator::Count, Value::Array(items)) => Value::Int(items.len() as i64),
            (_, Value::Array(_)) => return None,
            (_, Value::Text(word)) if word.spells_operator() => return None,
            (Operator::Not, _) => (!operand.is_true()).into(),
            (Operator::OnBoard, Value::Text(name)) => board.find(name).is_some().into(),
            (Operator::Space, Value::Text(name)) => {
                Value::Text(board.labels[board.locate(name)?].clone()?)
            }
            _ => return None,
        })
    }

    /// An operator with one operand.
    pub(super) fn query(&self, operator: Operator, operand: &Value) -> Run<Value> {
        use Operator::*;
        let (board, policy) = (&self.position.board, self.policy);
        Ok(match operator {
            OnBoard => matches!(operand, Value::Text(name) if board.find(name).is_some()).into(),
            Flag => self.position.flags.contains(&policy.spelled(operand)?).into(),
            IsConst => self.constants.contains_key(&policy.text(operand)?).into(),
            Const => match self.constants.get(&policy.text(operand)?) {
                Some(value) => value.clone(),
                None => policy
                    .assume(Value::Null, || format!("the constant `{operand:.60}` is not set"))?,
            },
            Space | Empty => match (self.cell(operand)?.map(|at| &board.labels[at]), operator) {
                (Some(Some(label)), Space) => Value::Text(label.clone()),
                (Some(Some(label)), _) => label.is_vacancy().into(),
                (cell, _) => {
                    policy.doubt_type(ON_BOARD, operand)?;
                    if cell.is_some() && operator == Space {
                        Value::text(MISSING)
                    } else {
                        Value::False
                    }
                }
            },
            _ => match (self.cell(operand)?.map(|at| board.coordinates(at)), operator) {
                (None, _) => Value::Null,
                (Some((file, _)), File) => Value::Int(file as i64),
                (Some((_, rank)), Rank) => Value::Int(rank as i64),
                (Some((file, _)), FileName) => Value::Text(board.files()[file].clone()),
                (Some((_, rank)), _) => Value::Text(board.ranks()[rank].clone()),
            },
        })
    }

    /// `where`. Off the board it gives a string that is no square: only `onboard` can tell on the site too.
    pub(super) fn square_at_offset(&mut self) -> Run<Value> {
        let (from, policy) = (self.pop(), self.policy);
        let (files, ranks) = (policy.int(&self.pop())?, policy.int(&self.pop())?);
        let board = &self.position.board;
        let to = self.cell(&from)?.and_then(|from| board.offset(from, files, ranks));
        Ok(Value::Text(to.map_or(board.nowhere(), |to| board.name(to)).clone()))
    }

    pub(super) fn find_piece(&mut self, label: &Value, squares: &Value) -> Run<Value> {
        let (label, squares) = (self.policy.text(label)?, self.policy.array(squares)?);
        for (position, square) in squares.values().iter().enumerate() {
            if *self.label(self.square(&self.policy.text(square)?)?) == label {
                return self.walked(position + 1, square.clone());
            }
        }
        self.walked(squares.len(), Value::False)
    }
}
