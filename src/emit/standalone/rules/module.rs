//! What a rule's file provides, and the names that such files share.

pub use Shortcut::*;
pub use Soundness::*;

pub use crate::emit::standalone::bits::{EVERY_SECTOR, flag, leg, traits};
pub use crate::emit::standalone::codes::{Man, State};
pub use crate::emit::standalone::facts::inner;
pub use crate::emit::standalone::geometry::{Area, Offsets, sum};
pub use crate::emit::standalone::plan::Plan;
pub use crate::emit::standalone::shortcut::{Moves, Shortcut, Soundness};
pub use crate::emit::standalone::values::{Bits, Pool, Values, by_side, record};
pub(crate) use crate::emit::template::{Template, template};
pub use crate::gamecode::tree::Expr;
pub use crate::model::Condition;
pub use crate::rule::Rule;

pub struct Module {
    /// Its state, its routines, and its hooks for the runtime's points.
    pub template: Template,
    /// Gives the values that the template declares.
    pub give: fn(&Plan, &mut Values),
    /// Whether a shortcut stays sound under the rule.
    pub allows: fn(&Plan, Shortcut, Moves) -> Soundness,
}
