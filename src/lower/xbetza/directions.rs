//! From direction letters to direction numbers, which run clockwise from forward.

use super::atom::Class;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const ALL: Directions = Directions(u8::MAX);

    pub fn of(numbers: &[u8]) -> Directions {
        Directions(numbers.iter().fold(0, |set, number| set | 1 << number))
    }

    pub fn numbers(self) -> impl Iterator<Item = u8> {
        (0..8).filter(move |number| self.0 >> number & 1 == 1)
    }

    fn overlap(self, other: Directions) -> Option<Directions> {
        Some(Directions(self.0 & other.0)).filter(|both| both.0 != 0)
    }

    /// What the letters among these modifiers select, or `None` if there are none.
    pub fn read(class: Class, modifiers: &[char]) -> Option<Directions> {
        let mut union = None;
        let mut rest = modifiers;
        while let [letter, after @ ..] = rest {
            let paired = after.first().and_then(|&next| pair(class, *letter, next));
            if let Some(Directions(set)) = paired.or_else(|| alone(class, *letter)) {
                union = Some(union.unwrap_or(0) | set);
            }
            rest = if paired.is_some() { &after[1..] } else { after };
        }
        union.map(Directions)
    }
}

/// A letter's narrow and wide sets.
fn sets(class: Class, letter: char) -> Option<(Directions, Directions)> {
    let (narrow, wide): (&[u8], &[u8]) = match (letter, class == Class::Oblique) {
        ('f', false) => (&[0], &[7, 0, 1]),
        ('b', false) => (&[4], &[3, 4, 5]),
        ('l', false) => (&[6], &[5, 6, 7]),
        ('r', false) => (&[2], &[1, 2, 3]),
        ('v', false) => (&[0, 4], &[7, 0, 1, 3, 4, 5]),
        ('s', false) => (&[2, 6], &[1, 2, 3, 5, 6, 7]),
        ('f', true) => (&[7, 0], &[6, 7, 0, 1]),
        ('b', true) => (&[3, 4], &[2, 3, 4, 5]),
        ('l', true) => (&[5, 6], &[4, 5, 6, 7]),
        ('r', true) => (&[1, 2], &[0, 1, 2, 3]),
        ('v', true) => (&[7, 0, 3, 4], &[7, 0, 3, 4]),
        ('s', true) => (&[1, 2, 5, 6], &[1, 2, 5, 6]),
        _ => return None,
    };
    Some((Directions::of(narrow), Directions::of(wide)))
}

fn alone(class: Class, letter: char) -> Option<Directions> {
    match (class, letter) {
        // The Diagram reads it so, though it looks accidental.
        (Class::Orthogonal, 'h') => Some(Directions::of(&[4])),
        (Class::Diagonal, _) => sets(class, letter).map(|(_, wide)| wide),
        _ => sets(class, letter).map(|(narrow, _)| narrow),
    }
}

fn pair(class: Class, first: char, second: char) -> Option<Directions> {
    match (class, first, second) {
        (Class::Orthogonal, ..) => return None,
        (Class::Oblique, 'h', 'r') => return Some(Directions::of(&[0, 2, 4, 6])),
        (Class::Oblique, 'h', 'l') => return Some(Directions::of(&[1, 3, 5, 7])),
        (_, _, 'h') => return sets(class, first).map(|(_, wide)| wide),
        _ => {}
    }
    let ((narrow, wide), (next_narrow, next_wide)) = (sets(class, first)?, sets(class, second)?);
    match class {
        Class::Oblique => wide.overlap(next_narrow),
        Class::King if narrow.overlap(next_wide).is_some() => Some(narrow),
        _ => wide.overlap(next_wide),
    }
}
