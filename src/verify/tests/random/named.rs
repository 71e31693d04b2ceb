//! The lines that state rules by name, to go beside the tables of the Diagram.

use super::inventor::{Inventor, square};

pub fn add_one(inventor: &mut Inventor) {
    let lines: [fn(&mut Inventor); 8] =
        [confine, goal, promote, promote, pair, capture, capture, no_hop];
    inventor.dice.one_of(&lines)(inventor);
}

/// An ID or a name.
fn label(inventor: &mut Inventor, piece: usize) -> String {
    let line = &inventor.draft.pieces[piece];
    if inventor.dice.percent(50) { line.id.clone() } else { line.name.clone() }
}

fn pieces(inventor: &mut Inventor) -> String {
    let [one, other] = [inventor.piece(), inventor.piece()].map(|piece| label(inventor, piece));
    match inventor.dice.number(0..=5) {
        0 => format!("all, -{one}"),
        1 => format!("{one}, {other}"),
        _ => one,
    }
}

fn squares(inventor: &mut Inventor) -> String {
    let mut corner = || {
        square(
            inventor.dice.number(0..=inventor.files - 1),
            inventor.dice.number(0..=inventor.ranks - 1),
        )
    };
    let (block, last) = (format!("{}-{}", corner(), corner()), inventor.ranks);
    match inventor.dice.number(0..=7) {
        0 => format!("*{last}"),
        1 => format!("*3-*{last}, -light"),
        2 => format!("{block},,"),
        3 => format!("{block},,*1-*2"),
        4 => format!("all, -{block}"),
        5 => "a*-b*, *1".to_owned(),
        _ => block,
    }
}

fn confine(inventor: &mut Inventor) {
    let (pieces, squares, name) = (pieces(inventor), squares(inventor), inventor.draft.rules.len());
    inventor.rule(format!("region=yard {name}: {squares}"));
    inventor.rule(format!("confine={pieces}: yard {name}"));
}

fn goal(inventor: &mut Inventor) {
    let (pieces, squares, kind) =
        (pieces(inventor), squares(inventor), inventor.dice.maybe(50, ":hold"));
    inventor.rule(format!("goal={pieces}: {squares}{kind}"));
}

fn promote(inventor: &mut Inventor) {
    let mover = if inventor.dice.percent(75) { "pawn".to_owned() } else { inventor.id() };
    for _ in 0..inventor.dice.number(1..=2) {
        let first = format!("{}{}", inventor.dice.maybe(35, "*"), inventor.officer_id());
        let second = if inventor.dice.percent(50) { mover.clone() } else { inventor.officer_id() };
        let choices = if inventor.dice.percent(50) { first } else { format!("{first}, {second}") };
        let zone = format!("*{}-*{}", inventor.ranks - inventor.dice.number(0..=2), inventor.ranks);
        let squares = if inventor.dice.percent(60) { zone } else { squares(inventor) };
        inventor.rule(format!("promote={mover}: {choices}: {squares}"));
    }
    if inventor.dice.percent(40) {
        inventor.rule_of("holdingsType=1 holdingsType=-1");
        inventor.rule_of("demote=0 demote=1");
    }
}

fn pair(inventor: &mut Inventor) {
    let (first, second) = (inventor.id(), inventor.officer_id());
    inventor.rule(format!("promoPair={first}: {second}"));
    inventor.rule_of("holdingsType=0 holdingsType=1 holdingsType=-1");
    inventor.rule_of("maxPromote=0 maxPromote=1");
}

fn capture(inventor: &mut Inventor) {
    let (movers, victims) = (pieces(inventor), pieces(inventor));
    let effect = match inventor.dice.word("ban unprotected unmoved blast kamikaze become").as_str()
    {
        "become" => format!("become {}", inventor.officer_id()),
        effect => effect.to_owned(),
    };
    inventor.rule(format!("capture={movers}: {victims}: {effect}"));
}

fn no_hop(inventor: &mut Inventor) {
    let (piece, screens) = (inventor.officer(), pieces(inventor));
    let hop = inventor.dice.word("pR cpR gQ pafW");
    inventor.draft.pieces[piece].terms.push(hop);
    let hopper = label(inventor, piece);
    inventor.rule(format!("noHop={hopper}: {screens}"));
}
