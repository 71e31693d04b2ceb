//! One difference between two versions, and what it means for games in progress.

pub use crate::rule::Risk;

#[derive(Clone, Debug)]
pub struct Change {
    pub text: String,
    pub risk: Risk,
}

#[derive(Default)]
pub struct Changes {
    pub list: Vec<Change>,
}

impl Changes {
    pub fn add(&mut self, subject: &str, what: &str, risk: Risk) {
        self.list.push(Change { text: format!("{subject}: {what}"), risk });
    }

    /// Notes a value that differs, in the words that `say` has for each version of it.
    pub fn value<T: PartialEq>(
        &mut self,
        subject: &str,
        (old, new): (T, T),
        say: impl Fn(&T) -> String,
        risk: Risk,
    ) {
        if old != new {
            let (was, is) = (say(&old), say(&new));
            let what =
                if was == is { "changes".to_owned() } else { format!("was {was}, now {is}") };
            self.add(subject, &what, risk);
        }
    }
}
