//! What every step of the lowering shares: the parameters, and what there is to report.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::xbetza;
use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::{Definition, Parameter, Token};
use crate::findings::{Findings, quoted};
use crate::limits;
use crate::model::{Board, DropRule, Term, Undefined};

pub struct Context<'a, 'f> {
    parameters: HashMap<&'static str, Vec<Parameter<'a>>>,
    findings: &'f mut Findings,
    legs_left: usize,
    /// Where each undefined rule is first stated.
    undefined: IndexMap<String, Undefined>,
    /// Where each recalled spelling is first used.
    recalled: IndexMap<&'static str, Span>,
    extensions: IndexMap<String, Span>,
}

impl<'a, 'f> Context<'a, 'f> {
    pub fn new(definition: &Definition<'a>, findings: &'f mut Findings) -> Self {
        let mut parameters: HashMap<_, Vec<_>> = HashMap::new();
        for parameter in &definition.parameters {
            parameters.entry(parameter.name).or_default().push(*parameter);
        }
        Context {
            parameters,
            findings,
            legs_left: xbetza::MAX_LEGS_IN_ALL,
            undefined: IndexMap::new(),
            recalled: IndexMap::new(),
            extensions: IndexMap::new(),
        }
    }

    pub fn report(&mut self, finding: Diagnostic) {
        self.findings.push(finding);
    }

    /// Whether a further error of this kind would only be counted, and so needs no help worked out.
    pub fn is_sated(&self, code: &str) -> bool {
        self.findings.errors().filter(|error| error.code == code).count()
            >= limits::FINDINGS_OF_A_KIND
    }

    pub fn undefined(&mut self, name: impl Into<String>, span: Span) {
        self.record(Undefined { name: name.into(), span, nearest: None });
    }

    /// An undefined rule, with the nearest thing that can be written.
    pub fn undefined_near(&mut self, name: impl Into<String>, span: Span, nearest: &str) {
        self.record(Undefined { name: name.into(), span, nearest: Some(nearest.to_owned()) });
    }

    fn record(&mut self, rule: Undefined) {
        if self.undefined.len() < limits::FINDINGS_OF_A_KIND {
            self.undefined.entry(rule.name.clone()).or_insert(rule);
        }
    }

    pub fn recalled(&mut self, spelling: &'static str, span: Span) {
        self.recalled.entry(spelling).or_insert(span);
    }

    pub fn extension(&mut self, spelling: impl Into<String>, span: Span) {
        self.extensions.entry(spelling.into()).or_insert(span);
    }

    pub fn all(&self, name: &str) -> Vec<Parameter<'a>> {
        self.parameters.get(name).cloned().unwrap_or_default()
    }

    pub fn has_errors(&self) -> bool {
        self.findings.errors().next().is_some()
    }

    pub fn last(&self, name: &str) -> Option<Parameter<'a>> {
        self.parameters.get(name)?.last().copied()
    }

    /// The last line that sets `name`, unless its value is empty.
    pub fn given(&self, name: &str) -> Option<Parameter<'a>> {
        self.last(name).filter(|parameter| !parameter.value.is_empty())
    }

    /// The value of the last line that sets `name`, if that is a number in `range`.
    pub fn number<N: Number>(&mut self, name: &str, range: RangeInclusive<N>) -> Option<N> {
        self.number_in(self.given(name)?.value, &format!("`{name}`"), range)
    }

    pub fn is_on(&mut self, name: &str) -> bool {
        self.switch(name).unwrap_or(false)
    }

    /// As in the Diagram, any number but 0 turns it on.
    pub fn switch(&mut self, name: &str) -> Option<bool> {
        let value = self.given(name)?.value;
        let number = self.leading_number(value);
        if number.is_none() {
            let message = format!("`{name}` cannot be {}", quoted(value.text));
            let fault = Diagnostic::error("bad-number", message).at(value.span());
            self.report(fault.help("write 1 for yes, or 0 for no"));
        }
        number.map(|number| number != 0)
    }

    pub fn number_in<N: Number>(
        &mut self,
        value: Token,
        what: &str,
        range: RangeInclusive<N>,
    ) -> Option<N> {
        let fitting = self.leading_number(value).and_then(|number| N::try_from(number).ok());
        let number = fitting.filter(|number| range.contains(number));
        if number.is_none() {
            let message = format!("{what} cannot be {}", quoted(value.text));
            let help = format!("write a whole number from {} to {}", range.start(), range.end());
            self.report(Diagnostic::error("bad-number", message).at(value.span()).help(help));
        }
        number
    }

    /// The number that `value` starts with. Anything after it is an error.
    pub fn leading_number(&mut self, value: Token) -> Option<i64> {
        let sign = usize::from(value.text.starts_with(['+', '-']));
        let digits = value.text[sign..].bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return None;
        }
        let (number, rest) = (&value.text[..sign + digits], value.skip(sign + digits).trim());
        if !rest.is_empty() {
            let message = format!("{} is more than a number", quoted(value.text));
            let help = "write one whole number, in digits only; part the types of a list with commas; \
                        start a remark with ` //`";
            self.report(Diagnostic::error("text-after-number", message).at(rest.span()).help(help));
        }
        Some(number.parse().unwrap_or(i64::MAX))
    }

    /// Lowers an XBetza string, whose parts `locate` finds in the user's text.
    pub fn moves(
        &mut self,
        text: &str,
        board: &Board,
        locate: &dyn Fn(Span) -> Span,
    ) -> (Vec<Term>, Vec<DropRule>) {
        let moves = xbetza::lower(text, board, &mut self.legs_left, locate);
        self.findings.extend(moves.diagnostics);
        moves.undefined.into_iter().for_each(|rule| self.record(rule));
        moves.recalled.into_iter().for_each(|(spelling, span)| self.recalled(spelling, span));
        (moves.terms, moves.drops)
    }

    /// Counts the legs of moves that are given to several types, if the definition has room for them.
    pub fn has_room_for(&mut self, legs: usize, span: Span) -> bool {
        let left = self.legs_left.checked_sub(legs);
        if left.is_none() {
            self.report(
                limits::exceeded("the moves have more legs", xbetza::MAX_LEGS_IN_ALL).at(span),
            );
        }
        self.legs_left = left.unwrap_or(0);
        left.is_some()
    }

    /// Adds the notes that are given once for a file, and hands over the undefined rules.
    pub fn finish(mut self) -> Vec<Undefined> {
        for (spelling, span) in self.extensions {
            let message = format!(
                "{spelling} is an extension: the preset follows it, but the Diagram does not know it"
            );
            self.findings.push(Diagnostic::note("extension", message).at(span));
        }
        self.recalled.sort_by(|_, one, _, other| one.cmp(other));
        if let Some((_, &span)) = self.recalled.first() {
            let list = self.recalled.keys().copied().collect::<Vec<_>>().join("; ");
            let message = format!(
                "the meaning of these spellings is recalled, not confirmed by a source: {list}"
            );
            let help = "try them in the Diagram, and compare with `presetc moves`";
            self.findings.push(Diagnostic::note("recalled-spelling", message).at(span).help(help));
        }
        self.undefined.sort_by(|_, one, _, other| one.span.cmp(&other.span));
        self.undefined.into_values().collect()
    }
}

pub trait Number: Copy + PartialOrd + TryFrom<i64> + std::fmt::Display {}

impl<N: Copy + PartialOrd + TryFrom<i64> + std::fmt::Display> Number for N {}
