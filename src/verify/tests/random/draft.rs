//! A definition as a list of parts, so that a failing one can be cut down.

use std::fmt;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// The parameters that the piece lines depend on.
    pub frame: Vec<String>,
    pub rules: Vec<String>,
    pub pieces: Vec<PieceLine>,
}

#[derive(Clone, Debug, Default)]
pub struct PieceLine {
    pub name: String,
    pub id: String,
    pub terms: Vec<String>,
    pub image: String,
    pub white: Vec<String>,
    /// Only without symmetry.
    pub black: Vec<String>,
    pub hand: Option<String>,
    /// The parameters that belong to this line.
    pub below: Vec<String>,
}

impl Draft {
    /// Each draft that lacks one part of this one. Types keep their numbers.
    pub fn reductions(&self) -> Vec<Draft> {
        let mut all = Vec::new();
        let mut add = |change: &dyn Fn(&mut Draft)| {
            let mut draft = self.clone();
            change(&mut draft);
            all.push(draft);
        };
        (0..self.rules.len()).for_each(|at| add(&|draft| drop(draft.rules.remove(at))));
        for (index, piece) in self.pieces.iter().enumerate() {
            let mut edit = |change: &dyn Fn(&mut PieceLine)| {
                add(&|draft| change(&mut draft.pieces[index]));
            };
            if piece.white.len() + piece.black.len() > 0 {
                edit(&|piece| (piece.white, piece.black) = Default::default());
            }
            if piece.hand.is_some() {
                edit(&|piece| piece.hand = None);
            }
            (0..piece.below.len()).for_each(|at| edit(&|piece| drop(piece.below.remove(at))));
            if piece.terms.len() > 1 {
                (0..piece.terms.len()).for_each(|at| edit(&|piece| drop(piece.terms.remove(at))));
            } else if piece.terms != ["W"] {
                edit(&|piece| piece.terms = vec!["W".to_owned()]);
            }
        }
        all
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.frame.iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
        self.rules.iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
        for PieceLine { name, id, terms, image, white, black, hand, below } in &self.pieces {
            write!(formatter, "{name}:{id}:{}:{image}:{}", terms.concat(), white.join(","))?;
            if !black.is_empty() {
                write!(formatter, ",,{}", black.join(","))?;
            }
            hand.iter().try_for_each(|count| write!(formatter, ":{count}"))?;
            writeln!(formatter)?;
            below.iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
        }
        Ok(())
    }
}
