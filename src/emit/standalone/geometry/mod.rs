//! Squares and steps as numbers and as sets. Nothing here knows a rule.

mod area;
mod grid;
mod landings;
mod offsets;

pub use area::Area;
pub use grid::{Grid, fits, spans};
pub use landings::{destinations, landings};
pub use offsets::{Offsets, sum};
