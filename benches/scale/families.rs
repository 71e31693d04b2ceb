//! Definitions of any size, in families that each lean on one kind of rule.

#[derive(Clone, Copy)]
pub struct Size {
    pub types: usize,
    /// The number of files, and of ranks.
    pub side: usize,
}

/// That of Gigachess, ten times its types and squares, and the limits.
pub const SIZES: [Size; 3] =
    [Size { types: 25, side: 14 }, Size { types: 250, side: 45 }, Size { types: 1000, side: 64 }];

/// The moves of Gigachess, by Jean-Louis Cazaux, other than the king's.
const MOVES: [&str; 24] = [
    "fmWfceFfmnnD",
    "KfmnnD",
    "Z",
    "C",
    "N",
    "FA",
    "WD",
    "KN",
    "mBcpB",
    "B",
    "BW",
    "mRcpR",
    "R",
    "RF",
    "WyafsW",
    "FyafsF",
    "BN",
    "RN",
    "mQpcQ",
    "KADGH",
    "KNAD",
    "NCZ",
    "Q",
    "QN",
];
const CHOICES: &str = "promoChoice=PC PD PE";
const SLIDES: [&str; 10] = ["R", "B", "NN", "DD", "AA", "R4", "B3", "mRcpR", "WyafsW", "FyafsF"];
const LEAPS: [&str; 7] = ["mW", "cF", "C", "Z", "G", "H", "fN"];

/// Its name, and what it changes in the plain definition.
pub type Family = (&'static str, fn(&mut Draft));

pub const FAMILIES: [Family; 18] = [
    ("plain", |_| {}),
    ("no two alike", |draft| draft.give_moves(1, distinct_move)),
    ("all pawns", |draft| {
        draft.give_moves(1, |_| MOVES[0].to_owned());
        draft.pieces.push(Piece { id: "Q".to_owned(), moves: "Q".to_owned(), ..Piece::default() });
        draft.pieces.remove(0);
        draft.set(format!("maxPromote={}\npromoChoice=Q", draft.pieces.len() - 1));
    }),
    ("all castle", |draft| draft.give_moves(1, |_| "KisO2".to_owned())),
    ("hook movers", |draft| draft.give_moves(3, in_turn(&["RasR", "BasB", "KNADcaKmcabK"]))),
    ("cylinders", |draft| draft.give_moves(3, in_turn(&["oR", "oB", "oNN", "ooQ"]))),
    ("imitators", |draft| draft.give_moves(12, in_turn(&["fI", "xK"]))),
    ("relays", |draft| draft.give_moves(12, in_turn(&["NxaN"]))),
    ("deep zone", |draft| {
        draft.set(format!("maxPromote={}\npromoZone={}", draft.pieces.len(), draft.size.side / 4))
    }),
    ("drops", |draft| {
        let (half, zone) = (draft.pieces.len() / 2, draft.size.side / 3);
        draft.set(format!(
            "maxPromote={half}\npromoOffset={half}\npromoZone={zone}\nholdingsType=-1"
        ))
    }),
    ("twins", |draft| {
        for (index, piece) in draft.pieces.iter_mut().enumerate() {
            piece.id = id(index % MOVES.len());
        }
    }),
    ("shuffle", |draft| {
        let ids: Vec<&str> = draft.pieces.iter().skip(1).map(|piece| piece.id.as_str()).collect();
        draft.set(format!("shuffle={}", ids.join(" ")))
    }),
    ("one morph", |draft| draft.pieces.iter_mut().for_each(|piece| piece.morph = "*".to_owned())),
    ("many morphs", |draft| {
        for (index, piece) in draft.pieces.iter_mut().enumerate().skip(1).step_by(4) {
            piece.morph = format!("({})", id(index - 1));
        }
    }),
    ("matrix", |draft| {
        let rows: Vec<String> = (1..=draft.pieces.len()).map(|own| format!(".{own}!")).collect();
        draft.set(format!("captureMatrix={}", rows.join("/")))
    }),
    ("any to any", |draft| draft.set(format!("maxPromote={}\npromoChoice=", draft.pieces.len()))),
    ("named regions", |draft| {
        let side = draft.size.side;
        draft.blast_and_line_for_each(|index| {
            let corner = format!(
                "{}{}",
                letters(side - 1 - index % (side / 2)),
                side - index / (side / 2) % (side / 2)
            );
            format!("confine=piece {index}: all, -{corner}-{}{side}", letters(side - 1))
        })
    }),
    ("named promotions", |draft| {
        let (side, types) = (draft.size.side, draft.pieces.len());
        draft.blast_and_line_for_each(|index| {
            format!(
                "promote=piece {index}: {}, {}: *{side}",
                id((index + 1) % types),
                id((index + 2) % types)
            )
        })
    }),
];

/// A definition, less its king.
pub struct Draft {
    size: Size,
    settings: Vec<String>,
    pieces: Vec<Piece>,
}

#[derive(Default)]
struct Piece {
    id: String,
    moves: String,
    morph: String,
}

/// Counts `a` to `z`, then `aa`, `ab` and so on, as files are named.
fn letters(index: usize) -> String {
    let lead = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    lead.chars().chain(('a'..='z').nth(index % 26)).collect()
}

fn id(index: usize) -> String {
    format!("P{}", letters(index).to_uppercase())
}

fn in_turn(moves: &[&str]) -> impl Fn(usize) -> String {
    move |index| moves[index % moves.len()].to_owned()
}

fn distinct_move(index: usize) -> String {
    let leaps = (0..).zip(LEAPS).filter(|(bit, _)| (index / SLIDES.len()) >> bit & 1 == 1);
    leaps.map(|(_, leap)| leap).chain([SLIDES[index % SLIDES.len()]]).collect()
}

impl Draft {
    pub fn text((_, change): Family, size: Size) -> String {
        let piece =
            |index| Piece { id: id(index), moves: in_turn(&MOVES)(index), ..Piece::default() };
        let pieces = (0..size.types - 1).map(piece).collect();
        let settings = vec![format!("files={0}\nranks={0}", size.side), CHOICES.to_owned()];
        let mut draft = Draft { size, settings, pieces };
        change(&mut draft);

        // Each type has two pieces a side where there is room, from the second rank on.
        let count = (size.side * (size.side / 2 - 2) / size.types).min(2);
        let square = |nth: usize| format!("{}{}", letters(nth % size.side), 2 + nth / size.side);
        let mut lines = draft.settings;
        for (index, Piece { id, moves, morph }) in draft.pieces.into_iter().enumerate() {
            let squares: Vec<String> = (count * index..count * (index + 1)).map(square).collect();
            lines.push(format!("piece {index}:{id}:{moves}:{id}:{}", squares.join(",")));
            lines.extend((!morph.is_empty()).then(|| format!("morph={morph}")));
        }
        lines.push(format!("king:K:K:king:{}1\n", letters(size.side / 2)));
        lines.join("\n")
    }

    fn set(&mut self, lines: String) {
        self.settings.retain(|line| line != CHOICES || !lines.contains("promoChoice="));
        self.settings.push(lines);
    }

    fn blast_and_line_for_each(&mut self, line: impl Fn(usize) -> String) {
        self.set("capture=all: all: blast".to_owned());
        self.settings.extend((0..self.pieces.len()).map(line));
    }

    /// To one type in `every`.
    fn give_moves(&mut self, every: usize, moves: impl Fn(usize) -> String) {
        for (index, piece) in self.pieces.iter_mut().rev().step_by(every).enumerate() {
            piece.moves = moves(index);
        }
    }
}
