//! Which values may be arrays. The site may spread one where a single value is meant.

use std::collections::HashMap;

use super::tree::{Block, Declaration, Expr, Kind, Statement, routines, walk};
use super::vocabulary::Operator;

/// Bit `n` is set if the value may be an array after `elem` has been applied `n` times.
type Shape = u8;

const ARRAY: Shape = 1;

/// The last bit stands for all depths from there on.
fn element(array: Shape) -> Shape {
    array >> 1 | array & !(Shape::MAX >> 1)
}

fn array_of(element: Shape) -> Shape {
    ARRAY | element << 1
}

/// By variable, and by routine for what it returns. No name may serve two scopes.
#[derive(Default)]
pub struct Shapes {
    variables: HashMap<String, Shape>,
    results: HashMap<String, Shape>,
}

/// Whether that is news.
fn widen(shapes: &mut HashMap<String, Shape>, name: &str, more: Shape) -> bool {
    let known = shapes.get(name).copied().unwrap_or(0);
    let is_news = more & !known != 0;
    shapes.extend(is_news.then(|| (name.to_owned(), known | more)));
    is_news
}

impl Shapes {
    pub fn of(blocks: &mut [Block]) -> Shapes {
        let all = blocks.iter_mut().flat_map(routines);
        let parameters: HashMap<_, _> =
            all.map(|it| (it.name.clone(), it.parameters.clone())).collect();
        let mut shapes = Shapes::default();
        for statement in blocks.iter().flatten() {
            if let Kind::Declare(Declaration { name, value: Some(given), .. }) = &statement.kind {
                let shape = shapes.shape(&given.data);
                widen(&mut shapes.variables, name, shape);
            }
        }
        let mut is_changing = true;
        while std::mem::take(&mut is_changing) {
            let mut routine = String::new();
            for block in &mut *blocks {
                walk(block, &mut |Statement { kind, .. }| {
                    if let Kind::Sub(entered) = kind {
                        routine.clone_from(&entered.name);
                    }
                    is_changing |= shapes.learn(kind, &routine, &parameters);
                });
            }
        }
        shapes
    }

    pub fn may_be_array(&self, expr: &Expr) -> bool {
        self.shape(expr) & ARRAY != 0
    }

    fn learn(
        &mut self,
        kind: &mut Kind,
        routine: &str,
        parameters: &HashMap<String, Vec<String>>,
    ) -> bool {
        let mut is_news = false;
        kind.calls(&mut |callee, arguments| {
            for (name, argument) in parameters.get(callee).into_iter().flatten().zip(arguments) {
                let shape = self.shape(argument);
                is_news |= widen(&mut self.variables, name, shape);
            }
        });
        let (name, shape) = match kind {
            Kind::Set(name, value) => (name, self.shape(value)),
            Kind::Push(name, value) | Kind::SetElem(name, _, value) => {
                (name, array_of(self.shape(value)))
            }
            Kind::ForEach(name, list, _) => (name, element(self.shape(list))),
            Kind::Return(Some(value)) => {
                let shape = self.shape(value);
                return widen(&mut self.results, routine, shape) | is_news;
            }
            _ => return is_news,
        };
        widen(&mut self.variables, name, shape) | is_news
    }

    fn shape(&self, expr: &Expr) -> Shape {
        let any = |all: &[Expr]| all.iter().fold(0, |shape, it| shape | self.shape(it));
        match expr {
            Expr::Variable(name) => self.variables.get(name).copied().unwrap_or(0),
            Expr::Call(routine, _) => self.results.get(routine).copied().unwrap_or(0),
            Expr::Array(items) | Expr::Apply(Operator::Array, items) => array_of(any(items)),
            Expr::Apply(Operator::Elem, operands) => element(self.shape(&operands[1])),
            Expr::Apply(Operator::Cond, operands) => any(&operands[1..]),
            Expr::Apply(Operator::Explode | Operator::Spaces | Operator::Const, _) => ARRAY,
            _ => 0,
        }
    }
}
