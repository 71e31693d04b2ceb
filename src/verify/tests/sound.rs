use fastrand::Rng;

use super::*;
use crate::Starter;
use crate::engine::Game;
use crate::rule::Rule;
use crate::verify::site_move::route;
use crate::verify::steer::plan;
use crate::verify::topic::Topic;

fn reaches(variant: &Variant, goal: Topic, seed: u64) -> bool {
    let mut game = Game::new(variant);
    plan(&game.clone(), goal, 160, &mut Rng::with_seed(seed)).iter().any(|mv| {
        let next = game.after(mv);
        let reached = Topic::of_move(&game, mv, &next).contains(&goal);
        game = next;
        reached
    })
}

#[test]
fn steering_reaches_every_rule_of_chess() {
    let chess = read(CHESS);
    let names: Vec<_> = Topic::all(&chess).iter().map(Topic::to_string).collect();
    assert_eq!(
        names.join(", "),
        "initial moves, castling, en passant, promotion, check, checkmate, stalemate, repetition, \
         the move limit"
    );
    for goal in Topic::all(&chess) {
        assert!((0..2).any(|seed| reaches(&chess, goal, seed)), "{goal}");
    }
}

#[test]
fn steering_reaches_the_rule_that_each_starter_shows() {
    let goals = [
        ("freeze", Topic(Rule::Freeze)),
        ("protect", Topic(Rule::Protect)),
        ("kamikaze", Topic(Rule::Kamikaze)),
        ("fast-castling", Topic(Rule::FastCastling)),
        ("king-leap", Topic(Rule::SafeLeap)),
        ("lion-trade", Topic(Rule::FreeTrade)),
        ("brouhaha", Topic(Rule::Brouhaha)),
        ("crazyhouse", Topic(Rule::Demotion)),
        ("drops", Topic(Rule::NoDropMate)),
        ("antichess", Topic(Rule::MustCapture)),
        ("extinction", Topic(Rule::Vital)),
        ("three-check", Topic(Rule::CheckLimit)),
    ];
    for (name, goal) in goals {
        let variant = read(Starter::ALL.iter().find(|starter| starter.name == name).unwrap().text);
        assert!(Topic::all(&variant).contains(&goal), "{name}");
        assert!((0..2).any(|seed| reaches(&variant, goal, seed)), "{name}");
    }
}

#[test]
fn the_report_names_what_was_never_exercised() {
    let chess = read(CHESS);
    let report = run(&chess, &build(&chess, Target::Betza), 0, 1, 0).to_string();
    assert!(report.contains("positions 1, legal moves accepted 20,"), "{report}");
    assert!(
        report.contains("  exercised: none\n  never exercised: initial moves, castling,"),
        "{report}"
    );
}

#[test]
fn the_report_does_not_depend_on_the_number_of_cores() {
    let variant = read(include_str!("../../../fixtures/shuffled-chess.txt"));
    let preset = build(&variant, Target::Betza);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&variant, &preset, 7, 3, 8).to_string())
    };
    let report = on(1);
    assert!(report.contains("agrees with the rules"), "{report}");
    assert_eq!(report, on(3));
}

#[test]
fn a_lenient_preset_may_allow_too_much() {
    let variant = read(include_str!("../../../fixtures/one-time.txt"));
    let report = run(&variant, &build(&variant, Target::Betza), 0, 1, 20).to_string();
    assert!(report.contains("refuses no legal move"), "{report}");
}

#[test]
fn an_entered_move_has_an_origin_and_a_destination() {
    let board = read(CHESS).board;
    let names = |text| {
        route(&board, text).map(|(from, to)| (from.map(|at| board.name(at)), board.name(to)))
    };
    let some = |from: &str, to: &str| Some((Some(from.to_owned()), to.to_owned()));
    assert_eq!(names("N g1-f3"), some("g1", "f3"));
    assert_eq!(names("e7-e8; Q-e8"), some("e7", "e8"));
    assert_eq!(names("L e3-e4; L e4-d5"), some("e3", "d5"));
    assert_eq!(names("K e1-g1; R h1-f1"), some("e1", "g1"));
    assert_eq!(names("P*e4"), Some((None, "e4".to_owned())));
    assert_eq!(names("pass"), None);
    assert_eq!(names("P e2-e9"), None);
}

#[test]
fn a_shuffle_may_put_any_of_its_pieces_in_a_waiting_area() {
    let variant = read(
        "files=4\nranks=8\nautoGate=1\nmaxPromote=0\nshuffle=RNK\n\
         rook:R:R::a2\nknight:N:N::a1\nking:K:K::c2",
    );
    let report = run(&variant, &build(&variant, Target::Standalone), 0, 8, 10);
    assert!(report.counterexample().is_none(), "{report}");
}
