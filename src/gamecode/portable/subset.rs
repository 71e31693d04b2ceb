//! The commands and operators of the subset.

use crate::gamecode::tree::Origin;
use crate::gamecode::vocabulary::{Command, Operator};

pub const COMMANDS: &[Command] = {
    use Command::*;
    &[Include, Ban, SetFlag, Say, Die, Add, Empty, SetLegal, SetConst, Won, Lost, Drawn, Resign]
};

pub const OPERATORS: &[Operator] = {
    use Operator::*;
    &[
        Add, Subtract, Multiply, BitAnd, ShiftLeft, Equal, Unequal, Less, Greater, Not, Cond, Join,
        Chr, Explode, Trim, Array, Elem, Count, ThisMove, Mln, OnBoard, Where, Space, Spaces,
        Empty, FindPiece, Const, IsConst, Rand,
    ]
};

/// A form that the site may read otherwise, and what to write instead.
#[derive(Debug, PartialEq, Eq)]
pub struct Unportable {
    pub origin: Origin,
    pub reason: String,
}
