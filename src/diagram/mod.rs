//! From a definition's text to a syntax tree with spans.

pub mod xbetza;
