//! One of the site's own sets of piece images.

use std::str::FromStr;

/// A piece set of the site, written `GROUP/NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteSet {
    pub(crate) group: String,
    pub(crate) name: String,
}

impl FromStr for SiteSet {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_name = |part: &str| {
            !part.is_empty() && !part.contains(|c: char| c.is_control() || "/<>\"`".contains(c))
        };
        match text.split_once('/').map(|(group, name)| (group.trim(), name.trim())) {
            Some((group, name)) if is_name(group) && is_name(name) => {
                Ok(SiteSet { group: group.to_owned(), name: name.to_owned() })
            }
            _ => {
                Err("write the form's Set Group, a slash and its Set, such as Chess/alfaerie"
                    .into())
            }
        }
    }
}
