//! Where the site keeps its include files.

use std::fmt;
use std::str::FromStr;

/// The directory's spelling is recalled, not attested.
const USUAL: &str = "/membergraphics/MSplay-test-applet-for-chess-variants/betza.txt";

/// The path of `betza.txt`, known to be a single GAME Code word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IncludePath(String);

impl IncludePath {
    /// The shuffle include, which lies beside this one and is named in the same style.
    pub(crate) fn shuffle(&self) -> String {
        let directory = self.0.rfind('/').map_or("", |slash| &self.0[..=slash]);
        let extension = if self.0.ends_with(".txt") { ".txt" } else { "" };
        format!("{directory}shuffle{extension}")
    }
}

impl Default for IncludePath {
    fn default() -> Self {
        Self(USUAL.to_owned())
    }
}

impl fmt::Display for IncludePath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl FromStr for IncludePath {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        let is_safe = |c: char| c.is_ascii_alphanumeric() || "/._-+~%".contains(c);
        if path.is_empty() || path.contains("//") || !path.chars().all(is_safe) {
            return Err(format!(
                "give a path on the site, of letters, digits and `/._-+~%` only, such as {USUAL}"
            ));
        }
        Ok(Self(path.to_owned()))
    }
}
