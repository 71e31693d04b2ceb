//! A remark after an entry, which starts at ` //` or ` #`.

use super::syntax::assignment;
use super::{PieceLine, Token, parameter};
use crate::diagnostic::Diagnostic;

/// `line` up to its remark, if it has one.
pub fn removed(line: Token<'_>) -> Token<'_> {
    let opens =
        |&at: &usize| [" //", " #"].iter().any(|opener| line.text[at..].starts_with(opener));
    let mut starts = line.text.match_indices(' ').map(|(at, _)| at).filter(opens).peekable();
    let Some(&first) = starts.peek() else { return line };
    let before = |at: usize| line.slice(0, at).trim();
    let start = match assignment(line).and_then(|(name, _)| parameter::known(name.text)) {
        // `#` and `/` are symbols of a table too, so the remark is where the words are.
        Some("morph" | "captureMatrix") => {
            let word = line.text[first..].find(char::is_lowercase);
            word.and_then(|word| starts.take_while(|&at| at < first + word).last())
        }
        // A colour starts with `#`, and an address may start with `//`.
        Some(name) if !parameter::states_rule(name) && before(first).text.ends_with('=') => {
            let is_spaced =
                [" // ", " # "].iter().any(|opener| line.text[first..].starts_with(opener));
            starts.nth(usize::from(!is_spaced))
        }
        // A name may be `pawn #2`.
        None if is_in_name(line, first) => starts.find(|&at| line.text[..at].contains(':')),
        _ => Some(first),
    };
    start.map_or(line, before)
}

/// What is left in a table that may be a remark. Only a table that is spaced out has ` #` for a cell.
pub fn doubt(name: &str, value: Token) -> Option<Diagnostic> {
    if !matches!(name, "morph" | "captureMatrix") {
        return None;
    }
    let is_spaced_out = value.text.split(' ').filter(|cell| cell.len() == 1).count() > 3;
    let goal = value.text.find(" #").filter(|_| !is_spaced_out);
    let at = value.text.find(" //").or(goal)?;
    let fault = Diagnostic::error("unclear-line", "this can be a part of the table or a remark");
    let help = "take the space out of the table, or give the remark a word in small letters";
    Some(fault.at(value.skip(at + 1).span()).help(help))
}

fn is_in_name(line: Token, at: usize) -> bool {
    !line.text[..at].contains([':', '=']) && PieceLine::parse(line).is_some()
}
