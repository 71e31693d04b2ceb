//! `presetc new`

use anyhow::Result;
use clap::ValueEnum;

use super::{Status, terminal};

/// Print a definition to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  presetc new gating > variant.txt")]
pub struct Args {
    /// Chess, or a game that shows one recipe
    #[arg(default_value = "chess", ignore_case = true)]
    name: Recipe,
}

#[derive(Clone, Copy, ValueEnum)]
enum Recipe {
    /// Orthodox chess
    Chess,
    /// One bishop of each side must start with a one-square step
    Conversion,
    /// Each rook may jump like a knight, once
    #[value(alias = "one-time")]
    OneTimeMove,
    /// Each side has one camel leap, for either knight
    SharedPrivilege,
    /// One bishop of each side may swap places with an unmoved neighbour
    Swap,
    /// Promotions run out
    FiniteStock,
    /// New pieces enter behind departing ones, as in Seirawan Chess
    Gating,
    /// Captured pieces change sides and return, as in Shogi
    Drops,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        terminal::print(match self.name {
            Recipe::Chess => include_str!("../../fixtures/chess.txt"),
            Recipe::Conversion => include_str!("../../fixtures/symmetric.txt"),
            Recipe::OneTimeMove => include_str!("../../fixtures/one-time.txt"),
            Recipe::SharedPrivilege => include_str!("../../fixtures/shared-privilege.txt"),
            Recipe::Swap => include_str!("../../fixtures/modern-unmoved.txt"),
            Recipe::FiniteStock => include_str!("../../fixtures/finite-stock.txt"),
            Recipe::Gating => include_str!("../../fixtures/seirawan.txt"),
            Recipe::Drops => include_str!("../../fixtures/shogi.txt"),
        })?;
        Ok(Status::Fine)
    }
}
