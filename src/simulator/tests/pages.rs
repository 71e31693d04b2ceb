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

#[test]
fn the_fen_has_counts_long_labels_and_missing_squares() {
    let form = |fen: &str, ranks: &str| FormBoard {
        fen: fen.into(),
        columns: 3,
        files: String::new(),
        ranks: ranks.into(),
    };
    let program = preset("print array onboard c4 onboard b4 onboard a!0 onboard x;", "", "", false);
    let page = Host::new(&program, &form("k1/4-{AB}p*", "!0 2 3 4"), Player::First, 0)
        .unwrap()
        .load()
        .unwrap();
    let squares: Vec<String> =
        page.board.squares().map(|(name, label)| format!("{name}={label}")).collect();
    assert_eq!(squares.join(" "), "a4=k b4=@ a3=@ b3=@ c3=@ a2=@ c2=AB a!0=p b!0=@ c!0=@");
    assert_eq!(page.output, ["(false true true false)"]);
    for (fen, ranks) in [
        ("", ""),
        ("k1", ""),
        ("{k2", ""),
        ("k?1", ""),
        ("99999999999999999999", ""),
        ("6", "1"),
        ("6", "1 1"),
    ] {
        assert!(Host::new(&program, &form(fen, ranks), Player::First, 0).is_err(), "{fen}");
    }
}

#[test]
fn the_host_plays_every_part_before_post_move() {
    let program = preset("", "say $moved $origin $dest $old;", "", false);
    let mut game = host(&program);
    let page = accepted(game.enter("P b2-b8; Q-b8 // a comment"));
    assert_eq!(page.message.as_deref(), Some("P b2 b8 n"));
    assert_eq!((page.board.get("b2"), page.board.get("b8")), (Some("@"), Some("Q")));
    let board = accepted(game.enter("g8-f6; @-a1; b1-; -c1; r-d4")).board;
    assert_eq!(
        ["f6", "a1", "b1", "c1", "d4"].map(|name| board.get(name)),
        [Some("n"), Some("@"), Some("@"), None, Some("r")]
    );
    assert_eq!(refused(game.enter("e4-e5")), "There is no piece on e4.");
    assert_eq!(refused(game.enter("N e2-e4")), "There is no N on e2.");
    assert!(game.enter("empty all").unwrap_err().message.contains("ban commands"));
}

#[test]
fn bans_and_maxmove_limit_what_is_entered() {
    let program = preset(
        "setsystem maxmove 2; ban commands allmoves; allow moves 1 promotions 2 pass 1;",
        "",
        "",
        false,
    );
    let trials = host(&program).trials().unwrap();
    for text in ["e2-e4", "e2-e4; Q-e4", "pass"] {
        accepted(trials.enter(text));
    }
    for (text, reason) in [
        ("e2-e4; Q-e4; R-e4", "at most 2"),
        ("e2-e7", "captures"),
        ("e2-e4; d2-d4", "moves"),
        ("Q-e2", "promotions"),
        ("e2-e4; Q-e5", "freedrops"),
        ("@-e2", "suicides"),
        ("-e2", "deletions"),
        ("P*e4", "drops"),
        ("e2-e4; pass", "not allowed"),
        ("empty all", "commands"),
        (" ", "No move"),
    ] {
        assert!(refused(trials.enter(text)).contains(reason), "{text}");
    }
}

#[test]
fn with_the_tick_only_the_code_plays_a_move() {
    let idle = preset("", "set text thismove; say #text;", "", true);
    for text in ["e2-e4", "resign", "drawn", "pass"] {
        let page = accepted(host(&idle).enter(text));
        assert_eq!(
            (page.message.as_deref(), page.board.get("e2"), page.result),
            (Some(text), Some("P"), Outcome::Ongoing)
        );
    }
    let playing = preset("ban commands;", r#"eval join "MOVE: " thismove;"#, "", true);
    assert_eq!(accepted(host(&playing).enter("Q e7-e5")).board.get("e5"), Some("p"));
    assert!(refused(host(&playing).enter("empty all")).contains("commands"));
}

#[test]
fn a_drop_takes_the_piece_from_a_hand_square() {
    let board =
        FormBoard { fen: "1P1P".into(), columns: 2, files: "a !h".into(), ranks: String::new() };
    for (setting, emptied) in [("", "!h2"), ("setsystem starpath (!h1 !h2);", "!h1")] {
        let program = preset(setting, "", "", false);
        let mut game = Host::new(&program, &board, Player::First, 0).unwrap();
        let page = accepted(game.enter("P*a1"));
        assert_eq!((page.board.get("a1"), page.board.get(emptied)), (Some("P"), Some("@")));
        assert_eq!(refused(game.enter("p*a2")), "There is no p in hand.");
    }
}

#[test]
fn a_prompt_appends_its_answer_to_the_move() {
    let program = preset("", "if == space dest P: askpromote Q R; endif;", "", false);
    let mut game = host(&program);
    let Entry::Asks(choices) = game.enter("P a2-a8").unwrap() else { panic!("no prompt") };
    assert_eq!(choices[1], Choice { label: "R".into(), text: "P a2-a8; R-a8".into() });
    assert_eq!(game.load().unwrap().board.get("a2"), Some("P"));
    assert_eq!(accepted(game.enter(&choices[0].text)).board.get("a8"), Some("Q"));
}

#[test]
fn results_are_seen_from_the_player_who_moved_last() {
    use Outcome::*;
    for (command, after_one, after_two) in [
        ("won", First, Second),
        ("lost", Second, First),
        ("resign", Second, First),
        ("drawn", Draw, Draw),
    ] {
        let ending = format!("if == thismove stop: {command}; say on; endif;");
        for program in [preset("", &ending, "", true), preset("", "", &ending, true)] {
            let (mut short, mut long) = (host(&program), host(&program));
            accepted(long.enter("wait"));
            let page = accepted(short.enter("stop"));
            assert_eq!((page.result, page.message.as_deref()), (after_one, Some("on")));
            assert_eq!(accepted(long.enter("stop")).result, after_two);
            assert_eq!(refused(long.enter("wait")), "The game is over.");
        }
    }
}

#[test]
fn only_constants_outlive_a_load() {
    let start = "print array isset v flag f isconst c; set v 1; setflag f; if not isconst c: setconst c (1 2); endif; print @c;";
    let program = preset(start, "setconst late 1; die no;", "print isconst late;", true);
    let mut game = host(&program);
    assert_eq!(game.load().unwrap().output, ["(false false false)", "(1 2)", "false"]);
    refused(game.enter("x"));
    assert_eq!(game.load().unwrap().output, ["(false false true)", "(1 2)", "false"]);
}

#[test]
fn rand_is_inclusive_and_follows_the_seed() {
    let program = preset("for n range 1 40: print rand 1 3; next;", "", "", true);
    let draws = |seed| {
        Host::new(&program, &chess_board(), Player::First, seed).unwrap().load().unwrap().output
    };
    assert_eq!(draws(1), draws(1));
    assert_ne!(draws(1), draws(2));
    assert_eq!(
        draws(1).into_iter().collect::<std::collections::BTreeSet<_>>(),
        ["1", "2", "3"].map(String::from).into()
    );
}
