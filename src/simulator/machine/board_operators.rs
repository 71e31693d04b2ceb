//! Operators that read the board, the move, flags and constants.

use std::rc::Rc;

use super::{Machine, Run, array, expected, int, list, spelled, text};
use crate::gamecode::vocabulary::{Operator, System};
use crate::simulator::Value;
use crate::simulator::value::{Array, Text};

impl Machine<'_> {
    /// The place of a square that exists.
    #[inline]
    pub(super) fn square(&self, name: &Value) -> Run<usize> {
        self.position.board.find(text(name)?).ok_or_else(|| expected("a square of the board", name))
    }

    /// The place of a square of the grid, even a missing one.
    #[inline]
    fn cell(&self, name: &Value) -> Run<usize> {
        self.position.board.locate(text(name)?).ok_or_else(|| expected("a square", name))
    }

    #[inline]
    pub(super) fn label(&self, at: usize) -> &Text {
        self.position.board.labels[at].as_ref().unwrap_or(&self.linked.empty)
    }

    /// An operator without operands.
    pub(super) fn fact(&mut self, operator: Operator) -> Run<Value> {
        let board = &self.position.board;
        let squares = board.labels.len();
        match operator {
            Operator::ThisMove => Ok(self.this_move.clone()),
            Operator::Mln => Ok(Value::Int(self.move_number as i64)),
            Operator::Origin => self.system(System::Origin),
            Operator::Dest => self.system(System::Dest),
            Operator::Moved => self.system(System::Moved),
            Operator::Old => self.system(System::Old),
            Operator::Capture => {
                Ok(Value::Bool(*text(&self.system(System::Old)?)? != self.linked.empty))
            }
            Operator::LastFile => Ok(Value::Int(board.files().len() as i64 - 1)),
            Operator::LastRank => Ok(Value::Int(board.ranks().len() as i64 - 1)),
            Operator::FenCode => {
                let fen = board.fen();
                self.walk(squares)?;
                self.string(fen)
            }
            Operator::Spaces => {
                let names = list(
                    board.named_labels().map(|(name, _)| Value::Text(name.clone())).collect(),
                )?;
                self.walked(squares, names)
            }
            _ => {
                let case = if operator == Operator::OnlyUpper {
                    u8::is_ascii_uppercase
                } else {
                    u8::is_ascii_lowercase
                };
                let mut pieces = Array::default();
                for (name, label) in
                    board.named_labels().filter(|(_, label)| label.as_bytes().iter().any(case))
                {
                    pieces.set(&Value::Text(name.clone()), Value::Text(label.clone()))?;
                }
                self.walked(squares, Value::Array(Rc::new(pieces)))
            }
        }
    }

    /// An operator with one operand.
    pub(super) fn query(&self, operator: Operator, operand: &Value) -> Run<Value> {
        let board = &self.position.board;
        Ok(match operator {
            Operator::Space => Value::Text(self.label(self.square(operand)?).clone()),
            Operator::Empty => Value::Bool(*self.label(self.square(operand)?) == self.linked.empty),
            Operator::OnBoard => {
                Value::Bool(matches!(operand, Value::Text(name) if board.find(name).is_some()))
            }
            Operator::File => Value::Int(board.coordinates(self.cell(operand)?).0 as i64),
            Operator::Rank => Value::Int(board.coordinates(self.cell(operand)?).1 as i64),
            Operator::FileName => {
                Value::Text(board.files()[board.coordinates(self.cell(operand)?).0].clone())
            }
            Operator::RankName => {
                Value::Text(board.ranks()[board.coordinates(self.cell(operand)?).1].clone())
            }
            Operator::Flag => Value::Bool(self.position.flags.contains(&spelled(operand)?)),
            Operator::IsConst => Value::Bool(self.constants.contains_key(text(operand)?)),
            _ => {
                let name = text(operand)?;
                self.constants
                    .get(name)
                    .ok_or_else(|| format!("the constant `{name:.60}` is not set"))?
                    .clone()
            }
        })
    }

    /// `where`. Off the board it gives a string that is no square: only `onboard` can tell on the site too.
    pub(super) fn step(&self, from: &Value, files: &Value, ranks: &Value) -> Run<Value> {
        let board = &self.position.board;
        let to = board.offset(self.cell(from)?, int(files)?, int(ranks)?);
        Ok(Value::Text(to.map_or(&self.linked.nowhere, |to| board.name(to)).clone()))
    }

    pub(super) fn find_piece(&mut self, label: &Value, squares: &Value) -> Run<Value> {
        let (label, squares) = (text(label)?, array(squares)?.values());
        for (position, square) in squares.iter().enumerate() {
            if self.label(self.square(square)?) == label {
                return self.walked(position + 1, square.clone());
            }
        }
        self.walked(squares.len(), Value::Bool(false))
    }
}
