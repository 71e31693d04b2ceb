//! A line of help for each parameter, for the page's editor.

use serde::Serialize;

use crate::diagram::{named, parameter};

#[derive(Debug, Serialize)]
pub struct Entry {
    pub(super) name: &'static str,
    /// The shape of its value: placeholders in capitals, and words to choose from between bars.
    form: &'static str,
    help: String,
    /// Those that complete its value, besides the names of pieces.
    words: Vec<&'static str>,
}

const RESULT: &str = "win|draw|loss";
const SWITCH: &str = "0|1";
const LOOKS: &str = "Changes only how the Diagram looks.";
const UNKNOWN: &str = "Its rule is not known, so no preset can enforce it.";

#[rustfmt::skip]
const HELP: &[(&str, &str, &str)] = &[
    ("files", "N", "The board's width. 8 by default."),
    ("ranks", "N", "The board's depth. 8 by default."),
    ("firstRank", "N", "The number of the bottom rank."),
    ("fileOffset", "N", "Changes only the labels in the Diagram."),
    ("symmetry", "mirror|rotate|none", "How Black's setup follows from White's, for the piece lines below."),
    ("promoZone", "N", "How many ranks deep the promotion zone is."),
    ("maxPromote", "N", "The first N piece lines promote in the zone."),
    ("promoChoice", "IDS", "What they may become, as `QRBN`. `*Q` needs one in hand."),
    ("promoOffset", "N", "Promotion as in Shogi: a type may become the one N lines further down."),
    ("holdingsType", "N", "Where a captured piece goes: nowhere with 0, to its owner's hand with 1, to the other's with -1."),
    ("royal", "PIECES", "The pieces that can be checked. By default the last piece line; 0 for none."),
    ("extinction", "N", "Who loses only with the last royal: 1 for White, 2 for Black, 3 for both."),
    ("stalemate", RESULT, "The result for the side that stalemates."),
    ("baring", "PIECES", "A side that has lost all of these is bare, and loses. 0 is all but the royals."),
    ("iron", "PIECES", "These cannot be captured."),
    ("protected", "PIECES", "One of these may not take another if it could then be recaptured."),
    ("counterStrike", "PIECES", "When another type takes one of these, the reply may not take one."),
    ("antiTrade", "PIECES", "These cannot capture each other."),
    ("castleFlip", SWITCH, "With 1, Black castles toward the same edges as White."),
    ("shuffle", "IDS", "The pieces that are dealt at random, as `N!BRQK`. `!` keeps a pair on both shades."),
    ("autoGate", SWITCH, "With 1, the outer ranks hold pieces that wait to enter."),
    ("gate", "IDS", "These may come from the hand onto a square of the first rank as it is left."),
    ("zonal", SWITCH, "The page's script adds rules, which presetc cannot read."),
    ("morph", "ROWS", "What happens to the piece above on each square, from the last rank down."),
    ("captureMatrix", "ROWS", "What happens when one type meets another, with a row for each mover."),
    ("conversion", "PIECE", "Of a side's two, one must start with its initial move and one without."),
    ("succession", "PIECE", "A mated royal may swap with a friend of this type, by its `dU` move."),
    ("trackPieces", "PIECES", "The pieces that cast the spell."),
    ("trackedTypes", "PIECES", "The pieces that cast the spell."),
    ("spell", "burn|freeze|protect", "What happens in the zone around a caster."),
    ("spellZone", "XBETZA", "The squares around a caster that its spell reaches."),
    ("blastZone", "XBETZA", "The squares around a capture that a blast clears."),
    ("atomicCapture", SWITCH, "With 0, the mover survives its own blast."),
    ("repetition", "N", "The game ends when a position occurs N times. 0 turns that off."),
    ("moveLimit", "N", "The game is drawn after N half-moves without progress. 0 turns that off."),
    ("checkLimit", "N", "A side wins by giving its Nth check."),
    ("vital", "PIECES", "A side loses when it has no piece of one of these kinds left."),
    ("mustCapture", SWITCH, "With 1, a side that can capture has to."),
    ("blastImmune", "PIECES", "A blast spares these, unless they are the mover or its victim."),
    ("demote", SWITCH, "With 1, a promoted piece goes to a hand as what it was."),
    ("noDropMate", "PIECES", "A drop of these may not give checkmate."),
    ("safeLeap", SWITCH, "With 1, a royal's initial leap may not cross an attacked square."),
    ("brouhaha", "SQUARES", "These squares vanish once they are empty."),
    ("adjacentTrade", SWITCH, "With 1, `protected` does not ban taking a neighbour."),
    ("bridge", "PIECES", "`protected` does not ban a move that also takes one of these."),
    ("graphicsDir", "ADDRESS", "The folder of the pieces' images, ending in `/`."),
    ("graphicsType", "png|gif|svg", "The images' file type, for the piece lines below."),
    ("whitePrefix", "TEXT", "What the names of White's images start with."),
    ("blackPrefix", "TEXT", "What the names of Black's images start with."),
    ("lightShade", "COLOUR", "The colour of the light squares, as `#FFFFCC`."),
    ("darkShade", "COLOUR", "The colour of the dark squares, as `#669966`."),
    ("group", "NAME: PIECES", "Names a list of pieces, for other lines to use."),
    ("region", "NAME: SQUARES", "Names a list of squares, as `d1-f3`, `*8` or `a*`."),
    ("confine", "PIECES: SQUARES", "They must stay within these squares."),
    ("goal", "PIECES: SQUARES: hold|race", "Getting there wins. With `hold` it must last a turn; with `race` Black may equalise."),
    ("promote", "PIECES: CHOICES: SQUARES", "On those squares they must become one of the choices."),
    ("promoPair", "PIECE: PIECE", "The first may promote to the second, as in Shogi."),
    ("capture", "PIECES: VICTIMS: ban|unprotected|unmoved|blast|kamikaze|become|convert|reborn", "What happens when they take those."),
    ("noHop", "PIECES: SCREENS", "The first cannot hop over the second."),
    ("move", "PIECES: XBETZA: FROM: TO", "Extra moves from certain squares. TO may be left out."),
    ("once", "PIECES: XBETZA", "Extra moves, for each piece to use one time."),
    ("oncePerSide", "PIECES: XBETZA", "Extra moves, for each side to use one time."),
    ("swap", "PIECES: PARTNERS: XBETZA", "One time for each side, an unmoved piece trades squares with an unmoved partner: the one beside it, unless XBETZA is given."),
    ("test", "MOVES: legal|illegal|white|black|draw|ongoing", "An example that must hold. A FEN and a colon may come first."),
    ("perpetualCheck", "loss", "A side that repeats the position by checking loses."),
    ("repetitionResult", "draw|win|loss|white|black", "The result for the side that repeats the position."),
    ("checkmate", RESULT, "The result for the side that mates."),
    ("piecesLeft", "N: win|draw|loss", "The result for a side that is down to N pieces."),
    ("giveCheck", SWITCH, "With 0, checking is forbidden."),
    ("dupleCheck", SWITCH, "With 1, an attack on all of a side's royals at once is check."),
    ("facingKings", SWITCH, "With 0, the royals may not face each other on an open file."),
    ("atomicCheck", SWITCH, "With 1, check works as in Atomic Chess: a blast beside the royal is no check."),
    ("dropEither", SWITCH, "With 1, a piece in hand may be dropped promoted or not."),
];

/// Every parameter that the reader knows.
pub fn glossary() -> Vec<Entry> {
    parameter::all().filter_map(entry).collect()
}

fn entry(name: &'static str) -> Option<Entry> {
    let (form, help) = match HELP.iter().find(|row| row.0 == name) {
        Some(&(_, form, help)) => (form, help),
        None if parameter::COSMETIC.contains(&name) => ("", LOOKS),
        None if parameter::UNDEFINED.contains(&name) => ("", UNKNOWN),
        None => return None,
    };
    let mut words: Vec<_> =
        form.split([':', ' ', '|']).filter(|word| word.starts_with(char::is_lowercase)).collect();
    words.extend(form.contains("PIECES").then_some("all"));
    words.extend(["light", "dark"].into_iter().filter(|_| form.contains("SQUARES")));
    let help = match named::LINES.iter().find(|line| line.0 == name) {
        Some((.., example)) => format!("{help} As in `{name}={example}`."),
        None => help.to_owned(),
    };
    Some(Entry { name, form, help, words })
}
