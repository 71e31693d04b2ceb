//! Turns the forms that are convenient in a template into portable ones.
//!
//! | a template has | the output has |
//! |---|---|
//! | an expression where the site may want a plain argument | a variable that is set just before |
//! | `not sub Name` | the call alone, and then the test |
//! | `"-"`, `" "` | `chr 45`, `chr 32` |
//! | `#move.end`, `new move` | `elem 1 #move`, `array …`, without the fields that nothing reads |
//! | a record with one field left | that field |
//! | `& a b` of two numbers that may be strings | `& + 0 a b` |
//! | <code>&#124; a b</code> | `- + a b & a b` |

use std::collections::{BTreeSet, HashMap, HashSet};

use super::portable::is_arithmetic;
use super::program::Program;
use super::tree::{Block, Class, Declaration, Expr, Kind, Origin, Statement, rewrite, walk};
use super::vocabulary::Operator;

struct Lowering {
    /// For each kind of record, which of its fields are read.
    kept: HashMap<String, Vec<bool>>,
    places: HashMap<String, usize>,
    masks: HashSet<String>,
    /// The globals that carry a value to the next statement.
    carriers: BTreeSet<String>,
}

pub fn lower(program: &mut Program, live: &HashSet<String>) {
    let (mut kept, mut places, mut masks) = (HashMap::new(), HashMap::new(), HashSet::new());
    for (record, keys) in &program.records {
        kept.insert(record.clone(), keys.iter().map(|key| live.contains(key)).collect());
        places.extend(keys.iter().filter(|key| live.contains(*key)).cloned().zip(0..));
    }
    program.walk(|statement| match &statement.kind {
        Kind::Declare(it) if it.class == Class::Mask => _ = masks.insert(it.name.clone()),
        Kind::Fields { record, are_implied: false, .. } => match &field_list(&places, record)[..] {
            [] => statement.comments.clear(),
            [only] => statement.comments.push(format!("Each {record} is just its {}.", &only[2..])),
            read => statement.comments.push(format!("Each {record} holds {}.", read.join(", "))),
        },
        Kind::Fields { .. } => statement.comments.clear(),
        _ => {}
    });
    let mut lowering = Lowering { kept, places, masks, carriers: BTreeSet::new() };
    for routine in program.routines() {
        name_lists(&routine.name, &mut routine.body);
    }
    for block in &mut program.blocks {
        rewrite(block, &mut |statement, block| lowering.statement(statement, block));
    }
    for routine in program.routines() {
        let mut locals = Vec::new();
        walk(&mut routine.body, &mut |statement| {
            let target = statement.kind.target().filter(|name| name.contains('/'));
            let is_new =
                |name: &&mut String| !routine.parameters.contains(name) && !locals.contains(*name);
            let new = target.filter(is_new).cloned();
            locals.extend(new);
        });
        if let (false, Some(first)) = (locals.is_empty(), routine.body.first()) {
            routine.body.insert(0, Statement::new(Kind::My(locals), first.origin));
        }
    }
    let declare = |name: String| {
        let declared = Declaration { class: Class::Global, name, value: Some(0.into()) };
        Statement::new(Kind::Declare(declared), Origin::default())
    };
    let mut carriers: Block = lowering.carriers.into_iter().map(declare).collect();
    if let Some(first) = carriers.first_mut() {
        first.comments.push("These carry a value to a command that takes no expression.".into());
    }
    program.blocks[0].extend(carriers);
}

/// Such as "0 start", in order.
fn field_list(places: &HashMap<String, usize>, record: &str) -> Vec<String> {
    let own = places
        .iter()
        .filter_map(|(key, place)| Some((place, key.strip_prefix(record)?.strip_prefix('.')?)));
    BTreeSet::from_iter(own).into_iter().map(|(place, field)| format!("{place} {field}")).collect()
}

/// A loop's list gets a variable of its routine, which nothing changes while the loop runs.
fn name_lists(routine: &str, body: &mut Block) {
    rewrite(body, &mut |mut statement, block| {
        if let Kind::ForEach(name, list, _) = &mut statement.kind
            && !matches!(list, Expr::Variable(_) | Expr::Array(_))
        {
            let holder = format!("{routine}/{}List", name.rsplit('/').next().unwrap_or(name));
            let list = std::mem::replace(list, Expr::variable(&holder));
            let comments = std::mem::take(&mut statement.comments);
            block.push(Statement {
                comments,
                ..Statement::new(Kind::Set(holder, list), statement.origin)
            });
        }
        block.push(statement);
    });
}

impl Lowering {
    fn statement(&mut self, mut statement: Statement, block: &mut Block) {
        statement.kind.visit(&mut |expr| self.unwrap(expr));
        let mut carried: Vec<(String, Expr)> = Vec::new();
        let mut carry = |name: String, expr: &mut Expr| {
            carried.push((name.clone(), std::mem::replace(expr, Expr::Variable(name))));
        };
        let mut pass = |arguments: &mut [Expr]| {
            let computed = arguments.iter_mut().filter(|argument| !argument.is_plain());
            computed.zip(1..).for_each(|(argument, nth)| carry(format!("argument{nth}"), argument));
        };
        match &mut statement.kind {
            Kind::Push(_, operand) | Kind::SetElem(_, operand, _) => {
                pass(std::slice::from_mut(operand))
            }
            Kind::Command(_, arguments) => pass(arguments),
            Kind::Declare(Declaration { value: Some(given), .. }) => {
                given.data.visit(&mut |expr| {
                    self.unwrap(expr);
                    if let Expr::Record(record, fields) = expr {
                        *expr = Expr::Array(self.read_fields(record, fields));
                    }
                })
            }
            Kind::Fields { .. } if statement.comments.is_empty() => return,
            kind => kind.calls(&mut |_, arguments| pass(arguments)),
        }
        if let Some(Expr::Apply(Operator::Not, operands)) = statement.kind.expressions().first_mut()
            && matches!(operands[0], Expr::Call(..))
        {
            carry("answer".to_owned(), &mut operands[0]);
        }
        for (name, value) in carried {
            self.carriers.insert(name.clone());
            let comments = std::mem::take(&mut statement.comments);
            let set = Statement::new(Kind::Set(name, value), statement.origin);
            block.push(self.finished(Statement { comments, ..set }));
        }
        block.push(self.finished(statement));
    }

    /// A record of which only one field is read is that field.
    fn unwrap(&self, expr: &mut Expr) {
        let is_lone = |record: &str| self.kept[record].iter().filter(|&&it| it).count() == 1;
        match expr {
            Expr::Record(record, fields) if is_lone(record) => {
                *expr = self.read_fields(record, fields).remove(0)
            }
            Expr::Field(field) if field.1.split('.').next().is_some_and(is_lone) => {
                *expr = field.0.clone()
            }
            _ => {}
        }
    }

    fn read_fields(&self, record: &str, fields: &mut Box<[Expr]>) -> Vec<Expr> {
        let fields = std::mem::take(fields).into_iter().zip(&self.kept[record]);
        fields.filter_map(|(field, &is_read)| is_read.then_some(field)).collect()
    }

    /// With its expressions lowered, and a remark that names the fields which it reads.
    fn finished(&self, mut statement: Statement) -> Statement {
        let mut fields = Vec::new();
        let is_headed_by_one_test = !matches!(&statement.kind, Kind::If(arms, _) if arms.len() > 1);
        statement.kind.visit(&mut |expr| match expr {
            Expr::Field(field) => {
                let place = self.places[&field.1];
                fields.push(format!("{place} is {}", field.1));
                *expr = Expr::Apply(Operator::Elem, vec![place.into(), field.0.clone()]);
            }
            Expr::Record(record, given) => {
                let read = self.read_fields(record, given);
                *expr = if read.is_empty() {
                    Expr::Array(read)
                } else {
                    Expr::Apply(Operator::Array, read)
                };
            }
            Expr::Text(text)
                if let [sign] = *text.as_bytes()
                    && !sign.is_ascii_alphanumeric() =>
            {
                *expr = Expr::Apply(Operator::Chr, vec![sign.into()]);
            }
            Expr::Apply(Operator::BitAnd, operands) => self.make_numeric(operands),
            Expr::Apply(Operator::BitOr, operands) => {
                let mut common = operands.clone();
                self.make_numeric(&mut common);
                let sum = Expr::Apply(Operator::Add, std::mem::take(operands));
                *expr = Expr::Apply(
                    Operator::Subtract,
                    vec![sum, Expr::Apply(Operator::BitAnd, common)],
                );
            }
            _ => {}
        });
        fields.sort();
        fields.dedup();
        if !fields.is_empty() && is_headed_by_one_test {
            statement.remark.get_or_insert(fields.join(", "));
        }
        statement
    }

    fn make_numeric(&self, operands: &mut [Expr]) {
        let is_mask =
            |operand: &Expr| matches!(operand, Expr::Variable(name) if self.masks.contains(name));
        if !operands.iter().any(|operand| is_mask(operand) || is_arithmetic(operand)) {
            operands[0] = Expr::Apply(Operator::Add, vec![0.into(), operands[0].clone()]);
        }
    }
}
