//! The manual's examples of the commands.

use crate::run::presetc;

/// Splits at spaces, except within double quotes.
fn words(line: &str) -> Vec<&str> {
    let pieces = line.split('"').enumerate();
    pieces
        .flat_map(
            |(index, piece)| {
                if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
            },
        )
        .collect()
}

/// Runs each `console` block, and compares what `keep` keeps of the two outputs.
fn run_examples(page: &str, keep: fn(char) -> bool) {
    let blocks: Vec<_> = page.split("```console\n$ presetc ").skip(1).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let (line, shown) = block.split("```").next().unwrap().split_once('\n').unwrap();
        let [printed, shown] =
            [&presetc(&words(line)).output(), shown].map(|text| text.replace(|c| !keep(c), ""));
        assert_eq!(printed, shown, "presetc {line}");
    }
}

#[test]
fn the_examples_of_the_commands_are_real() {
    run_examples(include_str!("../../docs/commands.md"), |_| true);
}

#[test]
fn the_example_of_verify_is_real() {
    // The counts follow the order in which the engine finds moves, which is free to change.
    run_examples(include_str!("../../docs/verify.md"), |c| !c.is_ascii_digit());
}
