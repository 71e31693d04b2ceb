//! The standalone preset as a player meets it: what it says, shows and accepts.

use super::*;
use crate::emit::Section;
use crate::simulator::Outcome;
use crate::verify::session::Session;
use crate::verify::topic::Topic;

macro_rules! fixture {
    ($name:literal) => {
        include_str!(concat!("../../../fixtures/", $name, ".txt"))
    };
}

/// Enters `moves`, which commas separate, and looks at the game.
fn after<T>(source: &str, moves: &str, look: impl FnOnce(Session) -> T) -> T {
    let variant = read(source);
    let preset = build(&variant, Target::Standalone);
    let simulation = Simulation::new(&variant, &preset).unwrap();
    let mut session = simulation.start(1).unwrap();
    moves.split_terminator(", ").for_each(|text| session.play(text).unwrap());
    look(session)
}

fn refusal(source: &str, moves: &str, text: &str) -> String {
    after(source, moves, |mut game| game.enter(text).unwrap().expect_err(text))
}

/// The labels that the site's board has on these squares.
fn shown(game: &Session, squares: &str) -> String {
    let labels = squares.split(' ').map(|name| game.page.board.get(name).unwrap());
    labels.collect::<Vec<_>>().join(" ")
}

fn offers(game: &Session, start: &str) -> Vec<String> {
    let texts = game.page.offered.iter().map(|offer| offer.text.clone());
    let mut texts: Vec<_> = texts.filter(|text| text.starts_with(start)).collect();
    texts.sort();
    texts
}

#[test]
fn conversion_is_explained_and_highlighted() {
    let (source, diagonal) = (fixture!("symmetric"), "d2-d3, a7-a6, f2-f3, a6-a5, c1-d2, a5-a4");
    assert_eq!(
        refusal(source, diagonal, "B g1-f2"),
        "Your other bishop started diagonally, so this one must start with a one-square step."
    );
    let room = format!("{diagonal}, g2-g3, b7-b6");
    assert_eq!(after(source, &room, |game| offers(&game, "B g1")), ["B g1-g2"]);
    assert_eq!(
        refusal(source, "c2-c3, a7-a6, g2-g3, a6-a5, c1-c2, a5-a4", "B g1-g2"),
        "Your other bishop started with a one-square step, so this one must start diagonally."
    );
}

#[test]
fn a_refusal_says_why() {
    let cleared = "g1-f3, a7-a6, g2-g3, a6-a5, f1-g2, a5-a4";
    let rook_moved = format!("{cleared}, h1-g1, b7-b6, g1-h1, b6-b5");
    let king_moved = format!("{cleared}, e1-f1, b7-b6, f1-e1, b6-b5");
    let cases = [
        ("", "N g1-g3", "not a move of the knight"),
        ("", "e4-e5", "no piece on that square"),
        ("", "e7-e5", "no piece on that square"),
        ("e2-e4, e7-e6, d2-d4, f8-b4", "P a2-a3", "the bishop on b4 take the king"),
        ("", "Q e2-e4", "not the piece on that square"),
        ("e2-e3, a7-a6", "P e3-e5", "first move"),
        (rook_moved.as_str(), "K e1-g1", "castle with a piece that has moved"),
        (king_moved.as_str(), "K e1-g1", "first move"),
        // No first move would lead there either.
        (king_moved.as_str(), "K e1-e4", "not a move of the king"),
        ("e2-e4, e7-e5", "P e4-e5", "not a move of the pawn"),
        ("e2-e3, a7-a6", "P e3-e6", "not a move of the pawn"),
    ];
    for source in [CHESS, fixture!("seirawan")] {
        for (moves, text, reason) in cases {
            let said = refusal(source, moves, text);
            assert!(said.contains(reason), "{text}: {said}");
        }
    }
}

#[test]
fn spacing_changes_no_move_whether_it_is_the_newest_or_an_earlier_one() {
    let source = "symmetry=none\nholdingsType=-1\npromoChoice=QR\npawn:P:ifmnDfmWfceF::b7,e2,,d4\n\
                  queen:Q:Q::\nrook:R:R::h1\nking:K:K::e1,,f7";
    // An underscore is a gap that may be empty.
    let log = "_P e2_-_e4_, _p d4_-_e3_, _R h1_-_h2_, _k f7_-_g6_, _P b7_-_b8_;_R_-_b8_, \
               _p_*_a5_, _R b8_-_b1_;_, _k g6_-_g7_";
    for (space, gap) in
        [(" ", ""), ("  ", ""), ("\t", ""), (" ", " "), (" \t ", "\t"), ("  ", "  ")]
    {
        let spaced = |text: &str| text.replace(' ', space).replace('_', gap);
        after(source, "", |mut game| {
            for text in log.split(", ") {
                game.play(&spaced(text)).unwrap();
                game.reload().unwrap();
            }
            assert_eq!(shown(&game, "e2 e3 e4 h2 b8 b1 a5 g7"), "@ p @ R @ R p k", "{space:?}");
        });
        for text in ["R e2_-_e4", "P P e2_-_e4", "P e2_-_e3_; P e2_-_e4"] {
            refusal(source, "", &spaced(text));
        }
    }
}

#[test]
fn a_barred_move_says_so_whatever_else_would_ban_it() {
    let source = "promoChoice=*Q\nholdingsType=1\npawn:P:fmWifmnD::a5\nqueen:Q:Q::h1\nking:K:K::e2";
    assert!(refusal(source, "a5-a6, e7-e6", "a6-a8").contains("first move"));
}

#[test]
fn each_ban_on_a_drop_has_its_own_message() {
    let source = "maxPromote=0\nconfine=pawn: all, -c4\npawn:P:fWf@7::a2:1\nking:K:K::e1";
    for (text, reason) in
        [("P*e1", "empty square"), ("P*c4", "closed"), ("P*a4", "a file"), ("P*b8", "that rank")]
    {
        let said = refusal(source, "", text);
        assert!(said.contains(reason), "{text}: {said}");
    }
}

#[test]
fn a_move_to_a_square_outside_the_board_is_refused() {
    let source = "files=4\nranks=4\nsymmetry=none\nmaxPromote=0\nhole::::a2\n\
                  rook:R:R::a1\nking:K:W::d1,,d4";
    assert!(refusal(source, "", "R a1-a2").starts_with("That is not a move."));
}

#[test]
fn a_capture_on_the_way_forbids_the_counter_strike() {
    let source = "symmetry=none\nmaxPromote=0\ncounterStrike=L\nlion:L:W::a1,,d5\nstone:S:W::,e4\n\
                  locust:X:cafmW::d4\nrook:R:R::g5,,a8\nking:K:K::h2,,h8";
    let said = refusal(source, "X d4-d6; @-d5", "r a8-a1");
    assert!(said.contains("straight after you have lost one"), "{said}");
    // Only for one turn, which a later capture of another piece does not renew.
    let later = "R g5-d5, k h8-g8, X d4-f4; @-e4, r a8-a1";
    assert_eq!(after(source, later, |game| shown(&game, "a1")), "r");
}

#[test]
fn twins_share_a_label_and_a_spent_move_is_not_offered() {
    after(fixture!("one-time"), "R a1-b3, e7-e6", |game| {
        assert_eq!(shown(&game, "b3 h1"), "R R");
        assert!(offers(&game, "R h1").contains(&"R h1-g3".to_owned()));
        let spent = offers(&game, "R b3");
        assert!(spent.contains(&"R b3-b7".to_owned()) && !spent.contains(&"R b3-c5".to_owned()));
    });
}

#[test]
fn refusals_speak_of_the_game_and_not_of_twins() {
    assert_eq!(
        refusal(fixture!("one-time"), "R a1-b3, e7-e6", "b3-c5"),
        "This rook has already made its special leap, and that is allowed only once."
    );
    for source in [fixture!("modern-recipe"), fixture!("modern-unmoved")] {
        assert_eq!(
            refusal(source, "c1-b1, a8-a7", "g1-h1"),
            "A bishop has already swapped, and that is allowed only once."
        );
        assert_eq!(
            refusal(source, "b1-c3, a8-a7, c3-b1, a7-a6", "c1-b1"),
            "That piece may not swap with the knight on b1, which has moved."
        );
    }
}

#[test]
fn a_log_with_a_label_for_each_twin_still_loads() {
    let log = "N b1-c3; NX-c3, p a8-a7, B g1-h1; N-g1; BX-h1, n b9-c7; nx-c7, NX c3-e4, nx c7-d5";
    after(fixture!("modern-recipe"), log, |game| {
        assert_eq!(shown(&game, "e4 g1 h1 d5"), "N N B n");
    });
    assert_eq!(
        refusal(fixture!("modern-recipe"), "", "BX b1-c3"),
        "That is not the piece on that square."
    );
}

#[test]
fn a_privilege_counter_is_not_shown() {
    let source = fixture!("shared-privilege");
    let form = |source| build(&read(source), Target::Standalone).form().fen.clone();
    assert_eq!(form(source), form(CHESS));
    after(source, "", |game| {
        assert_eq!(game.page.message, None);
        assert_eq!(offers(&game, "N b1"), ["N b1-a3", "N b1-a4", "N b1-c3", "N b1-c4"]);
    });
    after(source, "N b1-c4, e7-e6", |game| {
        assert_eq!((shown(&game, "c4"), &game.page.message), ("N".to_owned(), &None));
        assert_eq!(offers(&game, "N g1"), ["N g1-f3", "N g1-h3"]);
    });
}

#[test]
fn hands_are_shown_and_dropped_from() {
    let source = "files=4\nranks=4\nmaxPromote=0\nholdingsType=-1\n\
                  knight:N:W:knight:a2\nking:K:W:king:d1";
    after(source, "", |game| assert_eq!(game.page.message, None));
    after(source, "a2-a3, d4-d3", |mut game| {
        assert_eq!(game.page.message.as_deref(), Some("In hand N=1"));
        assert!(offers(&game, "N*").contains(&"N*b1".to_owned()));
        game.play("N*b1").unwrap();
        assert_eq!((shown(&game, "b1"), &game.page.message), ("N".to_owned(), &None));
        assert!(game.enter("n*b2").unwrap().unwrap_err().contains("in hand"));
    });
}

#[test]
fn one_step_castling_is_told_from_a_king_step() {
    let source = fixture!("repetition");
    let listed = after(source, "", |game| offers(&game, "K c1-d1"));
    assert_eq!(listed.len(), 2, "{listed:?}");
    let mut ranks: Vec<_> =
        listed.iter().map(|text| after(source, text, |game| shown(&game, "c1 d1 e1"))).collect();
    ranks.sort();
    assert_eq!(ranks, ["@ K R", "R K @"]);
    assert_eq!(after(source, "c1-d1", |game| shown(&game, "c1 d1 e1")), "@ K R");
}

#[test]
fn players_can_resign_and_agree_a_draw() {
    for source in [CHESS, fixture!("seirawan")] {
        for (moves, result) in [
            ("resign", Outcome::Second),
            ("e2-e4, resign", Outcome::First),
            ("e2-e4, e7-e5, drawn", Outcome::Draw),
        ] {
            after(source, moves, |mut game| {
                assert_eq!(game.page.result, result, "{moves}");
                game.reload().unwrap();
                assert_eq!(game.page.result, result, "{moves}, reloaded");
            });
        }
    }
}

#[test]
fn a_shuffle_survives_moves_and_reloads() {
    const BACK_RANKS: &str = "a1 b1 c1 d1 e1 f1 g1 h1 a8 b8 c8 d8 e8 f8 g8 h8";
    let orthodox = after(CHESS, "", |game| shown(&game, BACK_RANKS));
    after(fixture!("fischer"), "", |mut game| {
        let drawn = shown(&game, BACK_RANKS);
        assert_ne!(drawn, orthodox);
        for text in ["e2-e4", "e7-e5", "a2-a3"] {
            game.play(text).unwrap();
            game.reload().unwrap();
            assert_eq!(shown(&game, BACK_RANKS), drawn);
        }
    });
}

#[test]
fn hostile_names_ids_and_images_play_on_both_targets() {
    let source = "files=5\nranks=5\npromoChoice=or,DIE\n\
                  x; die \"y\" // #z:P:fmWfcF:<script>alert(1)</script>:a2,e2\n\
                  {#board} $old <b>:or:R:a\"b'c.png:a1\n\
                  endsub; won:DIE:N:x;y:e1\n\
                  ( \\ \":K:K:king:c1";
    let variant = read(source);
    assert_eq!(variant.types.len(), 4);
    for target in Target::ALL {
        let preset = build(&variant, target);
        assert!(preset.unenforced().is_empty());
        let report = run(&variant, &preset, 0, 3, 30);
        assert!(report.counterexample().is_none(), "{report}");
        for text in Section::ALL.map(|section| preset.section(section)) {
            assert!(!text.contains("<script") && !text.contains("die \"y\""), "{text}");
        }
    }
    assert_eq!(refusal(source, "", "a2-a5"), "That is not a move of the x die y z.");
}

#[test]
fn commands_and_operator_words_are_refused() {
    let texts = "won|die x|set board 0|or|and|not|count|elem 0|+|-|*|--|;|#board|{#board}|$old|\"|(|\
                 or e2-e4|e2-or|count-e4|e2-e4-e5|P e2-e4; won|e2-e4; or|e2-e4; Q-e4|e2-e4; e7-e5|\
                 @-e7|Q-e4|or*e4|P*or|P*count|*e4|P*|resign; won|pass|0-0|1";
    for source in [CHESS, fixture!("seirawan"), &format!("holdingsType=-1\n{CHESS}")] {
        after(source, "", |game| {
            for text in texts.split('|') {
                let answer = game.clone().enter(text);
                assert!(matches!(answer, Ok(Err(_))), "{text}: {answer:?}");
            }
        });
    }
}

#[test]
fn a_chess_preset_has_no_trace_of_hands_or_morphs() {
    let mentions = |source: &str, word: &str| {
        let preset = build(&read(source), Target::Standalone);
        let code = preset.section(Section::PreGame).to_lowercase();
        code.split(|c: char| !c.is_alphabetic()).any(|one| one.trim_end_matches('s') == word)
    };
    for (word, user) in [
        ("hand", fixture!("shogi")),
        ("drop", fixture!("shogi")),
        ("morph", fixture!("xiangqi")),
        ("matrix", &format!("capture=N: P: become Q\n{CHESS}")),
    ] {
        assert!(mentions(user, word) && !mentions(CHESS, word), "{word}");
    }
}

#[test]
fn the_games_of_verify_reach_the_rule_that_a_fixture_is_for() {
    for (source, topic) in [
        (fixture!("imitator"), "imitat"),
        (fixture!("cylinder"), "cylinder"),
        (fixture!("fischer"), "castling"),
        (fixture!("winning-square"), "winning square"),
        (fixture!("delayed-win"), "winning square"),
        (fixture!("baring"), "baring"),
        (fixture!("stalemate-win"), "stalemate"),
        (fixture!("repetition"), "repetition"),
        (fixture!("move-limit"), "move limit"),
        (fixture!("several-royals"), "checkmate"),
        (fixture!("succession"), "succession"),
    ] {
        let variant = read(source);
        let topics = Topic::all(&variant);
        // A game heads for the topic that its seed picks.
        let seed = topics.iter().position(|one| one.to_string().contains(topic)).expect(topic);
        let preset = build(&variant, Target::Standalone);
        let report = run(&variant, &preset, seed as u64, 1, 60).to_string();
        let exercised = report.lines().find(|line| line.starts_with("  exercised"));
        assert!(exercised.is_some_and(|line| line.contains(topic)), "{topic}: {report}");
    }
}
