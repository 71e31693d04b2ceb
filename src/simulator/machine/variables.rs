//! Reading and writing variables, their elements, and system variables.

use std::rc::Rc;

use indexmap::IndexMap;

use super::{Listed, Machine, Run, check_room};
use crate::gamecode::vocabulary::{System, Word};
use crate::simulator::policy::Policy;
use crate::simulator::program::{Access, Slot};
use crate::simulator::value::{Array, Text};
use crate::simulator::{Problem, Value};

/// A global that `local` or `=name` has set aside.
#[derive(Clone)]
pub struct Hidden {
    /// How many frames there were.
    pub frames: usize,
    global: u32,
    value: Option<Value>,
}

/// The array in `holder`, unshared. Adds the elements that this copies to `copied`.
#[inline(always)]
fn unshared<'v>(holder: &'v mut Value, copied: &mut usize, policy: Policy) -> Run<&'v mut Array> {
    if let Value::Null = holder {
        *holder = Value::Array(policy.array(holder)?);
    }
    let Value::Array(array) = holder else {
        return Err(Problem::expected("an array", holder).into());
    };
    *copied += if Rc::strong_count(array) > 1 { array.len() } else { 0 };
    Ok(Rc::make_mut(array))
}

/// `elem`. What is not there is null.
pub fn element(holder: &Value, key: Value, policy: Policy) -> Run<Value> {
    let Value::Array(items) = holder else {
        return Ok(policy.doubt_type("an array", holder).map(|()| Value::Null)?);
    };
    let key = policy.key(key)?;
    match items.find(&key)? {
        Some(found) => Ok(found.clone()),
        None => Ok(policy.assume(Value::Null, || no_element(&key))?),
    }
}

fn no_element(key: &Value) -> String {
    format!("the array has no element `{key:.60}`")
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn variable(&mut self, slot: Slot) -> &mut Option<Value> {
        match slot {
            Slot::Local(slot) => &mut self.locals[self.base + slot as usize],
            Slot::Global(slot) => {
                if self.globals.values.len() <= slot as usize {
                    self.globals.values.resize(slot as usize + 1, None);
                }
                &mut self.globals.values[slot as usize]
            }
        }
    }

    /// On the site, `#name` stays as it is written.
    #[cold]
    pub(super) fn read_unset(&self, slot: Slot) -> Run<Value> {
        let mut in_sight = self.program.symbols.in_sight(self.site.scope);
        let name = match (in_sight.find(|binding| binding.slot == slot), slot) {
            (Some(binding), _) => binding.name.clone(),
            (None, Slot::Global(number) | Slot::Local(number)) => self.globals.names.name(number),
        };
        let why = || format!("the variable `{name:.60}` is not set");
        Ok(self.policy.assume(Value::text(&format!("#{name}")), why)?)
    }

    /// Takes a computed name from the stack, and leaves there any keys that it has.
    fn pop_path(&mut self) -> Run<(Slot, usize)> {
        let path = self.policy.text(&self.pop())?;
        self.policy.doubt_if(path.is_empty() || path.contains('.'), || {
            format!("`{path:.60}` cannot be a computed variable name; use `elem` or `setelem`")
        })?;
        self.copy(8 * path.len());
        let (name, height) = (path.split('.').next().unwrap_or_default(), self.stack.len());
        self.stack.extend(path.rsplit('.').map(Value::text));
        self.stack.pop();
        let slot = self.program.symbols.resolve(&Text::new(name), self.site.scope)?;
        Ok((slot, self.stack.len() - height))
    }

    /// See [`Op::Access`](crate::simulator::program::Op::Access).
    pub(super) fn access(&mut self, access: Access, slot: Option<Slot>, keys: usize) -> Run {
        let (slot, own_keys) = slot.map_or_else(|| self.pop_path(), |slot| Ok((slot, 0)))?;
        let first_key = self.stack.len() - keys - own_keys;
        if self.variable(slot).is_none() && access != Access::IsSet {
            let is_whole = first_key == self.stack.len();
            if !(is_whole && matches!(access, Access::Set | Access::Unset)) {
                self.read_unset(slot)?;
            }
        }
        // The variable is lent out, so that nothing shares its array.
        let mut variable = self.variable(slot).take();
        match access {
            Access::Read => {
                let whole = variable.clone().unwrap_or(Value::Null);
                let mut keys = self.stack.drain(first_key..).rev();
                let found =
                    keys.try_fold(whole, |holder, key| element(&holder, key, self.policy))?;
                drop(keys);
                self.stack.push(found);
            }
            Access::IsSet => {
                let is_set = self.has(variable.as_ref(), first_key)?;
                self.stack.truncate(first_key);
                self.stack.push(is_set.into());
            }
            Access::Set if first_key == self.stack.len() => variable = self.stack.pop(),
            Access::Unset if first_key == self.stack.len() => variable = None,
            Access::Unset
                if !self.policy.is_strict() && !self.has(variable.as_ref(), first_key)? =>
            {
                self.stack.truncate(first_key)
            }
            _ => self.write(access, variable.get_or_insert(Value::Null), first_key)?,
        }
        *self.variable(slot) = variable;
        Ok(())
    }

    /// Whether the keys on the stack lead to anything but null.
    fn has(&self, mut found: Option<&Value>, first_key: usize) -> Run<bool> {
        for key in self.stack[first_key..].iter().rev() {
            found = match found {
                Some(Value::Array(items)) => items.find(&self.policy.key(key.clone())?)?,
                Some(other) => self.policy.doubt_type("an array", other).map(|()| None)?,
                None => None,
            };
        }
        Ok(!matches!(found, None | Some(Value::Null)))
    }

    /// As in PHP, a write makes the arrays that are missing on its way.
    fn write(&mut self, access: Access, whole: &mut Value, first_key: usize) -> Run {
        let (policy, mut copied) = (self.policy, 0);
        let incoming = match access {
            Access::Unset => Value::Null,
            _ => std::mem::replace(&mut self.stack[first_key - 1], Value::Null),
        };
        let mut holder = unshared(whole, &mut copied, policy)?;
        let path_end = first_key + usize::from(access != Access::Push);
        while self.stack.len() > path_end {
            let (levels, key) = (self.stack.len() - path_end, policy.key(self.pop())?);
            if holder.find(&key)?.is_none() {
                holder.set(&key, policy.assume(Value::Null, || no_element(&key))?)?;
            }
            holder = unshared(holder.get_mut(&key, &incoming, levels)?, &mut copied, policy)?;
        }
        match access {
            Access::Push => holder.push(incoming)?,
            Access::Set => holder.set(&policy.key(self.pop())?, incoming)?,
            _ => {
                copied += holder.len();
                holder.remove(&policy.key(self.pop())?)?;
            }
        }
        self.stack.truncate(first_key - usize::from(access != Access::Unset));
        self.copy(copied);
        self.check_limits()
    }

    /// Reads or writes the variable that `path` names. A value to write is on the stack.
    pub(super) fn access_named(&mut self, access: Access, path: Value) -> Run {
        self.stack.push(path);
        self.access(access, None, 0)
    }

    /// Sets a global aside until the running subroutine or function ends.
    pub(super) fn hide(&mut self, global: u32) -> Run {
        check_room(self.hidden.len(), "local variables")?;
        let value = self.variable(Slot::Global(global)).take();
        self.hidden.push(Hidden { frames: self.frames.len(), global, value });
        Ok(())
    }

    pub(super) fn unhide(&mut self) {
        if let Some(Hidden { global, value, .. }) = self.hidden.pop() {
            *self.variable(Slot::Global(global)) = value;
        }
    }

    /// Where `origin`, `dest`, `moved` or `old` is kept.
    fn last_move(&mut self, name: &str) -> Option<&mut Option<Value>> {
        let at = ["origin", "dest", "moved", "old"].iter().position(|fact| *fact == name)?;
        Some(&mut self.position.last_move[at])
    }

    /// `$name`.
    pub(super) fn system(&mut self, name: &str) -> Run<Value> {
        let known = match self.last_move(name) {
            Some(fact) => fact.clone(),
            None => self.declared.system.get(&Text::new(name)).cloned(),
        };
        match (name, known) {
            (_, Some(value)) => Ok(value),
            ("maxmln", _) => {
                self.knows_length = true;
                Ok(Value::Int(self.moves as i64))
            }
            ("legalmoves", _) => self.legal_moves(),
            ("capturedpieces", _) => self.captured_pieces(),
            _ if name == "groupsets" || System::named(&format!("${name}")).is_some() => Ok(self
                .policy
                .assume(Value::Null, || format!("`${name}` has no known value yet"))?),
            _ => Err(Problem::lacking(&format!("the system variable `${name:.60}`")).into()),
        }
    }

    pub(super) fn set_system(&mut self, name: Text, value: Value) -> Run {
        match (System::named(&format!("${name}")), &value) {
            (Some(System::MaxMln), _) => return Err("`$maxmln` cannot be set".to_owned().into()),
            (Some(System::MaxMove), _) => drop(self.policy.int(&value)?),
            (Some(System::Pieces | System::StarPath), _) => drop(self.policy.array(&value)?),
            (Some(_), _) => drop(self.policy.text(&value)?),
            (None, _) => self.policy.doubt(|| format!("unknown system variable `${name}`"))?,
        }
        if let Some(fact) = self.last_move(&name) {
            *fact = Some(value);
        } else if &*name == "legalmoves" {
            self.listed.clear();
            self.list_entries(&*self.policy.array(&value)?)?;
        } else {
            check_room(self.declared.system.len(), "system variables")?;
            Rc::make_mut(&mut self.declared).system.insert(name, value);
        }
        Ok(())
    }

    fn legal_moves(&mut self) -> Run<Value> {
        let name = |at| Value::Text(self.position.board.name(at).clone());
        let entry = |listed: &Listed| match listed {
            Listed::Pair(from, to) => Value::list(vec![name(*from), name(*to)]),
            Listed::Text(text) => Ok(Value::Text(text.clone())),
        };
        let entries = self.listed.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
        self.walked(entries.len(), Value::list(entries)?)
    }

    /// For each label, how many fewer the board has than it started with.
    fn captured_pieces(&mut self) -> Run<Value> {
        let mut counts = IndexMap::<&Text, i64>::new();
        for (board, weight) in [(&*self.start, 1), (&self.position.board, -1)] {
            for (_, label) in board.named_labels().filter(|(_, label)| !label.is_vacancy()) {
                *counts.entry(label).or_default() += weight;
            }
        }
        let mut captured = Array::default();
        for (label, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            captured.set(&Value::Text(label.clone()), Value::Int(count))?;
        }
        self.walked(self.position.board.labels.len(), captured.into())
    }
}
