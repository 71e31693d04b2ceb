//! Variables by name, which may be unset, and elements that may be missing.

use std::rc::Rc;

use super::super::variables::{Place, unshared};
use super::super::{Listed, Machine, Run, array, check_room, list};
use super::term::{Meaning, Reference, Term};
use super::{lacking, php};
use crate::gamecode::vocabulary::{Operator, System, Word};
use crate::simulator::program::Access;
use crate::simulator::value::{Array, Text};
use crate::simulator::{Value, limits};

/// The element at the end of `keys`, outermost first.
fn element<'v>(mut value: Option<&'v Value>, keys: &[Value]) -> Run<Option<&'v Value>> {
    for key in keys {
        let Some(Value::Array(holder)) = value else { return Ok(None) };
        value = holder.find(&php::key(key)?)?;
    }
    Ok(value)
}

fn empty_array() -> Value {
    Value::Array(Rc::default())
}

impl Machine<'_> {
    /// A token with its variables replaced.
    pub(super) fn replaced(&mut self, term: &Term) -> Run<Value> {
        match &term.meaning {
            Meaning::Reference(reference) => {
                Ok(self.read(reference)?.unwrap_or_else(|| term.written.clone()))
            }
            Meaning::Interpolated { is_quoted } => {
                let text = self.interpolated(&php::string(&term.written))?;
                match Term::of(&text) {
                    term @ Term { meaning: Meaning::Reference(_), .. } if !is_quoted => {
                        self.replaced(&term)
                    }
                    _ => Ok(text),
                }
            }
            _ => Ok(term.written.clone()),
        }
    }

    fn interpolated(&mut self, mut rest: &str) -> Run<Value> {
        let mut text = String::new();
        while let Some((before, (path, after))) =
            rest.split_once("{#").and_then(|(before, open)| Some((before, open.split_once('}')?)))
            && text.len() <= limits::STRING_BYTES
        {
            let value = self.read(&Reference::new('#', path))?;
            text += before;
            text += &php::string(&value.unwrap_or_else(|| Value::text(&format!("#{path}"))));
            rest = after;
        }
        self.string(text + rest)
    }

    /// `None` for a variable that is not set. An element that is missing is null.
    fn read(&mut self, reference: &Reference) -> Run<Option<Value>> {
        if let Some(value) = self.named_argument(reference)? {
            return Ok(Some(value));
        }
        let name = || [Value::Text(reference.name.clone()), Value::Null, Value::Null];
        let whole = match (reference.sigil, reference.argument()) {
            (_, Some(number)) => self.lenient.arguments.numbered.get(number).cloned(),
            ('$', _) => Some(self.read_system(&reference.name)?),
            ('@', _) => Some(self.apply_leniently(Operator::Const, name())?),
            ('?', _) => Some(self.apply_leniently(Operator::Flag, name())?),
            _ => {
                let place = self.place_named(&reference.name, self.lenient.scope)?;
                self.variable(place).clone()
            }
        };
        let found = element(whole.as_ref(), &reference.keys)?.cloned();
        Ok(found.or(whole.map(|_| Value::Null)))
    }

    pub(super) fn named_argument(&self, reference: &Reference) -> Run<Option<Value>> {
        let mut named = self.lenient.arguments.named.iter().rev();
        match named.find(|(name, _)| reference.sigil == '#' && *name == reference.name) {
            Some((_, value)) => {
                Ok(Some(element(Some(value), &reference.keys)?.cloned().unwrap_or(Value::Null)))
            }
            None => Ok(None),
        }
    }

    /// What `var` reads.
    pub(super) fn read_path(&mut self, path: &str) -> Run<Option<Value>> {
        self.copy(path.len());
        self.read(&Reference::new('#', path))
    }

    /// Sets, pushes to or unsets what `path` names, or its element `key`.
    pub(super) fn write_path(
        &mut self,
        access: Access,
        path: &str,
        key: Option<Value>,
        value: Value,
    ) -> Run {
        self.copy(path.len());
        let Reference { name, mut keys, .. } = Reference::new('#', path);
        keys.extend(key);
        let place = self.place_named(&name, self.lenient.scope)?;
        self.write(access, place, &keys, value)
    }

    pub(super) fn pop_from(&mut self, path: &str) -> Run<Value> {
        let whole = self.read_path(path)?.unwrap_or(Value::Null);
        let Value::Array(items) = &whole else { return Ok(Value::Null) };
        let mut rest = Array::default();
        rest.take_from(items, 0..items.len().saturating_sub(1))?;
        self.copy(8 * rest.len());
        self.write_path(Access::Set, path, None, Value::Array(Rc::new(rest)))?;
        Ok(items.values().last().cloned().unwrap_or(Value::Null))
    }

    /// A compiled access. The keys are on the stack, outermost on top, and below them any value.
    pub(in super::super) fn access_leniently(
        &mut self,
        access: Access,
        place: Place,
        mut keys: Vec<Value>,
    ) -> Run {
        keys.reverse();
        match access {
            Access::Read | Access::IsSet => {
                let found = element(self.variable(place).as_ref(), &keys)?.cloned();
                self.stack.push(match access {
                    Access::Read => found.unwrap_or(Value::Null),
                    _ => Value::Bool(found.is_some_and(|value| value != Value::Null)),
                });
                Ok(())
            }
            Access::Unset => self.write(access, place, &keys, Value::Null),
            Access::Set | Access::Push => {
                let value = self.pop();
                self.write(access, place, &keys, value)
            }
        }
    }

    /// As in PHP, a write makes the arrays that are missing on its way.
    fn write(&mut self, access: Access, place: Place, keys: &[Value], value: Value) -> Run {
        let variable = self.variable(place);
        let (path, last) = match (access, keys) {
            (Access::Unset, _) if element(variable.as_ref(), keys)?.is_none() => return Ok(()),
            (Access::Push, _) => (keys, None),
            (_, [path @ .., last]) => (path, Some(php::key(last)?)),
            (_, []) => {
                *variable = (access == Access::Set).then_some(value);
                return Ok(());
            }
        };
        let mut copied = 0;
        let whole = variable.get_or_insert(Value::Null);
        if *whole == Value::Null {
            *whole = empty_array();
        }
        let mut holder = unshared(whole, &mut copied)?;
        for (depth, key) in path.iter().enumerate() {
            let key = php::key(key)?;
            if matches!(holder.find(&key)?, None | Some(Value::Null)) {
                holder.set(&key, empty_array())?;
            }
            holder = unshared(holder.get_mut(&key, &value, path.len() - depth)?, &mut copied)?;
        }
        match (access, last) {
            (Access::Unset, Some(key)) => {
                copied += holder.len();
                holder.remove(&key)?;
            }
            (_, Some(key)) => holder.set(&key, value)?,
            (_, None) => holder.push(value)?,
        }
        self.copy(copied);
        self.check_limits()
    }

    /// `local`: the global of this name is set aside until the running subroutine ends.
    pub(super) fn hide(&mut self, name: &Text) -> Run {
        let (slot, frames) = (self.global_named(name)?, self.frames.len());
        let value = self.globals.values[slot as usize].take();
        // What Pre-Game declares stays in sight of the other fields.
        if self.frames.last().is_some_and(|frame| frame.routine > 0) {
            check_room(self.lenient.hidden.len(), "local variables")?;
            self.lenient.hidden.push((frames, slot, value));
        }
        Ok(())
    }

    /// Ends the `local` variables of subroutines that have returned.
    #[inline]
    pub(in super::super) fn unhide(&mut self) {
        let frames = self.frames.len();
        while let Some((_, slot, value)) = self.lenient.hidden.pop_if(|(at, ..)| *at > frames) {
            self.globals.values[slot as usize] = value;
        }
    }

    pub(super) fn read_system(&mut self, name: &str) -> Run<Value> {
        if let Some(system) = System::named(&format!("${name}")) {
            self.knows_length |= system == System::MaxMln;
            return Ok(self.system(system).unwrap_or(Value::Null));
        }
        let board = &self.position.board;
        match (name, self.lenient.system.get(&Text::new(name))) {
            (_, Some(value)) => Ok(value.clone()),
            ("groupsets", _) => Ok(Value::Null),
            ("legalmoves", _) => {
                let name = |at| Value::Text(board.name(at).clone());
                let entry = |listed: &Listed| match listed {
                    Listed::Pair(from, to) => list(vec![name(*from), name(*to)]),
                    Listed::Text(text) => Ok(Value::Text(text.clone())),
                };
                let entries = self.listed.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
                self.walked(entries.len(), list(entries)?)
            }
            ("capturedpieces", _) => self.captured_pieces(),
            _ => Err(lacking(&format!("the system variable `${name:.60}`"))),
        }
    }

    /// For each label, how many fewer the board has than it started with.
    fn captured_pieces(&mut self) -> Run<Value> {
        let mut counts = indexmap::IndexMap::<&Text, i64>::new();
        let start = self.lenient.start.iter().map(|start| (&**start, 1));
        for (board, weight) in start.chain([(&self.position.board, -1)]) {
            for (_, label) in board.named_labels().filter(|(_, it)| **it != self.linked.empty) {
                *counts.entry(label).or_default() += weight;
            }
        }
        let mut captured = Array::default();
        for (label, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            captured.set(&Value::Text(label.clone()), Value::Int(count))?;
        }
        self.walked(self.position.board.labels.len(), Value::Array(Rc::new(captured)))
    }

    pub(super) fn write_system(&mut self, name: Text, value: Value) -> Run {
        if let Some(system) = System::named(&format!("${name}")) {
            self.stack.push(value);
            return self.set_system(system);
        }
        if &*name != "legalmoves" {
            check_room(self.lenient.system.len(), "system variables")?;
            self.lenient.system.insert(name, value);
            return Ok(());
        }
        self.listed.clear();
        array(&value)?.values().iter().try_for_each(|entry| self.list_entry(entry))
    }
}
