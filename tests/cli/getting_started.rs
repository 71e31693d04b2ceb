//! `new`, `--help`, `completions` and `man`, and the manual's pages on the commands.

use crate::run::{piped, presetc};

/// The first word of each line of a help text's list.
fn listed(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| line.trim() != heading).skip(1);
    let word = |line: &str| {
        line.trim_start_matches([' ', '-']).split([' ', ':']).next().unwrap().to_owned()
    };
    lines.take_while(|line| !line.trim().is_empty()).map(word).collect()
}

fn commands() -> Vec<String> {
    let mut commands = listed(&presetc(&["--help"]).output(), "Commands:");
    assert_eq!(commands.pop().as_deref(), Some("help"));
    commands
}

#[test]
fn every_recipe_builds_and_has_no_warning() {
    assert!(
        piped(presetc(&["new"]).output(), &["diff", "fixtures/chess.txt", "-"])
            .output()
            .starts_with("The rules are the same.")
    );
    assert_eq!(presetc(&["new", "One-Time"]).output(), presetc(&["new", "one-time-move"]).output());
    let recipes = listed(&presetc(&["new", "--help"]).output(), "Possible values:");
    assert_eq!(
        recipes.join(" "),
        "chess conversion one-time-move shared-privilege swap finite-stock gating drops crazyhouse \
         freeze protect kamikaze fast-castling king-leap lion-trade brouhaha antichess extinction \
         atomic three-check xiangqi janggi racing-kings horde kyoto spartan circe conquer"
    );
    for recipe in recipes {
        let text = presetc(&["new", &recipe]).output();
        piped(&text, &["check", "-", "--deny-warnings"]).output();
        assert!(piped(&text, &["build", "-"]).output().contains("==== Pre-Game ===="), "{recipe}");
    }
    assert!(presetc(&["new", "checkers"]).error(2).contains("possible values: chess, "));
}

#[test]
fn every_command_has_an_example() {
    for command in commands() {
        let help = presetc(&[&command, "--help"]).output();
        let (_, examples) = help.split_once("\nExample").expect(&command);
        assert!(examples.contains(&format!("\n  presetc {command}")), "{help}");
    }
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let manual =
        concat!(include_str!("../../docs/commands.md"), include_str!("../../docs/verify.md"));
    for command in commands() {
        assert!(manual.contains(&format!("`{command}")), "{command}");
        let help = presetc(&[&command, "-h"]).output();
        let flags = help.lines().filter_map(|line| line.split_whitespace().next());
        for flag in flags.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(&format!("`{flag}")), "{command} {flag}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = presetc(&["completions", shell]).output();
        assert!(script.contains("replay") && script.contains("allow-unenforced"), "{shell}");
    }
}

#[test]
fn the_man_page_has_a_section_for_each_command() {
    let page = presetc(&["man"]).output();
    assert!(page.contains("\n.TH presetc 1 ") && page.contains(r"\-\-deny\-warnings"));
    for command in commands() {
        assert!(
            page.contains(&format!("\n.SH \"PRESETC {}\"\n", command.to_uppercase())),
            "{command}"
        );
    }
}

#[test]
fn the_shogi_starter_draws_at_the_fourth_occurrence() {
    let shogi = presetc(&["new", "drops"]).output();
    let after = |rounds| {
        let moves = "h2-g2 b8-c8 g2-h2 c8-b8 ".repeat(rounds);
        piped(&shogi, &["replay", "-", "--moves", &moves]).output()
    };
    assert!(after(2).contains("White to move"));
    assert!(after(3).contains("drawn by repetition"));
}
