//! `presetc new`

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use presetc::Starter;

use super::{Status, terminal};

/// Print a definition to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc new gating > variant.txt")]
pub struct Args {
    /// Chess, or a game that shows one family of rules
    #[arg(value_name = "NAME", default_value = "chess", ignore_case = true, value_parser = parser())]
    starter: Starter,
}

fn value(starter: &Starter) -> PossibleValue {
    let aliases = (starter.name == "one-time-move").then_some("one-time");
    PossibleValue::new(starter.name).help(starter.summary).aliases(aliases)
}

fn parser() -> impl TypedValueParser<Value = Starter> {
    PossibleValuesParser::new(Starter::ALL.iter().map(value)).try_map(|name| {
        let found = Starter::ALL.iter().find(|starter| value(starter).matches(&name, true));
        found.copied().ok_or("there is no such starter")
    })
}

impl Args {
    pub fn run(self) -> Result<Status> {
        terminal::print(self.starter.text)?;
        Ok(Status::Fine)
    }
}
