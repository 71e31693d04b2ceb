//! The values of GAME Code. Strings and arrays are shared until one of their owners writes.

use std::cell::Cell;
use std::fmt;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use super::Problem;
use super::board::EMPTY;
use crate::gamecode::vocabulary;

mod array;
pub use array::Array;

/// Each payload is one word, which a `bool` is not, so that a value travels in two registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Null,
    False,
    True,
    Int(i64),
    /// The bits of an `f64`. Only the lenient mode makes one.
    Fraction(u64),
    Text(Text),
    Array(Rc<Array>),
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<Array> for Value {
    fn from(array: Array) -> Self {
        Self::Array(Rc::new(array))
    }
}

impl Value {
    pub(super) fn list(values: Vec<Value>) -> Result<Self, Problem> {
        Array::list(values).map(Self::from)
    }

    pub fn text(text: &str) -> Self {
        Self::Text(Text::new(text))
    }

    /// An integer, if it is one that an `f64` holds exactly.
    pub(super) fn real(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            Self::Int(number as i64)
        } else {
            Self::Fraction(number.to_bits())
        }
    }

    /// As in PHP.
    #[inline(always)]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Int(number) => *number != 0,
            Self::True | Self::Fraction(_) => true,
            Self::Null | Self::False => false,
            Self::Text(text) => !matches!(&**text, "" | "0"),
            Self::Array(array) => array.len() > 0,
        }
    }

    /// The value with its type, for a fault's message.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Null | Self::False | Self::True => self.to_string(),
            Self::Int(_) | Self::Fraction(_) => format!("the number {self}"),
            Self::Text(text) => format!("the string \"{text:.60}\""),
            Self::Array(_) => "an array".to_owned(),
        }
    }
}

/// Shows one level of an array, since shared arrays can nest to an enormous size.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::False | Self::True => self.is_true().fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Fraction(bits) => f.pad(&f64::from_bits(*bits).to_string()),
            Self::Text(text) => text.fmt(f),
            Self::Array(array) => {
                f.write_str("(")?;
                for (index, item) in array.values().iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { " " })?;
                    match item {
                        Self::Array(_) => f.write_str("(...)")?,
                        scalar => write!(f, "{scalar:.100}")?,
                    }
                }
                f.write_str(")")
            }
        }
    }
}

/// A string that knows its hash, which makes it cheap to compare and to look up.
#[derive(Clone)]
pub struct Text(Rc<TextData>);

struct TextData {
    hash: u64,
    spells_operator: bool,
    is_quoted: bool,
    /// Where a board last found it as the name of a square.
    place: Cell<u32>,
    text: Box<str>,
}

impl Text {
    pub fn new(text: impl Into<Box<str>>) -> Self {
        Self::written(text.into(), false)
    }

    /// A string that stays one if it is run as a token.
    pub(super) fn quoted(text: &str) -> Self {
        Self::written(text.into(), true)
    }

    fn written(text: Box<str>, is_quoted: bool) -> Self {
        let mut hasher = WordHasher::default();
        hasher.write(text.as_bytes());
        hold(text.len() + OVERHEAD_BYTES);
        Self(Rc::new(TextData {
            hash: hasher.0,
            spells_operator: !text
                .bytes()
                .any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
                && vocabulary::is_operator(&text),
            is_quoted,
            place: Cell::new(0),
            text,
        }))
    }

    #[inline(always)]
    pub(super) fn spells_operator(&self) -> bool {
        self.0.spells_operator
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.0.is_quoted
    }

    /// Whether it is the label of an empty square.
    #[inline(always)]
    pub fn is_vacancy(&self) -> bool {
        &**self == EMPTY
    }

    #[inline(always)]
    pub(super) fn place(&self) -> &Cell<u32> {
        &self.0.place
    }
}

impl Drop for TextData {
    fn drop(&mut self) {
        release(self.text.len() + OVERHEAD_BYTES);
    }
}

impl Deref for Text {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        // The hash tells apart all strings of one length that fit in it.
        let (left, right) = (&self.0.text, &other.0.text);
        self.0.hash == other.0.hash
            && left.len() == right.len()
            && (left.len() <= 8 || left == right)
    }
}

impl Eq for Text {}

impl Hash for Text {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

/// One multiplication for a key that is a number or carries its hash.
#[derive(Clone, Copy, Default)]
pub struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }
}

pub type Set<K> = indexmap::IndexSet<K, BuildHasherDefault<WordHasher>>;
pub type Map<K, V> = indexmap::IndexMap<K, V, BuildHasherDefault<WordHasher>>;

/// The number that a token spells, if it is written as a number prints.
pub fn integer(text: &str) -> Option<i64> {
    let canonical = matches!(text.as_bytes(), [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    if canonical { text.parse().ok() } else { None }
}

/// Roughly what a string or an array takes besides its content.
const OVERHEAD_BYTES: usize = 96;

thread_local! {
    static HELD_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Roughly the memory that this thread's strings and arrays hold.
pub fn held_bytes() -> usize {
    HELD_BYTES.get()
}

fn hold(bytes: usize) {
    HELD_BYTES.set(HELD_BYTES.get() + bytes);
}

fn release(bytes: usize) {
    HELD_BYTES.set(HELD_BYTES.get() - bytes);
}
