//! Single tokens: literals, variables, and the names that statements write to.

use super::{Compiled, Emitter, word};
use crate::gamecode::vocabulary::{Operator, System, Word};
use crate::simulator::policy::Policy;
use crate::simulator::program::{Access, Op, Operand, Slot};
use crate::simulator::value::{Text, integer};
use crate::simulator::{Value, php};

/// The words that the site replaces by facts about the last move, wherever they stand bare.
pub fn last_move_fact(word: &str) -> Option<Operator> {
    use Operator::{Dest, Moved, Old, Origin};
    Operator::named(word).filter(|operator| matches!(operator, Origin | Dest | Moved | Old))
}

/// `#name`, `$name`, `@name` or `?name`.
fn is_reference(word: &str) -> bool {
    let mut letters = word.chars();
    match (letters.next(), letters.next()) {
        (Some('#'), Some(_)) => true,
        (Some('$' | '@' | '?'), Some(second)) => second.is_alphabetic() || second == '_',
        _ => false,
    }
}

/// Whether the site would replace this word, or a part of it.
pub fn is_replaced(word: &str) -> bool {
    is_reference(word) || word.contains("{#")
}

/// The name of a variable, subroutine or function.
pub fn name(policy: Policy, token: &Value) -> Compiled<Text> {
    let name = php::string(token);
    policy.doubt_if(last_move_fact(&name).is_some(), || {
        format!("the site replaces the word `{name}`; choose another name")
    })?;
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    policy.doubt_if(word(token).is_none() || name.is_empty() || !is_plain, || {
        format!("expected a name made of letters, digits and `_`, but found `{name:.60}`")
    })?;
    Ok(name)
}

/// `a.{#b.0}.c` has the parts `a`, `{#b.0}` and `c`.
fn parts(path: &str) -> Vec<&str> {
    let mut in_braces = false;
    let is_separator = |letter| {
        in_braces = letter == '{' || in_braces && letter != '}';
        letter == '.' && !in_braces
    };
    path.split(is_separator).collect()
}

/// A word in this literal that the site may or may not replace.
fn doubtful_word(literal: &Value) -> Option<&str> {
    match literal {
        Value::Array(items) => items.values().iter().find_map(doubtful_word),
        Value::Text(text) if text.is_quoted() => (text.split_whitespace())
            .find(|word| word.starts_with('#') && word.len() > 1 || word.contains("{#")),
        _ => word(literal).map(|word| &**word).filter(|word| is_replaced(word)),
    }
}

impl Emitter<'_> {
    /// Puts a token on the stack, with its variables replaced.
    pub(super) fn load(&mut self, token: &Value) -> Compiled {
        match token {
            Value::Text(text) if !text.is_quoted() && is_reference(text) => self.reference(text),
            Value::Text(text) if text.contains("{#") => self.interpolated(text, 1),
            _ => self.constant(token.clone(), 1),
        }
    }

    pub(super) fn constant(&mut self, literal: Value, cost: u32) -> Compiled {
        if let Some(word) = doubtful_word(&literal) {
            self.symbols.policy.doubt(|| {
                format!(
                    "`{word}` may not be replaced inside quotes or brackets; use `join` or `array`"
                )
            })?;
        }
        self.emit(cost, Op::Load(Operand::Constant(literal)));
        Ok(())
    }

    fn reference(&mut self, word: &str) -> Compiled {
        let (start, policy, parts) = (self.code.len(), self.symbols.policy, parts(&word[1..]));
        let root = Text::new(parts[0]);
        let argument = integer(&root).and_then(|number| u16::try_from(number).ok());
        match (word.as_bytes()[0], argument) {
            (b'#', Some(number)) => drop(self.emit(1, Op::Argument(number.into()))),
            (b'#', None) if root.contains("{#") => {
                self.access(Access::Read, &Value::Text(root), 0)?
            }
            (b'#', None) => {
                let name = name(policy, &Value::Text(root))?;
                let operand = match self.symbols.resolve(&name, self.site.scope)? {
                    Slot::Global(slot) => Operand::Global(slot),
                    Slot::Local(slot) => Operand::Local(slot),
                };
                self.emit(1, Op::Load(operand));
            }
            (b'$', _) => {
                let is_unknown = System::named(&format!("${root}")).is_none();
                policy.doubt_if(is_unknown, || format!("unknown system variable `${root}`"))?;
                self.emit(1, Op::System(root));
            }
            (sigil, _) => {
                self.key(&root)?;
                self.apply(1, if sigil == b'@' { Operator::Const } else { Operator::Flag }, start);
            }
        }
        for part in &parts[1..] {
            self.key(part)?;
            self.apply(0, Operator::Elem, start);
        }
        if parts.len() > 1 {
            self.emit(0, Op::NoOperator);
        }
        Ok(())
    }

    /// The pieces of a token with `{#name}` in it, joined.
    fn interpolated(&mut self, mut text: &str, cost: u32) -> Compiled {
        let (start, mut joins) = (self.code.len(), 0);
        let quoted = |piece: &str| Value::Text(Text::quoted(piece));
        while let Some((before, open)) = text.rsplit_once("{#")
            && let Some((path, after)) = open.split_once('}')
        {
            self.constant(quoted(after), 0)?;
            self.reference(&format!("#{path}"))?;
            (text, joins) = (before, joins + 2);
        }
        self.constant(quoted(text), cost)?;
        (0..joins).for_each(|_| self.apply(0, Operator::Join, start));
        Ok(())
    }

    /// One part of a dotted name. Only the variables in it are evaluated.
    fn key(&mut self, part: &str) -> Compiled {
        match part.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')) {
            // A lone `{#name}` is its value: no string needs to be built.
            Some(inner) if inner.starts_with('#') && !inner.contains(['{', '}']) => {
                self.reference(inner)
            }
            _ if part.contains("{#") => self.interpolated(part, 0),
            _ => self.constant(integer(part).map_or_else(|| Value::text(part), Value::Int), 0),
        }
    }

    /// The variable that `target` names, if that is a plain name.
    pub(super) fn variable(&mut self, target: &Value) -> Compiled<Option<Slot>> {
        if word(target).is_some_and(|path| is_replaced(path) || path.contains('.')) {
            return Ok(None);
        }
        self.symbols.resolve(&name(self.symbols.policy, target)?, self.site.scope).map(Some)
    }

    /// Accesses what `target` names. The innermost `keys` are on the stack already.
    pub(super) fn access(&mut self, access: Access, target: &Value, mut keys: usize) -> Compiled {
        let (path, mut slot) = (php::string(target), None);
        if is_reference(&path) {
            self.reference(&path)?;
        } else {
            let parts = parts(&path);
            parts[1..].iter().rev().try_for_each(|part| self.key(part))?;
            keys += parts.len() - 1;
            slot = self.variable(&Value::text(parts[0]))?;
            if slot.is_none() {
                self.key(parts[0])?;
            }
        }
        self.emit(1, Op::Access(access, slot, keys));
        Ok(())
    }
}
