//! What we assume of `betza.txt`: where it lies, and the settings whose names are recalled.

use super::Expected::{Prints, Setting};
use super::{Assumption, BETZA};

/// Any value will do, since every preset that needs the setting overrides it.
const ANY: &[&str] = &[];
const ON: &[&str] = &["1", "true"];

const fn setting(
    name: &'static str,
    default: &'static [&'static str],
    claim: &'static str,
    needed_for: &'static str,
) -> Assumption {
    let expected = Setting(default);
    Assumption { name, claim, constructs: &[], expected, targets: BETZA, needed_for }
}

pub const ASSUMPTIONS: &[Assumption] = &[
    Assumption {
        name: "include-path",
        claim: "The include is found, and loads.",
        constructs: &[],
        expected: Prints("found"),
        targets: BETZA,
        needed_for: "everything",
    },
    setting("partners", ANY, "It lists the squares of both sides' castling partners.", "castling"),
    setting("promotables", ANY, "It lists the labels that promote.", "promotion"),
    setting(
        "promotab",
        ANY,
        "It has 0 or the choices for each rank, from the lowest. The mover's own label means that it may stay.",
        "promotion",
    ),
    setting("supply", ANY, "It lists the choices that need not have been captured.", "promotion"),
    setting("wroyal", ANY, "It lists White's royal labels.", "check"),
    setting("broyal", ANY, "It lists Black's royal labels.", "check"),
    setting(
        "resetpieces",
        ANY,
        "It lists the labels whose moves restart the move limit.",
        "the move limit",
    ),
    setting("checkrule", ON, "The check rule is on unless it is set to 0.", "check"),
    setting("staledraw", ON, "Stalemate is a draw unless it is set to 0.", "stalemate"),
    setting("repeats", &["3"], "It is the repetition limit, 3 by default.", "repetition"),
    setting(
        "rulemoves",
        &["100"],
        "It is the move limit in half-moves, 100 by default.",
        "the move limit",
    ),
];
