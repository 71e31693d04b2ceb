//! The engine plays each definition beside its expansion.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{expand, spelling};
use crate::Starter;
use crate::engine::Game;
use crate::input::load;
use crate::model::Variant;

const ARMY: &str = "files=6\nranks=6\nknight:N:N:knight:b1\nbishop:B:B:bishop:c1\nking:K:KisO2:king:d1\n\
    pawn:P:fmWfcF:pawn:a2-f2\nrook:R:R:rook:a1,f1\ncannon:C:mRcpR:cannon:e1\ngold:+G:WfF:gold:\nroyal=king\n";

fn read(text: &str) -> Option<Variant> {
    load(text.as_bytes(), None).reading.variant
}

/// The text, and the lines that it has a note on.
fn expanded(text: &str) -> (String, Vec<&str>) {
    let (output, notes) = expand(text, None);
    let spans = notes.iter().map(|note| note.span.expect(text));
    (output, spans.map(|span| &text[span.start..span.end]).collect())
}

#[track_caller]
fn assert_same_game(text: &str, output: &str, rng: &mut Rng) {
    let variants = [text, output].map(|text| read(text).expect(text));
    let mut games = [Game::new(&variants[0]), Game::new(&variants[1])];
    for _ in 0..40 {
        let [one, other] = games.each_ref().map(|game| BTreeSet::from_iter(game.notation()));
        assert_eq!(one, other, "{text}\n{output}");
        assert_eq!(games[0].outcome(), games[1].outcome(), "{text}\n{output}");
        // Captures, swaps and promotions are what the tables act on.
        let is_eventful =
            |(mv, text): &(&crate::engine::Move, &String)| !mv.taken.is_empty() || text.len() > 5;
        let texts = games[0].notation();
        let eventful: Vec<_> =
            games[0].legal().iter().zip(&texts).filter(is_eventful).map(|(_, text)| text).collect();
        let chosen = rng.choice(eventful).filter(|_| rng.bool()).or(rng.choice(&texts));
        let Some(chosen) = chosen else { return };
        games.iter_mut().for_each(|game| game.play(&game.find(chosen).unwrap()).unwrap());
    }
}

fn random_line(rng: &mut Rng) -> String {
    let mut pick = |options: &[&'static str]| *rng.choice(options).unwrap();
    let pieces = ["knight", "bishop", "rook", "king", "cannon", "P", "minors", "all, -king"];
    let (piece, other) = (pick(&pieces), pick(&pieces));
    let squares = pick(&["*1-*4", "a*-e*", "centre", "all, -centre", "dark, *1", "*1-*3,,*2-*6"]);
    let effect = pick(&["ban", "unprotected", "unmoved", "blast", "kamikaze", "become gold"]);
    let choices = pick(&["rook, gold", "gold", "*rook, knight", "*knight", "pawn, bishop"]);
    let (zone, leap) = (pick(&["*6", "*4-*6", "centre"]), pick(&["C", "mZ", "fD", "W"]));
    match rng.u8(..12) {
        0 => format!("confine={piece}: {squares}"),
        1 => format!("goal={piece}: c5, a6{}", if rng.bool() { ": hold" } else { "" }),
        2 | 3 => format!("promote=pawn: {choices}: {zone}"),
        4 => format!("promote={piece}: {choices}: {zone}"),
        5 => format!("capture={piece}: {other}: {effect}"),
        6 => format!("noHop=cannon: {other}"),
        7 => format!("once={piece}: {leap}"),
        8 => format!("oncePerSide={piece}: {leap}"),
        9 => format!("swap={piece}: {other}"),
        10 => "promoPair=pawn: gold\npromoZone=2".to_owned(),
        _ => rng
            .choice([
                "holdingsType=1",
                "holdingsType=-1",
                "symmetry=rotate",
                "iron=cannon",
                "vital=rook",
            ])
            .unwrap()
            .to_owned(),
    }
}

#[test]
fn the_output_plays_the_same_game() {
    let (mut rng, mut whole) = (Rng::with_seed(23), 0);
    for _ in 0..120 {
        let lines: Vec<String> = (0..rng.u8(1..4)).map(|_| random_line(&mut rng)).collect();
        let names = "group=minors: knight, bishop\nregion=centre: c3-d4\nmaxPromote=0\n";
        let text = format!("{names}{}\n{ARMY}", lines.join("\n"));
        if read(&text).is_some() {
            let (output, kept) = expanded(&text);
            assert_same_game(&text, &output, &mut rng);
            whole += usize::from(kept.is_empty());
        }
    }
    assert!(whole >= 40, "only {whole} were expanded in full");
}

#[test]
fn every_starter_keeps_its_game_and_its_tests() {
    for Starter { text, .. } in Starter::ALL {
        assert_same_game(text, &expanded(text).0, &mut Rng::with_seed(1));
    }
}

#[test]
fn each_kind_of_line_gets_its_table() {
    for (line, table) in [
        ("confine=king: c1-e2", "king:d1\nmorph=!/\"/\"/\"/!!...!/\"\n"),
        ("goal=knight: a6", "knight:b1\nmorph=#.....\n"),
        ("promote=pawn: rook, knight: *6", "maxPromote=1\npromoChoice=RN\n"),
        ("promote=knight: gold: a6", "knight:b1\nmorph=(+G).....\n"),
        ("promoPair=pawn: gold", "promoOffset=6\n"),
        ("capture=bishop: all, -knight: ban", "captureMatrix=/..!6\n"),
        ("once=rook: N", "rook:R:R'N:rook:a1,f1\nmorph=R/\"/\"/\"/\"/\"\nspent rook:R:R:rook:\n"),
        ("oncePerSide=knight: C", "spent knight:N:N:knight::1\n"),
        ("swap=bishop: knight", "moved knight:N:N:knight:\nbishop:B:B'isudW:bishop:c1\n"),
        ("iron=cannon", "iron=6\n"),
    ] {
        let text = format!("maxPromote=0\n{line}\n{ARMY}");
        let (output, kept) = expanded(&text);
        assert!(
            output.contains(table) && kept.is_empty() && !output.contains('~'),
            "{line}\n{output}"
        );
    }
}

#[test]
fn a_partner_that_castles_needs_the_tilde() {
    let (output, _) = expanded(&format!("maxPromote=0\nswap=knight: rook, bishop\n{ARMY}"));
    assert!(output.contains("moved bishop") && output.matches('~').count() == 1, "{output}");
}

#[test]
fn a_line_that_the_diagram_lacks_stays_with_its_names() {
    let lines = "region=centre: c3-d4\nregion=home: *1-*3\nmove=king: D: centre\ngoal=knight: *6, -light\nconfine=rook: home";
    let text = format!("maxPromote=0\n{lines}\n{ARMY}");
    let (output, kept) = expanded(&text);
    assert_eq!(kept, ["move=king: D: centre", "goal=knight: *6, -light"]);
    assert!(kept.iter().all(|line| output.contains(line)) && output.contains("region=centre"));
    assert!(!output.contains("home"), "{output}");
}

#[test]
fn a_count_never_runs_into_a_zero() {
    let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>();
    assert_eq!(spelling::matrix_row(&cells(".....00000!!!!..")), ".....05!4");
}
