use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::emit::standalone::{templates, traced_lines};
use crate::gamecode::tree::{Kind, Origin, walk};
use crate::gamecode::{Dialect, Line, parse};

/// A bare game under `== runtime`, and then for each rule the lines that add it to that game.
const RULES: &str = include_str!("../../../fixtures/cases/emitted.rules");

const LONGEST_TABLE: usize = 16;

const HOUSE: &str = "sub HouseForbids a b c: endsub;
    sub HouseEffects a b c: gosub HouseTake a1; return sub HouseAttacked a1 space a2; endsub;
    sub HouseAfterMove a b c d: gosub HousePlace R a1; gosub HouseClear a1; print sub HouseAt a1;
    print sub HouseTaken; gosub HouseWin Won; gosub HouseLose Lost; gosub HouseDraw Drawn; endsub;";
const AFTER_MOVE: &str = "sub HouseAfterMove a b c d: gosub HouseClear a1; endsub;";

fn standalone(source: &str) -> Preset {
    build(&read(source), &Options { target: Some(Target::Standalone), ..Options::default() })
        .unwrap()
}

/// Each rule's name, its own lines, and its whole definition.
fn rules() -> impl Iterator<Item = (&'static str, &'static str, String)> {
    let cases = || RULES.split("== ").skip(1).map(|case| case.split_once('\n').unwrap());
    let (_, bare) = cases().next().unwrap();
    cases().map(move |(name, lines)| {
        let parameter = |line: &'static str| line.split_once('=').map(|(name, _)| name);
        let is_restated = |line| {
            lines
                .lines()
                .any(|own| parameter(own).is_some_and(|name| parameter(line) == Some(name)))
        };
        let is_size = |line: &&str| line.starts_with("files=") || line.starts_with("ranks=");
        let kept = bare
            .lines()
            .chain(["royal=K"])
            .filter(|&line| !is_restated(line) || line == "royal=K" && !lines.contains(line));
        let added = lines.lines().filter(|line| lines != bare || parameter(line).is_some());
        let (sizes, rest): (Vec<_>, Vec<_>) = kept.chain(added).partition(is_size);
        (name, lines, format!("{}\n{}\n", sizes.join("\n"), rest.join("\n")))
    })
}

/// The lines from a place in a template that `shown` lacks, each under the header of its routine.
fn news(lines: &[Line], shown: &BTreeSet<Origin>) -> String {
    let (mut text, mut header) = (String::new(), None);
    // The start of a large table shows its form.
    let statements = lines.chunk_by(|one, next| one.origin == next.origin);
    let shortened = statements.flat_map(|lines| lines.iter().take(LONGEST_TABLE));
    for line in shortened {
        if !shown.contains(&line.origin) {
            text.extend(header.take().map(|header| format!("\n... in {header}\n")));
            text += &format!("{}\n", line.text);
        } else if !line.text.starts_with("  ") {
            header = line.text.strip_prefix("sub ").and_then(|rest| rest.split([' ', ':']).next());
        }
    }
    text
}

/// Each snapshot has what its rule adds to those before it. The runtime has one for each template.
#[test]
fn the_snapshots_show_each_rule_and_every_statement_of_the_templates() {
    let mut shown = BTreeSet::new();
    for (name, own_lines, source) in rules() {
        let code = if name.ends_with("after-move") { AFTER_MOVE } else { HOUSE };
        let house = name.starts_with("house-rules").then(|| HouseRules::check(name, code).unwrap());
        let lines = traced_lines(&read(&source), house.as_ref());
        let origins: Vec<Origin> = lines.iter().map(|line| line.origin).collect();
        let mut snapshots = std::collections::BTreeMap::<String, Vec<Line>>::new();
        let mut section = "fields";
        for line in lines {
            let file = line.origin.file.trim_end_matches(".tera");
            if line.text.starts_with(" // ") || !file.contains("runtime/") {
                section = file.split_once("runtime/").map_or("fields", |(_, section)| section);
            }
            let name = if name == "runtime" { format!("runtime-{section}") } else { name.into() };
            snapshots.entry(name).or_default().push(line);
        }
        for (name, lines) in snapshots {
            let snapshot = format!("{own_lines}----\n{}", news(&lines, &shown));
            insta::with_settings!({ prepend_module_to_snapshot => false, snapshot_path => "snapshots/standalone" }, {
                insta::assert_snapshot!(name, snapshot);
            });
        }
        shown.extend(origins);
    }

    let mut missed = Vec::new();
    let words = json!({ "player": 0, "name": "a", "initial": "a", "ordinary": "a" });
    for template in templates() {
        let mut block = parse(template.name, &template.render(&words), Dialect::Template).unwrap();
        // A routine of one statement is put in place of its calls.
        block.retain(|top| !matches!(&top.kind, Kind::Sub(routine) if routine.body.len() == 1));
        walk(&mut block, &mut |statement| {
            // A declaration or a test can be folded away even where its rule is in use.
            let acts = matches!(
                statement.kind,
                Kind::Set(..)
                    | Kind::SetElem(..)
                    | Kind::Push(..)
                    | Kind::GoSub(..)
                    | Kind::Return(_)
                    | Kind::Command(..)
            );
            missed.extend((acts && !shown.contains(&statement.origin)).then_some(statement.origin));
        });
    }
    let missed = Vec::from_iter(missed.iter().map(|flaw| format!("{}:{}", flaw.file, flaw.line)));
    assert_eq!(missed, [""; 0], "add a case to fixtures/cases/emitted.rules");
}

#[test]
fn every_routine_has_a_comment_and_a_place_in_the_map() {
    for (name, _, source) in rules() {
        let code = standalone(&source).code.pre_game;
        let (map, lines) =
            (code.split("// THE BOARD").next().unwrap(), Vec::from_iter(code.lines()));
        for pair in lines.windows(2).filter(|pair| pair[1].starts_with("sub ")) {
            let routine = pair[1].split([' ', ':']).nth(1).unwrap();
            assert!(pair[0].starts_with(" // "), "{name}: {routine} has no comment");
            assert!(map.split([' ', ',', '\n']).any(|word| word == routine), "{name}: {routine}");
        }
    }
}

/// The build checks its tree. This reads the printed text again, as the site would.
#[test]
fn the_text_of_both_targets_is_portable() {
    for (name, source) in fixtures() {
        assert_eq!(standalone(&source).code.unportable(), [], "{name}");
        betza(&source, true)
            .iter()
            .for_each(|preset| assert_eq!(preset.code.unportable(), [], "{name}"));
    }
}

#[test]
fn the_manual_lists_every_phase_and_no_other() {
    let manual = include_str!("../../../docs/architecture.md");
    let rows = manual.split("### Phases").nth(1).unwrap().split("\n#").next().unwrap().lines();
    let cells = rows.filter_map(|row| row.split('|').nth(2));
    let listed: BTreeSet<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let lines = templates().into_iter().flat_map(|template| template.source.lines());
    let phases =
        lines.filter_map(|line| line.trim().strip_prefix("phase ")?.split([' ', ';']).next());
    assert_eq!(phases.collect::<BTreeSet<_>>(), listed);
}

/// Each preset has only some of the templates, so a build finds only the clashes among those.
#[test]
fn no_variable_of_a_routine_has_the_name_of_a_global_of_any_template() {
    let lines = || templates().into_iter().flat_map(|template| template.source.lines());
    let named = |line: &'static str, openers: &[&str]| -> Vec<&'static str> {
        let mut words = line.trim().trim_end_matches([':', ';']).split(' ');
        match words.next().filter(|first| openers.contains(first)) {
            Some("sub") => words.skip(1).collect(),
            Some("my") => words.collect(),
            Some(_) => words.take(1).collect(),
            None => Vec::new(),
        }
    };
    let all = |openers| BTreeSet::from_iter(lines().flat_map(|line| named(line, openers)));
    let (globals, locals) = (all(&["global", "const", "mask"]), all(&["sub", "my", "foreach"]));
    assert!(globals.contains("board") && locals.contains("square"));
    assert_eq!(&globals & &locals, BTreeSet::new());
}
