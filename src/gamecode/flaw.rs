//! What is wrong with a piece of code.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}

impl Flaw {
    pub fn new(line: u32, message: impl Into<String>) -> Flaw {
        Flaw { line, message: message.into() }
    }
}
