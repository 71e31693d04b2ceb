//! The moves that the Diagram gives to a piece by its name.

use crate::diagram::parameter::closest;

pub const MOVES: &[(&[&str], &str)] = &[
    (&["pawn"], "ifmnDfmWfceF"),
    (&["knight"], "N"),
    (&["bishop"], "B"),
    (&["rook"], "R"),
    (&["queen"], "Q"),
    (&["king"], "KisO2"),
    (&["archbishop", "cardinal"], "BN"),
    (&["chancellor", "marshall"], "RN"),
    (&["amazon"], "QN"),
    (&["lion"], "KNADcaKcabKmabK"),
    (&["mao", "horse"], "mafsW"),
    (&["elephant"], "mafF"),
    (&["cannon", "pao"], "mRcpR"),
    (&["advisor", "ferz"], "F"),
    (&["lance"], "fR"),
    (&["copper"], "vWfF"),
    (&["silver", "silvergeneral"], "FfW"),
    (&["gold", "goldgeneral"], "WfF"),
    (&["man", "commoner"], "K"),
    (&["camel"], "C"),
    (&["zebra"], "Z"),
    (&["nightrider"], "N0"),
    (&["grasshopper"], "gQ"),
    (&["griffon", "gryphon"], "yafsF"),
    (&["wizard"], "FC"),
    (&["champion"], "WAD"),
    (&["falcon"], "mafmafsKmafsmafKmaflmafrKmafrmaflK"),
];

/// `name` is in lower case.
pub fn of(name: &str, files: u8) -> Option<&'static str> {
    if name == "king" && files > 8 {
        return Some("KisO3");
    }
    MOVES.iter().find(|(names, _)| names.contains(&name)).map(|&(_, moves)| moves)
}

/// The name that needs no move, and that `name` may be a slip for.
pub fn resembling(name: &str) -> Option<&'static str> {
    closest(name, MOVES.iter().flat_map(|(names, _)| names.iter().copied()).chain(["hole"]))
}
