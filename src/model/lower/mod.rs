//! From the syntax tree to the rules model.

pub mod xbetza;
