//! Atoms, and their steps in the eight directions.

use crate::diagram::xbetza::{Part, RangeMark};
use crate::model::{Range, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Orthogonal,
    Diagonal,
    King,
    Oblique,
}

#[derive(Clone, Copy, Debug)]
pub struct Atom {
    pub class: Class,
    short: i16,
    long: i16,
    /// The letter is `R`, `B` or `Q`.
    pub slides: bool,
}

impl Atom {
    /// `None` for the atoms that are not steps: `O`, `I`, `U` and `@`.
    pub fn of(part: &Part) -> Option<Atom> {
        let (class, short, long) = match part.atom {
            'W' | 'R' => (Class::Orthogonal, 0, 1),
            'D' => (Class::Orthogonal, 0, 2),
            'H' => (Class::Orthogonal, 0, 3),
            'F' | 'B' => (Class::Diagonal, 1, 1),
            'A' => (Class::Diagonal, 2, 2),
            'G' => (Class::Diagonal, 3, 3),
            'N' => (Class::Oblique, 1, 2),
            'C' | 'L' => (Class::Oblique, 1, 3),
            'Z' | 'J' => (Class::Oblique, 2, 3),
            'K' | 'Q' => (Class::King, 0, 1),
            _ => return None,
        };
        let atom = Atom { class, short, long, slides: matches!(part.atom, 'R' | 'B' | 'Q') };
        Some(part.extension.chars().fold(atom, Atom::extended))
    }

    fn extended(self, letter: char) -> Atom {
        let (short, long) = if letter == 'X' { (0, 3) } else { (2, 2) };
        let class = match (letter, self.class) {
            ('X', Class::Diagonal) => Class::Oblique,
            ('X', class) | (_, class @ Class::Diagonal) => class,
            _ => Class::Oblique,
        };
        Atom { class, short: self.short + short, long: self.long + long, ..self }
    }

    /// An atom of the same size with the directions of another class.
    pub fn as_class(self, class: Class) -> Atom {
        Atom { class, ..self }
    }

    /// The longer side of its step.
    pub fn length(self) -> i16 {
        self.long
    }

    /// How many `Step::ways` its step has: the places that the diagonal steps can take among all.
    pub fn ways(self) -> u64 {
        let (long, short) = (self.long.unsigned_abs(), self.short.unsigned_abs());
        (0..short.min(long - short)).fold(1, |count: u64, taken| {
            count.saturating_mul((long - taken).into()) / u64::from(taken + 1)
        })
    }

    /// Whether this direction number is one of the atom's own, before any turn.
    pub fn has_direction(self, direction: u8) -> bool {
        match self.class {
            Class::Orthogonal => direction.is_multiple_of(2),
            Class::Diagonal => !direction.is_multiple_of(2),
            Class::King | Class::Oblique => true,
        }
    }

    /// Directions are numbered clockwise from forward.
    pub fn step(self, direction: u8) -> Step {
        let (a, b) = (self.short, self.long);
        let steps = match self.class {
            Class::Oblique => {
                [(a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a), (-a, b)]
            }
            _ => [(0, b), (b, b), (b, 0), (b, -b), (0, -b), (-b, -b), (-b, 0), (-b, b)],
        };
        let (x, y) = steps[usize::from(direction % 8)];
        Step { x, y }
    }

    /// The range that `part` gives its first leg.
    pub fn range(self, part: &Part) -> Range {
        match part.range {
            Some(RangeMark::Number(0)) => Range::Unlimited,
            Some(RangeMark::Number(steps)) => Range::UpTo(steps.try_into().unwrap_or(u16::MAX)),
            Some(RangeMark::Stars(stars)) => Range::OwnHalf { extra: stars - 1 },
            None if self.slides || part.doubled => Range::Unlimited,
            None => Range::UpTo(1),
        }
    }
}
