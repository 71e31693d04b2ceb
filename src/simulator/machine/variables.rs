//! Reading and writing variables, their elements, and system variables.

use std::rc::Rc;

use super::{Machine, Reason, Run, array, check_room, expected, int, text};
use crate::gamecode::vocabulary::{System, Word};
use crate::simulator::Value;
use crate::simulator::program::{Access, Routine, Slot};
use crate::simulator::value::{Array, Text};

/// A variable's slot among the globals, or in the running frame.
#[derive(Clone, Copy)]
pub enum Place {
    Global(u32),
    Local(u32),
}

/// The array in `holder`, unshared. Adds the elements that this copies to `copied`.
#[inline(always)]
pub fn unshared<'v>(holder: &'v mut Value, copied: &mut usize) -> Run<&'v mut Array> {
    match holder {
        Value::Array(array) => {
            *copied += if Rc::strong_count(array) > 1 { array.len() } else { 0 };
            Ok(Rc::make_mut(array))
        }
        other => Err(expected("an array", other)),
    }
}

impl Machine<'_> {
    /// Where the running frame's private variables start.
    #[inline(always)]
    pub(super) fn base(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.base)
    }

    fn running(&self) -> &Routine {
        &self.program.routines[self.frames.last().map_or(0, |frame| frame.routine)]
    }

    pub(super) fn variable(&mut self, place: Place) -> &mut Option<Value> {
        let base = self.base();
        match place {
            Place::Global(slot) => &mut self.globals.values[slot as usize],
            Place::Local(slot) => &mut self.locals[base + slot as usize],
        }
    }

    fn name_of(&self, place: Place) -> &str {
        match place {
            // The name of a static variable goes on to say whose it is.
            Place::Global(slot) => {
                self.globals.names[slot as usize].split(' ').next().unwrap_or("")
            }
            Place::Local(slot) => &self.running().locals[slot as usize],
        }
    }

    #[cold]
    fn unset(&self, place: Place) -> Box<Reason> {
        format!("the variable `{:.60}` is not set", self.name_of(place)).into()
    }

    /// On the site, `#name` stays as it is written.
    #[cold]
    pub(super) fn read_unset(&mut self, place: Place) -> Run {
        if !self.program.is_lenient() {
            return Err(self.unset(place));
        }
        self.stack.push(Value::text(&format!("#{}", self.name_of(place))));
        Ok(())
    }

    /// The variable that a name means among the private ones of `scope`, and the globals.
    pub(super) fn place_named(&mut self, name: &Text, scope: u32) -> Run<Place> {
        let (routine, mut in_sight) =
            (self.running(), self.program.scopes[scope as usize].iter().rev());
        if let Some(&slot) =
            in_sight.find(|&&slot| !name.is_empty() && routine.locals[slot as usize] == **name)
        {
            return Ok(Place::Local(slot));
        }
        match routine.statics.get(&**name) {
            Some(&slot) => Ok(Place::Global(slot)),
            None => self.global_named(name).map(Place::Global),
        }
    }

    pub(super) fn global_named(&mut self, name: &Text) -> Run<u32> {
        if let Some(slot) = self.globals.names.get_index_of(name) {
            return Ok(slot as u32);
        }
        if !self.program.is_lenient() && (name.is_empty() || name.contains('.')) {
            return Err(format!(
                "`{name:.60}` cannot be a computed variable name; use `elem` or `setelem`"
            )
            .into());
        }
        check_room(self.globals.values.len(), "variables")?;
        Rc::make_mut(&mut self.globals.names).insert(name.clone());
        self.globals.values.push(None);
        Ok(self.globals.values.len() as u32 - 1)
    }

    pub(super) fn access(&mut self, access: Access, slot: Slot, keys: usize) -> Run {
        let place = match slot {
            Slot::Local(slot) => Place::Local(slot),
            Slot::Global(slot) => Place::Global(slot),
            Slot::Computed(scope) => {
                let name = self.pop();
                self.place_named(text(&name)?, scope)?
            }
        };
        if self.program.is_lenient() {
            let keys = self.stack.split_off(self.stack.len() - keys);
            return self.access_leniently(access, place, keys);
        }
        let base = self.base();
        let variable = match place {
            Place::Global(slot) => &mut self.globals.values[slot as usize],
            Place::Local(slot) => &mut self.locals[base + slot as usize],
        };
        let first_key = self.stack.len() - keys;
        match (access, keys, variable) {
            (Access::Set, 0, variable) => *variable = self.stack.pop(),
            (Access::Unset, 0, variable) => *variable = None,
            (Access::IsSet, _, variable) => {
                let mut found = variable.as_ref();
                for key in self.stack.drain(first_key..).rev() {
                    found = found.map_or(Ok(None), |holder| Run::Ok(array(holder)?.find(&key)?))?;
                }
                self.stack.push(Value::Bool(!matches!(found, None | Some(Value::Null))));
            }
            (_, _, None) => return Err(self.unset(place)),
            (Access::Read, _, Some(value)) => {
                let mut value = &*value;
                for key in self.stack.drain(first_key..).rev() {
                    value = array(value)?.get(&key)?;
                }
                self.stack.push(value.clone());
            }
            (Access::Set | Access::Push | Access::Unset, _, Some(value)) => {
                let (below, keys) = self.stack.split_at_mut(first_key);
                let (incoming, rest) = match (access, below.last_mut()) {
                    (Access::Set | Access::Push, Some(top)) => {
                        (std::mem::replace(top, Value::Null), first_key - 1)
                    }
                    _ => (Value::Null, first_key),
                };
                let mut copied = 0;
                let mut holder = unshared(value, &mut copied)?;
                let path = &keys[usize::from(access != Access::Push)..];
                for (levels, key) in path.iter().enumerate().rev() {
                    holder = unshared(holder.get_mut(key, &incoming, levels + 1)?, &mut copied)?;
                }
                match access {
                    Access::Push => holder.push(incoming)?,
                    Access::Set => holder.set(&keys[0], incoming)?,
                    _ => {
                        copied += holder.len();
                        holder.remove(&keys[0])?;
                    }
                }
                self.stack.truncate(rest);
                self.copy(copied);
                self.check_limits()?;
            }
        }
        Ok(())
    }

    pub(super) fn system(&self, system: System) -> Run<Value> {
        let value = match system {
            System::MaxMln => return Ok(Value::Int(self.moves as i64)),
            System::Origin => self.position.origin.as_ref(),
            System::Dest => self.position.dest.as_ref(),
            System::Moved => self.position.moved.as_ref(),
            System::Old => self.position.old.as_ref(),
            System::MaxMove | System::Pieces | System::Dir | System::StarPath => {
                self.settings.get(system.word())
            }
        };
        Ok(value.ok_or_else(|| format!("`{}` has no known value yet", system.word()))?.clone())
    }

    pub(super) fn set_system(&mut self, system: System) -> Run {
        let value = self.pop();
        match system {
            System::MaxMln => return Err("`$maxmln` cannot be set".to_owned().into()),
            System::MaxMove => int(&value).map(drop)?,
            System::Pieces | System::StarPath => array(&value).map(drop)?,
            System::Origin | System::Dest | System::Moved | System::Old | System::Dir => {
                text(&value).map(drop)?
            }
        }
        match system {
            System::Origin => self.position.origin = Some(value),
            System::Dest => self.position.dest = Some(value),
            System::Moved => self.position.moved = Some(value),
            System::Old => self.position.old = Some(value),
            _ => drop(self.settings.insert(system.word(), value)),
        }
        Ok(())
    }
}
