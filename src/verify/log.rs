//! A game's list of moves, as people copy it from the site.

use crate::diagnostic::{Diagnostic, Span};

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_MOVES: usize = 10_000;
const MOVE_BYTES: usize = 1_000;
const COMMANDS: [&str; 5] = ["resign", "drawn", "won", "lost", "pass"];
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
/// The hyphen, and what word processors make of it.
const DASHES: [char; 6] = ['-', '\u{2010}', '\u{2011}', '\u{2013}', '\u{2014}', '\u{2212}'];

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

/// A move's number, and whether it is Black's, as in `12...`.
type Number = (u32, bool);

/// The number that a word starts with, such as `12.` or `12...`, and the rest of the word.
fn after_number(word: &str) -> Option<(Option<Number>, &str)> {
    let dots = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = dots.trim_start_matches(['.', '…']);
    let number = word[..word.len() - dots.len()].parse().ok();
    (rest.len() < dots.len())
        .then(|| (number.map(|number| (number, dots.len() - rest.len() > 1)), rest))
}

fn is_square(text: &str) -> bool {
    let rank = text.trim_start_matches('!').trim_start_matches(|c: char| c.is_ascii_lowercase());
    rank.len() < text.len() && rank.parse::<u8>().is_ok()
}

/// Whether a word is the squares of a move, as `e2-e4`, `Q-e8` and `P*e4` are.
fn has_squares(word: &str) -> bool {
    let mut ends = word.trim_end_matches(';').split(DASHES).flat_map(|end| end.split('*'));
    ends.clone().nth(1).is_some() && ends.any(is_square)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    words.flat_map(|word| word.split_inclusive(';')).filter(|word| !word.is_empty())
}

/// The text with blanks in place of HTML, so that every word keeps its place. A tag of a block
/// ends a line.
fn without_markup(text: &str) -> String {
    const BLOCKS: [&str; 9] = ["br", "p", "div", "li", "tr", "pre", "ol", "ul", "table"];
    const INLINE: [&str; 9] = ["a", "b", "i", "u", "em", "strong", "span", "code", "td"];
    let mut plain = text.replace("&nbsp;", "      ").replace("&gt;", ">   ");
    for (start, _) in text.match_indices('<') {
        let inside = text[start + 1..].split(['<', '>', '\n']).next().unwrap_or_default();
        let tag = inside.trim_start_matches('/').split([' ', '/']).next().unwrap_or_default();
        let is_among = |tags: &[&str]| tags.iter().any(|known| known.eq_ignore_ascii_case(tag));
        let end = start + inside.len() + 2;
        if text[end - 1..].starts_with('>') && (is_among(&BLOCKS) || is_among(&INLINE)) {
            let blank = if is_among(&BLOCKS) { "\n" } else { " " };
            plain.replace_range(start..end, &blank.repeat(end - start));
        }
    }
    plain
}

/// Without the quote marks of a mail.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
    lines.map(|line| line.trim_start_matches(['>', ' ', '\u{feff}']))
}

fn mentions_move(comment: &str) -> bool {
    let is_numbered =
        words(comment).any(|word| after_number(word).is_some_and(|(number, _)| number.is_some()));
    words(comment).any(|word| has_squares(word) || is_numbered && COMMANDS.contains(&word))
}

fn too_large(what: &str, limit: usize) -> Diagnostic {
    Diagnostic::error("too-large", format!("{what} than the limit of {limit}"))
        .help("give the moves of one game, and nothing else")
}

/// A move, or words that stand where one should.
struct Entry {
    logged: Logged,
    number: Option<Number>,
    line: usize,
}

impl Entry {
    fn is_move(&self) -> bool {
        let text = &*self.logged.text;
        self.number.is_some() || COMMANDS.contains(&text) || words(text).any(has_squares)
    }
}

struct Reader<'t> {
    text: &'t str,
    entries: Vec<Entry>,
    awaits: Awaits,
    number: Option<Number>,
}

pub fn read(text: &str) -> Result<Vec<Logged>, Diagnostic> {
    if text.len() > MAX_BYTES {
        return Err(too_large("this log has more bytes", MAX_BYTES));
    }
    let text = &without_markup(text);
    let mut reader = Reader { text, entries: Vec::new(), awaits: Awaits::Move, number: None };
    // Each comment that mentions a move, with the number of entries before it.
    let mut comments = Vec::new();
    for (index, line) in lines(text).enumerate() {
        let (line, comment) = line.split_once("//").unwrap_or((line, ""));
        reader.line(index, line)?;
        comments.extend(mentions_move(comment).then_some((comment, reader.entries.len())));
    }
    let hiding = comments.into_iter().find(|&(comment, at)| reader.may_hide_moves(comment, at));
    if let Some((comment, _)) = hiding {
        let message = "a comment runs to the end of its line, and this one seems to hide moves";
        let help = "start a new line where the comment ends, or remove it";
        return Err(Diagnostic::error("ambiguous-line", message)
            .at(reader.span(comment))
            .help(help));
    }
    let mut entries = reader.entries;
    entries.pop_if(|last| RESULTS.contains(&&*last.logged.text));
    let heading = entries.iter().position(Entry::is_move).unwrap_or(0);
    Ok(entries.into_iter().skip(heading).map(|entry| entry.logged).collect())
}

impl Reader<'_> {
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start, start + part.len())
    }

    fn line(&mut self, index: usize, line: &str) -> Result<(), Diagnostic> {
        if words(line).next().is_some_and(|first| !self.is_wrapped(first)) {
            self.awaits = Awaits::Move;
        }
        for piece in words(line) {
            let mut word = piece.trim_end_matches(';');
            if let Some((number, rest)) = after_number(word) {
                // The dots of `13. ...` make the number Black's.
                self.number = number.or(self.number.map(|(number, _)| (number, true)));
                (word, self.awaits) = (rest, Awaits::Move);
            }
            if !word.is_empty() {
                self.word(index, word)?;
            }
            if piece.ends_with(';') {
                self.awaits = Awaits::Part;
            }
        }
        Ok(())
    }

    /// Whether a line that opens with this word goes on with the move above it.
    fn is_wrapped(&self, first: &str) -> bool {
        let Some(last) = self.entries.last() else { return false };
        let is_whole_move = first.split(DASHES).all(is_square) || first.contains('*');
        match self.awaits {
            Awaits::Squares => {
                let label = last.logged.text.rsplit("; ").next().unwrap_or_default();
                has_squares(first) && !label.contains([' ', ':'])
            }
            Awaits::Part => last.number.is_some() || has_squares(first) && !is_whole_move,
            Awaits::Move | Awaits::Anything => false,
        }
    }

    fn word(&mut self, line: usize, word: &str) -> Result<(), Diagnostic> {
        let (span, word) = (self.span(word), word.replace(DASHES, "-"));
        let is_whole = word.contains(['-', '*']) || COMMANDS.contains(&&*word);
        match (self.awaits, self.entries.last_mut()) {
            (Awaits::Squares | Awaits::Part, Some(Entry { logged, .. })) => {
                logged.text += if self.awaits == Awaits::Part { "; " } else { " " };
                logged.text += &word;
                logged.span.end = span.end;
            }
            _ => {
                let logged = Logged { text: word, span };
                self.entries.push(Entry { logged, number: self.number.take(), line });
            }
        }
        self.awaits = if is_whole { Awaits::Anything } else { Awaits::Squares };
        if self.entries.last().is_some_and(|last| last.logged.text.len() > MOVE_BYTES) {
            return Err(too_large("this move has more bytes", MOVE_BYTES).at(span));
        }
        if self.entries.len() > MAX_MOVES {
            return Err(too_large("this log has more moves", MAX_MOVES).at(span));
        }
        Ok(())
    }

    /// Whether the moves in a comment, which follows `at` entries, may belong to the game.
    fn may_hide_moves(&self, comment: &str, at: usize) -> bool {
        let (before, after) = self.entries.split_at(at);
        let Some(next) = after.iter().find(|entry| entry.is_move()) else {
            // Only a log with a line for each move shows where its last comment ends.
            let lines = Vec::from_iter(
                before.iter().filter(|entry| entry.is_move()).map(|entry| entry.line),
            );
            return lines.len() < 2 || !lines.is_sorted_by(|one, next| one < next);
        };
        let mut hidden = words(comment).filter_map(|word| after_number(word)?.0);
        let last = before.iter().rev().take(2).find_map(|entry| entry.number);
        last.is_some() && hidden.any(|number| last < Some(number) && Some(number) < next.number)
    }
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
    fn a_log_reads_the_same_from_a_page_a_mail_or_a_word_processor() {
        let expected = ["P f2-f3", "p e7-e8; q-e8", "K e1-g1; R h1-f1"];
        for text in [
            "1. P f2-f3<br>\n1... p e7-e8; q-e8<br />2. K e1-g1; R h1-f1</p>",
            "1.&nbsp;<b>P f2-f3</b> // I <3 a<b\n1... p e7-e8; q-e8 // not <b>e7-e5</b>\n2. K e1-g1; R h1-f1",
            "1. P f2–f3\n1... p e7–e8; q–e8\n2. K e1—g1; R h1−f1",
            "1. P\nf2-f3 1... p\ne7-e8;\nq-e8 2.\nK e1-g1;\nR\nh1-f1",
            "Ann-Bob, 2020-01-02\nOur game:\nP f2-f3\np e7-e8;\nq-e8\nK e1-g1; R h1-f1\n0-1",
            "Our game: 1. P f2-f3 1... p e7-e8; q-e8 2. K e1-g1; R h1-f1 ½–½",
            "> 1. P f2-f3\n> > 1... p e7-e8; q-e8\n>2. K e1-g1; R h1-f1",
            "1. P f2-f3 // now 1... p a7-a5\n1... p e7-e8; q-e8\n2. K e1-g1; R h1-f1 // 2... a7-a5",
        ] {
            assert_eq!(moves(text), expected, "{text:?}");
        }
        assert_eq!(moves("1. e4 e5\n2. P d2-d4"), ["e4 e5", "P d2-d4"]);
    }

    #[test]
    fn a_comment_that_may_hide_moves_is_an_error() {
        for text in [
            "1. P f2-f3 // hi 1... p e7-e5 2. P g2-g4 2... q d8-h4",
            "P f2-f3 p e7-e5 // hi P g2-g4",
            "Our game\n1. P f2-f3 // hi 1... p e7-e5 2. P g2-g4",
            "1. P f2-f3 1... p e7-e5\n2. P g2-g4 // oops 2... q d8-h4",
            "1. P f2-f3 1... p e7-e5 2. P g2-g4 // hi 2... resign",
            "// our game 1. P f2-f3 1... p e7-e5",
            "1. P f2-f3 // hi 1... p e7-e5 2. P g2-g4\n2... p a7-a6",
        ] {
            assert_eq!(read(text).unwrap_err().code, "ambiguous-line", "{text:?}");
        }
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
