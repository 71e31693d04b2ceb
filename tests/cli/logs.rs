//! `replay --log` and `diff --log`.

use crate::run::CHESS;
use crate::supplied::Desk;

const VIAS: [&str; 3] = ["rules", "betza", "standalone"];
/// With e.p., a promotion and castling.
const GAME: &str = "// copied from the site\r\n\
    1. P e2-e4\r\n1... p a7-a6\r\n2. e4-e5\r\n2... f7-f5\r\n3. P e5-f6 // in passing\r\n3... p a6-a5\r\n\
    4. P f6-g7\r\n4... p a5-a4\r\n5. P g7-h8;N-h8\r\n5... p a4-a3\r\n6. N g1-f3\r\n6... p a3-b2\r\n\
    7. B f1-e2\r\n7... p b2-a1; q-a1\r\n8. K e1-g1\r\n8... resign\r\n";

#[test]
fn a_log_plays_alike_in_the_engine_and_in_each_preset() {
    let desk = Desk::new(CHESS);
    desk.write("log.txt", GAME);
    assert_eq!(
        desk.run("replay game.txt --log log.txt").output(),
        "8  r n b q k b n N\n\
         7  . p p p p . . p\n\
         6  . . . . . . . .\n\
         5  . . . . . . . .\n\
         4  . . . . . . . .\n\
         3  . . . . . N . .\n\
         2  P . P P B P P P\n\
         1  q N B Q . R K .\n   \
         a b c d e f g h\n\
         White wins by resignation.\n"
    );
    for via in VIAS {
        let game = desk.run(&format!("replay game.txt --log log.txt --json --via {via}")).json();
        let played = [4, 8, 14, 15].map(|ply| game["plies"][ply]["played"].as_str().unwrap());
        assert_eq!(played, ["e5-f6,xf5", "g7-h8=N", "e1-g1,R@f1,xh1", "resign"], "{via}");
        assert_eq!(
            (&game["result"], &game["plies"][16]["legal"]),
            (&"white".into(), &serde_json::json!([]))
        );
    }
}

#[test]
fn the_json_of_a_target_has_each_move_as_the_site_logs_it() {
    let desk = Desk::new(CHESS);
    let plies = |via| {
        desk.run(&format!("replay game.txt --moves g1-f3 --json --via {via}")).json()["plies"]
            .take()
    };
    assert_eq!(plies("rules")[0].get("entered"), None);
    for via in ["betza", "standalone"] {
        let plies = plies(via);
        assert_eq!(plies[0]["entered"], "N g1-f3");
        assert_eq!(plies[1].get("entered"), Some(&serde_json::Value::Null));
    }
}

#[test]
fn the_move_that_fails_is_shown_with_the_reason() {
    let desk = Desk::new(CHESS);
    desk.write("log.txt", "1. P e2-e4\n1... p e7-e4\n");
    assert_eq!(
        desk.run("replay game.txt --log log.txt").error(1),
        "error[illegal-move]: move 2, `p e7-e4`, cannot be played: the pawn on e7 cannot move to e4\n \
         --> log.txt:2:6\n  |\n2 | 1... p e7-e4\n  |      ^^^^^^^\n\n"
    );
    let reason = |log: &str, via: &str| {
        desk.write("log.txt", log);
        let error = desk.run(&format!("replay game.txt --log log.txt --via {via}")).error(1);
        error.lines().next().unwrap().split_once("cannot be played: ").unwrap().1.to_owned()
    };
    assert_eq!(reason("N e2-e4", "rules"), "e2 holds `P`, not `N`");
    assert_eq!(reason("P e2-e9", "rules"), "the board has no square `e9`");
    assert_eq!(
        reason("P e2-e4; Q-e4", "rules"),
        "that is not what the move does; it would be `P e2-e4`"
    );
    assert_eq!(reason("resign e7-e5", "rules"), "the game is over: Black wins");
    assert_eq!(reason("P e2-e5", "betza"), "the preset says: That piece cannot make this move.");
    assert!(reason("1. Nf3", "rules").starts_with("write a move as `P e2-e4`"));
    for via in ["rules", "betza"] {
        let unanswered = reason(&GAME.replace(";N-h8", ""), via);
        assert!(unanswered.starts_with("it could mean `P g7-h8; "), "{via}: {unanswered}");
    }
    desk.run("replay game.txt --log log.txt --moves e2-e4").error(2);
}

#[test]
fn the_log_of_a_shuffled_game_is_given_a_seed_that_fits() {
    let desk = Desk::new(include_str!("../../fixtures/released/fischer.txt"));
    desk.write("log.txt", "1. N a1-b3");
    let error = desk.run("replay game.txt --log log.txt").error(1);
    let flag = error.split("plays with `").nth(1).unwrap().split('`').next().unwrap();
    let board = desk.run(&format!("replay game.txt --log log.txt {flag}")).output();
    assert!(board.contains("\n3  . N . . . . . .\n"), "{board}");
}

#[test]
fn diff_says_of_each_game_whether_it_survives() {
    let desk = Desk::new(CHESS);
    desk.write("new.txt", &CHESS.replace("knight:N:N", "knight:N:fN"));
    desk.write("on.txt", "1. N g1-f3 1... p e7-e5");
    desk.write("back.txt", "1. N g1-f3 1... p e7-e5 2. N f3-g1");
    desk.write("bad.txt", "1. N g1-g3");
    let ran = desk.run("diff game.txt new.txt --log on.txt back.txt");
    assert_eq!(
        ran.stdout.split_once("for games in progress.\n").unwrap().1,
        "\non.txt: survives (2 moves)\n\
         back.txt: breaks: move 3, `N f3-g1`, cannot be played: the knight on f3 cannot move to g1\n"
    );
    assert_eq!(ran.status, 1);
    desk.run("diff game.txt new.txt --log on.txt").output();
    let ran = desk.run("diff game.txt new.txt --log bad.txt on.txt");
    assert!(ran.stderr.contains("the log is not one of their games"), "{ran:?}");
    assert!(ran.status == 1 && ran.stdout.ends_with("on.txt: survives (2 moves)\n"));
}

#[test]
fn a_drop_breaks_if_its_hand_square_now_holds_another_piece() {
    let pieces = ["knight:N:N:knight:a1:1\n", "rook:R:R:rook:b1:1\n"];
    let game = |pieces: &str| {
        format!("files=4\nranks=4\nholdingsType=-1\nmaxPromote=0\n{pieces}king:K:K:king:d1\n")
    };
    let desk = Desk::new(&game(&pieces.concat()));
    desk.write("new.txt", &game(&[pieces[1], pieces[0]].concat()));
    desk.write("mouse.txt", "1. N !f1-a2");
    desk.write("typed.txt", "1. N*a2");
    let report = desk.run("diff game.txt new.txt --log mouse.txt typed.txt").stdout;
    assert_eq!(
        report.split_once("for games in progress.\n").unwrap().1,
        "\nmouse.txt: breaks: move 1, `N !f1-a2`, cannot be played: !f1 holds `R`, not `N`\n\
         typed.txt: survives (1 move)\n"
    );
}
