//! How often each hook of the house rules did something. One that never does is likely a slip.

use std::collections::BTreeMap;
use std::fmt;

use super::session::{Offered, Session};
use crate::emit::house_rules::{Hook, Part};
use crate::simulator::{Globals, Value};

#[derive(Clone, Copy, Debug)]
struct Doings {
    hook: Hook,
    line: u32,
    forbidden: u64,
    changed: u64,
}

/// By the place of each definition in the file. It displays as lines of a report.
#[derive(Clone, Debug, Default)]
pub struct HouseTally(BTreeMap<usize, Doings>);

fn count(globals: &Globals, name: &str) -> u64 {
    match globals.get(name) {
        Some(Value::Int(count)) => count.unsigned_abs(),
        _ => 0,
    }
}

/// For each part, whether it changed anything in the move that has just been played.
pub fn changed_by(parts: &[Part], globals: &Globals) -> Vec<bool> {
    parts.iter().map(|part| count(globals, &part.has_changed) > 0).collect()
}

impl HouseTally {
    /// Counts what one page has forbidden, and what its listed moves change.
    pub fn note(&mut self, session: &Session, offered: &[Offered]) {
        let doings = |(place, part): (usize, &Part)| {
            let forbidden = count(&session.page.globals, &part.forbidden);
            let changed =
                offered.iter().filter(|offer| offer.played.changed_by[place]).count() as u64;
            (place, Doings { hook: part.hook, line: part.line, forbidden, changed })
        };
        self.add(HouseTally(session.simulation.counted.iter().enumerate().map(doings).collect()));
    }

    pub fn add(&mut self, other: HouseTally) {
        for (place, more) in other.0 {
            let sum = self.0.entry(place).or_insert(Doings { forbidden: 0, changed: 0, ..more });
            sum.forbidden += more.forbidden;
            sum.changed += more.changed;
        }
    }
}

impl fmt::Display for HouseTally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let moves = |count: u64| format!("{count} move{}", if count == 1 { "" } else { "s" });
        for &Doings { hook, line, forbidden, changed } in self.0.values() {
            let (name, forbade) = (hook.name(), format!("forbade {}", moves(forbidden)));
            let acted = format!("changed something in {}", moves(changed));
            let (did, never) = match hook {
                Hook::Forbids => (forbade, "forbade a move"),
                Hook::Effects => (format!("{forbade}, {acted}"), "forbade or changed anything"),
                Hook::AfterMove => (acted, "changed anything"),
            };
            writeln!(formatter, "  {name}, line {line}: {did}")?;
            if forbidden + changed == 0 {
                writeln!(
                    formatter,
                    "  warning: {name} on line {line} never {never}; check its tests, or play more games"
                )?;
            }
        }
        Ok(())
    }
}
