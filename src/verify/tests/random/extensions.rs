//! The rare rules that refine others. Each also adds what it needs in order to come into play.

use super::inventor::Inventor;
use super::rare_rules::stock;
use super::terms;

/// Kamikazes, or blasts that spare some types.
pub fn self_destruction(inventor: &mut Inventor) {
    let (types, symbols) =
        (inventor.types(), inventor.dice.one_of(&["0", "0", "@", "@", "0 @"]).to_owned());
    let row = |_| match inventor.dice.percent(50) {
        true => format!(
            ".{}{}",
            inventor.dice.word(symbols),
            inventor.dice.number(types - 1..=2 * types)
        ),
        false => String::new(),
    };
    let rows: Vec<_> = (0..types).map(row).collect();
    inventor.rule(format!("captureMatrix={}", rows.join("/")));
    if symbols.contains('@') {
        let id = inventor.id();
        inventor.rule(format!("blastImmune=P,{id}"));
        inventor.rule_of("atomicCapture=0 atomicCapture=1");
    }
}

pub fn fast_castling(inventor: &mut Inventor) {
    let piece = if inventor.dice.percent(85) { inventor.king() } else { inventor.piece() };
    let form =
        inventor.dice.word("ispO1ispO2 ispO1ispO2ispO3 ispO1 ispO2 ijspO1 spO1 ilpO2 ispO1' ipO1");
    inventor.draft.pieces[piece].terms.push(form);
    for file in [0, inventor.files - 1] {
        inventor.put(1, file, inventor.back_rank);
    }
}

pub fn safe_leap(inventor: &mut Inventor) {
    let king = inventor.king();
    let form =
        inventor.dice.word("imAimDimN imAimDimN iN iD iH iC iZ inD imU ioN iW2 iafsW iiN iudD");
    inventor.draft.pieces[king].terms.push(form);
    inventor.rule_of("safeLeap=1");
}

pub fn free_trade(inventor: &mut Inventor) {
    let lion = inventor.officer();
    let form = inventor.dice.word("KcaK KDcafK NcaK KADcafmcK KucW");
    inventor.draft.pieces[lion].terms.push(form);
    (0..2).for_each(|_| inventor.put_anywhere(lion));
    inventor.rule(format!("protected={}", lion + 1));
    inventor.rule_of("adjacentTrade=0 adjacentTrade=1 adjacentTrade=1");
    if inventor.dice.percent(70) {
        let id = inventor.id();
        inventor.rule(format!("bridge=P,{id}"));
    }
}

pub fn brouhaha(inventor: &mut Inventor) {
    let placed: Vec<String> =
        inventor.draft.pieces.iter().flat_map(|line| line.white.clone()).collect();
    if placed.is_empty() {
        return;
    }
    let count = inventor.dice.number(1..=4);
    let squares: Vec<_> = (0..count).map(|_| inventor.dice.one_of(&placed).clone()).collect();
    inventor.rule(format!("brouhaha={}", squares.join(",")));
}

pub fn no_drop_mate(inventor: &mut Inventor) {
    inventor.rule_of("holdingsType=-1");
    for _ in 0..2 {
        let piece = inventor.piece();
        stock(inventor, piece);
        inventor.rule(format!("noDropMate={}", piece + 1));
    }
}

pub fn demote(inventor: &mut Inventor) {
    inventor.rule_of("demote=1");
    inventor.rule_of("holdingsType=-1 holdingsType=-1 holdingsType=-1 holdingsType=1");
    inventor.rule_of("maxPromote=1 maxPromote=2");
    inventor.rule(format!("promoZone={}", inventor.back_rank + 2));
}

pub fn must_capture(inventor: &mut Inventor) {
    inventor.rule_of("mustCapture=1");
    if inventor.dice.percent(40) {
        inventor.rule_of("royal=0");
    }
}

pub fn vital(inventor: &mut Inventor) {
    let ids = [inventor.id(), inventor.id()].join(",");
    inventor.rule(format!("vital={ids}"));
    if inventor.dice.percent(40) {
        inventor.rule_of("royal=0");
    }
}

pub fn check_limit(inventor: &mut Inventor) {
    inventor.rule_of("checkLimit=1 checkLimit=2 checkLimit=3 checkLimit=5");
}

fn moves(inventor: &mut Inventor) -> String {
    match inventor.dice.number(0..=3) {
        0 => terms::rare(inventor.dice),
        1 => terms::orthodox(inventor.dice),
        _ => inventor.dice.word("N C K Q W' udW udK ucK DA fmnnD"),
    }
}

fn pieces(inventor: &mut Inventor) -> String {
    match inventor.dice.number(0..=5) {
        0 => "all".to_owned(),
        1 => format!("P, {}", inventor.id()),
        _ => inventor.id(),
    }
}

pub fn zoned(inventor: &mut Inventor) {
    let (pieces, moves) = (pieces(inventor), moves(inventor));
    let squares = "all light dark *1-*2 *3-*4 a*-b* b2-d4,-c3 *2,, ,,a*-c*";
    let (from, to) = (inventor.dice.word(squares), inventor.dice.maybe(40, squares));
    inventor.rule(format!(
        "move={pieces}: {moves}: {from}{}{to}",
        if to.is_empty() { "" } else { ": " }
    ));
}

pub fn once(inventor: &mut Inventor) {
    for _ in 0..inventor.dice.number(1..=2) {
        let (line, pieces, moves) =
            (inventor.dice.word("once once oncePerSide"), pieces(inventor), moves(inventor));
        inventor.rule(format!("{line}={pieces}: {moves}"));
    }
}

pub fn swap(inventor: &mut Inventor) {
    let (pieces, partners, leaps) =
        (pieces(inventor), pieces(inventor), inventor.dice.word("sW K KN sD W'"));
    inventor.rule(format!("swap={pieces}: {partners}: {leaps}"));
}

pub fn other_results(inventor: &mut Inventor) {
    inventor.rule_of("checkmate=loss checkmate=draw repetitionResult=win repetitionResult=loss repetitionResult=white repetitionResult=black");
}

pub fn pieces_left(inventor: &mut Inventor) {
    let (count, result) = (inventor.dice.number(1..=6), inventor.dice.word("win loss draw"));
    inventor.rule(format!("piecesLeft={count}: {result}"));
}

pub fn perpetual_check(inventor: &mut Inventor) {
    inventor.rule_of("perpetualCheck=loss");
    inventor.rule_of("repetition=2 repetition=2 repetition=3");
}

pub fn drop_either(inventor: &mut Inventor) {
    let (piece, face) = (inventor.officer(), inventor.officer());
    stock(inventor, piece);
    inventor.rule(format!(
        "promoPair={}: {}",
        inventor.draft.pieces[piece].name, inventor.draft.pieces[face].name
    ));
    inventor.rule_of("holdingsType=-1");
    inventor.rule_of("dropEither=1");
}

pub fn race(inventor: &mut Inventor) {
    let (piece, rank) = (inventor.officer(), inventor.back_rank + inventor.dice.number(2..=3));
    inventor.rule(format!("goal={}: *{rank}: race", inventor.draft.pieces[piece].name));
}
