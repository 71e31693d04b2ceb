//! Reading and writing variables, their elements, and system variables.

use std::rc::Rc;

use super::{Machine, Reason, Run, array, check_room, expected, int, text};
use crate::courier::Value;
use crate::courier::program::{Access, Slot};
use crate::courier::value::Array;
use crate::gamecode::vocabulary::{System, Word};

#[cold]
fn unset(name: &str) -> Box<Reason> {
    format!("the variable `{name:.60}` is not set").into()
}

/// The array in `holder`, unshared. Adds the elements that this copies to `copied`.
#[inline(always)]
fn unshared<'v>(holder: &'v mut Value, copied: &mut usize) -> Run<&'v mut Array> {
    match holder {
        Value::Array(array) => {
            *copied += if Rc::strong_count(array) > 1 { array.len() } else { 0 };
            Ok(Rc::make_mut(array))
        }
        other => Err(expected("an array", other)),
    }
}

impl Machine<'_> {
    pub(super) fn unset_global(&self, slot: u32) -> Box<Reason> {
        unset(&self.globals.names[slot as usize])
    }

    pub(super) fn unset_local(&self, slot: u32) -> Box<Reason> {
        unset(&self.local_names()[slot as usize])
    }

    fn local_names(&self) -> &[String] {
        self.frames.last().map_or(&[], |frame| &self.program.routines[frame.routine].locals)
    }

    /// The variable whose name is on top of the stack, as whether it is private and its slot.
    fn look_up(&mut self, scope: u32) -> Run<(bool, u32)> {
        let name = self.pop();
        let name = text(&name)?;
        let (names, mut in_sight) =
            (self.local_names(), self.program.scopes[scope as usize].iter().rev());
        if let Some(&slot) =
            in_sight.find(|&&slot| !name.is_empty() && names[slot as usize] == **name)
        {
            return Ok((true, slot));
        }
        if let Some(slot) = self.globals.names.get_index_of(name) {
            return Ok((false, slot as u32));
        }
        if name.is_empty() || name.contains('.') {
            return Err(format!(
                "`{name:.60}` cannot be a computed variable name; use `elem` or `setelem`"
            )
            .into());
        }
        check_room(self.globals.values.len(), "variables")?;
        Rc::make_mut(&mut self.globals.names).insert(name.clone());
        self.globals.values.push(None);
        Ok((false, self.globals.values.len() as u32 - 1))
    }

    pub(super) fn access(&mut self, access: Access, slot: Slot, base: usize, keys: usize) -> Run {
        let (is_local, slot) = match slot {
            Slot::Local(slot) => (true, slot),
            Slot::Global(slot) => (false, slot),
            Slot::Computed(scope) => self.look_up(scope)?,
        };
        let variable = if is_local {
            &mut self.locals[base + slot as usize]
        } else {
            &mut self.globals.values[slot as usize]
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
            (_, _, None) => {
                return Err(if is_local {
                    self.unset_local(slot)
                } else {
                    self.unset_global(slot)
                });
            }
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
