//! Lists of squares, and the regions that name them.

use std::collections::HashMap;

use super::context::Context;
use super::frame::Symmetry;
use super::ids::most_alike;
use super::lists::{in_order, nothing_to_remove};
use crate::diagnostic::Diagnostic;
use crate::diagram::{Area, ListedArea, Token, area_list};
use crate::findings::quoted;
use crate::model::{Board, ByColor, Color, Region, Square, Zone, ZoneName};

pub struct Regions<'a> {
    board: &'a Board,
    symmetry: Symmetry,
    /// By the name in lower case. `None` if its line has an error.
    named: HashMap<String, Option<ByColor<Region>>>,
}

impl<'a> Regions<'a> {
    /// `lines` has each `region=NAME: SQUARES`.
    pub fn new(
        context: &mut Context,
        board: &'a Board,
        symmetry: Symmetry,
        lines: &[(Token, Token)],
    ) -> Self {
        const EVEN_FILES: u64 = 0x5555_5555_5555_5555;
        let shades = [
            ("all", [u64::MAX; 2]),
            ("dark", [EVEN_FILES, !EVEN_FILES]),
            ("light", [!EVEN_FILES, EVEN_FILES]),
        ];
        let named = shades.map(|(name, files)| {
            let squares = Region::from_fn(board, |rank| files[usize::from(rank % 2)]);
            (name.to_owned(), Some(ByColor::from_fn(|_| squares.clone())))
        });
        let mut regions = Regions { board, symmetry, named: named.into() };
        let is_taken = |name: Token| {
            regions.named.contains_key(&name.text.to_lowercase()) || names_in(name).is_empty()
        };
        for (name, list, is_sound) in in_order(context, lines, names_in, is_taken) {
            let squares = is_sound.then(|| regions.squares(context, list)).flatten();
            regions.named.insert(name.text.to_lowercase(), squares);
        }
        regions
    }

    /// The SQUARES of a named line. `None` after an error.
    pub fn squares(&self, context: &mut Context, list: Token) -> Option<ByColor<Region>> {
        let Some(areas) = area_list(list) else {
            let sides = Diagnostic::error("bad-square", "this list has `,,` more than once");
            context.report(sides.at(list.span()).help("list White's squares, `,,` and Black's"));
            return None;
        };
        let white = self.side(context, &areas.white, Color::White, false);
        let black = match &areas.black {
            Some(own) => self.side(context, own, Color::Black, false),
            None => {
                white.as_ref().and_then(|_| self.side(context, &areas.white, Color::Black, true))
            }
        };
        let squares = ByColor { white: white?, black: black? };
        if squares.white.is_empty() && squares.black.is_empty() {
            let empty = Diagnostic::error("empty-list", "this list leaves no square");
            context.report(empty.at(list.span()).help("name some, or remove the line"));
            return None;
        }
        Some(squares)
    }

    /// The same, with the name of the region if that is all of the list.
    pub fn zone(&self, context: &mut Context, list: Token) -> Option<Zone> {
        let name = self.name(list).map_or(ZoneName::None, |name| ZoneName::Own(name.to_owned()));
        Some(Zone { name, squares: self.squares(context, list)? })
    }

    /// `None` if it has an error, or is not known.
    pub fn named(&self, name: &str) -> Option<&ByColor<Region>> {
        self.named.get(&name.to_lowercase())?.as_ref()
    }

    /// The name of the region, if that is all of the list.
    pub fn name<'t>(&self, list: Token<'t>) -> Option<&'t str> {
        let name = list.text.to_lowercase();
        let is_own = !["all", "light", "dark"].contains(&name.as_str());
        (is_own && self.named.contains_key(&name)).then_some(list.text)
    }

    /// `is_turned` if White's entries stand for Black's.
    fn side(
        &self,
        context: &mut Context,
        entries: &[ListedArea],
        color: Color,
        is_turned: bool,
    ) -> Option<Region> {
        let (mut squares, mut is_sound) = (Region::default(), true);
        for (index, entry) in entries.iter().enumerate() {
            let Some(area) = self.area(context, entry, color, is_turned) else {
                is_sound = false;
                continue;
            };
            if entry.removes && index == 0 {
                context.report(nothing_to_remove(entry.whole));
                is_sound = false;
            }
            squares = if entry.removes { squares.without(&area) } else { squares.with(&area) };
        }
        is_sound.then_some(squares)
    }

    fn area(
        &self,
        context: &mut Context,
        entry: &ListedArea,
        color: Color,
        is_turned: bool,
    ) -> Option<Region> {
        let board = self.board;
        let last = Square { file: board.files - 1, rank: board.ranks - 1 };
        let (lowest, highest) = (board.first_rank, board.first_rank + u16::from(last.rank));
        let corners = match entry.area {
            Area::Named(name) => {
                return self.region(context, name).map(|region| region[color].clone());
            }
            Area::Rectangle(from, to) => [from.text.to_owned(), to.text.to_owned()],
            Area::Ranks(from, to) => {
                [format!("a{}", from.text), format!("{}{}", Board::file_name(last.file), to.text)]
            }
            Area::Files(from, to) => {
                [format!("{}{lowest}", from.text), format!("{}{highest}", to.text)]
            }
        };
        let [Some(one), Some(other)] = corners.map(|name| board.square_named(&name)) else {
            let message = format!("{} is off the board", quoted(entry.whole.text));
            let help = format!("the board runs from a{lowest} to {}", board.name(last));
            context
                .report(Diagnostic::error("off-board", message).at(entry.whole.span()).help(help));
            return None;
        };
        let [one, other] = [one, other].map(|Square { file, rank }| match is_turned {
            true if self.symmetry == Symmetry::Rotate => {
                Square { file: last.file - file, rank: last.rank - rank }
            }
            true => Square { file, rank: last.rank - rank },
            false => Square { file, rank },
        });
        let ranks = one.rank.min(other.rank)..=one.rank.max(other.rank);
        let files =
            u64::MAX << one.file.min(other.file) & u64::MAX >> (63 - one.file.max(other.file));
        Some(Region::from_fn(board, |rank| if ranks.contains(&rank) { files } else { 0 }))
    }

    fn region(&self, context: &mut Context, name: Token) -> Option<&ByColor<Region>> {
        if let Some(known) = self.named.get(&name.text.to_lowercase()) {
            return known.as_ref();
        }
        let names = self.named.keys().map(String::as_str);
        let nearest = (!context.is_sated("bad-square")).then(|| most_alike(name.text, names));
        let help = match nearest.flatten() {
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None => {
                "write squares such as `e4`, `d1-f3`, `*8` or `a*`, with commas between them".into()
            }
        };
        let message = match name.text {
            "" => "this entry is empty".to_owned(),
            text => format!("{} is no square, range or region", quoted(text)),
        };
        context.report(Diagnostic::error("bad-square", message).at(name.span()).help(help));
        None
    }
}

fn names_in(list: Token<'_>) -> Vec<Token<'_>> {
    let sides =
        area_list(list).into_iter().flat_map(|area| [area.white, area.black.unwrap_or_default()]);
    let name = |entry: ListedArea<'_>| matches!(entry.area, Area::Named(_));
    let names = sides.flatten().filter(|&entry| name(entry));
    names.map(|entry| entry.whole.skip(usize::from(entry.removes)).trim()).collect()
}
