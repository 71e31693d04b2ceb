//! Reading a user's own GAME Code.

use std::sync::Arc;

use super::diagnostics::Source;
use super::{Diagnostics, Error, ErrorKind};
use crate::diagnostic::Diagnostic;
use crate::emit::HouseRules;
use crate::limits;

fn located(name: &str, text: &str, list: Vec<Diagnostic>) -> Diagnostics {
    Diagnostics { source: Arc::new(Source { name: name.to_owned(), text: text.to_owned() }), list }
}

impl HouseRules {
    /// Reads a file of GAME Code that defines `HouseForbids`, `HouseAfterMove` or both. `name` is
    /// what messages call it.
    ///
    /// ```
    /// use presetc::{HouseRules, Options};
    ///
    /// let code = "sub HouseForbids from to piece: return false; endsub;";
    /// let mut options = Options::default();
    /// options.house_rules = Some(HouseRules::read("house.txt", code.as_bytes())?);
    /// # Ok::<(), presetc::Error>(())
    /// ```
    pub fn read(name: &str, bytes: &[u8]) -> Result<HouseRules, Error> {
        let refuse = |text: &str, list| Error {
            kind: ErrorKind::Input,
            diagnostics: located(name, text, list),
        };
        if bytes.len() > limits::HOUSE_RULE_BYTES {
            let too_large =
                limits::exceeded("the house rules have more bytes", limits::HOUSE_RULE_BYTES)
                    .help("is this the right file?");
            return Err(refuse("", vec![too_large]));
        }
        let text = encoding_rs::UTF_8.decode(bytes).0;
        HouseRules::check(name, &text).map_err(|errors| refuse(&text, errors))
    }

    /// A note for each construct that the site may read otherwise than the simulator does.
    pub fn diagnostics(&self) -> Diagnostics {
        located(&self.name, &self.text, self.unportable())
    }
}
