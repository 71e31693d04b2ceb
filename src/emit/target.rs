//! The two kinds of preset.

use std::fmt;
use std::str::FromStr;

use super::Survey;
use crate::diagnostic::Diagnostic;
use crate::model::Variant;

/// On a board with more squares than this, the include's pages get slow.
const LARGE_BOARD: usize = 100;

/// Where a preset's rules logic comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    /// Supplies move tables and settings, and leaves the logic to the site's `betza.txt`.
    Betza,
    /// Carries its own logic.
    Standalone,
}

impl Target {
    pub(crate) const ALL: [Target; 2] = [Target::Betza, Target::Standalone];

    /// As the command line spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Target::Betza => "betza",
            Target::Standalone => "standalone",
        }
    }

    /// What to tell a user who left the choice of target to us and got this one.
    pub(super) fn reason_for_choice(
        self,
        variant: &Variant,
        survey: &Survey,
    ) -> Option<Diagnostic> {
        match self {
            Target::Betza => {
                let squares = variant.board.area() - variant.board.holes.len();
                let message = format!("pages may load slowly on a board of {squares} squares");
                let help = "`--target standalone` builds code that is made for this variant";
                (squares > LARGE_BOARD).then(|| Diagnostic::note("large-board", message).help(help))
            }
            Target::Standalone => {
                let (unsure, unenforced): (Vec<_>, Vec<_>) = survey
                    .beyond_betza()
                    .partition(|used| used.rule.standing(Target::Betza).is_enforced());
                let (verb, reasons) = match unenforced.is_empty() {
                    true => ("is not known to", unsure),
                    false => ("cannot", unenforced),
                };
                let names: Vec<_> = reasons.iter().map(ToString::to_string).collect();
                let message = format!(
                    "built for the standalone target, since betza {verb} enforce {}",
                    names.join("; ")
                );
                Some(reasons.first()?.locate(Diagnostic::note("auto-target", message)))
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| target.name() == name);
        found.ok_or_else(|| "the targets are betza and standalone".to_owned())
    }
}
