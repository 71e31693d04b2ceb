//! The lines that state rules by name. `fixtures/cases/named.txt` has how they play.

use super::*;
use crate::{Definition, Options, Start, Target};

fn with(lines: &str) -> String {
    format!("{lines}\n{}", CHESS.replace("promoChoice=QRBN\n", ""))
}

fn read(text: &str) -> Definition {
    Definition::read("game", text.as_bytes(), None).unwrap()
}

fn below(piece: &str, morph: &str) -> String {
    let line = CHESS.lines().find(|line| line.starts_with(piece)).unwrap();
    with("").replace(line, &format!("{line}\nmorph={morph}"))
}

#[test]
fn a_named_line_builds_the_model_of_the_diagrams_notation() {
    for (named, positional) in [
        (
            "promoChoice=QRBN\ngoal=king: d4-e5",
            below("king", "///...##.../\"") + "\npromoChoice=QRBN",
        ),
        ("region=home: *1-*4\nconfine=N: home", below("knight", "!/\"3")),
        ("goal=Knight: a*, -*1-*7: hold", below("knight", "$.......")),
        ("atomicCheck=1\ncapture=all: all: blast", with("atomicCheck=1\ncaptureMatrix=.@6/\"5")),
        ("capture=pawn: all, -K: become Q", with("captureMatrix=.Q5")),
        ("promote=pawn: queen, rook: *8", with("promoChoice=QR")),
        (
            "promote=P: Q: *8\npromote=P: N: *7-*8\npromote=P: P: *7",
            with("promoZone=2\npromoChoice=Q1N!P"),
        ),
        (
            "promoPair=knight: bishop\npromoPair=P: N\nmaxPromote=2\npromoZone=3\ngoal=P: *8",
            below("pawn", "#") + "\npromoOffset=1\nmaxPromote=2\npromoZone=3",
        ),
        ("group=Heavy: queen, R\niron=heavy, -Q\nroyal=king", with("iron=4")),
        (
            "promoChoice=queen, *all, -K, -pawn\nholdingsType=1",
            with("promoChoice=Q*N*B*R\nholdingsType=1"),
        ),
        ("shuffle=knight, !bishop", with("shuffle=N!B")),
        ("shuffle=N, B, Q", with("shuffle=NBQ")),
        ("shuffle=all, -pawn, -K, -R", with("shuffle=NBQ")),
    ] {
        assert_means(&with(named), &positional);
    }
}

#[test]
fn named_lines_mean_the_same_in_any_order_and_on_one_line() {
    let lines = "confine=court: all, -hill\ngroup=court: K, heavy\ngroup=heavy: queen, rook\n\
                 region=hill: d4-e5\ncapture=knight: all, -K: become queen\ngoal=B: hill: hold";
    let reversed: Vec<_> = lines.lines().rev().collect();
    assert_means(&format!("{CHESS}{}", reversed.join("\n")), &format!("{lines}\n{CHESS}"));
    assert_means(&format!("{lines}\n{CHESS}").replace('\n', " "), &format!("{lines}\n{CHESS}"));
}

#[test]
fn a_plain_promote_keeps_the_include() {
    let target = |lines| read(&with(lines)).build(&Options::default()).unwrap().0.target();
    assert_eq!(target("promote=pawn: queen, knight: *8"), Target::Betza);
    assert_eq!(target("promote=pawn: queen, knight: *8, -a8"), Target::Standalone);
}

#[test]
fn the_preset_speaks_of_the_named_region() {
    let text = "region=palace: d1-f3\nconfine=general: palace\nmaxPromote=0\ngeneral:K:W:king:d1";
    let refusal = read(text).replay(&Start::default(), Some(Target::Standalone), &["d1-c1"]);
    assert!(refusal.unwrap_err().to_string().contains("The general may not leave the palace."));
}

#[test]
fn many_large_morphs_play_as_in_the_engine() {
    let piece = |at| format!("confine=p{at}: all, -b{at}\np{at}:P{at}:W:p:a{at}\n");
    let pieces: String = (2..=20).map(piece).collect();
    let definition = read(&format!("files=40\nranks=40\nmaxPromote=0\n{pieces}{KING}"));
    let (preset, _) = definition.build(&Options::default()).unwrap();
    assert!(preset.to_text().contains("morphRows"));
    let legal = |via| definition.replay(&Start::default(), via, &[]).unwrap().plies.remove(0).legal;
    assert_eq!(legal(None).join(" "), "a2-a1 a20-a21 e1-d1 e1-d2 e1-e2 e1-f1 e1-f2");
    assert_eq!(legal(Some(Target::Standalone)), legal(None));
}

#[test]
fn an_error_marks_the_word_and_gives_the_nearest() {
    for (line, code, word, help) in [
        ("confine=knigt: *1", "no-such-type", "knigt", "`knight`"),
        ("confine=n: *1", "no-such-type", "n", "`N`"),
        ("confine=knight rook: *1", "no-such-type", "knight rook", "commas"),
        ("group=court: K\nroyal=cort", "no-such-type", "cort", "`court`"),
        ("promote=P: Q, *rok: *8", "no-such-type", "rok", "`rook`"),
        ("capture=P: Q: become quen", "no-such-type", "quen", "`queen`"),
        ("region=palace: d1\nconfine=K: palce", "bad-square", "palce", "`palace`"),
        ("goal=K: drak", "bad-square", "drak", "`dark`"),
        ("goal=K: a1,,b1,,c1", "bad-square", "a1,,b1,,c1", "White's squares"),
        ("goal=K: d4-d9", "off-board", "d4-d9", "a1 to h8"),
        ("goal=K: *0", "off-board", "*0", "a1 to h8"),
        ("goal=K: j*", "off-board", "j*", "a1 to h8"),
        ("goal=K: d4: hodl", "unknown-value", "hodl", "`hold`"),
        ("capture=P: Q: blats", "unknown-value", "blats", "`blast`"),
        ("test=e2-e4: ilegal", "unknown-value", "ilegal", "legal`"),
        ("goal=K", "bad-fields", "K", "goal=PIECES: SQUARES"),
        ("confine=K: a1: b1", "bad-fields", "b1", "confine=PIECES: SQUARES"),
        ("confine=*K: a1", "bad-fields", "*K", "promote"),
        ("noHop=own K: P", "bad-fields", "own K", "capture"),
        ("capture=P: Q: become", "bad-fields", "become", "become queen"),
        ("test=: legal", "bad-fields", "test=: legal", "moves"),
        ("confine=-K: a1", "empty-list", "-K", "all, -king"),
        ("confine=K: a1, -a*", "empty-list", "a1, -a*", "name some"),
        ("group=rook: K", "name-taken", "rook", "another name"),
        ("region=a1: b1", "name-taken", "a1", "another name"),
        ("region=x: y\nregion=y: x", "circular-list", "x", "write one"),
        ("promoPair=pawn: Q, R", "several-types", "Q, R", "just one"),
        ("promoPair=pawn: P", "no-twin", "P", "another type"),
        ("noHop=rook: all", "idle-extension", "noHop=rook: all", "`p`"),
        ("capture=K: own P: ban", "idle-extension", "capture=K: own P: ban", "`d`"),
        ("confine K: a1", "lost-equals", "confine K: a1", "confine=K: a1"),
        ("confien=K: a1", "unknown-parameter", "confien", "`confine`"),
        ("Also confine=K: a1", "buried-parameter", "confine=K: a1", "new line"),
        ("promote=P: Q,\nR: *8", "bad-fields", "P: Q,", "promote="),
        ("perpetual=1", "unknown-parameter", "perpetual", "`perpetualCheck`"),
        ("flyingGenerals=1", "unknown-parameter", "flyingGenerals", "`facingKings`"),
        ("movesPerTurn=2", "unknown-parameter", "movesPerTurn", "several moves"),
        ("perpetualCheck=los", "unknown-value", "los", "loss"),
        ("repetitionResult=drawn", "unknown-value", "drawn", "draw"),
        ("checkmate=lsos", "unknown-value", "lsos", "loss"),
        ("piecesLeft=1: lsos", "unknown-value", "lsos", "loss"),
    ] {
        let text = with(line);
        assert_eq!(errors(&text).first(), Some(&(code, word)), "{line}");
        let findings = load(text.as_bytes(), None).reading.diagnostics;
        let given =
            findings.into_iter().find(|finding| finding.code == code).unwrap().help.unwrap();
        assert!(given.contains(help), "{line}: {given}");
    }
}

#[test]
fn one_case_has_one_effect() {
    for text in [
        with("goal=K: *8\nconfine=K: *1-*7"),
        with("goal=P: *8\npromote=P: Q: a8"),
        with("goal=K: *8\ngoal=K: a8: hold"),
        with("capture=all: all: blast\ncapture=P: Q: ban"),
        with("captureMatrix=.!\ncapture=P: P: blast"),
        with("promoPair=P: Q\npromoPair=P: R"),
        with("holdingsType=-1\npromoPair=P: Q\npromoPair=N: Q"),
        below("king", "!") + "\ngoal=K: *8",
    ] {
        let codes: Vec<_> = errors(&text).into_iter().map(|(code, _)| code).collect();
        assert_eq!(codes, ["conflicting-rules"], "{text}");
    }
    assert_eq!(errors(&with("goal=K: *8\ngoal=K: a*\ncapture=P: Q: ban\ncapture=all: Q: ban")), []);
}
