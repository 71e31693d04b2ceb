use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::assumptions::{self, Assumption};
use super::*;
use crate::emit::{self, Options, Target};
use crate::gamecode::portable;
use crate::gamecode::tokens::{Statement, Token, tokenize};
use crate::gamecode::vocabulary::{Command, Mark, Operator, Word};
use crate::simulator::{Entry, Host, Outcome, Page, Player, Program};

/// Follows the probe's steps in the simulator, and returns what a member would paste.
fn member_pastes(code: &Code) -> String {
    let program = Program::compile(code, &[]).unwrap();
    let mut host = Host::new(&program, &board(), Player::First, 7).unwrap();
    let accepted = |host: &mut Host, text: &str| match host.enter(text).unwrap() {
        Entry::Accepted(page) => page,
        other => panic!("{text}: {other:?}"),
    };
    let clicked = |page: &Page, ending: &str| {
        let offer = page.offered.iter().find(|offer| offer.text.ends_with(ending));
        offer.map_or("anything".to_owned(), |offer| offer.text.clone())
    };
    let first = host.load().unwrap();
    let mut page = first.clone();
    for ending in ["b1", "q-c1", "b2"] {
        page = accepted(&mut host, &clicked(&page, ending));
    }
    let mut lines = [first.output.clone(), page.output.clone()].concat();
    let mut answer =
        |name: &str, answer: &str| lines.push(marks::blank_line(name).replace('?', answer));
    let yes_if = |truth| if truth { "yes" } else { "no" };
    let images: serde_json::Value =
        serde_json::from_str(template!("probe/piece-set.json").source).unwrap();
    let has_image = |(_, label)| label == "@" || images["custom"]["pieces"][label].is_string();
    answer("custom-set", yes_if(first.board.squares().chain(page.board.squares()).all(has_image)));
    answer("visible-hand", yes_if(first.board.get("!f1") == Some("P")));
    answer("listed-targets", &first.offered.len().to_string());
    answer("lone-string", yes_if(clicked(&page, "d1") == "p d2-d1; q-d1"));
    answer("staying-put", yes_if(clicked(&page, "a4") == "k a4-a4"));
    answer("plain-string", yes_if(clicked(&page, "d4-d3") == "p d4-d3"));
    // The simulator draws no page.
    answer("last-move", "yes");
    answer("captured-pieces", "yes");
    let mut outputs = accepted(&mut host.clone(), "k a4-b4 // hello").output;
    for (word, name) in [("resign", "resign"), ("drawn", "drawn"), ("win", "won"), ("lose", "lost")]
    {
        let page = accepted(&mut host.clone(), word);
        let winner = match page.result {
            Outcome::First => "white",
            Outcome::Second => "black",
            Outcome::Draw => "draw",
            Outcome::Ongoing => "nobody",
        };
        answer(&format!("{name}-result"), winner);
        outputs.extend(page.output.into_iter().chain(page.message));
    }
    if let Entry::Refused(message) = host.enter("refuse").unwrap() {
        outputs.push(message);
    }
    [lines, outputs].concat().join("\n")
}

/// The recalled commands and operators in the five boxes, and the two recalled forms of others.
fn recalled(code: &Code) -> BTreeSet<&'static str> {
    let mut found = BTreeSet::new();
    for text in sections(&mut code.clone()) {
        for Statement { tokens, .. } in tokenize(text, &mut BTreeSet::new()).unwrap().statements {
            let [Token::Word(first), rest @ ..] = &tokens[..] else { panic!("{tokens:?}") };
            let command = Command::named(first).unwrap_or_else(|| panic!("{first}"));
            let operators = rest.iter().filter_map(|token| match token {
                Token::Word(word) => Operator::named(word).map(Operator::construct),
                _ => None,
            });
            let used = operators.chain([command.construct()]);
            found.extend(used.filter(|word| word.mark == Mark::Recalled).map(|word| word.name));
            found.extend(match (command, rest) {
                (Command::ForEach, [_, Token::Word(_), ..]) => Some("for over an expression"),
                (Command::SetLegal, [_]) => Some("setlegal with a string"),
                _ => None,
            });
        }
    }
    found
}

fn sections(code: &mut Code) -> [&mut String; 5] {
    [
        &mut code.pre_game,
        &mut code.post_move_1,
        &mut code.post_move_2,
        &mut code.game_end_1,
        &mut code.game_end_2,
    ]
}

/// The probe with only the tests that `keep` accepts, deleted as the steps describe.
fn with_tests(keep: impl Fn(&str) -> bool) -> Code {
    let mut code = code();
    for section in sections(&mut code) {
        let is_kept = |block: &&str| {
            block.strip_prefix("  // Test ").and_then(|rest| rest.lines().next()).is_none_or(&keep)
        };
        *section = section.split("\n\n").filter(is_kept).collect::<Vec<_>>().join("\n\n");
    }
    code
}

/// The names of the assumptions that a report complains about.
fn complaints(report: &Report) -> Vec<String> {
    let text = report.to_string();
    let named = text
        .lines()
        .filter_map(|line| line.strip_prefix("FAILED ").or(line.strip_prefix("UNTESTED ")));
    named.map(|rest| rest.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn the_probe_passes_in_the_simulator() {
    let pasted = member_pastes(&code());
    let report = check(&pasted);
    assert!(report.passed(), "{report}");
    // The tests of the command read this snapshot as a member's file.
    insta::assert_snapshot!("pages", pasted);
    let all = assumptions::of_site().count();
    assert_eq!(
        report.to_string(),
        format!("{all} of {all} assumptions held, 0 failed, 0 untested.\n")
    );
}

#[test]
fn a_browsers_spacing_and_the_text_around_the_lines_do_not_matter() {
    let pasted = member_pastes(&code()).replace('\n', "").replace(' ', "\u{a0}\r\n");
    let report = check(&format!("Game Courier [menu]\n{}\n{pasted} [presetc cut off", preset()));
    assert!(report.passed(), "{report}");
    assert!(check(&preset()).to_string().starts_with("The text has no line of the probe."));
}

#[test]
fn each_spelling_that_the_presets_read_passes() {
    let pasted = member_pastes(&code());
    assert!(pasted.contains("P*b2"));
    assert!(check(&pasted.replace("P*b2", "P !f1-b2")).passed());
    assert_eq!(complaints(&check(&pasted.replace("P*b2", "P-b2"))), ["mouse-drop"]);
}

#[test]
fn a_false_missing_or_aborted_line_is_reported_alone_with_what_needs_it() {
    let pasted = member_pastes(&code());
    for assumption in assumptions::of_site() {
        let name = assumption.name;
        let (begun, result) = (format!("[presetc {name}]"), format!("[presetc {name} ="));
        let aborted = pasted.replace(&result, "[");
        let (wrong, unfinished) = match assumption.expected {
            Expected::Answer { choices, answer, .. } => {
                let other = choices.iter().find(|choice| **choice != answer).unwrap();
                (*other, format!("UNTESTED {name}: answer"))
            }
            _ => ("wrong", format!("FAILED {name}: the test began")),
        };
        for (text, finding) in [
            (format!("{pasted}{result} {wrong}]"), format!("FAILED {name}: expected")),
            (format!("{aborted}{begun}"), unfinished),
            (aborted.replace(&begun, ""), format!("UNTESTED {name}:")),
        ] {
            let report = check(&text);
            assert!(!report.passed());
            assert_eq!(complaints(&report), [name]);
            let report = report.to_string();
            assert!(
                report.starts_with(&finding) && report.contains(assumption.needed_for),
                "{report}"
            );
        }
    }
}

#[test]
fn deleting_a_test_leaves_the_others_working() {
    let whole = sections(&mut code()).map(|section| section.clone()).concat();
    for name in
        whole.lines().filter_map(|line| line.strip_prefix("  // Test ")).collect::<BTreeSet<_>>()
    {
        let mut expected = vec![name];
        expected.extend(match name {
            "same-setup" => Some("kept-constants"),
            "typed-resign" => Some("resign-result"),
            "typed-drawn" => Some("drawn-result"),
            _ => None,
        });
        let report = check(&member_pastes(&with_tests(|test| test != name)));
        assert_eq!(complaints(&report), expected);
    }
}

#[test]
fn only_the_tests_use_recalled_constructs_and_each_runs_those_it_vouches_for() {
    assert_eq!(recalled(&with_tests(|_| false)), BTreeSet::new());
    for Assumption { name, constructs, .. } in assumptions::of_site() {
        let typed = name.strip_suffix("-result").map(|word| format!("typed-{word}"));
        let used = recalled(&with_tests(|test| test == *name || Some(test) == typed.as_deref()));
        assert!(
            constructs.iter().all(|construct| used.contains(construct)),
            "{name} uses only {used:?}"
        );
    }
}

#[test]
fn the_manual_lists_exactly_these_assumptions() {
    let row = |assumption: &Assumption| {
        let constructs =
            assumption.constructs.iter().map(|name| format!("`{}`", name.replace('|', "\\|")));
        let (constructs, dependents) =
            (constructs.collect::<Vec<_>>().join(", "), assumption.dependents());
        format!("| `{}` | {} | {constructs} | {dependents} |", assumption.name, assumption.claim)
    };
    let tables = include_str!("../../docs/assumptions.md")
        .split("| test | assumption | constructs | needed by |\n")
        .skip(1);
    let listed: Vec<&str> = tables
        .flat_map(|table| table.lines().skip(1).take_while(|line| !line.is_empty()))
        .collect();
    let rows = assumptions::of_site().chain(assumptions::of_include()).map(row);
    let rows: Vec<String> = rows.collect();
    assert!(listed == rows, "the rows should be:\n{}", rows.join("\n"));
}

#[test]
fn an_answer_is_read_as_it_was_meant_or_is_asked_for_again() {
    let verdict = |name: &str, said: &str| {
        let report = check(&marks::blank_line(name).replace('?', said));
        report.findings().iter().find(|finding| finding.name == name).unwrap().verdict
    };
    for (name, right, wrong, unclear) in [
        ("custom-set", ["yes.", "“Yes”", "Y", "yes, it did!"], "No, it did not.", "yes or no"),
        ("listed-targets", ["3.", "Three", "3 squares", "?3"], "none", "2 or 3"),
        ("won-result", ["black.", "Black won", "BLACK", "'Black'"], "no one", "Black lost"),
        ("drawn-result", ["A draw.", "drawn", "Draw", "a tie"], "White wins", "not a draw"),
    ] {
        assert_eq!(right.map(|said| verdict(name, said)), [Verdict::Held; 4], "{name}");
        assert_eq!(verdict(name, wrong), Verdict::Failed, "{wrong}");
        assert_eq!(verdict(name, unclear), Verdict::Untested, "{unclear}");
    }
}

/// The first page of the include's probe, where `betza.txt` has this text.
fn include_page(include: &str) -> String {
    let path = IncludePath::default();
    let code = Code { pre_game: include_code(&path), ..Code::default() };
    let program =
        Program::compile_leniently(&code, &[(&path.to_string(), include)], &str::to_owned).unwrap();
    let mut host = Host::new(&program, &chess_board(), Player::First, 7).unwrap();
    host.load().unwrap().output.join("\n")
}

#[test]
fn the_includes_probe_shows_each_setting_and_names_those_that_differ() {
    let [(_, stand_in), _] = emit::stand_ins(&IncludePath::default());
    let report = check(&include_page(stand_in));
    assert!(report.passed(), "{report}");
    assert!(report.to_string().contains("\nresetpieces holds `(P p)`\n"), "{report}");

    let other = stand_in.replace("wroyal", "wking").replace("rulemoves 100", "rulemoves 50");
    let page = include_page(&other);
    assert_eq!(complaints(&check(&page)), ["wroyal", "rulemoves"]);
    let as_php_prints = page.replace("(P p)", "Array\n(\n  [0] => P\n)");
    assert!(check(&as_php_prints).to_string().contains("resetpieces holds `Array ( [0] => P )`"));
}

#[test]
fn the_includes_probe_has_every_recalled_setting_that_a_preset_writes() {
    let attested = "legdefs conversion shuffleset shaded symmetrized blackshuffle blackshaded";
    let lines = template!("betza/pre-game.tera").source.lines();
    for name in lines.filter_map(|line| line.strip_prefix("set ")?.split(' ').next()) {
        let mut known = assumptions::of_include().map(|row| row.name).chain(attested.split(' '));
        assert!(known.any(|known| known == name), "{name}");
    }
}

fn is_probed(construct: &str, target: Target) -> bool {
    assumptions::of_site()
        .any(|row| row.constructs.contains(&construct) && row.targets.contains(&target))
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|kind| kind == extension))
        .collect()
}

/// No preset leaves the portable subset, so this reaches the code that no fixture gets.
#[test]
fn every_recalled_word_of_the_portable_subset_is_probed() {
    let commands = portable::COMMANDS.iter().map(|command| command.construct());
    let words = commands.chain(portable::OPERATORS.iter().map(|operator| operator.construct()));
    let recalled = Vec::from_iter(words.filter(|word| word.mark == Mark::Recalled));
    assert!(recalled.iter().any(|word| word.name == "elem"));
    for word in recalled {
        assert!(is_probed(word.name, Target::Standalone), "the probe lacks `{}`", word.name);
    }
}

#[test]
fn every_recalled_construct_of_an_emitted_preset_is_probed() {
    let (mut built, mut unprobed) = (0, BTreeSet::new());
    for path in files_in("fixtures", "txt") {
        let variant =
            crate::input::load(&std::fs::read(&path).unwrap(), None).reading.variant.unwrap();
        for target in Target::ALL {
            let options =
                Options { target: Some(target), allow_unenforced: true, ..Options::default() };
            let Ok(preset) = emit::build(&variant, &options) else {
                assert_eq!(target, Target::Betza, "{path:?} has no standalone preset");
                continue;
            };
            built += 1;
            let mut code = Code::default();
            for (text, section) in sections(&mut code).into_iter().zip(Section::ALL) {
                *text = preset.section(section).to_owned();
            }
            let used = recalled(&code);
            unprobed.extend(
                used.into_iter()
                    .filter(|used| !is_probed(used, target))
                    .map(|used| (target.name(), used)),
            );
        }
    }
    assert!(built >= 40, "only {built} presets were built");
    assert!(
        unprobed.is_empty(),
        "add these to src/probe/assumptions, templates/probe and docs/assumptions.md: {unprobed:?}"
    );
}
