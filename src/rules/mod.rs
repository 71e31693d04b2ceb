//! The reference engine: positions, legal moves and results.
