//! Records become arrays of the fields that are read.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::gamecode::program::Program;
use crate::gamecode::tree::{Declaration, Expr, Kind, Statement, rewrite};
use crate::gamecode::vocabulary::Operator;

struct Layout {
    /// For each kind of record, which of its fields are read.
    kept: HashMap<String, Vec<bool>>,
    /// The index of each of those.
    places: HashMap<String, usize>,
}

pub fn lower(program: &mut Program, live: &HashSet<String>) {
    let (mut kept, mut places) = (HashMap::new(), HashMap::new());
    for (record, keys) in &program.records {
        kept.insert(record.clone(), keys.iter().map(|key| live.contains(key)).collect());
        places.extend(keys.iter().filter(|key| live.contains(*key)).cloned().zip(0..));
    }
    let layout = Layout { kept, places };
    for block in &mut program.blocks {
        rewrite(block, &mut |statement, block| block.extend(layout.statement(statement)));
    }
}

impl Layout {
    fn statement(&self, mut statement: Statement) -> Option<Statement> {
        match &mut statement.kind {
            Kind::Fields { are_implied: true, .. } => return None,
            Kind::Fields { record, .. } => {
                statement.comments.push(match &self.field_list(record)[..] {
                    [] => return None,
                    [only] => format!("Each {record} is just its {}.", &only[2..]),
                    read => format!("Each {record} holds {}.", read.join(", ")),
                })
            }
            Kind::Declare(Declaration { value: Some(given), .. }) => {
                given.data.visit(&mut |expr| self.record(expr, Expr::Array))
            }
            _ => self.code(&mut statement),
        }
        Some(statement)
    }

    /// Such as "0 start", in order.
    fn field_list(&self, record: &str) -> Vec<String> {
        let own = (self.places.iter())
            .filter_map(|(key, place)| Some((place, key.strip_prefix(record)?.strip_prefix('.')?)));
        BTreeSet::from_iter(own).iter().map(|(place, field)| format!("{place} {field}")).collect()
    }

    /// A record of which only one field is read is that field.
    fn is_lone(&self, record: &str) -> bool {
        self.kept[record].iter().filter(|&&is_read| is_read).count() == 1
    }

    fn record(&self, expr: &mut Expr, array: fn(Vec<Expr>) -> Expr) {
        let Expr::Record(record, fields) = expr else { return };
        let fields = std::mem::take(fields).into_iter().zip(&self.kept[&**record]);
        let mut read: Vec<_> =
            fields.filter_map(|(field, &is_read)| is_read.then_some(field)).collect();
        *expr = match read.len() {
            0 => 0.into(),
            1 => read.remove(0),
            _ => array(read),
        };
    }

    /// Lowers the expressions, and adds a remark that names the fields which they read.
    fn code(&self, statement: &mut Statement) {
        let mut fields = BTreeSet::new();
        statement.kind.visit(&mut |expr| match expr {
            Expr::Field(field) => {
                let (holder, key) = (field.0.clone(), &field.1);
                if key.split('.').next().is_some_and(|record| self.is_lone(record)) {
                    return *expr = holder;
                }
                fields.insert(format!("{} is {key}", self.places[key]));
                *expr = Expr::Apply(Operator::Elem, vec![self.places[key].into(), holder]);
            }
            _ => self.record(expr, |read| Expr::Apply(Operator::Array, read)),
        });
        let has_one_test = !matches!(&statement.kind, Kind::If(arms, _) if arms.len() > 1);
        if !fields.is_empty() && has_one_test {
            statement.remark.get_or_insert(Vec::from_iter(fields).join(", "));
        }
    }
}
