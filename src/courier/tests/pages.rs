//! The host: loads, moves, prompts, results and costs.

use super::*;

/// Both players share one Post-Move and one Game-End.
fn preset(pre_game: &str, post_move: &str, game_end: &str, do_not_include_moves: bool) -> Program {
    let code = Code {
        pre_game: pre_game.into(),
        post_move_1: post_move.into(),
        post_move_2: post_move.into(),
        game_end_1: game_end.into(),
        game_end_2: game_end.into(),
        do_not_include_moves,
    };
    Program::compile(&code, &[]).unwrap()
}

fn host(program: &Program) -> Host<'_> {
    Host::new(program, &chess_board(), Player::First, 1).unwrap()
}

#[track_caller]
fn accepted<T: std::fmt::Debug>(entry: Result<Entry<T>, Fault>) -> T {
    match entry.unwrap() {
        Entry::Accepted(page) => page,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn refused<T: std::fmt::Debug>(entry: Result<Entry<T>, Fault>) -> String {
    match entry.unwrap() {
        Entry::Refused(message) => message,
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_load_runs_the_whole_game_and_one_game_end() {
    let code = Code {
        pre_game: "echo pre; print == thismove null;".into(),
        post_move_1: "echo m1; print == mln $maxmln;".into(),
        post_move_2: "echo m2; print == mln $maxmln;".into(),
        game_end_1: "echo end1;".into(),
        game_end_2: "echo end2;".into(),
        do_not_include_moves: true,
    };
    let program = Program::compile(&code, &[]).unwrap();
    let mut game = host(&program);
    assert_eq!(game.load().unwrap().output.join(" "), "pre true end2");
    assert_eq!(accepted(game.enter("x")).output.join(" "), "pre true m1 true end1");
    assert_eq!(accepted(game.enter("y")).output.join(" "), "pre true m1 false m2 true end2");
    assert_eq!(game.load().unwrap().output.join(" "), "pre true m1 false m2 true end2");

    let mut game = Host::new(&program, &chess_board(), Player::Second, 1).unwrap();
    assert_eq!(game.load().unwrap().output.join(" "), "pre true end1");
    assert_eq!(accepted(game.enter("x")).output.join(" "), "pre true m2 true end2");
}

#[test]
fn a_move_that_dies_is_not_logged_and_trials_log_nothing() {
    let program = preset(
        "set n 0;",
        "if == thismove bad: die No #n; endif; set n + #n 1;",
        "say a; say #n;",
        true,
    );
    let mut game = host(&program);
    accepted(game.enter("good"));
    assert_eq!(refused(game.enter("bad")), "No 1");
    let trials = game.trials().unwrap();
    assert_eq!(refused(trials.enter("bad")), "No 1");
    for _ in 0..2 {
        assert_eq!(accepted(trials.enter("good")).globals.get("n"), Some(&Value::Int(2)));
    }
    assert_eq!(game.load().unwrap().message.as_deref(), Some("1"));
}

#[test]
fn pairs_strings_and_hand_squares_are_offered_as_a_mouse_enters_them() {
    let board = FormBoard {
        fen: "k1-/K1{AB}".into(),
        columns: 3,
        files: "a b !h".into(),
        ranks: String::new(),
    };
    let list = r#"setlegal a1 b1; set t (b1 b2); setlegal a1 #t; setlegal a2 (); setlegal !h1 b1 b2; setlegal "k a2-b2; q-b2";"#;
    let program = preset("", "", list, false);
    let page = Host::new(&program, &board, Player::First, 0).unwrap().load().unwrap();
    let texts: Vec<&str> = page.offered.iter().map(|offer| &*offer.text).collect();
    assert_eq!(texts, ["K a1-b1", "K a1-b2", "AB*b1", "AB*b2", "k a2-b2; q-b2"]);
}

#[test]
fn each_phase_has_its_cost_and_profile() {
    let program = preset("sub F n: set a #n; endsub;", "gosub F 1;", "say x y;", true);
    let mut game = host(&program);
    accepted(game.enter("x"));
    accepted(game.enter("y"));
    let page = accepted(game.enter("z"));
    assert_eq!(page.cost, Cost { setup: 1, history: 10, newest: 5, list: 3 });
    assert_eq!(page.profile.newest, [("F".to_owned(), 3), ("Post-Move 1".to_owned(), 2)]);
}
