//! One difference between two versions, and what it means for games in progress.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    None,
    /// There is no argument that it is safe, for this reason.
    Doubt(&'static str),
    Breaks(&'static str),
}

impl Risk {
    pub const LOST_MOVE: Risk = Risk::Breaks("a game may have used such a move");
    pub const SETUP: Risk = Risk::Breaks("games are replayed from the setup");
    pub const ENDING: Risk = Risk::Breaks("games would be decided by a rule that was not agreed");
    pub const OTHER_EFFECT: Risk =
        Risk::Doubt("an old move may now be illegal, or have another effect");
}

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
