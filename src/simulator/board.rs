//! The host's board: a label on each named square.

use std::fmt::Write;
use std::rc::Rc;

use super::value::{Set, Text};
use super::{Fault, FormBoard, limits};

pub const EMPTY: &str = "@";
pub const MISSING: &str = "-";

#[derive(Debug, PartialEq, Eq)]
struct Grid {
    files: Vec<Text>,
    ranks: Vec<Text>,
    /// In the order of the FEN: from the top left.
    names: Set<Text>,
    vacancy: Text,
    nowhere: Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Rc<Grid>,
    /// `None` for a missing square.
    pub(super) labels: Vec<Option<Text>>,
}

impl Board {
    pub fn new(form: &FormBoard) -> Result<Self, Fault> {
        let fault = |message: String| Fault::new("the board's fields", 0, message);
        let labels = read_fen(&form.fen, form.columns).map_err(fault)?;
        let letter = |file: usize| {
            u8::try_from(file).ok().filter(|&file| file < 26).map(|file| (b'a' + file) as char)
        };
        let files = axis(&form.files, form.columns, |file| letter(file).map(String::from));
        let ranks =
            axis(&form.ranks, labels.len() / form.columns, |rank| Some((rank + 1).to_string()));
        let (Some(files), Some(ranks)) = (files, ranks) else {
            return Err(fault(
                "there must be one short label for each file and each rank".to_owned(),
            ));
        };
        let names: Set<Text> = ranks
            .iter()
            .rev()
            .flat_map(|rank| files.iter().map(move |file| Text::new(format!("{file}{rank}"))))
            .collect();
        if names.len() != labels.len() {
            return Err(fault(
                "the file and rank labels give two squares the same name".to_owned(),
            ));
        }
        let (vacancy, nowhere) = (Text::new(EMPTY), Text::new("off the board"));
        Ok(Self { grid: Rc::new(Grid { files, ranks, names, vacancy, nowhere }), labels })
    }

    /// The label on a square, `@` if it is empty; `None` if there is no such square.
    #[cfg(test)]
    pub fn get(&self, square: &str) -> Option<&str> {
        self.find(&Text::new(square)).and_then(|at| self.labels[at].as_deref())
    }

    /// Where a square comes in the FEN, for [`label_at`](Self::label_at).
    pub fn place(&self, square: &str) -> Option<usize> {
        self.locate(&Text::new(square))
    }

    /// The label at a place; `None` if that square is missing.
    pub fn label_at(&self, place: usize) -> Option<&Text> {
        self.labels[place].as_ref()
    }

    /// Every square with its label, `@` if it is empty, from the top left. Hand squares are among them.
    #[cfg(test)]
    pub fn squares(&self) -> impl Iterator<Item = (&str, &str)> {
        self.named_labels().map(|(name, label)| (&**name, &**label))
    }

    pub(super) fn named_labels(&self) -> impl Iterator<Item = (&Text, &Text)> {
        self.grid
            .names
            .iter()
            .zip(&self.labels)
            .filter_map(|(name, label)| Some((name, label.as_ref()?)))
    }

    /// A square that exists.
    #[inline]
    pub(super) fn find(&self, name: &Text) -> Option<usize> {
        self.locate(name).filter(|&at| self.labels[at].is_some())
    }

    /// A square of the grid, even a missing one.
    #[inline]
    pub(super) fn locate(&self, name: &Text) -> Option<usize> {
        let (names, last_found) = (&self.grid.names, name.place());
        if names.get_index(last_found.get() as usize) != Some(name) {
            last_found.set(names.get_index_of(name)? as u32);
        }
        Some(last_found.get() as usize)
    }

    /// The label of an empty square.
    pub(super) fn vacancy(&self) -> &Text {
        &self.grid.vacancy
    }

    /// A name that no square has.
    pub(super) fn nowhere(&self) -> &Text {
        &self.grid.nowhere
    }

    pub(super) fn name(&self, at: usize) -> &Text {
        &self.grid.names[at]
    }

    pub(super) fn files(&self) -> &[Text] {
        &self.grid.files
    }

    pub(super) fn ranks(&self) -> &[Text] {
        &self.grid.ranks
    }

    /// File and rank, from 0 at the bottom left.
    pub(super) fn coordinates(&self, at: usize) -> (usize, usize) {
        let (at, files) = (at as u32, self.files().len() as u32);
        ((at % files) as usize, self.ranks().len() - 1 - (at / files) as usize)
    }

    pub(super) fn offset(&self, at: usize, files: i64, ranks: i64) -> Option<usize> {
        let (file, rank) = self.coordinates(at);
        let moved = |from: usize, by: i64, names: &[Text]| {
            from.checked_add_signed(by.try_into().ok()?).filter(|&to| to < names.len())
        };
        let (file, rank) = (moved(file, files, self.files())?, moved(rank, ranks, self.ranks())?);
        Some((self.ranks().len() - 1 - rank) * self.files().len() + file)
    }

    pub(super) fn is_hand(&self, at: usize) -> bool {
        let (file, rank) = self.coordinates(at);
        self.files()[file].starts_with('!') || self.ranks()[rank].starts_with('!')
    }

    pub(super) fn fen(&self) -> String {
        let mut fen = String::with_capacity(self.labels.len());
        let is_empty = |label: &Option<Text>| label.as_ref().is_some_and(Text::is_vacancy);
        for rank in self.labels.chunks(self.files().len()) {
            for run in rank.chunk_by(|left, right| is_empty(left) && is_empty(right)) {
                match run[0].as_deref().unwrap_or(MISSING) {
                    EMPTY => _ = write!(fen, "{}", run.len()),
                    label if label.len() == 1 => fen += label,
                    label => fen.extend(["{", label, "}"]),
                }
            }
            fen.push('/');
        }
        fen.pop();
        fen
    }
}

fn axis(field: &str, count: usize, default: impl Fn(usize) -> Option<String>) -> Option<Vec<Text>> {
    if field.trim().is_empty() {
        return (0..count).map(|index| default(index).map(Text::new)).collect();
    }
    let labels: Vec<Text> = field.split_whitespace().map(Text::new).collect();
    (labels.len() == count && labels.iter().all(|label| label.len() <= limits::LABEL_BYTES))
        .then_some(labels)
}

fn read_fen(fen: &str, columns: usize) -> Result<Vec<Option<Text>>, String> {
    let empty = Some(Text::new(EMPTY));
    let mut labels = Vec::new();
    let mut rest = fen.trim();
    if columns == 0 {
        return Err("the number of columns is 0".to_owned());
    }
    while let Some(first) = rest.chars().next() {
        let to_rank_end = columns - labels.len() % columns;
        let (length, count, label) = match first {
            '/' => (1, to_rank_end % columns, None),
            '*' => (1, to_rank_end, empty.clone()),
            '-' => (1, 1, None),
            '0'..='9' => {
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                (digits, rest[..digits].parse().unwrap_or(usize::MAX), empty.clone())
            }
            '{' => match rest.find('}') {
                Some(end) if (2..=limits::LABEL_BYTES).contains(&end) => {
                    (end + 1, 1, Some(Text::new(&rest[1..end])))
                }
                _ => {
                    return Err(
                        "a `{` in the FEN is not followed by a short label and `}`".to_owned()
                    );
                }
            },
            'a'..='z' | 'A'..='Z' => (1, 1, Some(Text::new(&rest[..1]))),
            other => return Err(format!("the FEN cannot contain `{other}`")),
        };
        if count > limits::ELEMENTS - labels.len() {
            return Err(format!("the board is past the limit of {} squares", limits::ELEMENTS));
        }
        labels.resize(labels.len() + count, label);
        rest = &rest[length..];
    }
    if labels.is_empty() || labels.len() % columns != 0 {
        return Err(format!(
            "the FEN has {} squares, which do not fill ranks of {columns}",
            labels.len()
        ));
    }
    Ok(labels)
}
