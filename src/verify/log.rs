//! A game's list of moves, as people copy it from the site.

use crate::diagnostic::{Diagnostic, Span};

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_MOVES: usize = 10_000;
const MOVE_BYTES: usize = 1_000;
const COMMANDS: [&str; 5] = ["resign", "drawn", "won", "lost", "pass"];

/// One move, with its parts joined as the site joins them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Logged {
    pub text: String,
    pub span: Span,
}

/// What the words so far leave room for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaits {
    Move,
    /// After a label.
    Squares,
    /// After a whole part: a semicolon, or another move.
    Anything,
    /// After a semicolon.
    Part,
}

/// The rest of a word that starts with a number such as `12.` or `12...`.
fn after_number(word: &str) -> Option<&str> {
    let dots = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = dots.trim_start_matches(['.', '…']);
    (rest.len() < dots.len()).then_some(rest)
}

pub fn read(text: &str) -> Result<Vec<Logged>, Diagnostic> {
    let too_large = |what: &str, limit: usize| {
        Diagnostic::error("too-large", format!("{what} than the limit of {limit}"))
            .help("give the moves of one game, and nothing else")
    };
    if text.len() > MAX_BYTES {
        return Err(too_large("this log has more bytes", MAX_BYTES));
    }
    let mut moves: Vec<Logged> = Vec::new();
    for line in text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        let line = line.split("//").next().unwrap_or(line);
        let words = line.split(|c: char| c.is_whitespace() || c == '\u{feff}');
        let mut awaits = Awaits::Move;
        for piece in words.flat_map(|word| word.split_inclusive(';')) {
            let mut word = piece.trim_end_matches(';');
            if let Some(rest) = after_number(word) {
                (word, awaits) = (rest, Awaits::Move);
            }
            if !word.is_empty() {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                let span = Span::new(start, start + word.len());
                match (awaits, moves.last_mut()) {
                    (Awaits::Squares | Awaits::Part, Some(last)) => {
                        last.text += if awaits == Awaits::Part { "; " } else { " " };
                        last.text += word;
                        last.span.end = span.end;
                        if last.text.len() > MOVE_BYTES {
                            return Err(too_large("this move has more bytes", MOVE_BYTES).at(span));
                        }
                    }
                    _ if word.len() > MOVE_BYTES => {
                        return Err(too_large("this move has more bytes", MOVE_BYTES).at(span));
                    }
                    _ => moves.push(Logged { text: word.to_owned(), span }),
                }
                if moves.len() > MAX_MOVES {
                    return Err(too_large("this log has more moves", MAX_MOVES).at(span));
                }
                let is_whole = word.contains(['-', '*']) || COMMANDS.contains(&word);
                awaits = if is_whole { Awaits::Anything } else { Awaits::Squares };
            }
            if piece.ends_with(';') {
                awaits = Awaits::Part;
            }
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(text: &str) -> Vec<String> {
        read(text).unwrap().into_iter().map(|logged| logged.text).collect()
    }

    #[test]
    fn numbers_comments_and_line_ends_leave_the_same_moves() {
        let expected = ["P e7-e8; Q-e8", "p*e4", "e2-e4", "b !l5-f4", "resign"];
        for text in [
            "12. P e7-e8; Q-e8\n12... p*e4\n13. e2-e4\n13... b !l5-f4\n14. resign\n",
            "\u{feff}12.P e7-e8;Q-e8\r12...p*e4\r13.e2-e4\r13…b\u{a0}!l5-f4\rresign",
            "// a game; 1. a2-a4\r\n12. P e7-e8 ; Q-e8 // check\r\n\r\np*e4;\r\ne2-e4// x\r\nb !l5-f4\r\nresign",
            "12. P e7-e8; Q-e8 p*e4 13. e2-e4 13. ... b !l5-f4; 14. resign",
            "P e7-e8\n; Q-e8\tp*e4 e2-e4 b !l5-f4 resign",
        ] {
            assert_eq!(moves(text), expected, "{text:?}");
        }
        assert_eq!(moves("// nothing yet\n1.\n"), [""; 0]);
    }

    #[test]
    fn a_move_knows_where_it_stands() {
        let text = "1. é a2-a3; @-b4 // x\n";
        let Span { start, end } = read(text).unwrap()[0].span;
        assert_eq!(&text[start..end], "é a2-a3; @-b4");
    }

    #[test]
    fn each_limit_is_named() {
        let message = |text: String| read(&text).unwrap_err().message;
        assert_eq!(
            message(" ".repeat(MAX_BYTES + 1)),
            "this log has more bytes than the limit of 1048576"
        );
        assert_eq!(
            message("a1-a2 ".repeat(MAX_MOVES + 1)),
            "this log has more moves than the limit of 10000"
        );
        assert_eq!(
            message("a1-a2;".repeat(200)),
            "this move has more bytes than the limit of 1000"
        );
        assert_eq!(moves(&"a1-a2 ".repeat(MAX_MOVES)).len(), MAX_MOVES);
    }
}
