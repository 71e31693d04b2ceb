//! The squares and labels that the code names, which only a variant can vouch for.

use std::collections::HashSet;

use super::interface::Sort;
use super::report::{error, nearest};
use crate::diagnostic::{Diagnostic, Span};
use crate::emit::Labels;
use crate::findings::{Findings, quoted};
use crate::model::{Board, Variant};

/// A word that stands as a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub word: String,
    pub span: Span,
    /// What its place calls for.
    pub sort: Option<Sort>,
    /// No word of the user's own, such as `none`, makes sense there.
    pub is_sure: bool,
    /// A variable has that name.
    pub is_variable: bool,
}

pub fn check(mentions: &[Mention], variant: &Variant, labels: &Labels) -> Vec<Diagnostic> {
    let (mut findings, mut reported) = (Findings::default(), HashSet::new());
    for mention in mentions {
        if let Some((message, help)) = mention.fault(variant, labels)
            && reported.insert(mention.span)
        {
            findings.push(error(mention.span, message, help));
        }
    }
    findings.finish()
}

/// A letter and a number.
fn is_like_square(word: &str) -> bool {
    let number = word.strip_prefix(|c: char| c.is_ascii_alphabetic());
    number.is_some_and(|digits| digits.len() < 3 && digits.parse::<u8>().is_ok())
}

impl Mention {
    fn fault(&self, variant: &Variant, labels: &Labels) -> Option<(String, String)> {
        let (word, board) = (&*self.word, &variant.board);
        let square = board.square_named(word).filter(|&square| board.name(square) == word);
        let is_square = square.is_some_and(|square| !board.holes.contains(&square));
        let is_label = labels.piece(word).is_some();
        let is_known = match self.sort {
            Some(Sort::Square) => is_square,
            Some(Sort::Label) => is_label,
            Some(Sort::File | Sort::Rank) => false,
            Some(Sort::FileName) => (0..board.files).any(|file| Board::file_name(file) == word),
            Some(Sort::RankName) => (0..board.ranks).any(|rank| board.rank_name(rank) == word),
            None => is_square || is_label,
        };
        // These are nothing, a missing square, a constant, a hand's square and a word with a variable.
        if is_known || word == "-" || word.starts_with(['@', '$', '!']) || word.contains('{') {
            return None;
        }
        let shown = quoted(word);
        if self.is_variable {
            return Some((
                format!("{shown} is only a word here"),
                format!("write `#{word}` to read the variable"),
            ));
        }
        let starts_with_file =
            (0..board.files).any(|file| word.to_lowercase().starts_with(&Board::file_name(file)));
        match self.sort {
            Some(Sort::File) => number_fault(word, "file", board.files),
            Some(Sort::Rank) => number_fault(word, "rank", board.ranks),
            Some(Sort::FileName) => {
                let help = format!("it gives `a` to `{}`", Board::file_name(board.files - 1));
                self.is_sure.then(|| (format!("`filename` never gives {shown}"), help))
            }
            Some(Sort::RankName) => {
                let [first, last] = [0, board.ranks - 1].map(|rank| board.rank_name(rank));
                let help = format!("it gives {first} to {last}");
                self.is_sure.then(|| (format!("`rankname` never gives {shown}"), help))
            }
            Some(Sort::Label) if self.is_sure || word.len() == 1 && word.parse::<u8>().is_err() => {
                Some((format!("no piece has the label {shown}"), label_help(word, variant, labels)))
            }
            Some(Sort::Label) => None,
            Some(Sort::Square) if !self.is_sure && !is_like_square(word) => None,
            None if !(is_like_square(word) && starts_with_file) => None,
            Some(Sort::Square) | None => {
                let names: Vec<_> = board.squares().map(|square| board.name(square)).collect();
                let help = match word.to_lowercase() {
                    _ if square.is_some() => "it is a hole".to_owned(),
                    small if names.contains(&small) => format!("write `{small}`"),
                    _ => format!("its squares go from `{}` to `{}`", names.first()?, names.last()?),
                };
                Some((format!("the board has no square {shown}"), help))
            }
        }
    }
}

fn number_fault(word: &str, operator: &str, count: u8) -> Option<(String, String)> {
    let help = format!(
        "it counts from 0 to {}; `{operator}name` gives the name that the board shows",
        count - 1
    );
    let is_given = word.parse::<u8>().is_ok_and(|number| number < count);
    (!is_given).then(|| (format!("`{operator}` never gives {}", quoted(word)), help))
}

fn label_help(word: &str, variant: &Variant, labels: &Labels) -> String {
    const LISTED: usize = 30;
    let entries = labels.entries();
    let near = nearest(word, variant.types.iter().flat_map(|piece| [&*piece.id, &*piece.name]));
    let meant = entries
        .iter()
        .find(|entry| near.is_some_and(|near| near == entry.id || near == entry.name));
    match (&*word.to_lowercase(), meant) {
        (_, Some(entry)) => {
            format!("write `{}` for White's and `{}` for Black's", entry.white, entry.black)
        }
        ("white" | "black", _) => "`isupper #piece` is true for White's pieces".to_owned(),
        ("" | "0" | "false" | "null" | "none" | "nothing", _) => {
            "`@` stands for no piece".to_owned()
        }
        _ => {
            let all: Vec<_> = entries.iter().take(LISTED).map(|entry| &*entry.white).collect();
            format!("White's labels are {}, and Black's are in lower case", all.join(" "))
        }
    }
}
