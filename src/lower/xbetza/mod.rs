//! From an XBetza string to terms, each expanded into paths of legs.

mod atom;
mod curve;
mod directions;
mod home;
mod misread;
mod modes;
mod route;
mod special;
mod term;
#[cfg(test)]
mod tests;

pub use home::resolve_homes;

use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::xbetza::{self as syntax, Letter};
use crate::model::{Board, DropRule, Term, Undefined};

/// The legs of all the paths of a whole definition.
pub const MAX_LEGS_IN_ALL: usize = 1_000_000;
/// The legs of all the paths of one piece.
pub const MAX_LEGS_IN_A_PIECE: usize = 100_000;
pub const MAX_LEGS_IN_A_MOVE: usize = 32;
pub const MAX_MOVE_LENGTH: usize = 1_000;

#[derive(Debug, Default)]
pub struct Moves {
    pub terms: Vec<Term>,
    pub drops: Vec<DropRule>,
    pub undefined: Vec<Undefined>,
    /// Spellings whose meaning is recalled, not attested.
    pub recalled: Vec<(&'static str, Span)>,
    pub diagnostics: Vec<Diagnostic>,
}

/// `locate` maps a span of `text` into the user's text. `legs_left` counts down over a definition.
pub fn lower(
    text: &str,
    board: &Board,
    legs_left: &mut usize,
    locate: &dyn Fn(Span) -> Span,
) -> Moves {
    let allowed = MAX_LEGS_IN_A_PIECE.min(*legs_left);
    let mut lowering = Lowering { board, locate, budget: Budget(allowed), moves: Moves::default() };
    lowering.text(text);
    *legs_left -= allowed - lowering.budget.0;
    lowering.moves
}

struct Lowering<'a> {
    board: &'a Board,
    locate: &'a dyn Fn(Span) -> Span,
    budget: Budget,
    moves: Moves,
}

/// Why a term gives no moves.
enum Problem {
    /// It is recognised, but nobody has said what it means.
    Undefined(&'static str),
    /// Likewise, and the second text is the nearest thing that can be written.
    UndefinedNear(&'static str, String),
    UnknownModifier(Letter),
    Limit(String),
    NoMoves(&'static str),
    NoSuchTurn,
}

/// The legs that may still be made.
struct Budget(usize);

impl Budget {
    /// Running out uses up the rest, so that many oversized moves cost no more than one.
    fn check(&mut self, legs: usize) -> Result<(), Problem> {
        if legs <= self.0 {
            return Ok(());
        }
        self.0 = 0;
        Err(Problem::Limit(format!(
            "a piece's moves expand to at most {MAX_LEGS_IN_A_PIECE} legs, \
             and a definition's to {MAX_LEGS_IN_ALL}"
        )))
    }

    fn spend(&mut self, legs: usize) -> Result<(), Problem> {
        self.check(legs)?;
        self.0 -= legs;
        Ok(())
    }
}

impl Lowering<'_> {
    fn text(&mut self, text: &str) {
        if text.len() > MAX_MOVE_LENGTH {
            let limit = format!("a move is at most {MAX_MOVE_LENGTH} characters long");
            return self.problem(Problem::Limit(limit), Span::new(0, text.len()));
        }
        let terms = match syntax::parse(text) {
            Ok(terms) => terms,
            Err(error) => return self.report(error.clone(), error.span.unwrap_or_default()),
        };
        for term in &terms {
            if let Some(note) = misread::note(term, text) {
                self.report(note, term.span);
            }
            if let Err(problem) = self.term(term, text) {
                let is_limit = matches!(problem, Problem::Limit(_));
                self.problem(problem, term.span);
                if is_limit {
                    return;
                }
            }
        }
    }

    fn problem(&mut self, problem: Problem, span: Span) {
        let (diagnostic, span) = match problem {
            Problem::Undefined(name) => return self.undefined(name, span, None),
            Problem::UndefinedNear(name, nearest) => {
                return self.undefined(name, span, Some(nearest));
            }
            Problem::UnknownModifier(Letter { symbol, span }) => {
                let message = format!("`{symbol}` is not a modifier");
                let help = "the directions are f, b, l, r, v, s and h; the others are \
                            m, c, d, k, e, p, g, y, x, a, i, n, j, o, z, q and u";
                (Diagnostic::error("unknown-modifier", message).help(help), span)
            }
            Problem::Limit(limit) => {
                let message = format!("this move is too large: {limit}");
                let help = "use fewer legs or repeats, or give the later legs directions";
                (Diagnostic::error("move-too-large", message).help(help), span)
            }
            Problem::NoMoves(help) => {
                (Diagnostic::error("empty-term", "this term gives no move").help(help), span)
            }
            Problem::NoSuchTurn => {
                let message = "a leg of this bracket cannot turn that way from the one before";
                let help = "between a straight and a diagonal leg the turn is `fs` or `bs`; \
                            between two of a kind it is `f`, `s` or `b`";
                (Diagnostic::error("malformed-move", message).help(help), span)
            }
        };
        self.report(diagnostic, span);
    }

    fn undefined(&mut self, name: &str, span: Span, nearest: Option<String>) {
        let span = (self.locate)(span);
        self.moves.undefined.push(Undefined { name: name.to_owned(), span, nearest });
    }

    /// A repeat lowers its term several times, so the same finding can come again.
    fn report(&mut self, diagnostic: Diagnostic, span: Span) {
        let diagnostic = diagnostic.at((self.locate)(span));
        if !self.moves.diagnostics.contains(&diagnostic) {
            self.moves.diagnostics.push(diagnostic);
        }
    }

    fn recall(&mut self, spelling: &'static str, span: Span) {
        self.moves.recalled.push((spelling, (self.locate)(span)));
    }
}
