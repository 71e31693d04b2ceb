//! The checks that depend on what calls what, and on where arrays flow.

use std::collections::{HashMap, HashSet};

use super::subset::Unportable;
use crate::gamecode::calls::CallGraph;
use crate::gamecode::shapes::Shapes;
use crate::gamecode::tree::{
    Block, Expr, Kind, Origin, Statement, is_private, rewrite, routines, walk,
};
use crate::gamecode::vocabulary::Command;

pub fn check(fields: &mut [Block]) -> Vec<Unportable> {
    fields.iter_mut().for_each(undo_carriers);
    let (graph, shapes) = (CallGraph::of(fields), Shapes::of(fields));
    let mut found = shared_names(fields, &graph);
    let mut report =
        |origin, reason: &str| found.push(Unportable { origin, reason: reason.into() });
    for field in fields {
        for routine in routines(field) {
            walk(&mut routine.body, &mut |statement| {
                if let Kind::ForEach(_, _, body) = &mut statement.kind
                    && graph.reenters(&routine.name, body)
                {
                    report(statement.origin, "recursion may use up the list; use `do while`");
                }
            });
        }
        after_results(field, false, &mut report);
        walk(field, &mut |Statement { kind, origin, .. }| {
            if matches!(kind, Kind::Push(list, item) if is_private(list) || shapes.may_be_array(item))
            {
                report(
                    *origin,
                    "`push` may spread an array, or write only globals; use `setelem` at the `count`",
                );
            }
            kind.visit(&mut |expr| {
                if matches!(expr, Expr::Call(_, all) if all.len() == 1 && shapes.may_be_array(&all[0]))
                {
                    report(*origin, "`sub` may spread a lone array; add a second argument");
                }
            });
        });
    }
    found
}

/// Puts in place of a plain argument the value that it is given just before. One variable may carry
/// arrays in one place and numbers in another.
fn undo_carriers(field: &mut Block) {
    rewrite(field, &mut |mut statement, block| {
        let undo = |argument: &mut Expr| {
            let mut before = block.iter().rev().map_while(|earlier| match &earlier.kind {
                Kind::Set(name, value) if !matches!(value, Expr::Call(..)) => Some((name, value)),
                _ => None,
            });
            let is_read =
                |name: &String| matches!(&*argument, Expr::Variable(passed) if passed == name);
            if let Some((_, value)) = before.find(|(name, _)| is_read(name) && !is_private(name)) {
                *argument = value.clone();
            }
        };
        match &mut statement.kind {
            Kind::Push(_, item) => undo(item),
            kind => kind.calls(&mut |_, arguments| arguments.iter_mut().for_each(undo)),
        }
        block.push(statement);
    });
}

/// Reports what a block shows once a result may have been given. Tells whether one may have been
/// at its end.
fn after_results(
    block: &mut Block,
    mut is_over: bool,
    report: &mut impl FnMut(Origin, &str),
) -> bool {
    for Statement { kind, origin, .. } in block {
        match kind {
            Kind::Command(command, _) if command.is_result() => is_over = true,
            Kind::Command(Command::Say | Command::Add | Command::Empty, _) if is_over => report(
                *origin,
                "a result may stop the program; show the message and the pieces first",
            ),
            Kind::Return(_) => return false,
            Kind::Sub(routine) => _ = after_results(&mut routine.body, false, report),
            _ => {
                let was_over = is_over;
                for inner in kind.blocks() {
                    is_over |= after_results(inner, was_over, report);
                }
            }
        }
    }
    is_over
}

/// The private names that a global has too, or a routine that reads it and can lead to theirs.
fn shared_names(fields: &mut [Block], graph: &CallGraph) -> Vec<Unportable> {
    let (mut globals, mut read) = (HashSet::new(), HashSet::new());
    let mut holders: HashMap<String, HashMap<String, Origin>> = HashMap::new();
    for field in fields {
        walk(field, &mut |Statement { kind, origin, .. }| {
            kind.reads(&mut |name| _ = read.insert(name.clone()));
            kind.variables(&mut |name| match name.split_once('/') {
                Some((routine, own)) => {
                    holders.entry(own.into()).or_default().entry(routine.into()).or_insert(*origin);
                }
                None => _ = globals.insert(name.clone()),
            });
        });
    }
    let mut found = Vec::new();
    for (name, holders) in &holders {
        let readers = holders
            .keys()
            .filter(|holder| holders.len() > 1 && read.contains(&format!("{holder}/{name}")));
        let readers: Vec<_> = readers.map(|reader| (reader, graph.reach(reader))).collect();
        let clashes = |routine: &String| {
            globals.contains(name)
                || readers.iter().any(|(reader, reaches)| *reader != routine && reaches(routine))
        };
        let reason =
            format!("`{name}` serves two scopes, which the site may not keep apart; rename one");
        let clashing = holders.iter().filter(|(routine, _)| clashes(routine));
        found.extend(clashing.map(|(_, &origin)| Unportable { origin, reason: reason.clone() }));
    }
    found.sort_by(|one, other| one.reason.cmp(&other.reason));
    found
}
