//! The board's colours, which change no rule.

use std::fmt;

/// Each is `None` where the definition is silent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub shades: Option<Shades>,
    pub rim: Option<Rgb>,
    pub coordinates: Option<Rgb>,
}

/// The bottom left square is dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shades {
    pub light: Rgb,
    pub dark: Rgb,
}

/// It displays as six hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Rgb = Rgb([0xFF; 3]);
    pub const BLACK: Rgb = Rgb([0; 3]);

    /// Black or white, whichever can be read on this.
    pub fn ink(self) -> Rgb {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1280 { Rgb::BLACK } else { Rgb::WHITE }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|part| write!(formatter, "{part:02X}"))
    }
}
