//! Spellings that mean one thing in other dialects of Betza's notation, and another in the Diagram.

use super::MAX_LEGS_IN_A_MOVE;
use super::atom::{Atom, Class};
use super::modes::Modes;
use super::route::first_directions;
use crate::diagnostic::Diagnostic;
use crate::diagram::xbetza::{Modifier, Part, RangeMark, Shape, Term};
use crate::findings::quoted;
use crate::model::Range;

const DIRECTIONS: &str = "fblrvsh";
/// By direction number.
const HEADINGS: [&str; 8] = [
    "straight forward",
    "forward right",
    "right",
    "backward right",
    "straight back",
    "backward left",
    "left",
    "forward left",
];

/// What the Diagram makes of a one-leg term, if its writer may well have meant something else.
/// `text` is the move that the term's spans point into.
pub fn note(term: &Term, text: &str) -> Option<Diagnostic> {
    let Shape::Plain(part) = &term.shape else { return None };
    let letter = |modifier: &Modifier| match modifier {
        Modifier::Letter(letter) => Some(letter.symbol),
        Modifier::Repeat { .. } => None,
    };
    let letters: Vec<char> = part.modifiers.iter().map(letter).collect::<Option<_>>()?;
    let (whole, atom) = (&text[term.span.start..term.span.end], Atom::of(part)?);
    let tail = &whole[letters.len() + 1..];
    let spelling = Spelling { whole, letters: &whole[..letters.len()], tail, part, atom };
    let modes = Modes(&letters);
    if modes.has('a') {
        return None;
    }
    (spelling.crooked_leap(modes))
        .or_else(|| spelling.padded_range(modes))
        .or_else(|| spelling.king_directions(modes))
}

struct Spelling<'t> {
    whole: &'t str,
    /// What stands before the atom's letter, and after it.
    letters: &'t str,
    tail: &'t str,
    part: &'t Part,
    atom: Atom,
}

impl Spelling<'_> {
    /// `bsK` is elsewhere the king's backward and sideways steps, as in `sbWbF`.
    fn king_directions(&self, modes: Modes) -> Option<Diagnostic> {
        let Spelling { whole, letters, tail, .. } = *self;
        let directions: String =
            letters.chars().filter(|&letter| DIRECTIONS.contains(letter)).collect();
        let names_one_diagonal = matches!(
            directions.as_bytes(),
            [b'f' | b'b', b'l' | b'r'] | [b'l' | b'r', b'f' | b'b']
        );
        let is_plain = self.atom.class == Class::King && self.part.extension.is_empty();
        if !is_plain || names_one_diagonal || modes.has_any("hzq") {
            return None;
        }
        let given: Vec<u8> = first_directions(modes, self.atom).collect();
        // Elsewhere each letter counts alone, and a sideways move is never a diagonal one.
        let has = |letters: &str| directions.contains(|letter| letters.contains(letter));
        let both = |pair: char, [one, other]: [char; 2]| {
            let wanted = [one, other].map(|letter| has(&format!("{letter}{pair}")));
            match wanted {
                [true, true] => pair.to_string(),
                [true, false] => one.to_string(),
                [false, true] => other.to_string(),
                [false, false] => String::new(),
            }
        };
        let (sideways, vertical) = (both('s', ['l', 'r']), both('v', ['f', 'b']));
        let straight_ways = format!("{sideways}{vertical}");
        let diagonal_ways = match (vertical.as_str(), sideways.as_str()) {
            ("f" | "b", _) => Some(&vertical),
            ("", "l" | "r") => Some(&sideways),
            _ => None,
        };
        let of = |ways: &str, class| -> Vec<u8> {
            let letters: Vec<char> = ways.chars().collect();
            first_directions(Modes(&letters), self.atom.as_class(class)).collect()
        };
        let mut wider = of(&straight_ways, Class::Orthogonal);
        wider.extend(of(diagonal_ways?, Class::Diagonal));
        wider.sort_unstable();
        if given == wider {
            return None;
        }
        let [straight, diagonal] = if self.atom.slides { ['R', 'B'] } else { ['W', 'F'] };
        let others: String =
            letters.chars().filter(|&letter| !DIRECTIONS.contains(letter)).collect();
        let apart = format!(
            "{others}{straight_ways}{straight}{tail}{others}{}{diagonal}{tail}",
            diagonal_ways?
        );
        let message = format!("{} goes only {}", quoted(whole), headings(&given));
        let help = format!("to go {}, write {}", headings(&wider), quoted(&apart));
        Some(Diagnostic::note("king-direction", message).help(help))
    }

    /// `W03` is elsewhere exactly three steps.
    fn padded_range(&self, modes: Modes) -> Option<Diagnostic> {
        let Some(RangeMark::Number(steps @ 2..)) = self.part.range else { return None };
        let (steps, digits) = (steps as usize, self.tail.trim_start_matches(char::is_alphabetic));
        if !digits.starts_with('0') || steps > MAX_LEGS_IN_A_MOVE {
            return None;
        }
        let message = format!(
            "{} goes any number of steps from 1 to {steps}: the leading zero changes nothing",
            quoted(self.whole)
        );
        let (first, last): (String, String) =
            self.letters.chars().partition(|&letter| letter == 'i' || DIRECTIONS.contains(letter));
        let step = match self.part.atom {
            'R' => 'W',
            'B' => 'F',
            'Q' => 'K',
            leap => leap,
        };
        let (legs, extension) = ("af".repeat(steps - 1), &self.part.extension);
        let exempt = digits.trim_start_matches(char::is_numeric);
        let help = match modes.has_any("pgzqjnouy") {
            true => {
                "for an exact distance write a leg for each step, as in `afafW` for three".into()
            }
            false => {
                let exact = format!("{first}{legs}{last}{step}{extension}{exempt}");
                format!("for exactly {steps} steps write {}", quoted(&exact))
            }
        };
        Some(Diagnostic::note("leading-zero", message).help(help))
    }

    /// `zW` looks like a single step.
    fn crooked_leap(&self, modes: Modes) -> Option<Diagnostic> {
        if !modes.has('z') || modes.has('q') || self.atom.range(self.part) != Range::UpTo(1) {
            return None;
        }
        let Spelling { whole, letters, part, .. } = *self;
        let message = format!(
            "{} slides any distance, in a zigzag of such steps that turns left and right by turns",
            quoted(whole)
        );
        let bare = format!("{letters}{}{}", part.atom, part.extension);
        let help = format!(
            "for one step write {}, for up to two {}, and for this slide {}",
            quoted(&bare.replace('z', "")),
            quoted(&format!("{bare}2")),
            quoted(&format!("{bare}0")),
        );
        Some(Diagnostic::note("crooked-leap", message).help(help))
    }
}

fn headings(directions: &[u8]) -> String {
    let names: Vec<_> = directions.iter().map(|&number| HEADINGS[usize::from(number)]).collect();
    match &names[..] {
        [earlier @ .., last] if !earlier.is_empty() => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}

/// How to write a term such as `v[F?R]`, whose modifiers are meant for the move as a whole.
pub fn for_prefixed_bracket(term: &Term, parts: &[Part], text: &str) -> String {
    let whole = &text[term.span.start..term.span.end];
    let (prefix, inside) = whole.split_once('[').unwrap_or_default();
    let class = |part: &Part| Atom::of(part).map(|atom| atom.class);
    let spelling = match (prefix, parts) {
        // Every diagonal step is as vertical as it is sideways, so the turn after it must choose.
        ("v" | "s", [first, second])
            if (class(first), class(second))
                == (Some(Class::Diagonal), Some(Class::Orthogonal))
                && second.modifiers.is_empty() =>
        {
            let (before, after) = whole.split_at(second.span.start - term.span.start);
            let turn = if prefix == "v" { "fq" } else { "fz" };
            format!("{}{turn}{after}", &before[prefix.len()..])
        }
        _ if prefix.chars().all(|letter| letter == 'i' || DIRECTIONS.contains(letter)) => {
            format!("[{prefix}{inside}")
        }
        _ => return "write each modifier on the legs that it is meant for, as in `[F-cR]`".into(),
    };
    format!("write the direction inside the bracket: {}", quoted(&spelling))
}

/// How to write a term such as `[K-aK]`, where `a` is elsewhere "in any direction".
pub fn for_bracket_with_a(term: &Term, text: &str) -> String {
    let whole = &text[term.span.start..term.span.end];
    match whole.as_bytes() {
        [b'[', first, link @ (b'-' | b'?'), b'a', second, b']'] if first == second => {
            let atom = char::from(*first);
            let stop = if *link == b'?' { atom.to_string() } else { String::new() };
            format!(
                "for two such legs, the second in any direction but back, write `{stop}a{atom}`"
            )
        }
        _ => "give each leg of the bracket its directions, as in `[F-fsR]`; legs of one atom need \
              no bracket, as in `aK`"
            .into(),
    }
}
