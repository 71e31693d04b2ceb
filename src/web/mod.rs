//! What the page in `web/` needs beyond the public types. Not part of the stable interface.

mod catalogue;
mod computer;
mod figure;
mod game;
mod glossary;
mod scene;
mod setup;
#[cfg(test)]
mod tests;
mod text;
mod typing;

pub use catalogue::{CATALOGUE, gallery};
pub use game::{Answer, Game};
pub use glossary::glossary;
pub use scene::Scene;
pub use setup::Arrangement;
pub use text::{Text, diagrams};

use crate::diagnostic::Diagnostic;
use crate::diagram;
use crate::verify::log;

/// A file's text as the reader would see it, for the editor to hold.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    diagram::decode(bytes).map_err(sentence)
}

/// The moves of a log, as people copy it from the site.
pub fn read_log(text: &str) -> Result<Vec<String>, String> {
    Ok(log::read(text).map_err(sentence)?.into_iter().map(|logged| logged.text).collect())
}

fn sentence(refusal: Diagnostic) -> String {
    match refusal.help {
        Some(help) => format!("{}; {help}", refusal.message),
        None => refusal.message,
    }
}
