//! Finds the global variables that only subroutines set.
//!
//! Nobody knows whether the site makes a variable global when a block first sets it, so Pre-Game
//! sets each of them before anything else.

use std::collections::BTreeSet;

/// The names that `sections` set without having declared them in a subroutine or set them outside one.
pub fn scratch_variables<'c>(sections: &[&'c str]) -> BTreeSet<&'c str> {
    let (mut scratch, mut set_outside, mut private) =
        (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for (index, section) in sections.iter().enumerate() {
        for line in section.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_outside = index == 0 && !line.starts_with(' ');
            for statement in line.split([';', ':']) {
                let mut words = statement.split_whitespace();
                match (words.next(), words.clone().next()) {
                    (Some("sub"), _) => private = words.skip(1).collect(),
                    (Some("endsub"), _) => private.clear(),
                    (Some("my"), _) => private.extend(words),
                    (Some("set"), Some(name)) if is_outside => set_outside.extend([name]),
                    (Some("set"), Some(name))
                        if !private.contains(&name) && !name.contains('.') =>
                    {
                        scratch.insert(name);
                    }
                    _ => {}
                }
            }
        }
    }
    &scratch - &set_outside
}
