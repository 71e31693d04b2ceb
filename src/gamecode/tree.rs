//! GAME Code as a typed tree, with the few further forms that templates may use.

use super::vocabulary::{Command, Operator};

pub type Block = Vec<Statement>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// As the site reads it.
    Site,
    /// With declarations, records and hooks, and an expression for any argument.
    Template,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(i64),
    Bool(bool),
    /// A bare word that is no operator, such as a label or a square.
    Word(String),
    /// An item of a table that nothing reads. It starts a line, and names what that is about.
    Heading(String),
    /// A quoted string.
    Text(String),
    /// `#name`
    Variable(String),
    /// `$name`
    System(String),
    /// An array literal. Its items are data.
    Array(Vec<Expr>),
    Apply(Operator, Vec<Expr>),
    /// `A and B`, `A or B`. The right side runs first, and may settle the whole expression.
    Guarded(Operator, Box<[Expr; 2]>),
    /// `sub Name …`
    Call(String, Vec<Expr>),
    /// `#leg.step`: a variable, and the key of an element or the name of a record's field.
    Field(Box<(Expr, String)>),
    /// `new loss #square #piece`, in a template: a record of this kind.
    Record(Box<str>, Box<[Expr]>),
    /// Code that the tree has no form for, and why.
    Loose(String),
}

/// Where a statement was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Origin {
    pub file: &'static str,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub kind: Kind,
    pub origin: Origin,
    /// The lines of comment above it, which go wherever it goes.
    pub comments: Vec<String>,
    /// The comment at the end of its line.
    pub remark: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Set(String, Expr),
    /// The array, the key and the value.
    SetElem(String, Expr, Expr),
    Push(String, Expr),
    My(Vec<String>),
    /// The arms of `if` and `elseif`, and what follows `else`.
    If(Vec<Arm>, Block),
    While(Expr, Block),
    ForEach(String, Expr, Block),
    Sub(Routine),
    GoSub(String, Vec<Expr>),
    Return(Option<Expr>),
    Def(String, Expr),
    Command(Command, Vec<Expr>),
    /// Only its comments, which a blank line sets apart from what follows.
    Paragraph,
    /// A statement that starts with this word, which is no command that we know.
    Unknown(String),
    /// A statement that the tree has no form for, by its first words, and any block that it opens.
    Loose(String, Block),

    // The forms below are for templates. The passes leave none of them.
    /// `global`, `const` or `mask`.
    Declare(Declaration),
    /// `record loss square piece;` names the fields that `new` takes. `field move crossed;` adds
    /// some that `new` fills from the variables of those names.
    Fields {
        record: String,
        fields: Vec<String>,
        are_implied: bool,
    },
    /// `phase Play isShift true;` stands for the bodies of all its hooks, in which each name that it
    /// lists has the value after it.
    Phase(String, Vec<Expr>),
    /// `hook Land: … endhook;`, or with a rank `hook Land 20:`
    Hook {
        phase: String,
        rank: i64,
        body: Block,
    },
    /// `optional Weigh hopsAreBanned;` names routines and constants that only some rule has.
    Optional(Vec<String>),
    /// `unpack turn;` sets each variable that `new` filled a field from.
    Unpack(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arm {
    pub test: Expr,
    pub body: Block,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routine {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub class: Class,
    pub name: String,
    /// A template leaves it out where the compiler gives it.
    pub value: Option<Given>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Global,
    /// Never written. A number keeps its name in the output, for the reader's sake.
    Const,
    /// A constant for `&`.
    Mask,
}

/// Data, and for a table how many of its entries go on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Given {
    pub data: Expr,
    pub columns: Option<usize>,
}

impl Expr {
    pub const EMPTY: Expr = Expr::Array(Vec::new());

    pub fn variable(name: impl Into<String>) -> Expr {
        Expr::Variable(name.into())
    }

    pub fn list<T: Into<Expr>>(items: impl IntoIterator<Item = T>) -> Expr {
        Expr::Array(items.into_iter().map(Into::into).collect())
    }

    /// Whether it can stand where the site evaluates nothing.
    pub fn is_plain(&self) -> bool {
        use Expr::*;
        matches!(self, Number(_) | Bool(_) | Word(_) | Text(_) | Variable(_) | System(_))
    }

    /// Whether its value is surely a number, even if the site keeps numeric tokens as strings.
    pub fn is_arithmetic(&self) -> bool {
        use Operator::*;
        matches!(self, Expr::Apply(Add | Subtract | Multiply | ShiftLeft | BitAnd | Count, _))
    }

    /// Whether it is an array literal with `()` inside, at any depth.
    pub fn holds_empty_array(&self) -> bool {
        let holds = |item: &Expr| *item == Expr::EMPTY || item.holds_empty_array();
        matches!(self, Expr::Array(items) if items.iter().any(holds))
    }

    pub fn operands(&mut self) -> &mut [Expr] {
        match self {
            Expr::Apply(_, operands) | Expr::Call(_, operands) => operands,
            Expr::Array(items) => items,
            Expr::Record(_, fields) => fields,
            Expr::Guarded(_, sides) => &mut sides[..],
            Expr::Field(field) => std::slice::from_mut(&mut field.0),
            _ => &mut [],
        }
    }

    /// Operands first.
    pub fn visit(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        self.operands().iter_mut().for_each(|operand| operand.visit(visitor));
        visitor(self);
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Expr {
            fn from(number: $number) -> Expr {
                Expr::Number(number as i64)
            }
        }
    )*};
}
numbers!(u8, u16, u32, usize, i32);

impl<T: Into<Expr>> From<T> for Given {
    fn from(data: T) -> Given {
        Given { data: data.into(), columns: None }
    }
}

impl From<bool> for Expr {
    fn from(truth: bool) -> Expr {
        Expr::Bool(truth)
    }
}

impl Statement {
    pub fn new(kind: Kind, origin: Origin) -> Statement {
        Statement { kind, origin, comments: Vec::new(), remark: None }
    }

    /// A statement to go just before this one, which gives it its comments.
    pub fn prelude(&mut self, mut kind: Kind) -> Statement {
        let reads_field = |expr: &mut Expr| matches!(expr, Expr::Apply(Operator::Elem, _));
        let takes_remark = kind.expressions().into_iter().any(reads_field);
        let remark = self.remark.take_if(|_| takes_remark);
        Statement {
            kind,
            origin: self.origin,
            comments: std::mem::take(&mut self.comments),
            remark,
        }
    }
}

impl Kind {
    /// Those of this statement alone. A declaration's data is not among them.
    pub fn expressions(&mut self) -> Vec<&mut Expr> {
        use Kind::*;
        match self {
            Set(_, value) | Push(_, value) | Def(_, value) => vec![value],
            While(value, _) | ForEach(_, value, _) => vec![value],
            SetElem(_, key, value) => vec![key, value],
            If(arms, _) => arms.iter_mut().map(|arm| &mut arm.test).collect(),
            GoSub(_, arguments) | Command(_, arguments) => arguments.iter_mut().collect(),
            Return(value) => value.iter_mut().collect(),
            My(_) | Sub(_) | Paragraph | Unknown(_) | Loose(..) => Vec::new(),
            Declare(_) | Fields { .. } | Phase(..) | Hook { .. } | Optional(_) | Unpack(_) => {
                Vec::new()
            }
        }
    }

    pub fn blocks(&mut self) -> Vec<&mut Block> {
        use Kind::*;
        match self {
            If(arms, otherwise) => {
                arms.iter_mut().map(|arm| &mut arm.body).chain([otherwise]).collect()
            }
            While(_, body) | ForEach(_, _, body) | Loose(_, body) | Hook { body, .. } => vec![body],
            Sub(routine) => vec![&mut routine.body],
            _ => Vec::new(),
        }
    }

    /// The variable that it writes.
    pub fn target(&mut self) -> Option<&mut String> {
        use Kind::*;
        match self {
            Set(name, _) | SetElem(name, ..) | Push(name, _) | ForEach(name, ..) => Some(name),
            _ => None,
        }
    }

    /// Each call that it makes itself: the routine, and the arguments.
    pub fn calls(&mut self, visitor: &mut impl FnMut(&mut String, &mut Vec<Expr>)) {
        if let Kind::GoSub(name, arguments) = self {
            visitor(name, arguments);
        }
        self.visit(&mut |expr| {
            if let Expr::Call(name, arguments) = expr {
                visitor(name, arguments);
            }
        });
    }

    /// Each variable that its own expressions read.
    pub fn reads(&mut self, visitor: &mut impl FnMut(&mut String)) {
        self.expressions().into_iter().for_each(|expr| Kind::read_by(expr, visitor));
    }

    fn read_by(expr: &mut Expr, visitor: &mut impl FnMut(&mut String)) {
        expr.visit(&mut |part| {
            if let Expr::Variable(name) = part {
                visitor(name);
            }
        });
    }

    /// Each variable that it declares, writes or reads itself.
    pub fn variables(&mut self, visitor: &mut impl FnMut(&mut String)) {
        match self {
            Kind::Declare(declared) => visitor(&mut declared.name),
            Kind::My(names) => names.iter_mut().for_each(&mut *visitor),
            Kind::Sub(routine) => routine.parameters.iter_mut().for_each(&mut *visitor),
            _ => self.target().into_iter().for_each(&mut *visitor),
        }
        self.reads(visitor);
    }

    /// Those, and each routine that it defines or calls.
    pub fn names(&mut self, visitor: &mut impl FnMut(&mut String)) {
        match self {
            Kind::Sub(routine) => visitor(&mut routine.name),
            Kind::Declare(Declaration { value: Some(given), .. }) => match &mut given.data {
                Expr::Array(_) => {}
                copy => Kind::read_by(copy, visitor),
            },
            _ => self.calls(&mut |routine, _| visitor(routine)),
        }
        self.variables(visitor);
    }

    /// Each of its own expressions, and every part of them.
    pub fn visit(&mut self, visitor: &mut impl FnMut(&mut Expr)) {
        self.expressions().into_iter().for_each(|expr| expr.visit(visitor));
    }
}

/// Once names are resolved, a routine's own variable is called `Routine/name`.
pub fn is_private(name: &str) -> bool {
    name.contains('/')
}

/// Every statement at any depth, each before those inside it.
pub fn walk(block: &mut Block, visitor: &mut impl FnMut(&mut Statement)) {
    for statement in block {
        visitor(statement);
        statement.kind.blocks().into_iter().for_each(|inner| walk(inner, visitor));
    }
}

/// Puts in place of each statement what `rewrite` adds to the block so far. Inner blocks go first.
pub fn rewrite(block: &mut Block, rewriter: &mut impl FnMut(Statement, &mut Block)) {
    for mut statement in std::mem::take(block) {
        statement.kind.blocks().into_iter().for_each(|inner| rewrite(inner, rewriter));
        rewriter(statement, block);
    }
}

/// The subroutines that a block defines.
pub fn routines(block: &mut Block) -> impl Iterator<Item = &mut Routine> {
    block.iter_mut().filter_map(|statement| match &mut statement.kind {
        Kind::Sub(routine) => Some(routine),
        _ => None,
    })
}
