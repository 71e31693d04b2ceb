//! GAME code that takes the place of the site's includes in the simulator. It is never printed.

use crate::emit::IncludePath;

const BETZA: &str = concat!(
    include_str!("../../../templates/betza/stand-in/settings.txt"),
    include_str!("../../../templates/betza/stand-in/charts.txt"),
    include_str!("../../../templates/betza/stand-in/moves.txt"),
    include_str!("../../../templates/betza/stand-in/check.txt"),
    include_str!("../../../templates/betza/stand-in/turn.txt"),
    include_str!("../../../templates/betza/stand-in/ending.txt"),
);
const SHUFFLE: &str = include_str!("../../../templates/betza/stand-in/shuffle.txt");

/// The path and text of each file that a preset built with `include` may ask for.
pub fn stand_ins(include: &IncludePath) -> [(String, &'static str); 2] {
    [(include.to_string(), BETZA), (include.shuffle(), SHUFFLE)]
}
