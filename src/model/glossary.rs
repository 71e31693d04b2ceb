//! The inventor's own names for sets of squares and of pieces, which change no rule.

use super::{ByColor, Region, TypeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glossary {
    pub regions: Vec<(String, ByColor<Region>)>,
    pub groups: Vec<(String, TypeSet)>,
}
