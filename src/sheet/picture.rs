//! A board with marks on it, in the coordinates of its SVG.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::model::{Board, Color, Look, Rgb, Square};

/// The side of a square. `templates/sheet/marks.html` is drawn to this scale.
const SIDE: i32 = 20;

/// What is drawn on a square, from the bottom layer up. Each has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Hole,
    Barred,
    Leap,
    /// Stands for the lines, in the legend.
    Path,
    Move,
    Capture,
    Both,
    FirstMove,
    FirstCapture,
    Returns,
    Clear,
    EnPassant,
    RoyalOnly,
    SparesRoyal,
    Friend,
    Swap,
    Screen,
    Victim,
    Carried,
    NoCapture,
    Change,
    Win,
}

impl Mark {
    /// In the order of the legend.
    pub const ALL: [Mark; 22] = {
        use Mark::*;
        [
            Both,
            Move,
            Capture,
            FirstMove,
            FirstCapture,
            Leap,
            Path,
            Clear,
            Returns,
            EnPassant,
            RoyalOnly,
            SparesRoyal,
            Friend,
            Swap,
            Screen,
            Victim,
            Carried,
            Barred,
            NoCapture,
            Change,
            Win,
            Hole,
        ]
    };

    pub fn meaning(self) -> &'static str {
        match self {
            Mark::Hole => "no square",
            Mark::Barred => "may not land",
            Mark::Leap => "leaps: cannot be blocked",
            Mark::Path => "a path that can be blocked",
            Mark::Move => "moves only",
            Mark::Capture => "captures only",
            Mark::Both => "moves or captures",
            Mark::FirstMove => "moves, first move only",
            Mark::FirstCapture => "captures, first move only",
            Mark::Returns => "ends where it began",
            Mark::Clear => "must be empty",
            Mark::EnPassant => "captures en passant",
            Mark::RoyalOnly => "takes only a royal",
            Mark::SparesRoyal => "takes no royal",
            Mark::Friend => "takes a friend",
            Mark::Swap => "moves the piece there",
            Mark::Screen => "a screen, which stays",
            Mark::Victim => "a victim, taken on the way",
            Mark::Carried => "a piece that is moved",
            Mark::NoCapture => "may not capture",
            Mark::Change => "changes type",
            Mark::Win => "wins",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Point {
    x: i32,
    y: i32,
}

impl From<Square> for Point {
    fn from(square: Square) -> Point {
        Point { x: SIDE * i32::from(square.file), y: -SIDE * i32::from(square.rank) }
    }
}

#[derive(Debug, Serialize)]
struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

#[derive(Debug, Serialize)]
struct Man {
    at: Point,
    color: Color,
    label: String,
    font_size: usize,
}

/// The inventor's colours, as hexadecimal digits. Where one is missing, the sheet's own is used.
#[derive(Debug, Default, Serialize)]
struct Paint {
    light: Option<String>,
    dark: Option<String>,
    rim: Option<String>,
    ink: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Picture {
    caption: String,
    /// For those who cannot see it.
    pub description: String,
    view: Area,
    board: Area,
    paint: Paint,
    /// It takes two columns of the page.
    wide: bool,
    /// These lie under the lines.
    tints: BTreeSet<(Mark, Point)>,
    lines: BTreeSet<(Point, Point)>,
    marks: BTreeSet<(Mark, Point)>,
    men: Vec<Man>,
    coordinates: Vec<(Point, String)>,
    #[serde(skip)]
    corners: (Square, Square),
}

impl Picture {
    /// The squares from the bottom left corner to the top right one.
    pub fn window(caption: &str, corners: (Square, Square)) -> Picture {
        let (low, high) = (Point::from(corners.0), Point::from(corners.1));
        let area = || Area {
            x: low.x - SIDE / 2,
            y: high.y - SIDE / 2,
            width: high.x - low.x + SIDE,
            height: low.y - high.y + SIDE,
        };
        Picture {
            caption: caption.to_owned(),
            description: String::new(),
            view: area(),
            board: area(),
            paint: Paint::default(),
            wide: corners.1.file - corners.0.file > 11,
            tints: BTreeSet::new(),
            lines: BTreeSet::new(),
            marks: BTreeSet::new(),
            men: Vec::new(),
            coordinates: Vec::new(),
            corners,
        }
    }

    /// A whole board, with its holes and the names of its files and ranks.
    pub fn whole(caption: &str, board: &Board) -> Picture {
        let far = Square { file: board.files - 1, rank: board.ranks - 1 };
        let mut picture = Picture::window(caption, (Square { file: 0, rank: 0 }, far));
        let margin = SIDE * 3 / 5;
        picture.view.x -= margin;
        picture.view.width += margin;
        picture.view.height += margin;
        let aside = (SIDE + margin) / 2;
        for file in 0..board.files {
            let at = Point { y: aside, ..Square { file, rank: 0 }.into() };
            picture.coordinates.push((at, Board::file_name(file)));
        }
        for rank in 0..board.ranks {
            let at = Point { x: -aside, ..Square { file: 0, rank }.into() };
            picture.coordinates.push((at, board.rank_name(rank)));
        }
        board.holes.iter().for_each(|&hole| picture.mark(Mark::Hole, hole));
        picture
    }

    /// Only one picture of a page may be painted, and it must be a whole board.
    pub fn paint(&mut self, Look { shades, rim, coordinates }: Look) {
        // The page may be light or dark, so coloured names always get a rim to stand on.
        let (rim, ink) = (rim.or(coordinates.map(Rgb::ink)), coordinates.or(rim.map(Rgb::ink)));
        let [light, dark, rim, ink] =
            [shades.map(|shades| shades.light), shades.map(|shades| shades.dark), rim, ink]
                .map(|colour| colour.map(|colour| colour.to_string()));
        if rim.is_some() {
            let margin = self.board.x - self.view.x;
            self.view.y -= margin;
            self.view.width += margin;
            self.view.height += margin;
        }
        self.paint = Paint { light, dark, rim, ink };
    }

    pub fn shows(&self, square: Square) -> bool {
        let (low, high) = self.corners;
        (low.file..=high.file).contains(&square.file)
            && (low.rank..=high.rank).contains(&square.rank)
    }

    pub fn mark(&mut self, mark: Mark, square: Square) {
        if self.shows(square) {
            let layer = if mark < Mark::Path { &mut self.tints } else { &mut self.marks };
            layer.insert((mark, square.into()));
        }
    }

    /// A line that leaves the window runs off its edge.
    pub fn line(&mut self, squares: &[Square]) {
        for pair in squares.windows(2) {
            if self.shows(pair[0]) && pair[0] != pair[1] {
                self.lines.insert((pair[0].into(), pair[1].into()));
            }
        }
    }

    pub fn man(&mut self, square: Square, color: Color, label: &str) {
        let font_size = (20 / label.chars().count().max(1)).clamp(3, 11);
        self.men.push(Man { at: square.into(), color, label: label.to_owned(), font_size });
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.squares(mark).next().is_some() || mark == Mark::Path && !self.lines.is_empty()
    }

    /// Where this mark is drawn, as files and ranks.
    pub fn squares(&self, mark: Mark) -> impl Iterator<Item = (i32, i32)> {
        let marked = self.tints.iter().chain(&self.marks).filter(move |(other, _)| *other == mark);
        marked.map(|(_, at)| (at.x / SIDE, -at.y / SIDE))
    }

    /// Describes it by counting its marks.
    pub fn described(mut self) -> Picture {
        let counted = Mark::ALL.into_iter().filter_map(|mark| match self.squares(mark).count() {
            0 => None,
            1 => Some(format!("{}: 1 square", mark.meaning())),
            count => Some(format!("{}: {count} squares", mark.meaning())),
        });
        let counted: Vec<_> = counted.collect();
        self.description =
            if counted.is_empty() { "no moves".to_owned() } else { counted.join("; ") };
        self
    }
}
