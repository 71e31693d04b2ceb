//! What the rules' descriptors say for one target.

use super::Target;
pub use crate::rule::{Rule, Standing};

impl Rule {
    pub fn name(self) -> &'static str {
        self.descriptor().name
    }

    pub fn standing(self, target: Target) -> Standing {
        match target {
            Target::Betza => self.descriptor().betza,
            Target::Standalone => self.descriptor().standalone,
        }
    }
}
