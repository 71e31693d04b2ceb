//! `ray`, and the operators that test whether a step or a line of steps joins two squares.

use super::{Machine, Run};
use crate::simulator::{Value, php};

type Step = (i64, i64);

fn reflections((files, ranks): Step) -> Vec<Step> {
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    let both = |(x, y): Step| {
        [
            (files.saturating_mul(x), ranks.saturating_mul(y)),
            (ranks.saturating_mul(x), files.saturating_mul(y)),
        ]
    };
    signs.into_iter().flat_map(both).collect()
}

impl Machine<'_> {
    /// `None` if the word is not one of these operators.
    pub(super) fn geometry(&mut self, word: &str) -> Run<Option<Value>> {
        let (is_reflected, screens) = match word {
            "ray" | "checkaleap" | "checkatwostep" => (false, None),
            "checkleap" => (true, None),
            "checkaride" => (false, Some(0)),
            "checkride" => (true, Some(0)),
            "checkahop" => (false, Some(1)),
            "checkhop" => (true, Some(1)),
            _ => return Ok(None),
        };
        let from = self.pop_square();
        let to = if word == "ray" { None } else { self.pop_square() };
        let first = self.pop_step()?;
        let second = if word == "checkatwostep" { Some(self.pop_step()?) } else { None };
        if word == "ray" {
            let board = &self.position.board;
            let name = |at| Value::Text(board.name(at).clone());
            let names: Vec<_> = self.line(from, first).map(name).collect();
            return self.walked(names.len(), Value::list(names)?).map(Some);
        }
        let is_empty = |at: usize| self.label(at).is_vacancy();
        let joined = if let Some(second) = second {
            let between = self.line(from, first).next().filter(|&at| is_empty(at));
            self.line(between, second).next() == to
        } else {
            let joins = |step| match screens {
                None => self.line(from, step).next() == to,
                Some(screens) => {
                    let before = self.line(from, step).take_while(|&at| Some(at) != to);
                    self.line(from, step).any(|at| Some(at) == to)
                        && before.filter(|&at| !is_empty(at)).count() == screens
                }
            };
            if is_reflected { reflections(first).into_iter().any(joins) } else { joins(first) }
        };
        self.copy(8 * (self.position.board.files().len() + self.position.board.ranks().len()));
        Ok(Some((joined && to.is_some()).into()))
    }

    fn pop_square(&mut self) -> Option<usize> {
        let name = php::string(&self.pop());
        self.position.board.find(&name)
    }

    fn pop_step(&mut self) -> Run<Step> {
        Ok((php::whole(&self.pop())?, php::whole(&self.pop())?))
    }

    /// The squares that repeating a step reaches, up to an edge or a missing square.
    fn line(&self, from: Option<usize>, (files, ranks): Step) -> impl Iterator<Item = usize> {
        let board = &self.position.board;
        let onward = move |&at: &usize| {
            board.offset(at, files, ranks).filter(|&to| to != at && board.labels[to].is_some())
        };
        std::iter::successors(from, onward).skip(1)
    }
}
