//! From the tree to text.

use std::fmt::{self, Display, Formatter};

use super::tree::{Block, Class, Declaration, Expr, Given, Kind, Origin, Statement};
use super::vocabulary::Word;

/// Where a list that has no layout of its own is broken.
const WIDTH: usize = 96;

/// What a statement prints on one line, or for a table on several, and where it was written.
pub struct Line {
    #[cfg_attr(not(test), expect(dead_code, reason = "tests ask which template lines are used"))]
    pub origin: Origin,
    pub text: String,
}

pub fn lines(block: &Block) -> Vec<Line> {
    let mut printer = Printer { lines: Vec::new(), depth: 0 };
    printer.block(block);
    printer.lines
}

pub fn print(block: &Block) -> String {
    lines(block).into_iter().map(|line| line.text + "\n").collect()
}

/// Each item after a space.
struct Spaced<'a, T>(&'a [T]);

impl<T: Display> Display for Spaced<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|item| write!(f, " {item}"))
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Expr::Number(number) => write!(f, "{number}"),
            Expr::Bool(truth) => write!(f, "{truth}"),
            Expr::Word(word) | Expr::Loose(word) => f.write_str(word),
            // The sign keeps it from being an operator or a label.
            Expr::Heading(name) => write!(f, "{name}="),
            Expr::Text(text) => write!(f, "\"{text}\""),
            Expr::Variable(name) => write!(f, "#{name}"),
            Expr::System(name) => write!(f, "${name}"),
            Expr::Array(items) => match items.split_first() {
                Some((first, rest)) => write!(f, "({first}{})", Spaced(rest)),
                None => f.write_str("()"),
            },
            Expr::Apply(operator, operands) => write!(f, "{}{}", operator.word(), Spaced(operands)),
            Expr::Guarded(logic, sides) => write!(f, "{} {} {}", sides[0], logic.word(), sides[1]),
            Expr::Call(name, arguments) => write!(f, "sub {name}{}", Spaced(arguments)),
            Expr::Field(field) => write!(f, "{}.{}", field.0, field.1),
            Expr::Record(record, fields) => write!(f, "new {record}{}", Spaced(fields)),
        }
    }
}

/// The entries in rows of `columns`, or else in as many as fit the width.
fn table(entries: &[Expr], columns: Option<usize>, mut width: usize) -> String {
    let mut text = String::from("(");
    let has_headings = entries.iter().any(|entry| matches!(entry, Expr::Heading(_)));
    for (place, entry) in entries.iter().enumerate() {
        let is_heading = matches!(entry, Expr::Heading(_));
        let entry = match entry {
            Expr::Array(inner) if inner.len() > WIDTH / 2 => table(inner, columns, 0),
            _ => entry.to_string(),
        };
        let is_full = columns.map_or(width + entry.len() > WIDTH, |columns| place % columns == 0);
        if is_heading || is_full && !has_headings && (place > 0 || columns.is_some()) {
            text += "\n  ";
            width = 2;
        } else if place > 0 {
            text += " ";
        }
        width += entry.len() + 1;
        text += &entry;
    }
    text + ")"
}

fn declaration(Declaration { class, name, value }: &Declaration) -> String {
    match value {
        // As a result of arithmetic it is surely a number, and no string.
        Some(Given { data: Expr::Number(bits), .. }) if *class == Class::Mask => {
            match bits.count_ones() {
                1 => format!("set {name} << 1 {};", bits.trailing_zeros()),
                _ => format!("set {name} + 0 {bits};"),
            }
        }
        Some(Given { data: Expr::Array(entries), columns }) => {
            format!("set {name} {};", table(entries, *columns, name.len() + 6))
        }
        Some(given) => format!("set {name} {};", given.data),
        None => format!("set {name};"),
    }
}

struct Printer {
    lines: Vec<Line>,
    depth: usize,
}

impl Printer {
    fn line(&mut self, origin: Origin, text: impl Display) {
        self.lines.push(Line { origin, text: format!("{}{text}", "  ".repeat(self.depth)) });
    }

    fn block(&mut self, block: &Block) {
        let stands_apart =
            |statement: &Statement| matches!(statement.kind, Kind::Sub(_) | Kind::Paragraph);
        for (place, statement) in block.iter().enumerate() {
            if place > 0 && (stands_apart(statement) || stands_apart(&block[place - 1])) {
                self.lines.push(Line { origin: statement.origin, text: String::new() });
            }
            for comment in &statement.comments {
                // In the first column the site may not take it for a comment.
                let margin = if self.depth == 0 { " " } else { "" };
                self.line(statement.origin, format!("{margin}// {comment}").trim_end());
            }
            let first = self.lines.len();
            self.statement(statement);
            if let (Some(remark), Some(line)) = (&statement.remark, self.lines.get_mut(first)) {
                line.text += &format!(" // {remark}");
            }
        }
    }

    fn nested(&mut self, origin: Origin, header: String, body: &Block) {
        self.line(origin, header + ":");
        self.depth += 1;
        self.block(body);
        self.depth -= 1;
    }

    fn statement(&mut self, &Statement { ref kind, origin, .. }: &Statement) {
        let last = match kind {
            Kind::Set(name, value) => format!("set {name} {value};"),
            Kind::SetElem(name, key, value) => format!("setelem {name} {key} {value};"),
            Kind::Push(name, value) => format!("push {name} {value};"),
            Kind::My(names) => format!("my{};", Spaced(names)),
            Kind::GoSub(name, arguments) => format!("gosub {name}{};", Spaced(arguments)),
            Kind::Return(value) => format!("return{};", Spaced(value.as_slice())),
            Kind::Def(name, value) => format!("def {name} {value};"),
            Kind::Command(command, arguments) => {
                format!("{}{};", command.word(), Spaced(arguments))
            }
            Kind::Declare(declared) => declaration(declared),
            Kind::If(arms, otherwise) => {
                for (place, arm) in arms.iter().enumerate() {
                    let header =
                        format!("{} {}", if place == 0 { "if" } else { "elseif" }, arm.test);
                    self.nested(Origin { line: arm.line, ..origin }, header, &arm.body);
                }
                if let Some(first) = otherwise.first() {
                    self.nested(first.origin, "else".to_owned(), otherwise);
                }
                "endif;".to_owned()
            }
            Kind::While(test, body) => {
                self.nested(origin, format!("do while {test}"), body);
                "loop;".to_owned()
            }
            Kind::ForEach(name, list, body) => {
                self.nested(origin, format!("foreach {name} {list}"), body);
                "next;".to_owned()
            }
            Kind::Sub(routine) => {
                let header = format!("sub {}{}", routine.name, Spaced(&routine.parameters));
                self.nested(origin, header, &routine.body);
                "endsub;".to_owned()
            }
            Kind::Paragraph | Kind::Fields { .. } | Kind::Phase(..) | Kind::Hook { .. } => return,
            Kind::Optional(_) | Kind::Unpack(_) => return,
            Kind::Unknown(form) | Kind::Loose(form, _) => format!("{form};"),
        };
        self.line(origin, last);
    }
}
