//! Works out which values are squares and which are labels, to find tests that can never hold.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::constant::constant_test;
use super::expression::{Form, LOGIC, Node};
use super::interface::{AT, Service, Sort, TAKEN};
use super::mention::Mention;
use super::names::declared;
use super::outline::{Outline, Step, TOP, Variable};
use super::report::Report;
use crate::findings::quoted;
use crate::gamecode::vocabulary::is_operator;

/// How many variables a value is followed through.
const DEPTH: usize = 8;
const EQUALITY: [&str; 7] = ["==", "!=", "===", "!==", "equal", "match", "case"];
const SIGNS: [&str; 9] = ["<", ">", "<=", ">=", "+", "-", "*", "/", "abs"];
/// The operators whose first operand is a name or a key, and so may be any word.
const NAMING: [&str; 9] =
    ["var", "isset", "flag", "const", "isconst", "fn", "pop", "system", "assoc"];

/// A node, and the routine that it stands in.
type Value<'o, 't> = (usize, &'o Node<'t>);

struct Checker<'o, 't> {
    outline: &'o Outline<'t>,
    report: &'o mut Report<'t>,
    declared: BTreeSet<Variable<'t>>,
    /// What is put in each variable. A list stands for its items too.
    sources: HashMap<Variable<'t>, Vec<Value<'o, 't>>>,
    sorts: HashMap<Variable<'t>, Option<Sort>>,
    /// The variables that get an item of their source, or take it as one.
    itemised: HashSet<Variable<'t>>,
    /// The variables whose sources have been held to a sort.
    followed: HashSet<Variable<'t>>,
    /// The words that the code stores or returns, such as `none`.
    marks: HashSet<&'t str>,
    mentions: Vec<Mention>,
}

/// Gives the words that only a variant can vouch for.
pub fn check<'o, 't>(outline: &'o Outline<'t>, report: &'o mut Report<'t>) -> Vec<Mention> {
    let mut checker = Checker {
        outline,
        report,
        declared: declared(outline),
        sources: HashMap::new(),
        sorts: HashMap::new(),
        itemised: HashSet::new(),
        followed: HashSet::new(),
        marks: HashSet::new(),
        mentions: Vec::new(),
    };
    outline.steps.iter().for_each(|step| checker.learn(step));
    for step in &outline.steps {
        let keys = usize::from(
            step.command == "setelem"
                && step.values.first().is_some_and(|key| checker.is_own_word((step.routine, key))),
        );
        for value in &step.values[keys..] {
            if ["if", "elseif", "verify", "do", "loop"].contains(&step.command) {
                checker.check_test((step.routine, value));
            }
            checker.check_node((step.routine, value));
        }
    }
    checker.mentions
}

impl<'o, 't> Checker<'o, 't> {
    fn learn(&mut self, step: &'o Step<'t>) {
        let outline = self.outline;
        if let (Some(value), Some(target)) = (step.values.last(), step.targets.last()) {
            let variable = outline.variable(step.routine, target);
            self.itemised.extend((step.command != "set").then_some(variable));
            self.sources.entry(variable).or_default().push((step.routine, value));
        }
        if !step.targets.is_empty() || step.command == "return" {
            self.marks.extend(step.nodes().filter(|node| node.is_literal()).map(|node| node.word));
        }
        for call in step.calls() {
            let Some(&[callee]) = outline.by_name.get(call.word).map(Vec::as_slice) else {
                continue;
            };
            for (name, argument) in outline.routines[callee].parameters.iter().zip(&call.operands) {
                self.sources.entry((callee, name)).or_default().push((step.routine, argument));
                self.marks.extend(argument.is_literal().then_some(argument.word));
            }
        }
    }

    /// The sort of what the preset passes in this parameter of a hook.
    fn passed(&self, (routine, node): Value<'o, 't>) -> Option<Sort> {
        let (name, own) = (node.variable()?, &self.outline.routines[routine]);
        let place = own.parameters.iter().position(|&parameter| parameter == name)?;
        let is_kept = !self.sources.contains_key(&(routine, name));
        Sort::of_parameter(own.hook()?.parameters().get(place)?).filter(|_| is_kept)
    }

    /// For a list, that of its items.
    fn sort(&mut self, value @ (routine, node): Value<'o, 't>, depth: usize) -> Option<Sort> {
        match (node.form, node.word) {
            (Form::Operator, "where" | "findpiece" | "spaces" | "ray") => Some(Sort::Square),
            (Form::Operator, "space") => Some(Sort::Label),
            (Form::Operator, "file") => Some(Sort::File),
            (Form::Operator, "rank") => Some(Sort::Rank),
            (Form::Operator, "filename") => Some(Sort::FileName),
            (Form::Operator, "rankname") => Some(Sort::RankName),
            (Form::Operator, "flipcase" | "toupper" | "tolower") => {
                self.sort((routine, &node.operands[0]), depth).filter(|&sort| sort == Sort::Label)
            }
            (Form::Call, _) => {
                matches!(self.outline.service(node)?, AT | TAKEN).then_some(Sort::Label)
            }
            (Form::Variable, _) if self.passed(value).is_some() => self.passed(value),
            (Form::Variable, word) if depth < DEPTH && !word.contains('.') => {
                let variable = self.outline.variable(routine, node.variable()?);
                if let Some(&known) = self.sorts.get(&variable) {
                    return known;
                }
                self.sorts.insert(variable, None);
                let sources = self.sources.get(&variable)?.clone();
                let computed = sources.into_iter().filter(|(_, source)| !source.is_literal());
                let sorts: Vec<_> = computed.map(|source| self.sort(source, depth + 1)).collect();
                let sort = (*sorts.first()?).filter(|_| sorts.iter().all(|sort| *sort == sorts[0]));
                self.sorts.insert(variable, sort);
                sort
            }
            _ => None,
        }
    }

    fn is_variable(&self, routine: usize, word: &'t str) -> bool {
        self.declared.contains(&(routine, word)) || self.declared.contains(&(TOP, word))
    }

    /// Whether it is a word that names a variable too, but no parameter.
    fn is_own_word(&self, (routine, node): Value<'o, 't>) -> bool {
        matches!(node.form, Form::Bare)
            && self.is_variable(routine, node.word)
            && !self.outline.routines[routine].locals.contains(node.word)
    }

    /// Whether it is the answer of `service`, or a variable that holds nothing else.
    fn is_answer_of(&self, (routine, node): Value<'o, 't>, service: Service) -> bool {
        let is_call = |node: &Node| {
            matches!(node.form, Form::Call) && self.outline.service(node) == Some(service)
        };
        let Some(name) = node.variable().filter(|_| !node.word.contains('.')) else {
            return is_call(node);
        };
        let variable = self.outline.variable(routine, name);
        let sources = self.sources.get(&variable).map_or(&[][..], Vec::as_slice);
        !sources.is_empty()
            && sources.iter().all(|(_, source)| is_call(source))
            && !self.itemised.contains(&variable)
    }

    fn mention(&mut self, (routine, node): Value<'o, 't>, sort: Option<Sort>, is_sure: bool) {
        // A word that is stored, and met again, is the user's own, though a variable has its name.
        let mut nodes =
            self.outline.steps.iter().flat_map(Step::nodes).filter(|other| other.is_literal());
        let mut recurs =
            || nodes.any(|other| other.word == node.word && !std::ptr::eq(other, node));
        let is_variable = matches!(node.form, Form::Bare)
            && self.is_variable(routine, node.word)
            && !(sort == Some(Sort::FileName) && node.word.len() == 1)
            && !(self.is_own_word((routine, node)) && self.marks.contains(node.word) && recurs());
        let (word, span) = (node.word.to_owned(), self.report.span(node.word));
        self.mentions.push(Mention { word, span, sort, is_sure, is_variable });
    }

    /// `is_sure` unless a word of the user's own, such as `none`, could be meant.
    fn expect(
        &mut self,
        value @ (routine, node): Value<'o, 't>,
        sort: Sort,
        is_sure: bool,
        depth: usize,
    ) {
        let variable = node.variable().map(|name| self.outline.variable(routine, name));
        match (node.form, self.sort(value, 0)) {
            (Form::Bare | Form::Quoted, _) => self.mention(value, Some(sort), is_sure),
            (Form::List(_), _) => node
                .operands
                .iter()
                .for_each(|item| self.expect((routine, item), sort, is_sure, depth)),
            (_, Some(found)) if found != sort && depth == 0 => {
                let are_numbers =
                    [found, sort].iter().all(|sort| !matches!(sort, Sort::Square | Sort::Label));
                if !are_numbers {
                    let message = format!(
                        "{} is {}, where {} is needed",
                        quoted(node.word),
                        found.noun(),
                        sort.noun()
                    );
                    let help = "check the order of the operands; `space #to` is the label on a square, \
                                and `rank #to` its rank";
                    self.report.error(node.word, message, help);
                }
            }
            _ => {}
        }
        let is_named = matches!(sort, Sort::Square | Sort::Label);
        if let Some(variable) =
            variable.filter(|&variable| is_named && depth < DEPTH && self.followed.insert(variable))
        {
            for source in self.sources.get(&variable).cloned().unwrap_or_default() {
                self.expect(source, sort, false, depth + 1);
            }
        }
    }

    fn compare(&mut self, known: Value<'o, 't>, other: Value<'o, 't>) {
        let Some(sort) = self.sort(known, 0) else { return };
        let is_mark = |node: &Node| node.is_constant() || self.marks.contains(node.word);
        let is_sure = self.passed(known).is_some()
            || matches!(sort, Sort::File | Sort::Rank)
            || matches!(sort, Sort::FileName | Sort::RankName) && other.1.is_constant()
            || known.1.operator() == Some("space")
                && self.passed((known.0, &known.1.operands[0])).is_some()
                && other.1.is_constant()
            || !other.1.all().into_iter().any(is_mark);
        self.expect(other, sort, is_sure, 0);
        let word = other.1.word;
        let cased = match known.1.operator() {
            Some("toupper") => word.to_uppercase(),
            Some("tolower") => word.to_lowercase(),
            _ => return,
        };
        if other.1.is_literal() && cased != word {
            let message = format!("`{}` never gives {}", known.1.word, quoted(word));
            self.report.error(word, message, format!("write {}", quoted(&cased)));
        }
    }

    fn check_test(&mut self, value @ (routine, node): Value<'o, 't>) {
        let is_label = match (node.operator(), &node.operands[..]) {
            (Some("space"), [square]) => self.passed((routine, square)).is_some(),
            _ => self.is_answer_of(value, AT),
        };
        // A message may stand to the left of a guard, as in `"No." and == #to d4`.
        let is_word = node.is_literal()
            && !node.is_constant()
            && node.word.chars().all(char::is_alphanumeric);
        if is_label || self.passed(value).is_some() {
            let help = "compare it, as in `!= #victim @`, since `@` stands for nothing there";
            self.report.error(node.word, "this test is always true", help);
        } else if is_word && !self.is_variable(routine, node.word) && !is_misspelt_truth(node) {
            let help = "write each test in full, as in `== #piece Q or == #piece q`";
            self.report.error(node.word, "this test is always true", help);
        } else {
            self.check_brackets(node);
        }
    }

    fn check_brackets(&mut self, node: &Node) {
        if matches!(node.form, Form::List(_))
            && node.operands.iter().any(|operand| is_operator(operand.word))
        {
            let help = "leave them out and put each operator first, as in `if == rank #to 3:`";
            self.report.error(node.word, "brackets make a list here, and do not group", help);
        }
    }

    fn check_list(&mut self, (routine, node): Value<'o, 't>) {
        if node.all().iter().any(|item| is_operator(item.word)) {
            return;
        }
        for item in &node.operands {
            if item.variable().is_some() {
                let message = format!("{} is not replaced inside brackets", quoted(item.word));
                self.report.error(item.word, message, "make the list as in `array #from #to`");
            } else {
                self.check_node((routine, item));
            }
        }
    }

    fn check_node(&mut self, value @ (routine, node): Value<'o, 't>) {
        let (word, operands) = (node.word, &node.operands[..]);
        let at = |place: usize| (routine, &node.operands[place]);
        let wanted: Vec<Option<Sort>> = match node.form {
            Form::Quoted
                if word.strip_prefix('#').is_some_and(|name| self.is_variable(routine, name)) =>
            {
                return self.report.error(
                    word,
                    "in quotes this is only text",
                    "leave the quotes out",
                );
            }
            Form::Unread | Form::Variable | Form::Quoted => return,
            Form::List(_) => return self.check_list(value),
            Form::Bare if is_misspelt_truth(node) => {
                let help = format!("write `{}`", word.to_lowercase());
                return self.report.error(
                    word,
                    format!("`{word}` is only a word, and so is true"),
                    help,
                );
            }
            Form::Bare if word.contains(',') => {
                return self.report.error(
                    word,
                    "GAME Code has no commas",
                    "write a list as `(d4 e4)`",
                );
            }
            Form::Bare
                if word.starts_with("House")
                    || self.outline.by_name.contains_key(word) && word.len() > 3 =>
            {
                let help = format!("write `sub {word}`, and then its arguments");
                return self.report.error(
                    word,
                    format!("{} is not called here", quoted(word)),
                    help,
                );
            }
            Form::Bare => return self.mention(value, None, false),
            Form::Call => {
                let parameters =
                    self.outline.service(node).map_or(&[][..], |service| service.parameters);
                parameters.iter().map(|name| Sort::of_parameter(name)).collect()
            }
            Form::Operator => match word {
                "space" | "empty" | "file" | "rank" | "filename" | "rankname" | "where" | "ray" => {
                    vec![Some(Sort::Square)]
                }
                "isupper" | "islower" | "findpiece" => vec![Some(Sort::Label)],
                _ if word.starts_with("check") => vec![Some(Sort::Square); 2],
                _ => Vec::new(),
            },
        };
        for (sort, operand) in wanted.into_iter().zip(operands) {
            sort.into_iter().for_each(|sort| self.expect((routine, operand), sort, true, 0));
        }
        let operator = node.operator().unwrap_or_default();
        let is_list = |place: usize| {
            let items = &operands[place].operands;
            matches!(operands[place].form, Form::List(_))
                && !items.iter().any(|item| is_operator(item.word))
                || self.is_answer_of(at(place), TAKEN)
        };
        let is_one =
            |place: usize| operands[place].is_literal() || self.passed(at(place)).is_some();
        let compares = EQUALITY[..5].contains(&operator);
        if (compares || operator == "match") && is_list(0) && is_one(1)
            || compares && is_one(0) && is_list(1)
        {
            let help = "write `match #piece (N n)` for one of a list, or `count` a list to see if it is empty";
            return self.report.error(word, "a list never equals a single value", help);
        }
        if let Some((message, help)) = constant_test(node) {
            return self.report.error(word, message, help);
        }
        if [">", ">="].contains(&operator)
            && operands[1].word.parse::<u8>().is_ok()
            && matches!(operands[0].operator(), Some("file" | "rank"))
        {
            self.compare(at(0), at(1));
        }
        if EQUALITY.contains(&operator) {
            for place in 1..operands.len() {
                self.compare(at(0), at(place));
                if self.sort(at(0), 0).is_none() {
                    self.compare(at(place), at(0));
                }
            }
        }
        for (place, operand) in operands.iter().enumerate() {
            // In `X onlyif C`, the test comes first.
            let has_one_test = ["cond", "onlyif", "unless"].contains(&operator);
            if has_one_test && place == 0 || !has_one_test && LOGIC.contains(&operator) {
                self.check_test(at(place));
            } else if SIGNS.contains(&operator) || EQUALITY[..5].contains(&operator) {
                self.check_brackets(operand);
            }
            if SIGNS[4..].contains(&operator) && self.passed(at(place)).is_some() {
                let help = "use `file #to`, `rank #to` or `where #to 0 1`";
                self.report.error(
                    operand.word,
                    format!("{} is no number", quoted(operand.word)),
                    help,
                );
            }
            let is_any_word = NAMING.contains(&operator) && (place == 0 || operator == "assoc")
                || operator == "list"
                || operator == "elem" && place == 0 && self.is_own_word(at(0))
                || EQUALITY.contains(&operator)
                    && operands.iter().any(|other| other.operator() == Some("filename"));
            if !(is_any_word && operand.is_literal()) {
                self.check_node(at(place));
            }
        }
    }
}

fn is_misspelt_truth(node: &Node) -> bool {
    let is_truth = ["true", "false", "null"].contains(&&*node.word.to_lowercase());
    matches!(node.form, Form::Bare) && is_truth && !node.is_constant()
}
