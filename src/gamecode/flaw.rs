//! What is wrong with a piece of code.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Counted from 1.
    pub line: u32,
    pub message: String,
    /// Whether the code may be sound, and only too much for us.
    pub is_limit: bool,
}

impl Flaw {
    pub fn new(line: u32, message: impl Into<String>) -> Flaw {
        Flaw { line, message: message.into(), is_limit: false }
    }
}
