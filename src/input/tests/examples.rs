//! `test=` lines.

use super::*;
use crate::{Definition, ErrorKind, Options, PresetFile, Schedule, Subject, Target};

const MATE: &str = "f2-f3 e7-e5 g2-g4 d8-h4";
const BARE: &str = "4k3/P7/8/8/8/8/8/4K3";

fn read(lines: &str) -> Result<Definition, crate::Error> {
    Definition::read("game.txt", format!("{lines}\n{CHESS}").as_bytes(), None)
}

#[test]
fn a_test_that_holds_is_silent_in_the_engine_and_both_presets() {
    let tests = format!(
        "test={MATE}: black\ntest=e2-e4: ongoing\ntest=e2-e4 e7-e4: illegal\ntest=g1-f3: Legal\n\
         test={BARE}: a7-a8=N: legal\ntest={BARE}: a7-a8=K: illegal\n\
         test=7k/5Q2/8/8/8/8/8/K7 b: draw\ntest=4k3/8/8/3pP3/8/8/8/4K3 w - d6: e5-d6: legal"
    );
    let definition = read(&tests).unwrap();
    let schedule = Schedule { games: 1, plies: 2, ..Schedule::default() };
    for target in [Target::Betza, Target::Standalone] {
        let options = Options { target: Some(target), ..Options::default() };
        assert!(definition.verify(&options, schedule, || ()).unwrap().counterexample().is_none());
    }
}

#[test]
fn a_test_that_fails_says_why() {
    for (line, why) in [
        (format!("{MATE}: white"), "it expects that White wins, but Black wins"),
        ("e2-e4: draw".into(), "it expects that the game is drawn, but the game goes on"),
        ("e2-e4: illegal".into(), "`e2-e4` is legal"),
        (format!("{BARE}: a7-a8: illegal"), "`a7-a8` is legal"),
        ("e2-e5 e7-e4: illegal".into(), "move 1, `e2-e5`, cannot be played"),
        ("e2e5: illegal".into(), "`e2e5` is not written as a move"),
        ("e2-e9: illegal".into(), "`e2-e9` is not written as a move"),
        ("8/8: e2-e4: legal".into(), "error[bad-fen]: in the FEN, the number of ranks is 2"),
    ] {
        let error = read(&format!("test={line}")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn a_failure_shows_the_board() {
    let error = read("test=e2-e4 e7-e5 d1-h5 f7-f6: legal").unwrap_err();
    insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("failed-test", error.to_string());
        insta::assert_snapshot!("bad-fen", read("test=8/8: draw").unwrap_err().to_string());
    });
}

#[test]
fn verify_plays_the_tests_through_the_preset() {
    let definition = read("test=e2-e4 e7-e5 e1-e2 a7-a6 e2-e3 a6-a5 e3-d3: legal").unwrap();
    // This preset differs only in a position that a game of no moves does not reach.
    let options = Options { target: Some(Target::Standalone), ..Options::default() };
    let (preset, _) = read("confine=king: all, -d3").unwrap().build(&options).unwrap();
    let preset = Some(PresetFile::read("edited", &preset.to_text()).unwrap());
    let schedule = Schedule { games: 1, plies: 0, ..Schedule::default() };
    let error = definition.verify_with(&Subject { preset, ..Subject::default() }, schedule, || ());
    let error = error.unwrap_err().to_string();
    assert!(error.contains("this test fails in the preset: move 7, `e3-d3`"), "{error}");
}
