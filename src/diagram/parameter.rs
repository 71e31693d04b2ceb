//! The names of the parameters.

use super::named;

/// Those that the rules model draws on.
const MEANINGFUL: &[&str] = &[
    "files",
    "ranks",
    "firstRank",
    "fileOffset",
    "symmetry",
    "promoZone",
    "maxPromote",
    "promoChoice",
    "promoOffset",
    "holdingsType",
    "royal",
    "extinction",
    "stalemate",
    "baring",
    "iron",
    "protected",
    "counterStrike",
    "antiTrade",
    "castleFlip",
    "shuffle",
    "autoGate",
    "gate",
    "zonal",
    "morph",
    "captureMatrix",
    "conversion",
    "succession",
    "trackPieces",
    "trackedTypes",
    "spell",
    "spellZone",
    "blastZone",
    "atomicCapture",
    "repetition",
    "moveLimit",
    "checkLimit",
    "checkmate",
    "perpetualCheck",
    "repetitionResult",
    "piecesLeft",
    "dropEither",
    "vital",
    "mustCapture",
    "blastImmune",
    "demote",
    "noDropMate",
    "safeLeap",
    "brouhaha",
    "adjacentTrade",
    "facingKings",
    "giveCheck",
    "dupleCheck",
    "atomicCheck",
    "bridge",
];

/// Those that make up the addresses of the images.
pub const ADDRESS_PARTS: &[&str] = &["graphicsDir", "graphicsType", "whitePrefix", "blackPrefix"];

/// Names of rules whose working is not known.
pub const UNDEFINED: &[&str] = &["tradeThreshold", "contageous", "fastCastle", "curse"];

/// Those that only change how the Diagram looks.
pub const COSMETIC: &[&str] = &[
    "squareSize",
    "lightShade",
    "darkShade",
    "startShade",
    "oddShade",
    "shady",
    "useMarkers",
    "satellite",
    "enableAI",
    "rimColor",
    "coordColor",
    "holeColor",
    "borders",
    "background",
    "newClick",
    "theme",
];

/// The lists of types whose lines add up.
const ADD_UP: &[&str] = &[
    "royal",
    "iron",
    "protected",
    "counterStrike",
    "antiTrade",
    "baring",
    "vital",
    "blastImmune",
    "bridge",
    "noDropMate",
];

/// Those that can be set anew between piece lines.
pub const PER_PIECE: &[&str] = &["morph", "symmetry", "graphicsType"];

/// What people write as part of a name when they guess at a parameter, and the one that they mean.
const HINTS: &[(&str, &str)] = &[
    ("perpetual", "perpetualCheck"),
    ("sennichite", "repetition"),
    ("facing", "facingKings"),
    ("flying", "facingKings"),
    ("duple", "dupleCheck"),
    ("atomic", "atomicCheck"),
];

pub fn all() -> impl Iterator<Item = &'static str> {
    [MEANINGFUL, ADDRESS_PARTS, UNDEFINED, COSMETIC]
        .into_iter()
        .flatten()
        .copied()
        .chain(named::LINES.iter().map(|&(name, ..)| name))
}

/// Whether it may have any number of lines.
pub fn adds_up(name: &str) -> bool {
    ADD_UP.contains(&name) || named::is_named(name)
}

/// Whether the game, and not just its look, hangs on the parameter.
pub fn states_rule(name: &str) -> bool {
    !COSMETIC.contains(&name) && !ADDRESS_PARTS.contains(&name)
}

/// The usual spelling of a name that is written in any letter case.
pub fn known(name: &str) -> Option<&'static str> {
    let alias = name.eq_ignore_ascii_case("burnZone").then_some("blastZone");
    all().find(|known| known.eq_ignore_ascii_case(name)).or(alias)
}

/// The longest name that `text` starts with, and the rest of the text.
pub fn opening(text: &str) -> Option<(&'static str, &str)> {
    let opens =
        |name: &&str| text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    all().filter(opens).max_by_key(|name| name.len()).map(|name| (name, &text[name.len()..]))
}

/// The parameter that an unknown name may be a slip for.
pub fn resembling(name: &str) -> Option<&'static str> {
    let lower = name.to_lowercase();
    let hinted = HINTS.iter().find(|(part, _)| lower.contains(part)).map(|&(_, known)| known);
    closest(name, all()).or(hinted)
}

/// Whether an unknown name asks for turns of several moves, as `movesPerTurn` does.
pub fn asks_for_several_moves(name: &str) -> bool {
    let name = name.to_lowercase();
    let parts = ["perturn", "multimove", "doublemove", "twomoves", "marseill", "progressive"];
    parts.iter().any(|part| name.contains(part))
}

/// The candidate that is at most a slip or two away from `word`.
pub fn closest<'c>(word: &str, candidates: impl Iterator<Item = &'c str>) -> Option<&'c str> {
    let word = word.to_lowercase();
    let slips = if word.len() < 6 { 1 } else { 2 };
    candidates
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= slips)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= slips)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
