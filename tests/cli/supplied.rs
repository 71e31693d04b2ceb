//! `--preset` and `--include`.

use std::fs;

use tempfile::TempDir;

use crate::run::{CHESS, Ran, TINY, within};

const STAND_IN: &str = concat!(
    include_str!("../../templates/betza/stand-in/settings.txt"),
    include_str!("../../templates/betza/stand-in/charts.txt"),
    include_str!("../../templates/betza/stand-in/moves.txt"),
    include_str!("../../templates/betza/stand-in/check.txt"),
    include_str!("../../templates/betza/stand-in/turn.txt"),
    include_str!("../../templates/betza/stand-in/ending.txt"),
);
const BRIEFLY: &str = "--games 1 --plies 8";

/// A folder that has a definition as `game.txt`.
pub struct Desk(TempDir);

impl Desk {
    pub fn new(definition: &str) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.write("game.txt", definition);
        desk
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn run(&self, line: &str) -> Ran {
        within(self.0.path(), &line.split(' ').collect::<Vec<_>>())
    }

    /// Saves the preset as `p.txt` with a line added under a heading, and gives that line's number.
    fn edit(&self, target: &str, heading: &str, line: &str) -> usize {
        let built = self.run(&format!("build game.txt --target {target}")).output();
        let heading = format!("==== {heading} ====\n");
        let (before, after) = built.split_once(&heading).unwrap();
        self.write("p.txt", &format!("{before}{heading}{line}\n{after}"));
        before.lines().count() + 2
    }
}

#[test]
fn an_unedited_preset_plays_as_a_fresh_build_does() {
    let desk = Desk::new(CHESS);
    for target in ["betza", "standalone"] {
        let built = desk.run(&format!("build game.txt --target {target} --include-path /x/b.txt"));
        desk.write("p.txt", &built.output().replace('\n', "\r\n"));
        let replay = |flag: &str| desk.run(&format!("replay game.txt --moves e2-e4 --json {flag}"));
        assert_eq!(replay("--preset p.txt").output(), replay(&format!("--via {target}")).output());
    }
    let report = desk.run(&format!("verify game.txt --preset p.txt {BRIEFLY}")).output();
    assert!(report.starts_with("game.txt: the standalone preset in p.txt agrees with the rules\n"));
}

#[test]
fn a_shuffling_preset_starts_from_the_array_that_is_asked_for() {
    let desk = Desk::new(&format!("shuffle=QN\n{CHESS}"));
    for target in ["betza", "standalone"] {
        desk.write("p.txt", &desk.run(&format!("build game.txt --target {target}")).output());
        for start in ["replay game.txt", "replay game.txt --shuffle-seed 3"] {
            let own = desk.run(&format!("{start} --preset p.txt")).output();
            assert_eq!(own, desk.run(start).output(), "{target}");
        }
    }
}

#[test]
fn an_edit_runs_leniently_and_verify_finds_what_it_changes() {
    let desk = Desk::new(TINY);
    desk.edit(
        "standalone",
        "Post-Game 2",
        "if checkleap a1 b3 1 2 or #unset: setlegal d1 d1; endif;",
    );
    let ran = desk.run(&format!("verify game.txt --preset p.txt {BRIEFLY}"));
    assert_eq!(ran.status, 1);
    assert!(
        ran.stdout.starts_with("game.txt: the standalone preset in p.txt differs from the rules\n")
    );
    assert!(ran.stdout.contains("the preset offers `K d1-d1` and then refuses it"), "{ran:?}");
    assert!(ran.stdout.ends_with("--seed 0 --games 1 --plies 8 --preset p.txt\n\n"), "{ran:?}");
}

#[test]
fn a_preset_whose_variables_have_other_names_is_judged_by_its_board() {
    let desk = Desk::new(include_str!("../../fixtures/one-time.txt"));
    let built = desk.run("build game.txt --target standalone").output();
    let renamed = built.replace("#board", "#cells").replace(" board", " cells");
    assert_ne!(renamed, built);
    desk.write("p.txt", &renamed);
    desk.run("verify game.txt --preset p.txt --games 2 --plies 30").output();
}

#[test]
fn a_missing_word_or_a_limit_is_not_called_a_fault() {
    let desk = Desk::new(TINY);
    let line = desk.edit("standalone", "Post-Game 2", "frobnicate a1;");
    for command in ["moves", "replay", "verify"] {
        assert_eq!(
            desk.run(&format!("{command} game.txt --preset p.txt")).error(1),
            format!(
                "error[not-simulated]: the simulator stops: p.txt, line {line}: the simulator lacks the command `frobnicate`\n\
                 --> game.txt\n = help: unless the word is misspelt, the site may run it, so this says nothing about the preset\n\n"
            )
        );
    }
    let line = desk.edit("standalone", "Post-Game 2", "move c2 c3;");
    let error = desk.run("moves game.txt --preset p.txt").error(1);
    let start = format!("error[unknown-behaviour]: the simulator stops: p.txt, line {line}: ");
    assert!(error.starts_with(&start), "{error}");
    let line = desk.edit("betza", "Post-Game 2", "set all range 1 200000;");
    assert_eq!(
        desk.run("verify game.txt --preset p.txt").error(1),
        format!(
            "error[simulator-limit]: the simulator stops: p.txt, line {line}: an array grew past the limit of 100000 elements\n\
             --> game.txt\n = help: the limit is the simulator's; those of the site are not known\n\n"
        )
    );
}

#[test]
fn a_file_that_is_no_preset_is_refused() {
    let desk = Desk::new(TINY);
    let built = desk.run("build game.txt").output();
    for (text, message) in [
        (TINY.to_owned(), "this is no preset: it has no heading `Form fields`"),
        (built.replace("==== Post-Move 2 ====\n", ""), "the preset has no heading `Post-Move 2`"),
        (
            built.replace("Post-Move 2", "Pre-Move 2"),
            "the simulator runs no box named `Pre-Move 2`",
        ),
        (built.replace("Columns:  4", "Columns:  x"), "the field `Max Columns` is not a number"),
        (built.repeat(2), "this is the second heading `Form fields (betza target)`"),
        (" ".repeat(3 << 20), "this code has more bytes than the limit of 2097152"),
    ] {
        desk.write("p.txt", &text);
        let error = desk.run("moves game.txt --preset p.txt").error(1);
        assert_eq!(error.lines().next().unwrap().split_once(": ").unwrap().1, message);
        assert!(error.contains("--> p.txt"), "{error}");
        assert_eq!(error.starts_with("error[bad-preset]"), !message.contains("limit"), "{error}");
    }
    desk.write("p.txt", &built);
    desk.write("b.txt", "");
    for flags in [
        "--preset p.txt --via rules",
        "--preset p.txt --via standalone",
        "--preset p.txt --moved d1",
        "--include b.txt --via standalone",
    ] {
        desk.run(&format!("moves game.txt {flags}")).error(2);
    }
}

#[test]
fn the_stand_in_saved_as_a_file_agrees_and_broken_copies_do_not() {
    let desk = Desk::new(CHESS);
    let verify = |include: &str| {
        desk.write("b.txt", include);
        desk.run(&format!("verify game.txt --include b.txt {BRIEFLY}"))
    };
    let report = verify(STAND_IN).output();
    let own = desk.run(&format!("verify game.txt {BRIEFLY}")).output();
    assert_eq!(report, own.replace("the stand-in include", "b.txt"));
    assert_eq!(desk.run("moves game.txt --include b.txt").output().lines().count(), 20);

    let last = STAND_IN.lines().count();
    for (broken, finding) in [
        (
            STAND_IN.replace("if & #mode 1:", "if & #mode 2:"),
            "the preset does not offer the legal".to_owned(),
        ),
        (
            STAND_IN.replace("sub GameEnd", "sub Ending"),
            "the subroutine `GameEnd` is not defined".to_owned(),
        ),
        (
            format!("{STAND_IN}if true:"),
            format!("b.txt, line {}: this block lacks its `endif`", last + 1),
        ),
    ] {
        let ran = verify(&broken);
        assert!(ran.status == 1 && ran.stdout.contains(&finding), "{finding}: {ran:?}");
    }
}

#[test]
fn a_preset_with_house_rules_is_verified_without_the_engine() {
    let desk = Desk::new(TINY);
    let hook = "sub HouseAfterMove from to piece victim: endsub;";
    let built = desk.run("build game.txt --target standalone").output();
    let with = |code: &str| {
        let code = format!("{hook}\n==== Post-Move 1 ====\n{code}\n");
        desk.write("p.txt", &built.replace("==== Post-Move 1 ====\n", &code));
        desk.run("verify game.txt --preset p.txt --games 1 --plies 1")
    };
    assert_eq!(
        with("").output().replace(|c: char| c.is_ascii_digit(), "#"),
        "game.txt: the standalone preset in p.txt runs with its house rules\n  \
         games #, positions #, listed moves accepted #\n  \
         checked: no fault, every listed move is accepted, a replay gives the same page\n  \
         not checked: which moves are legal, since the engine does not know the house rules\n"
    );
    let ran = with("if < mln $maxmln: add R b3; endif;");
    assert!(ran.stdout.contains("reaches another board when it replays the last move"), "{ran:?}");
    assert_eq!(ran.status, 1);
}
