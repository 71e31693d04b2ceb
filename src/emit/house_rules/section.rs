//! The user's code as it goes into Pre-Game, line for line.

use serde_json::{Value, json};

use super::interface::{Hook, Job};
use super::outline::{Outline, Step, TOP};
use super::report::Report;
use crate::emit::template::template;
use crate::gamecode::tokens::Comment;

/// The preset's list of each square that house rules changed in the last move, and then the label
/// that the move itself had left there.
pub const REPLACED: &str = "houseRulesReplaced";

/// One definition of a hook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub hook: Hook,
    pub line: u32,
    /// The comment at its top, on one line.
    pub comment: String,
    /// Variables of the counted code: how many moves it has forbidden on this page, and whether its
    /// last call changed anything.
    pub forbidden: String,
    pub has_changed: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub parts: Vec<Part>,
    pub code: String,
    /// The same with a count of what each part does, for `verify`.
    pub counted_code: String,
}

/// Text that goes in before a byte of the file.
type Insertion = (usize, String);

impl Section {
    pub fn new(outline: &Outline, comments: &[Comment], report: &Report) -> Section {
        let (mut stem, small) = ("housePart".to_owned(), report.text.to_lowercase());
        while small.contains(&stem.to_lowercase()) {
            stem = format!("{stem}{}", stem.len() % 10);
        }
        let indents = comments.iter().filter(|comment| comment.is_at_margin);
        // The site may take `//` in the first column for code.
        let indents =
            indents.map(|comment| (report.span(comment.text).start - "//".len(), " ".to_owned()));
        let mut plain: Vec<Insertion> = indents.collect();
        let mut counted = plain.clone();
        let acts = acting_steps(outline).map(|step| report.span(step.command).start);
        counted.extend(acts.map(|start| (start, format!("set {stem}Acts 1; "))));

        let (mut parts, mut chains, mut counted_chains) = (Vec::new(), Vec::new(), Vec::new());
        for hook in Hook::ALL {
            let routines = outline.by_name.get(hook.name()).map_or(&[][..], Vec::as_slice);
            let (own, mut calls) = (format!("{stem}{}", &hook.name()["House".len()..]), Vec::new());
            for (&routine, number) in routines.iter().zip(1..) {
                let routine = &outline.routines[routine];
                let suffix =
                    (report.span(routine.name).end, format!("{}{number}", &stem["house".len()..]));
                let (forbidden, has_changed) =
                    (format!("{own}Count{number}"), format!("{own}Acts{number}"));
                let name = format!("{}{}", routine.name, suffix.1);
                calls.push(json!({ "name": name, "forbidden": forbidden, "changed": has_changed }));
                plain.extend((routines.len() > 1).then(|| suffix.clone()));
                counted.push(suffix);
                let comment = comment_at(routine.line, comments, report);
                parts.push(Part { hook, line: routine.line, comment, forbidden, has_changed });
            }
            let named = |name: &&str| format!("{own}{}{}", name[..1].to_uppercase(), &name[1..]);
            let parameters: Vec<_> = hook.parameters().iter().map(named).collect();
            let chain = json!({
                "name": hook.name(),
                "own": own,
                "judges": hook.judges(),
                "parameters": parameters.join(" "),
                "arguments": format!("#{}", parameters.join(" #")),
                "parts": calls,
            });
            chains.extend((routines.len() > 1).then(|| chain.clone()));
            counted_chains.extend((!routines.is_empty()).then_some(chain));
        }
        parts.sort_by_key(|part| part.line);
        let write = |insertions, hooks: Vec<Value>, counts: bool| {
            let words = json!({ "hooks": hooks, "counts": counts, "acts": format!("{stem}Acts") });
            inserted(report.text, insertions) + &template!("house/in-turn.tera").render(&words)
        };
        Section {
            parts,
            code: write(plain, chains, false),
            counted_code: write(counted, counted_chains, true),
        }
    }
}

/// The statements that change the position, end the game, or keep something for a later move.
fn acting_steps<'o, 't>(outline: &'o Outline<'t>) -> impl Iterator<Item = &'o Step<'t>> {
    let at_top = outline.steps.iter().filter(|step| step.routine == TOP);
    let set_first =
        at_top.flat_map(|step| step.targets.iter().map(|target| outline.variable(TOP, target)));
    let judging =
        [Hook::Forbids, Hook::Effects].into_iter().flat_map(|hook| outline.steps_of(hook));
    let consulted = judging.flat_map(|step| outline.reads(step)).map(|(variable, _)| variable);
    let kept: std::collections::HashSet<_> =
        set_first.chain(consulted).filter(|variable| variable.0 == TOP).collect();
    let later = outline.steps_of(Hook::AfterMove).into_iter().filter(move |step| {
        ["setflag", "unsetflag", "say", "setconst", "resetconst"].contains(&step.command)
            || step
                .targets
                .iter()
                .any(|target| kept.contains(&outline.variable(step.routine, target)))
    });
    let acts =
        |step: &&Step| outline.services(step).iter().any(|service| service.job != Job::Answers);
    outline.steps.iter().filter(acts).filter(|step| step.command != "elseif").chain(later)
}

/// The lines of comment just above a header, or else those that open the routine, or else the last
/// ones before it that stand in the margin.
fn comment_at(line: u32, comments: &[Comment], report: &Report) -> String {
    let is_alone = |comment: &Comment| report.line_of(comment.text).starts_with("//");
    let (before, after) =
        comments.split_at(comments.partition_point(|comment| comment.line < line));
    let run_up_from = |last: u32| {
        let above =
            before.iter().rev().skip_while(|comment| comment.line > last).zip((0..=last).rev());
        let mut run: Vec<_> = above
            .take_while(|(comment, line)| comment.line == *line && is_alone(comment))
            .map(|pair| pair.0)
            .collect();
        run.reverse();
        run
    };
    let first = after.first().map_or(line, |comment| comment.line.min(line + 1));
    let is_opening = |(comment, own): &(&Comment, u32)| {
        comment.line == *own && (comment.line == line || is_alone(comment))
    };
    let opening = after.iter().zip(first..).take_while(is_opening).map(|pair| pair.0).collect();
    // A rule often starts with its comment and its variables, and its hook follows.
    let is_heading = |comment: &&Comment| {
        let start = report.span(comment.text).end;
        let between =
            report.text[start..].split_inclusive('\n').take((line - comment.line) as usize);
        is_alone(comment) && !between.into_iter().any(|text| text.contains("endsub"))
    };
    let heading = || {
        before
            .last()
            .filter(is_heading)
            .map(|comment| run_up_from(comment.line))
            .unwrap_or_default()
    };
    let found = [run_up_from(line.saturating_sub(1)), opening]
        .into_iter()
        .find(|run: &Vec<_>| !run.is_empty());
    let lines = found
        .unwrap_or_else(heading)
        .into_iter()
        .map(|comment| comment.text.trim_start_matches('/'));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

fn inserted(text: &str, mut insertions: Vec<Insertion>) -> String {
    insertions.sort();
    let (mut code, mut copied) = (String::new(), 0);
    for (place, insertion) in insertions {
        code.extend([&text[copied..place], &insertion]);
        copied = place;
    }
    code + &text[copied..] + if text.ends_with('\n') { "" } else { "\n" }
}
