//! How to speak of the two kinds of first move under the conversion rule.

use crate::model::{Leg, Range, Term, TypeId, Variant};

pub struct ConversionWords {
    /// A noun: "one-square step".
    pub initial: &'static str,
    /// An adverb: "diagonally".
    pub ordinary: &'static str,
}

impl Variant {
    pub fn conversion_words(&self, kind: TypeId) -> ConversionWords {
        let all = |initial: bool, fits: fn(&Leg) -> bool| {
            let is_one_leg = |term: &Term| {
                let paths = term.paths();
                !paths.is_empty()
                    && paths.iter().all(|path| matches!(&path[..], [leg] if fits(leg)))
            };
            self[kind].terms.iter().filter(|term| term.initial == initial).all(is_one_leg)
        };
        let is_step = |leg: &Leg| leg.range == Range::UpTo(1) && leg.step.crossed().is_empty();
        ConversionWords {
            initial: if all(true, is_step) { "one-square step" } else { "special first move" },
            ordinary: if all(false, |leg| leg.step.x.abs() == leg.step.y.abs()) {
                "diagonally"
            } else if all(false, |leg| leg.step.x == 0 || leg.step.y == 0) {
                "orthogonally"
            } else {
                "with an ordinary move"
            },
        }
    }
}
