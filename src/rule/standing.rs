//! What a target makes of a rule.

/// How far a target enforces a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Enforced,
    /// Counts as enforced, though no source says what the site's include does.
    Assumed,
    /// Counts as enforced, with this shortcoming.
    Flawed(&'static str),
    /// Counts as enforced, though for this reason a legal move may be refused.
    Risky(&'static str),
    /// Not enforced, but a preset can leave it to the players.
    LeftToPlayers,
    /// Not enforced, and for this reason any preset would refuse some legal move.
    Impossible(&'static str),
}

impl Standing {
    pub fn is_enforced(self) -> bool {
        self.is_known_to_hold() || matches!(self, Standing::Assumed | Standing::Risky(_))
    }

    /// Whether `auto` may rely on it.
    pub fn is_known_to_hold(self) -> bool {
        matches!(self, Standing::Enforced | Standing::Flawed(_))
    }

    /// A word or two for a table.
    pub fn summary(self) -> &'static str {
        match self {
            Standing::Enforced => "yes",
            Standing::Assumed => "assumed",
            Standing::Flawed(_) | Standing::Risky(_) => "mostly",
            Standing::LeftToPlayers => "no",
            Standing::Impossible(_) => "never",
        }
    }

    /// The shortcoming, or the reason why not.
    pub fn remark(self) -> Option<&'static str> {
        match self {
            Standing::Flawed(remark) | Standing::Risky(remark) | Standing::Impossible(remark) => {
                Some(remark)
            }
            _ => None,
        }
    }
}
