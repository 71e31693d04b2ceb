//! A page that resumes from a checkpoint is the page that a run of the whole game gives.

use super::*;

const MOVES: [&str; 5] = ["e2-e4", "e7-e5", "g1-f3", "b8-c6", "f1-b5"];

/// What each page prints, after checking it and its costs against a load with no checkpoint.
fn pages(pre_game: &str, post_move: &str) -> Vec<String> {
    let code = Code {
        pre_game: pre_game.into(),
        post_move_1: post_move.into(),
        post_move_2: post_move.into(),
        ..Code::default()
    };
    let program = Program::compile(&code, &[]).unwrap();
    let mut host = Host::new(&program, &chess_board(), Player::First, 1).unwrap();
    host.load().unwrap();
    let page = |text: &str| {
        let mut afresh = host.clone();
        afresh.reseed(1);
        host.trials().unwrap().enter("a2-a3").unwrap();
        let [Entry::Accepted(page), Entry::Accepted(whole)] =
            [&mut host, &mut afresh].map(|host| host.enter(text).unwrap())
        else {
            panic!("{text} is refused");
        };
        assert_eq!((&page.output, &page.profile), (&whole.output, &whole.profile));
        assert_eq!((page.cost, &page.board), (whole.cost, &whole.board));
        page.output.join(" ")
    };
    MOVES.map(page).to_vec()
}

#[test]
fn only_the_last_move_is_the_newest() {
    let pages = pages("print == mln $maxmln;", "print cond == mln $maxmln new earlier;");
    assert_eq!(pages[2], "false earlier earlier new");
}

#[test]
fn code_that_reads_the_length_of_the_game() {
    assert_eq!(pages("print $maxmln;", ""), ["1", "2", "3", "4", "5"]);
    assert_eq!(pages("", "print - $maxmln mln;")[3], "3 2 1 0");
    assert_eq!(pages("", "if == mln 3: print $maxmln; endif;"), ["", "", "3", "4", "5"]);
}

#[test]
fn a_constant_that_a_later_move_sets() {
    let sets = "if == mln 2 and not isconst c: setconst c 1; endif;";
    assert_eq!(pages("print isconst c;", sets), ["false", "false", "true", "true", "true"]);
}

#[test]
fn dice_and_arrays_carry_on() {
    let pages = pages("set rolls ();", "push rolls rand 1 1000; print count #rolls; print #rolls;");
    assert!(pages[4].starts_with(&pages[3]), "{pages:?}");
}
