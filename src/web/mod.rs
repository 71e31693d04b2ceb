//! What the page in `web/` needs beyond the public types. Not part of the stable interface.

mod figure;
mod game;
mod scene;
#[cfg(test)]
mod tests;

pub use game::{Answer, Game};
pub use scene::Scene;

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
