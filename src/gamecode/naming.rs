//! Names the variables and routines. The site may let a routine see its caller's variables, so two
//! routines share a name only if neither can call the other.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::program::Program;

/// `walk` and `step` give `walkStep`.
fn joined(first: &str, second: &str) -> String {
    first.to_owned() + &second[..1].to_uppercase() + &second[1..]
}

fn own(name: &str) -> String {
    joined(if name.starts_with(char::is_uppercase) { "Own" } else { "own" }, name)
}

pub fn name(program: &mut Program, is_taken: &dyn Fn(&str) -> bool) {
    let mut names = IndexSet::new();
    program.walk(|statement| statement.kind.names(&mut |name| _ = names.insert(name.clone())));
    let (mut globals, mut renamed) = (HashSet::new(), HashMap::new());
    for name in names.iter().filter(|name| !name.contains('/')) {
        let is_fixed = program.exports.contains(&name.as_str())
            || program.imports.iter().any(|(import, _)| import == name);
        let mut new = name.clone();
        while !is_fixed && (is_taken(&new) || new != *name && names.contains(&new)) {
            new = own(&new);
        }
        globals.insert(new.clone());
        renamed.insert(name.clone(), new);
    }

    let graph = program.call_graph();
    let reaches: HashMap<_, _> = program
        .routines()
        .map(|routine| (routine.name.clone(), graph.reach(&routine.name)))
        .collect();
    let read = program.variables_read();
    // By name, the routines that have it, and whether each reads it.
    let mut holders: HashMap<String, Vec<(&str, bool)>> = HashMap::new();
    for name in &names {
        let Some((routine, short)) = name.split_once('/') else { continue };
        let is_read = read.contains(name);
        let clashes = |&(other, other_reads): &(&str, bool)| {
            other == routine
                || is_read && reaches[routine](other)
                || other_reads && reaches[other](routine)
        };
        let is_free = |new: &String| {
            !is_taken(new)
                && !globals.contains(new)
                && !holders.get(new).into_iter().flatten().any(clashes)
        };
        let mut new = short.to_owned();
        if !is_free(&new) {
            new = joined(&(routine[..1].to_lowercase() + &routine[1..]), short);
        }
        while !is_free(&new) {
            new = own(&new);
        }
        holders.entry(new.clone()).or_default().push((routine, is_read));
        renamed.insert(name.clone(), new);
    }
    program.walk(|statement| statement.kind.names(&mut |name| name.clone_from(&renamed[name])));
}
