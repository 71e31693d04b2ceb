//! Expected values come from the published descriptions of GAME Code, or are worked out in the test.

mod costs;
mod language;
mod lenient;
mod pages;
mod resuming;
mod runaway;
mod strictness;

use super::*;

fn chess_board() -> FormBoard {
    FormBoard {
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR".into(),
        columns: 8,
        ..FormBoard::default()
    }
}

fn pre_game(text: &str) -> Code {
    Code { pre_game: text.into(), ..Code::default() }
}

/// The first page of a preset that has only this Pre-Game.
fn load(text: &str) -> Result<Page, Fault> {
    let program = Program::compile(&pre_game(text), &[])?;
    Host::new(&program, &chess_board(), Player::First, 1)?.load()
}

#[track_caller]
fn prints(text: &str, expected: &str) {
    let page = load(text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
    assert_eq!(page.output.join(" "), expected, "{text}");
}

#[track_caller]
fn gives(expression: &str, expected: &str) {
    prints(&format!("print {expression};"), expected);
}

#[track_caller]
fn stops(text: &str, reason: &str) {
    let Err(fault) = load(text) else { panic!("runs: {text:.200}") };
    assert!(fault.message.contains(reason), "{text:.200}\n{fault}");
}
