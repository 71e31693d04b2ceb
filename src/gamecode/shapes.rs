//! Which values may be arrays. The site may spread one where a single value is meant.

use std::borrow::Cow;
use std::collections::HashMap;

use super::tree::{Block, Declaration, Expr, Kind, Statement, routines, walk};
use super::vocabulary::Operator;

/// Keeps the shape of a recursive structure finite. The items at this depth count as arrays.
const DEPTH: usize = 6;
/// The items of a longer literal are not told apart.
const MOST_FIELDS: usize = 24;

/// What a value may be. The default is surely no array.
#[derive(Clone, Default)]
struct Shape {
    /// It may be an array, and then an item at any index may be this.
    item: Option<Box<Shape>>,
    /// Or the first items may be these, as the fields of a record are.
    fields: Vec<Shape>,
}

impl Shape {
    fn array_of(item: Shape) -> Shape {
        Shape { item: Some(Box::new(item)), fields: Vec::new() }
    }

    /// Whether that is news.
    fn widen(&mut self, more: &Shape, depth: usize) -> bool {
        let Some(more_item) = &more.item else { return false };
        let mut is_news = self.item.is_none();
        let item = self.item.get_or_insert_default();
        if depth < DEPTH {
            is_news |= item.widen(more_item, depth + 1);
            self.fields.resize(self.fields.len().max(more.fields.len()), Shape::default());
            for (field, more) in self.fields.iter_mut().zip(&more.fields) {
                is_news |= field.widen(more, depth + 1);
            }
        } else {
            is_news |= item.item.replace(Box::default()).is_none();
        }
        is_news
    }

    fn element(&self, key: &Expr) -> Shape {
        let mut element = self.item.as_deref().cloned().unwrap_or_default();
        let fields = self.fields.iter().zip(0..);
        let may_be_read =
            |&(_, index): &(_, i64)| !matches!(*key, Expr::Number(key) if key != index);
        fields.filter(may_be_read).for_each(|(field, _)| _ = element.widen(field, 0));
        element
    }
}

/// By variable, and by routine for what it returns. No name may serve two scopes.
#[derive(Default)]
pub struct Shapes {
    variables: HashMap<String, Shape>,
    results: HashMap<String, Shape>,
}

/// Whether that is news.
fn widen(shapes: &mut HashMap<String, Shape>, name: &str, more: Shape) -> bool {
    more.item.is_some() && shapes.entry(name.to_owned()).or_default().widen(&more, 0)
}

impl Shapes {
    pub fn of(blocks: &mut [Block]) -> Shapes {
        let all = blocks.iter_mut().flat_map(routines);
        let parameters: HashMap<_, _> =
            all.map(|routine| (routine.name.clone(), routine.parameters.clone())).collect();
        let mut shapes = Shapes::default();
        for statement in blocks.iter().flatten() {
            if let Kind::Declare(Declaration { name, value: Some(given), .. }) = &statement.kind {
                let shape = shapes.shape(&given.data).into_owned();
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
        self.shape(expr).item.is_some()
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
                let shape = self.shape(argument).into_owned();
                is_news |= widen(&mut self.variables, name, shape);
            }
        });
        let (name, shape) = match kind {
            Kind::Set(name, value) => (name, self.shape(value).into_owned()),
            Kind::Push(name, value) | Kind::SetElem(name, _, value) => {
                (name, Shape::array_of(self.shape(value).into_owned()))
            }
            Kind::ForEach(name, list, _) => (name, self.shape(list).element(&Expr::EMPTY)),
            Kind::Return(Some(value)) => {
                let shape = self.shape(value).into_owned();
                return widen(&mut self.results, routine, shape) | is_news;
            }
            _ => return is_news,
        };
        widen(&mut self.variables, name, shape) | is_news
    }

    fn shape(&self, expr: &Expr) -> Cow<'_, Shape> {
        let any = |all: &[Expr]| {
            let mut any = Shape::default();
            all.iter().for_each(|one| _ = any.widen(&self.shape(one), 0));
            any
        };
        Cow::Owned(match expr {
            Expr::Variable(name) if let Some(shape) = self.variables.get(name) => {
                return Cow::Borrowed(shape);
            }
            Expr::Call(routine, _) => self.results.get(routine).cloned().unwrap_or_default(),
            Expr::Array(items) if items.len() > MOST_FIELDS => Shape::array_of(any(items)),
            Expr::Array(items) | Expr::Apply(Operator::Array, items) => Shape {
                fields: items.iter().map(|item| self.shape(item).into_owned()).collect(),
                ..Shape::array_of(Shape::default())
            },
            Expr::Apply(Operator::Elem, operands) => self.shape(&operands[1]).element(&operands[0]),
            Expr::Apply(Operator::Cond, operands) => any(&operands[1..]),
            Expr::Apply(Operator::Explode | Operator::Spaces | Operator::Const, _) => {
                Shape::array_of(Shape::default())
            }
            _ => Shape::default(),
        })
    }
}
