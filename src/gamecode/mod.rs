//! The GAME Code language.

mod flaw;
pub mod tokens;
pub mod vocabulary;

pub use flaw::Flaw;
