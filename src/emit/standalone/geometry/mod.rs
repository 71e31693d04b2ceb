//! Squares and steps as numbers and as sets. Nothing here knows a rule.

mod grid;
mod landings;
mod offsets;
mod region;

pub use grid::{Grid, fits, spans};
pub use landings::{destinations, landings};
pub use offsets::{Offsets, sum};
pub use region::Region;
