//! The lines that state a rule by name, such as `confine=general: d1-f3`.

use super::syntax::{Rule, parts, token};
use super::{Parameter, Token, parameter};
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;

/// Each line's name, its fields, and an example of its value. A field in brackets may be left out.
pub const LINES: [(&str, &str, &str); 13] = [
    ("group", "NAME: PIECES", "court: king, guard"),
    ("region", "NAME: SQUARES", "palace: d1-f3"),
    ("confine", "PIECES: SQUARES", "king: d1-f3"),
    ("goal", "PIECES: SQUARES[: hold or race]", "king: d4-e5"),
    ("promote", "PIECES: CHOICES: SQUARES", "pawn: queen, knight: *8"),
    ("promoPair", "PIECE: PIECE", "pawn: tokin"),
    ("capture", "PIECES: VICTIMS: EFFECT", "all: all: blast"),
    ("noHop", "PIECES: SCREENS", "cannon: cannon"),
    ("move", "PIECES: XBETZA: FROM[: TO]", "pawn: sW: *6-*8"),
    ("once", "PIECES: XBETZA", "rook: N"),
    ("oncePerSide", "PIECES: XBETZA", "knight: C"),
    ("swap", "PIECES: PARTNERS[: XBETZA]", "bishop: knight, queen"),
    ("test", "[FEN: ]MOVES: VERDICT", "e2-e4 e7-e4: illegal"),
];

/// A line's fields. Its lists are read by `piece_list` and `area_list`.
#[derive(Clone, Copy, Debug)]
pub enum NamedRule<'a> {
    Group { name: Token<'a>, pieces: Token<'a> },
    Region { name: Token<'a>, squares: Token<'a> },
    Confine { pieces: Token<'a>, squares: Token<'a> },
    Goal { pieces: Token<'a>, squares: Token<'a>, kind: GoalKind },
    Promote { pieces: Token<'a>, choices: Token<'a>, squares: Token<'a> },
    PromoPair { piece: Token<'a>, promoted: Token<'a> },
    Capture { pieces: Token<'a>, victims: Token<'a>, effect: Effect<'a> },
    NoHop { pieces: Token<'a>, screens: Token<'a> },
    Move { pieces: Token<'a>, moves: Token<'a>, from: Token<'a>, to: Option<Token<'a>> },
    Once { pieces: Token<'a>, moves: Token<'a> },
    OncePerSide { pieces: Token<'a>, moves: Token<'a> },
    Swap { pieces: Token<'a>, partners: Token<'a>, leaps: Option<Token<'a>> },
    Test { fen: Option<Token<'a>>, moves: Token<'a>, verdict: Verdict },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalKind {
    Reach,
    Hold,
    Race,
}

#[derive(Clone, Copy, Debug)]
pub enum Effect<'a> {
    Ban,
    Unprotected,
    Unmoved,
    Blast,
    Kamikaze,
    Become(Token<'a>),
    Convert,
    Reborn,
}

/// What a test expects: of its last move, or of the game after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Legal,
    Illegal,
    White,
    Black,
    Draw,
    Ongoing,
}

pub fn is_named(parameter: &str) -> bool {
    LINES.iter().any(|&(name, ..)| name == parameter)
}

/// Whether colons divide the parameter's value.
pub fn has_fields(parameter: &str) -> bool {
    is_named(parameter) || parameter == "piecesLeft"
}

impl<'a> NamedRule<'a> {
    /// `None` if the parameter is of another kind.
    pub fn parse(given: &Parameter<'a>) -> Option<Result<Self, Diagnostic>> {
        let &(name, form, example) = LINES.iter().find(|(name, ..)| *name == given.name)?;
        let fault = |message: &str, place: Token| {
            let help = format!("write `{name}={form}`, as in `{name}={example}`");
            Diagnostic::error("bad-fields", message).at(place.span()).help(help)
        };
        let value = given.value;
        let fields: Vec<_> = parts(Rule::fields, value).map(|part| token(value, &part)).collect();
        // A test may judge a position with no move.
        if let Some(&empty) = fields.iter().find(|field| field.is_empty() && name != "test") {
            return Some(Err(fault("this field is empty", empty)));
        }
        let most = form.matches(':').count() + 1;
        Some(Self::of(name, &fields).unwrap_or_else(|| match fields.get(most) {
            Some(&surplus) => Err(fault("this line has too many fields", surplus)),
            None => Err(fault("this line has too few fields", value)),
        }))
    }

    /// `None` if the number of fields is wrong.
    fn of(name: &str, fields: &[Token<'a>]) -> Option<Result<Self, Diagnostic>> {
        use NamedRule::*;
        let test =
            |fen, moves, word| Some(verdict(word).map(|verdict| Test { fen, moves, verdict }));
        Some(Ok(match (name, fields) {
            ("group", &[name, pieces]) => Group { name, pieces },
            ("region", &[name, squares]) => Region { name, squares },
            ("confine", &[pieces, squares]) => Confine { pieces, squares },
            ("goal", &[pieces, squares]) => Goal { pieces, squares, kind: GoalKind::Reach },
            ("goal", &[pieces, squares, word]) => {
                let kinds = [("hold", GoalKind::Hold), ("race", GoalKind::Race)];
                let kind = keyword(word, "a kind of goal", &kinds);
                return Some(kind.map(|kind| Goal { pieces, squares, kind }));
            }
            ("promote", &[pieces, choices, squares]) => Promote { pieces, choices, squares },
            ("promoPair", &[piece, promoted]) => PromoPair { piece, promoted },
            ("capture", &[pieces, victims, word]) => {
                return Some(effect(word).map(|effect| Capture { pieces, victims, effect }));
            }
            ("noHop", &[pieces, screens]) => NoHop { pieces, screens },
            ("move", &[pieces, moves, from]) => Move { pieces, moves, from, to: None },
            ("move", &[pieces, moves, from, to]) => Move { pieces, moves, from, to: Some(to) },
            ("once", &[pieces, moves]) => Once { pieces, moves },
            ("oncePerSide", &[pieces, moves]) => OncePerSide { pieces, moves },
            ("swap", &[pieces, partners]) => Swap { pieces, partners, leaps: None },
            ("swap", &[pieces, partners, leaps]) => Swap { pieces, partners, leaps: Some(leaps) },
            ("test", &[fen, word]) if fen.text.contains('/') => {
                return test(Some(fen), fen.skip(fen.text.len()), word);
            }
            ("test", &[moves, word]) => return test(None, moves, word),
            ("test", &[fen, moves, word]) => return test(Some(fen), moves, word),
            _ => return None,
        }))
    }
}

fn effect(field: Token<'_>) -> Result<Effect<'_>, Diagnostic> {
    let word = field.split(' ').next().unwrap_or(field);
    let rest = field.skip(word.text.len()).trim();
    let effects = [
        ("ban", Effect::Ban),
        ("unprotected", Effect::Unprotected),
        ("unmoved", Effect::Unmoved),
        ("blast", Effect::Blast),
        ("kamikaze", Effect::Kamikaze),
        ("become", Effect::Become(rest)),
        ("convert", Effect::Convert),
        ("reborn", Effect::Reborn),
    ];
    let effect = keyword(word, "an effect", &effects)?;
    let fault = |message| Diagnostic::error("bad-fields", message).at(field.span());
    match (effect, rest.is_empty()) {
        (Effect::Become(_), true) => {
            Err(fault("`become` needs a piece").help("name it, as in `become queen`"))
        }
        (Effect::Become(_), false) | (_, true) => Ok(effect),
        _ => Err(fault("a line has one effect").help("start a remark with ` //`")),
    }
}

fn verdict(word: Token) -> Result<Verdict, Diagnostic> {
    let verdicts = [
        ("legal", Verdict::Legal),
        ("illegal", Verdict::Illegal),
        ("white", Verdict::White),
        ("black", Verdict::Black),
        ("draw", Verdict::Draw),
        ("ongoing", Verdict::Ongoing),
    ];
    keyword(word, "a verdict", &verdicts)
}

/// The meaning of a word, in any letter case. `what` is what it should be, such as "an effect".
pub fn keyword<T: Copy>(word: Token, what: &str, words: &[(&str, T)]) -> Result<T, Diagnostic> {
    let found = words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word.text));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let known = || words.iter().map(|&(known, _)| known);
        let help = match parameter::closest(word.text, known()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("write one of `{}`", known().collect::<Vec<_>>().join("`, `")),
        };
        let message = format!("{} is not {what}", quoted(word.text));
        Diagnostic::error("unknown-value", message).at(word.span()).help(help)
    })
}
