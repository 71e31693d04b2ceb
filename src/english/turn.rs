//! The change of direction between two stages of a move.

use std::collections::BTreeSet;

use super::grammar::one_of;
use crate::model::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    measure: Measure,
    /// Positive to the left.
    pub amount: i16,
}

/// Next to an oblique leap an angle would be such as 18 degrees, so directions are counted instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Measure {
    Degrees,
    /// Among the directions of an oblique leap, going round to one side.
    Places,
    /// Among four straight directions, by nearness to an oblique leap. It has no side.
    Nearness {
        is_diagonal: bool,
    },
}

impl Turn {
    pub const BACK: Turn = Turn { measure: Measure::Degrees, amount: 180 };

    pub fn between(from: Step, to: Step) -> Turn {
        let angle = |to: Step| {
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(i32::from);
            f64::from(x * v - y * u).atan2(f64::from(x * u + y * v)).to_degrees().round() as i16
        };
        let degrees = angle(to);
        let mirrored = |(x, y): (i16, i16)| [(x, y), (-x, y), (x, -y), (-x, -y)];
        let images = [(to.x, to.y), (to.y, to.x)].into_iter().flat_map(mirrored);
        let angles: BTreeSet<i16> = images.map(|(x, y)| angle(Step { x, y })).collect();
        let nearer = angles.into_iter().filter(|other| other.abs() <= degrees.abs());
        let (measure, amount) = if degrees % 45 == 0 {
            (Measure::Degrees, degrees)
        } else if to.is_oblique() {
            let passed = nearer.filter(|other| other.signum() == degrees.signum());
            (Measure::Places, degrees.signum() * passed.count() as i16)
        } else {
            (Measure::Nearness { is_diagonal: to.x != 0 && to.y != 0 }, nearer.count() as i16)
        };
        Turn { measure, amount }
    }

    /// How sharp it is: "45 degrees".
    pub fn size(self) -> String {
        match self.measure {
            Measure::Degrees => format!("{} degrees", self.amount.abs()),
            _ => format!("to the {} such direction", self.nearest()),
        }
    }

    fn nearest(self) -> &'static str {
        match self.amount.abs() {
            1 => "nearest",
            2 => "second-nearest",
            3 => "third-nearest",
            _ => "fourth-nearest",
        }
    }

    fn words(self, all: &BTreeSet<Turn>) -> String {
        let side = match self.amount > 0 {
            _ if all.contains(&Turn { amount: -self.amount, ..self }) => "either side",
            true => "the left",
            false => "the right",
        };
        match (self.measure, self.amount) {
            (Measure::Degrees, 0) => "straight on".to_owned(),
            (Measure::Degrees, 180) => "back the way it came".to_owned(),
            (Measure::Degrees, _) => format!("at {} to {side}", self.size()),
            (Measure::Places, _) => format!("in the {} such direction to {side}", self.nearest()),
            (Measure::Nearness { is_diagonal: true }, 1) => "diagonally outward".to_owned(),
            (Measure::Nearness { is_diagonal }, _) => {
                let line = if is_diagonal { "diagonal" } else { "orthogonal" };
                format!("in the {line} direction {} to that of the leap", self.nearest())
            }
        }
    }
}

/// The ways in which a stage may go on from the one before it.
pub fn any_of(turns: &BTreeSet<Turn>) -> String {
    let mut sorted = Vec::from_iter(turns);
    sorted.sort_by_key(|turn| (turn.measure, turn.amount.abs()));
    let is_even = turns.iter().all(|turn| turn.measure == Measure::Degrees);
    match turns.len() {
        8 => "in any direction".to_owned(),
        7 if !turns.contains(&Turn::BACK) && (is_even || sorted[0].amount == 0) => {
            "in any direction but back".to_owned()
        }
        _ => one_of(sorted.into_iter().map(|turn| turn.words(turns))),
    }
}
