//! The flags that choose a target.

use clap::ValueEnum;
use presetc::{Options, Target};

#[derive(clap::Args)]
pub struct TargetArgs {
    /// Where the preset's rules logic comes from
    #[arg(long, default_value = "auto")]
    target: Choice,
    /// Go on even if players must watch some rules for themselves
    #[arg(long)]
    allow_unenforced: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Choice {
    /// betza if that enforces every rule, and otherwise standalone
    Auto,
    /// The site's include betza.txt, with tables and settings for it
    Betza,
    /// Code of its own, which enforces every rule
    Standalone,
}

impl Choice {
    pub fn target(self) -> Option<Target> {
        match self {
            Choice::Auto => None,
            Choice::Betza => Some(Target::Betza),
            Choice::Standalone => Some(Target::Standalone),
        }
    }
}

impl TargetArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.target.target();
        options.allow_unenforced = self.allow_unenforced;
        options
    }
}
