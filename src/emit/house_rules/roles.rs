//! What each hook may do. The preset keeps its own board and plays the moves itself, so the site's
//! words for the last move, the board and the result would go wrong in silence.

use std::collections::{HashMap, HashSet};

use super::expression::{Form, Node};
use super::interface::{Hook, Job};
use super::outline::{Outline, Step, TOP};
use super::report::Report;

/// The statements that end a block or an arm.
const AFTER_RETURN: [&str; 9] =
    ["elseif", "else", "endif", "loop", "next", "case", "default", "break", "endswitch"];
const PLACING: &str = "write `gosub HousePlace label square;`";
const CLEARING: &str = "write `gosub HouseClear square;`, or `gosub HouseTake square;` to capture";
const MOVING: &str = "use `gosub HouseClear square;` and `gosub HousePlace label square;`";

pub fn check<'t>(outline: &Outline<'t>, report: &mut Report<'t>) {
    let last_restore = outline.steps.iter().rposition(|step| step.command == "restore");
    let reads = outline.steps.iter().enumerate().flat_map(|(index, step)| {
        outline.reads(step).into_iter().map(move |(variable, _)| (variable, index))
    });
    let last_read: HashMap<_, _> = reads.collect();
    for (index, step) in outline.steps.iter().enumerate() {
        let own = &outline.routines[step.routine];
        // Code may try something on the site's board, if it or its caller then puts that back.
        let restores = last_restore.is_some_and(|last| last > index || own.hook().is_none());
        check_command(step, restores, report);
        for target in step.targets.iter().filter(|target| own.parameters.contains(target)) {
            let is_read = last_read.get(&(step.routine, *target)).is_some_and(|&last| last > index);
            if own.hook().is_some() && !is_read {
                report.error(target, "setting a parameter does not change the move", MOVING);
            }
        }
        let is_spoken = step.values.iter().any(|value| matches!(value.form, Form::Unread));
        let is_applied = |node: &&Node| match node.form {
            Form::Operator => true,
            Form::Bare => node.word.starts_with('$') || is_spoken && step.command == "def",
            _ => false,
        };
        step.nodes().filter(is_applied).for_each(|node| check_operator(node.word, report));
        if let (Some(hook), "return") = (outline.routines[step.routine].hook(), step.command) {
            step.values.iter().for_each(|value| check_answer(hook, value, report));
        }
    }
    for pair in outline.steps.windows(2).filter(|pair| pair[0].routine == pair[1].routine) {
        if pair[0].command == "return" && !AFTER_RETURN.contains(&pair[1].command) {
            let help = "`return` leaves the subroutine at once, so put it after this";
            report.warn(pair[1].command, "this never runs", help);
        }
    }
    for hook in Hook::ALL {
        let steps = outline.steps_of(hook);
        steps.iter().for_each(|step| check_step(outline, hook, step, report));
        if hook.judges() {
            check_memory(outline, hook, &steps, report);
        }
    }
}

fn check_command(step: &Step, restores: bool, report: &mut Report) {
    const BOARD: &str =
        "would change the board that is shown, and not the one that the preset plays on";
    const RESULT: &str = "would end the game behind the preset's back";
    let (fault, help) = match step.command {
        "add" | "drop" | "change" | "replace" | "flip" if !restores => (BOARD, PLACING),
        "empty" | "capture" | "clear" | "remove" | "delete" if !restores => (BOARD, CLEARING),
        "move" | "swap" | "copy" | "shift" | "shuffle" | "MOVE" if !restores => (BOARD, MOVING),
        "won" => (RESULT, "write `gosub HouseWin \"Why.\";` in `HouseAfterMove`"),
        "lost" | "resign" => (RESULT, "write `gosub HouseLose \"Why.\";` in `HouseAfterMove`"),
        "drawn" => (RESULT, "write `gosub HouseDraw \"Why.\";` in `HouseAfterMove`"),
        "setlegal" => (
            "would highlight a move that the preset refuses",
            "give the piece that move in the definition, and limit it in `HouseForbids`",
        ),
        _ => return,
    };
    report.error(step.command, format!("`{}` {fault}", step.command), help);
}

fn check_operator(word: &str, report: &mut Report) {
    let help = match word.trim_start_matches('$') {
        "origin" => "use the parameter `#from`",
        "dest" => "use the parameter `#to`",
        "moved" => "use the parameter `#piece`",
        "old" | "captured" => {
            "use the parameter `#victim` of `HouseAfterMove`, or `sub HouseTaken`"
        }
        "capture" => "write `!= #victim @` in `HouseAfterMove`, or `count sub HouseTaken`",
        "remove" => {
            return report.error(word, "`remove` would leave a ghost of the piece", CLEARING);
        }
        "from" | "to" | "piece" | "victim" => "read a variable with `#`, as in `#piece`",
        _ => return,
    };
    report.error(word, format!("`{word}` has no value in this preset"), help);
}

fn check_answer(hook: Hook, value: &Node, report: &mut Report) {
    const FORMS: &str =
        "write `return \"Why not.\";` to forbid the move, and `return false;` to allow it";
    let word = value.word;
    let is_false = ["false", "null", "0", ""].contains(&word);
    match (hook.judges(), value.form) {
        (false, Form::Quoted) if !is_false => report.error(
            word,
            "nothing reads what `HouseAfterMove` returns, since the move has been made",
            "forbid a move in `HouseForbids`, or end the game with `gosub HouseWin \"Why.\";`",
        ),
        (false, _) => {}
        (true, Form::Bare) if is_false || word.eq_ignore_ascii_case("false") => {}
        (true, Form::Bare) if value.is_constant() => {
            report.error(word, format!("`{word}` forbids the move, and gives no reason"), FORMS)
        }
        (true, Form::Bare) if !word.starts_with(['@', '$']) => {
            report.error(word, "a message needs quotes", FORMS)
        }
        (true, Form::Quoted) if ["false", "true"].contains(&&*word.to_lowercase()) => {
            report.error(word, "in quotes this is a message, and so forbids the move", FORMS)
        }
        (true, Form::Operator)
            if !value.all().iter().any(|node| node.word.contains([' ', '.']))
                && ["==", "!=", "<", ">", "and", "or", "not"].contains(&word) =>
        {
            report.warn(word, "where this is true the move is forbidden, with no reason", FORMS)
        }
        (true, _) => {}
    }
}

fn check_step(outline: &Outline, hook: Hook, step: &Step, report: &mut Report) {
    let tried = format!("`{}` runs for moves that are only tried", hook.name());
    for call in step.calls() {
        let help = match (hook, outline.service(call).map(|service| service.job)) {
            (Hook::Forbids, Some(Job::Changes)) => "call it in `HouseEffects` or `HouseAfterMove`",
            (Hook::Forbids | Hook::Effects, Some(Job::Ends)) => "call it in `HouseAfterMove`",
            _ => continue,
        };
        report.error(call.word, format!("{tried}, so it may not call `{}`", call.word), help);
    }
    match (step.command, hook.judges()) {
        ("die", true) => {
            let message = format!("{tried}, so `die` would stop the page that lists them");
            report.error(step.command, message, "write `return \"Why not.\";`");
        }
        ("die", false) => report.warn(
            step.command,
            "this refuses a move that the preset has highlighted, and that counts against mate",
            "return the message from `HouseForbids` or `HouseEffects`",
        ),
        ("say", true) => report.warn(
            step.command,
            format!("{tried}, so this is said whether or not the move is made"),
            "to forbid the move, write `return \"Why not.\";`",
        ),
        _ => {}
    }
    let texts = step.nodes().filter(|node| hook.judges() && node.operator() == Some("thismove"));
    for text in texts {
        let message = format!("{tried}, and `thismove` is the last one that was made");
        report.error(text.word, message, "use the parameters `#from`, `#to` and `#piece`");
    }
}

/// A hook that runs for every move that is tried must not count, or leave word for another hook.
fn check_memory<'t>(outline: &Outline<'t>, hook: Hook, steps: &[&Step<'t>], report: &mut Report) {
    let afresh = |steps: &[&Step<'t>]| -> HashSet<&'t str> {
        let sets = steps.iter().filter(|step| step.command == "set");
        let targets =
            sets.flat_map(|step| step.targets.iter().filter(|target| !step.builds_on(target)));
        targets.copied().collect()
    };
    let (own, later_steps) = (afresh(steps), outline.steps_of(Hook::AfterMove));
    let reads = later_steps.iter().flat_map(|step| outline.reads(step));
    let (later_own, later_read): (_, HashSet<_>) =
        (afresh(&later_steps), reads.map(|(variable, _)| variable).collect());
    let has = |command| steps.iter().any(|step| step.command == command);
    let keeps_flags = has("setflag") != has("unsetflag");
    for step in steps {
        // An array may be a table of answers that were worked out before.
        let counts = step.targets.iter().any(|target| step.builds_on(target));
        if hook == Hook::Forbids && step.command == "setelem" && !counts {
            continue;
        }
        if ["setflag", "unsetflag"].contains(&step.command) && keeps_flags {
            let message = format!(
                "`{}` runs for moves that are only tried, so it may keep no flag",
                hook.name()
            );
            report.error(step.command, message, "set it in `HouseAfterMove`");
        }
        for target in &step.targets {
            let variable @ (owner, name) = outline.variable(step.routine, target);
            let is_passed_on = later_read.contains(&variable) && !later_own.contains(name);
            if owner == TOP
                && !step.values.is_empty() | step.builds_on(name)
                && (!own.contains(name) || is_passed_on)
            {
                let message = format!(
                    "`{}` runs for moves that are only tried, so it may keep no variable",
                    hook.name()
                );
                report.error(target, message, "set it in `HouseAfterMove`");
            }
        }
    }
}
