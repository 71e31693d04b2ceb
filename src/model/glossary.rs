//! The inventor's own names for sets of squares and of pieces, which change no rule.

use std::collections::BTreeSet;

use super::{ByColor, Region, TypeId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Glossary {
    pub regions: Vec<(String, ByColor<Region>)>,
    pub groups: Vec<(String, BTreeSet<TypeId>)>,
}
