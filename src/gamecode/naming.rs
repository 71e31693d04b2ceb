//! Gives every variable and routine a name that nothing else has. The site may let a routine see
//! its caller's variables, so no name may serve two scopes.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::program::Program;
use super::tree::{Expr, Kind};

fn each_name(program: &mut Program, visitor: &mut impl FnMut(&mut String)) {
    program.walk(|statement| {
        let kind = &mut statement.kind;
        match kind {
            Kind::Declare(declared) => visitor(&mut declared.name),
            Kind::My(names) => names.iter_mut().for_each(&mut *visitor),
            Kind::Sub(routine) => {
                visitor(&mut routine.name);
                routine.parameters.iter_mut().for_each(&mut *visitor);
            }
            _ => kind.target().into_iter().for_each(&mut *visitor),
        }
        kind.calls(&mut |routine, _| visitor(routine));
        kind.visit(&mut |expr| {
            if let Expr::Variable(name) = expr {
                visitor(name);
            }
        });
    });
}

/// `walk` and `step` give `walkStep`.
fn joined(first: &str, second: &str) -> String {
    first.to_owned() + &second[..1].to_uppercase() + &second[1..]
}

pub fn name(program: &mut Program, is_taken: &dyn Fn(&str) -> bool) {
    let mut names = IndexSet::new();
    each_name(program, &mut |name| _ = names.insert(name.clone()));
    let short = |name: &str| name.rsplit('/').next().unwrap_or(name).to_owned();
    let mut uses: HashMap<String, usize> = HashMap::new();
    names.iter().for_each(|name| *uses.entry(short(name)).or_default() += 1);

    let (mut given, mut renamed) = (HashSet::new(), HashMap::new());
    for name in names {
        let is_shared = uses[&short(&name)] > 1;
        let mut new = match name.split_once('/') {
            Some((routine, own)) if is_shared || is_taken(own) => {
                joined(&(routine[..1].to_lowercase() + &routine[1..]), own)
            }
            Some((_, own)) => own.to_owned(),
            None if program.exports.contains(&name.as_str())
                || program.imports.iter().any(|it| it.0 == name) =>
            {
                renamed.insert(name.clone(), name);
                continue;
            }
            None => name.clone(),
        };
        while is_taken(&new) || !given.insert(new.clone()) {
            new = joined(if new.starts_with(char::is_uppercase) { "Own" } else { "own" }, &new);
        }
        renamed.insert(name, new);
    }
    each_name(program, &mut |name| name.clone_from(&renamed[name]));
}
