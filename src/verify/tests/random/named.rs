//! The lines that state rules by name, to go beside the tables of the Diagram.

use super::inventor::{Inventor, square};

pub fn add_one(it: &mut Inventor) {
    let lines: [fn(&mut Inventor); 8] =
        [confine, goal, promote, promote, pair, capture, capture, no_hop];
    it.dice.one_of(&lines)(it);
}

/// An ID or a name.
fn label(it: &mut Inventor, piece: usize) -> String {
    let line = &it.draft.pieces[piece];
    if it.dice.percent(50) { line.id.clone() } else { line.name.clone() }
}

fn pieces(it: &mut Inventor) -> String {
    let [one, other] = [it.piece(), it.piece()].map(|piece| label(it, piece));
    match it.dice.number(0..=5) {
        0 => format!("all, -{one}"),
        1 => format!("{one}, {other}"),
        _ => one,
    }
}

fn squares(it: &mut Inventor) -> String {
    let mut corner = || square(it.dice.number(0..=it.files - 1), it.dice.number(0..=it.ranks - 1));
    let (block, last) = (format!("{}-{}", corner(), corner()), it.ranks);
    match it.dice.number(0..=7) {
        0 => format!("*{last}"),
        1 => format!("*3-*{last}, -light"),
        2 => format!("{block},,"),
        3 => format!("{block},,*1-*2"),
        4 => format!("all, -{block}"),
        5 => "a*-b*, *1".to_owned(),
        _ => block,
    }
}

fn confine(it: &mut Inventor) {
    let (pieces, squares, name) = (pieces(it), squares(it), it.draft.rules.len());
    it.rule(format!("region=yard {name}: {squares}"));
    it.rule(format!("confine={pieces}: yard {name}"));
}

fn goal(it: &mut Inventor) {
    let (pieces, squares, kind) = (pieces(it), squares(it), it.dice.maybe(50, ":hold"));
    it.rule(format!("goal={pieces}: {squares}{kind}"));
}

fn promote(it: &mut Inventor) {
    let mover = if it.dice.percent(75) { "pawn".to_owned() } else { it.id() };
    for _ in 0..it.dice.number(1..=2) {
        let first = format!("{}{}", it.dice.maybe(35, "*"), it.officer_id());
        let second = if it.dice.percent(50) { mover.clone() } else { it.officer_id() };
        let choices = if it.dice.percent(50) { first } else { format!("{first}, {second}") };
        let zone = format!("*{}-*{}", it.ranks - it.dice.number(0..=2), it.ranks);
        let squares = if it.dice.percent(60) { zone } else { squares(it) };
        it.rule(format!("promote={mover}: {choices}: {squares}"));
    }
    if it.dice.percent(40) {
        it.rule_of("holdingsType=1 holdingsType=-1");
        it.rule_of("demote=0 demote=1");
    }
}

fn pair(it: &mut Inventor) {
    let (first, second) = (it.id(), it.officer_id());
    it.rule(format!("promoPair={first}: {second}"));
    it.rule_of("holdingsType=0 holdingsType=1 holdingsType=-1");
    it.rule_of("maxPromote=0 maxPromote=1");
}

fn capture(it: &mut Inventor) {
    let (movers, victims) = (pieces(it), pieces(it));
    let effect = match it.dice.word("ban unprotected unmoved blast kamikaze become").as_str() {
        "become" => format!("become {}", it.officer_id()),
        effect => effect.to_owned(),
    };
    it.rule(format!("capture={movers}: {victims}: {effect}"));
}

fn no_hop(it: &mut Inventor) {
    let (piece, screens) = (it.officer(), pieces(it));
    let hop = it.dice.word("pR cpR gQ pafW");
    it.draft.pieces[piece].terms.push(hop);
    let hopper = label(it, piece);
    it.rule(format!("noHop={hopper}: {screens}"));
}
