//! Slips in how statements are written down: quotes, colons, semicolons and first words.

use std::collections::HashSet;

use super::expression::{ends, place};
use super::interface::Service;
use super::report::{Report, nearest};
use crate::emit::reserved::is_built_in;
use crate::findings::quoted;
use crate::gamecode::tokens::{Statement, Token};
use crate::gamecode::vocabulary::{Command, Word, is_operator};

const OTHER_QUOTES: [char; 9] = ['“', '”', '„', '‘', '’', '«', '»', '\'', '`'];
/// The statements that end in a colon.
const OPENERS: [&str; 9] =
    ["if", "elseif", "else", "do", "for", "foreach", "sub", "switch", "case"];
/// The words that can only start a statement.
const STARTERS: [&str; 11] =
    ["set", "setelem", "push", "my", "if", "elseif", "else", "endif", "endsub", "gosub", "return"];
/// The commands whose arguments are the words of a message.
pub const SPEECH: [&str; 4] = ["say", "die", "echo", "remind"];

/// The text with the line ends and spaces that the site knows.
pub fn tidy(text: &str) -> String {
    let plain = |character: char| match character {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
        _ if character.is_whitespace() && !character.is_ascii() => Some(' '),
        _ => Some(character),
    };
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// What would make the text fall into the wrong statements, so it is sought line by line.
pub fn check_lines(report: &mut Report) {
    let (mut is_quoted, mut first_open) = (false, None);
    for line in report.text.lines() {
        let (mut is_word_start, mut is_speech) = (true, false);
        for (at, character) in line.char_indices() {
            let (rest, own) = (&line[at..], &line[at..at + character.len_utf8()]);
            let starts = |signs: &[&str]| signs.iter().any(|sign| rest.starts_with(sign));
            is_quoted ^= character == '"';
            if is_word_start && !is_quoted {
                is_speech |= starts(&["say ", "die ", "echo "]);
                let (message, help) = match character {
                    _ if starts(&["//"]) => break,
                    _ if is_speech => ("", ""),
                    _ if OTHER_QUOTES.contains(&character) => (
                        "GAME Code knows only straight double quotes",
                        "write a message as \"Not there.\", and a label or a square with no quotes",
                    ),
                    _ if starts(&["# ", "##", "/*", "-- "]) => {
                        ("this starts no comment", "start a comment with `//`")
                    }
                    '{' | '}' if !starts(&["{#"]) => (
                        "GAME Code has no braces",
                        "write a block as `if == #piece N:`, its statements, and `endif;`",
                    ),
                    _ => ("", ""),
                };
                if !message.is_empty() {
                    report.error(own, message, help);
                    break;
                }
            }
            is_word_start = character.is_whitespace() || ";:(".contains(character);
        }
        first_open = first_open.or(is_quoted.then(|| line.trim()));
    }
    if let Some(line) = first_open.filter(|_| is_quoted && !report.has_error()) {
        let help = "a message starts and ends with a straight quote, as in `\"Not there.\"`";
        report.error(line, "this line lacks a quote", help);
    }
}

pub fn first_word<'t>(statement: &Statement<'t>) -> &'t str {
    match statement.tokens[0] {
        Token::Word(word) => word,
        _ => "",
    }
}

pub fn check_statements<'t>(statements: &[Statement<'t>], report: &mut Report<'t>) {
    let defined = statements.iter().filter_map(|statement| match statement.tokens[..] {
        [Token::Word("sub"), Token::Word(name), ..] => Some(name),
        _ => None,
    });
    let routines: HashSet<&str> = defined.chain(Service::ALL.map(|service| service.name)).collect();
    for statement in statements {
        if !is_unquoted_message(statement, report) && !runs_on(statement, report) {
            check_start(statement, &routines, report);
        }
    }
}

/// Such as `return Not there.`, which the site would read backwards.
fn is_unquoted_message(statement: &Statement, report: &mut Report) -> bool {
    let (start, words) = match &statement.tokens[..] {
        [Token::Word("return"), words @ ..] => ("return".to_owned(), words),
        [
            Token::Word("gosub"),
            Token::Word(name @ ("HouseWin" | "HouseLose" | "HouseDraw")),
            words @ ..,
        ] => (format!("gosub {name}"), words),
        _ => return false,
    };
    let is_prose = |word: &str| word.starts_with(char::is_alphabetic) && !is_operator(word);
    let [Token::Word(first), Token::Word(second), ..] = *words else { return false };
    let is_test = ["true", "false"].contains(&first)
        || ["onlyif", "unless"].contains(&second)
        || !second.starts_with(char::is_alphanumeric);
    if is_test || !is_prose(first) {
        return false;
    }
    let last = words.last().and_then(ends).map_or(second, |(_, last)| last);
    let message = &report.text[report.span(first).start..report.span(last).end];
    let message = message.lines().next().unwrap_or(first);
    if message == first {
        return false;
    }
    let shown: String = message.chars().take(80).collect();
    report.error(message, "a message needs quotes", format!("write `{start} \"{shown}\";`"));
    true
}

/// Whether it has swallowed the next statement, for want of its last sign.
fn runs_on(statement: &Statement, report: &mut Report) -> bool {
    let command = first_word(statement);
    for (index, pair) in statement.tokens.windows(2).enumerate() {
        let (Some((_, before)), &Token::Word(word)) = (ends(&pair[0]), &pair[1]) else { continue };
        let is_new_line =
            report.text[report.span(before).end..report.span(word).start].contains('\n');
        let is_named =
            index == 0 && ["set", "push", "setelem", "foreach", "for"].contains(&command);
        let is_command = Command::named(word).is_some() || word.starts_with("House");
        let starts_statement = match is_new_line {
            true => is_command && (!is_operator(word) || command.starts_with("end")),
            false => STARTERS.contains(&word) && !SPEECH.contains(&command),
        };
        if is_named || !starts_statement {
            continue;
        }
        if (before, word, is_new_line) == ("else", "if", false) {
            report.error(before, "`else if` is one word in GAME Code", "write `elseif`");
        } else if OPENERS.contains(&command) {
            let help = format!("end the `{command}` line with a colon, as in `if == #piece N:`");
            report.error(before, format!("a `:` is missing before `{word}`"), help);
        } else {
            let help = "end each statement with a semicolon, as in `return false;`";
            report.error(before, format!("a `;` is missing before `{word}`"), help);
        }
        return true;
    }
    false
}

fn check_start(statement: &Statement, routines: &HashSet<&str>, report: &mut Report) {
    let word = first_word(statement);
    let is_assignment = matches!(statement.tokens[..], [_, Token::Word("=" | "+=" | "-="), ..])
        && !OPENERS.contains(&word);
    let is_command = is_built_in(word) && word == word.to_lowercase() && word != "while";
    if !is_assignment && (is_command || routines.contains(word)) || word == "MOVE" {
        return;
    }
    let commands = Command::ALL.iter().map(|command| command.word());
    let help = match (word, nearest(word, commands.chain(routines.iter().copied()))) {
        _ if is_assignment => "give a variable its value as in `set total + #total 1;`".to_owned(),
        ("while", _) => "write `do while`, and end the block with `loop;`".to_owned(),
        ("end" | "endfor" | "endforeach" | "endwhile", _) => {
            "end `if` with `endif;`, `sub` with `endsub;`, `foreach` with `next;` and `do` with `loop;`"
                .to_owned()
        }
        ("elif", _) => "write `elseif`".to_owned(),
        (_, Some(near)) => format!("did you mean `{near}`?"),
        (_, None) => "check its spelling, and start a comment with `//`".to_owned(),
    };
    let shown = place(&statement.tokens[0]).unwrap_or(report.line(statement.line));
    report.error(report.line_of(shown), format!("{} is no command", quoted(shown)), help);
}
