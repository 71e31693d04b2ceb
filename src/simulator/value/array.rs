//! A PHP array: ordered, with integer and string keys.

use std::hash::{Hash, Hasher};

use super::{OVERHEAD_BYTES, Set, Text, Value, hold, integer, release};
use crate::simulator::{Problem, limits};

const ELEMENT_BYTES: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Key {
    Int(i64),
    Text(Text),
}

impl Hash for Key {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Int(number) => state.write_u64(*number as u64),
            Self::Text(text) => text.hash(state),
        }
    }
}

impl Key {
    #[inline(always)]
    fn of(value: &Value) -> Result<Self, Problem> {
        match value {
            Value::Int(number) => Ok(Self::Int(*number)),
            Value::Text(text) => {
                Ok(integer(text).map_or_else(|| Self::Text(text.clone()), Self::Int))
            }
            other => {
                Err(format!("a key must be a number or a string, not {}", other.describe()).into())
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Keys {
    /// 0, 1, 2…
    Counted,
    Listed {
        keys: Set<Key>,
        next: i64,
    },
    /// After `unique` or `diff` dropped an element: the site may or may not renumber the rest.
    Unknown,
}

const UNKNOWN_KEYS: &str =
    "the keys of an array that `unique` or `diff` shortened are unknown; renumber it with `merge`";

#[derive(Debug, PartialEq, Eq)]
pub struct Array {
    values: Vec<Value>,
    keys: Keys,
    /// At least the number of levels, this one included.
    depth: usize,
    /// Whether the code has it in a place where it may be meant as an expression.
    is_brackets: bool,
}

impl Array {
    pub fn list(values: Vec<Value>) -> Result<Self, Problem> {
        let mut array = Self::held(values, Keys::Counted, 1);
        array.depth = array.values.iter().map(depth).max().unwrap_or(0) + 1;
        array.check_limits().map(|()| array)
    }

    /// From scalars, by names that differ.
    pub fn by_name(entries: impl Iterator<Item = (Text, Value)>) -> Result<Self, Problem> {
        let (names, values): (Vec<_>, Vec<_>) = entries.unzip();
        let keys = names.into_iter().map(|name| Key::of(&Value::Text(name)));
        let mut set = Set::with_capacity_and_hasher(values.len(), Default::default());
        for key in keys {
            set.insert(key?);
        }
        let numbers = set.iter().map(|key| if let Key::Int(number) = key { *number } else { -1 });
        let next = numbers.fold(0, |next, number| number.saturating_add(1).max(next));
        Ok(Self::held(values, Keys::Listed { keys: set, next }, 1))
    }

    pub fn as_brackets(&self) -> Self {
        let mut brackets = self.clone();
        brackets.is_brackets = true;
        brackets
    }

    pub fn is_brackets(&self) -> bool {
        self.is_brackets
    }

    fn held(values: Vec<Value>, keys: Keys, depth: usize) -> Self {
        hold(OVERHEAD_BYTES + values.len() * ELEMENT_BYTES);
        Self { values, keys, depth, is_brackets: false }
    }

    /// The elements that `keep` accepts.
    pub fn filtered(&self, mut keep: impl FnMut(&Value) -> bool) -> Self {
        let values: Vec<Value> = self.values.iter().filter(|value| keep(value)).cloned().collect();
        let keys_stay = self.keys == Keys::Counted && self.values.starts_with(&values);
        Self::held(values, if keys_stay { Keys::Counted } else { Keys::Unknown }, self.depth)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    #[inline(always)]
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The key of the element at a position.
    pub fn key_at(&self, position: usize) -> Result<Value, Problem> {
        match &self.keys {
            Keys::Counted => Ok(Value::Int(position as i64)),
            Keys::Listed { keys, .. } => Ok(match &keys[position] {
                Key::Int(number) => Value::Int(*number),
                Key::Text(text) => Value::Text(text.clone()),
            }),
            Keys::Unknown => Err(UNKNOWN_KEYS.to_owned().into()),
        }
    }

    #[inline(always)]
    fn position(&self, key: &Value) -> Result<Option<usize>, Problem> {
        let counted = |index: i64| usize::try_from(index).ok().filter(|&at| at < self.len());
        if let (Keys::Counted, Value::Int(index)) = (&self.keys, key) {
            return Ok(counted(*index));
        }
        match (&self.keys, Key::of(key)?) {
            (Keys::Counted, Key::Int(index)) => Ok(counted(index)),
            (Keys::Counted, Key::Text(_)) => Ok(None),
            (Keys::Listed { keys, .. }, key) => Ok(keys.get_index_of(&key)),
            (Keys::Unknown, _) => Err(UNKNOWN_KEYS.to_owned().into()),
        }
    }

    #[inline(always)]
    pub fn find(&self, key: &Value) -> Result<Option<&Value>, Problem> {
        Ok(self.position(key)?.map(|at| &self.values[at]))
    }

    /// An element that is about to receive `incoming`, `levels` levels further down.
    pub fn get_mut(
        &mut self,
        key: &Value,
        incoming: &Value,
        levels: usize,
    ) -> Result<&mut Value, Problem> {
        self.depth = self.depth.max(depth(incoming) + levels + 1);
        self.check_limits()?;
        let at = self.position(key)?.ok_or_else(|| missing(key))?;
        Ok(&mut self.values[at])
    }

    pub fn set(&mut self, key: &Value, value: Value) -> Result<(), Problem> {
        self.depth = self.depth.max(depth(&value) + 1);
        if let Some(at) = self.position(key)? {
            self.values[at] = value;
            return self.check_limits();
        }
        let key = Key::of(key)?;
        if key != Key::Int(self.len() as i64) {
            self.list_keys();
        }
        self.append(key, value)
    }

    pub fn push(&mut self, value: Value) -> Result<(), Problem> {
        self.depth = self.depth.max(depth(&value) + 1);
        match self.keys {
            Keys::Listed { next: i64::MAX, .. } => {
                Err("the array has no next key".to_owned().into())
            }
            Keys::Listed { next, .. } => self.append(Key::Int(next), value),
            Keys::Counted | Keys::Unknown => self.append(Key::Int(0), value),
        }
    }

    /// Appends as PHP's `array_merge` does: a string key stays, and a number is replaced.
    pub fn take_from(
        &mut self,
        other: &Self,
        positions: std::ops::Range<usize>,
    ) -> Result<(), Problem> {
        positions.into_iter().try_for_each(|at| match other.key_at(at) {
            Ok(key @ Value::Text(_)) => self.set(&key, other.values[at].clone()),
            _ => self.push(other.values[at].clone()),
        })
    }

    /// The other elements keep their keys.
    pub fn remove(&mut self, key: &Value) -> Result<(), Problem> {
        let at = self.position(key)?.ok_or_else(|| missing(key))?;
        self.list_keys();
        if let Keys::Listed { keys, .. } = &mut self.keys {
            keys.shift_remove_index(at);
        }
        self.values.remove(at);
        release(ELEMENT_BYTES);
        Ok(())
    }

    fn append(&mut self, key: Key, value: Value) -> Result<(), Problem> {
        if let Keys::Listed { keys, next } = &mut self.keys {
            if let Key::Int(number) = key {
                *next = number.saturating_add(1).max(*next);
            }
            keys.insert(key);
        }
        self.values.push(value);
        hold(ELEMENT_BYTES);
        self.check_limits()
    }

    fn list_keys(&mut self) {
        if matches!(self.keys, Keys::Counted) {
            let next = self.len() as i64;
            self.keys = Keys::Listed { keys: (0..next).map(Key::Int).collect(), next };
        }
    }

    #[inline(always)]
    fn check_limits(&self) -> Result<(), Problem> {
        if self.len() > limits::ELEMENTS {
            Err(limits::passed("an array grew", limits::ELEMENTS, "elements"))
        } else if self.depth > limits::NESTING {
            Err(limits::passed("arrays are nested", limits::NESTING, "levels"))
        } else {
            Ok(())
        }
    }
}

impl Default for Array {
    fn default() -> Self {
        Self::held(Vec::new(), Keys::Counted, 1)
    }
}

impl Clone for Array {
    fn clone(&self) -> Self {
        Self::held(self.values.clone(), self.keys.clone(), self.depth)
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        release(OVERHEAD_BYTES + self.len() * ELEMENT_BYTES);
    }
}

#[inline(always)]
fn depth(value: &Value) -> usize {
    if let Value::Array(array) = value { array.depth } else { 0 }
}

#[cold]
fn missing(key: &Value) -> Problem {
    format!("the array has no element `{key:.60}`").into()
}
