//! Checks that code keeps to the portable subset: what works however the open questions about the
//! site's interpreter are answered. That is the forms that published code shows, and a few
//! recalled ones in their plainest use.

mod flow;
mod forms;
mod subset;

use std::collections::HashSet;

pub use subset::Unportable;
#[cfg(test)]
pub use subset::{COMMANDS, OPERATORS};

use super::parse::parse;
use super::tokens::tokenize;
use super::tree::{Block, Dialect, Kind, Origin, routines, walk};

/// Checks the text of a program, given the name and the code of Pre-Game and then of each other field.
pub fn check_text(fields: &[(&'static str, &str)]) -> Vec<Unportable> {
    let (mut blocks, mut found) = (Vec::new(), Vec::new());
    for &(file, text) in fields {
        let mut report = |line, reason: &str| {
            found.push(Unportable { origin: Origin { file, line }, reason: reason.to_owned() })
        };
        // The tree does not keep where a comment stands.
        let comments =
            tokenize(text, &mut Default::default()).map_or(Vec::new(), |tokens| tokens.comments);
        for comment in comments {
            if comment.is_in_array {
                report(comment.line, "a comment inside an array may end it; put the comment above");
            } else if comment.is_at_margin {
                report(comment.line, "`//` in the first column may open no comment; indent it");
            }
        }
        match parse(file, text, Dialect::Site) {
            Ok(block) => blocks.push(block),
            Err(flaw) => report(flaw.line, &flaw.message),
        }
    }
    found.extend(check(blocks));
    found
}

/// Checks a program, given Pre-Game and then its other fields.
pub fn check(mut fields: Vec<Block>) -> Vec<Unportable> {
    qualify(&mut fields);
    let mut found = forms::check(&mut fields);
    found.extend(flow::check(&mut fields));
    found.sort_by_key(|unportable| unportable.origin);
    found.dedup();
    found
}

/// Calls each routine's own variables `Routine/name`, so that those which share a name stay apart.
fn qualify(fields: &mut [Block]) {
    for routine in fields.iter_mut().flat_map(routines) {
        let mut own: HashSet<String> = routine.parameters.iter().cloned().collect();
        let qualified = |name: &str| format!("{}/{name}", routine.name);
        routine.parameters.iter_mut().for_each(|name| *name = qualified(name));
        walk(&mut routine.body, &mut |statement| {
            if let Kind::My(names) = &statement.kind {
                own.extend(names.iter().cloned());
            }
            statement.kind.variables(&mut |name| {
                if own.contains(name) {
                    *name = qualified(name);
                }
            });
        });
    }
}
