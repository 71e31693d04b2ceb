//! The rare rules that refine others. Each also adds what it needs in order to come into play.

use super::inventor::Inventor;
use super::rare_rules::stock;
use super::terms;

/// Kamikazes, or blasts that spare some types.
pub fn self_destruction(it: &mut Inventor) {
    let (types, symbols) = (it.types(), it.dice.one_of(&["0", "0", "@", "@", "0 @"]).to_owned());
    let row = |_| match it.dice.percent(50) {
        true => format!(".{}{}", it.dice.word(symbols), it.dice.number(types - 1..=2 * types)),
        false => String::new(),
    };
    let rows: Vec<_> = (0..types).map(row).collect();
    it.rule(format!("captureMatrix={}", rows.join("/")));
    if symbols.contains('@') {
        let id = it.id();
        it.rule(format!("blastImmune=P,{id}"));
        it.rule_of("atomicCapture=0 atomicCapture=1");
    }
}

pub fn fast_castling(it: &mut Inventor) {
    let piece = if it.dice.percent(85) { it.king() } else { it.piece() };
    let form = it.dice.word("ispO1ispO2 ispO1ispO2ispO3 ispO1 ispO2 ijspO1 spO1 ilpO2 ispO1' ipO1");
    it.draft.pieces[piece].terms.push(form);
    for file in [0, it.files - 1] {
        it.put(1, file, it.back_rank);
    }
}

pub fn safe_leap(it: &mut Inventor) {
    let king = it.king();
    let form = it.dice.word("imAimDimN imAimDimN iN iD iH iC iZ inD imU ioN iW2 iafsW iiN iudD");
    it.draft.pieces[king].terms.push(form);
    it.rule_of("safeLeap=1");
}

pub fn free_trade(it: &mut Inventor) {
    let lion = it.officer();
    let form = it.dice.word("KcaK KDcafK NcaK KADcafmcK KucW");
    it.draft.pieces[lion].terms.push(form);
    (0..2).for_each(|_| it.put_anywhere(lion));
    it.rule(format!("protected={}", lion + 1));
    it.rule_of("adjacentTrade=0 adjacentTrade=1 adjacentTrade=1");
    if it.dice.percent(70) {
        let id = it.id();
        it.rule(format!("bridge=P,{id}"));
    }
}

pub fn brouhaha(it: &mut Inventor) {
    let placed: Vec<String> = it.draft.pieces.iter().flat_map(|line| line.white.clone()).collect();
    if placed.is_empty() {
        return;
    }
    let count = it.dice.number(1..=4);
    let squares: Vec<_> = (0..count).map(|_| it.dice.one_of(&placed).clone()).collect();
    it.rule(format!("brouhaha={}", squares.join(",")));
}

pub fn no_drop_mate(it: &mut Inventor) {
    it.rule_of("holdingsType=-1");
    for _ in 0..2 {
        let piece = it.piece();
        stock(it, piece);
        it.rule(format!("noDropMate={}", piece + 1));
    }
}

pub fn demote(it: &mut Inventor) {
    it.rule_of("demote=1");
    it.rule_of("holdingsType=-1 holdingsType=-1 holdingsType=-1 holdingsType=1");
    it.rule_of("maxPromote=1 maxPromote=2");
    it.rule(format!("promoZone={}", it.back_rank + 2));
}

pub fn must_capture(it: &mut Inventor) {
    it.rule_of("mustCapture=1");
    if it.dice.percent(40) {
        it.rule_of("royal=0");
    }
}

pub fn vital(it: &mut Inventor) {
    let ids = [it.id(), it.id()].join(",");
    it.rule(format!("vital={ids}"));
    if it.dice.percent(40) {
        it.rule_of("royal=0");
    }
}

pub fn check_limit(it: &mut Inventor) {
    it.rule_of("checkLimit=1 checkLimit=2 checkLimit=3 checkLimit=5");
}

fn moves(it: &mut Inventor) -> String {
    match it.dice.number(0..=3) {
        0 => terms::rare(it.dice),
        1 => terms::orthodox(it.dice),
        _ => it.dice.word("N C K Q W' udW udK ucK DA fmnnD"),
    }
}

fn pieces(it: &mut Inventor) -> String {
    match it.dice.number(0..=5) {
        0 => "all".to_owned(),
        1 => format!("P, {}", it.id()),
        _ => it.id(),
    }
}

pub fn zoned(it: &mut Inventor) {
    let (pieces, moves) = (pieces(it), moves(it));
    let squares = "all light dark *1-*2 *3-*4 a*-b* b2-d4,-c3 *2,, ,,a*-c*";
    let (from, to) = (it.dice.word(squares), it.dice.maybe(40, squares));
    it.rule(format!("move={pieces}: {moves}: {from}{}{to}", if to.is_empty() { "" } else { ": " }));
}

pub fn once(it: &mut Inventor) {
    for _ in 0..it.dice.number(1..=2) {
        let (line, pieces, moves) = (it.dice.word("once once oncePerSide"), pieces(it), moves(it));
        it.rule(format!("{line}={pieces}: {moves}"));
    }
}

pub fn swap(it: &mut Inventor) {
    let (pieces, partners, leaps) = (pieces(it), pieces(it), it.dice.word("sW K KN sD W'"));
    it.rule(format!("swap={pieces}: {partners}: {leaps}"));
}

pub fn other_results(it: &mut Inventor) {
    it.rule_of("checkmate=loss checkmate=draw repetitionResult=win repetitionResult=loss repetitionResult=white repetitionResult=black");
}

pub fn pieces_left(it: &mut Inventor) {
    let (count, result) = (it.dice.number(1..=6), it.dice.word("win loss draw"));
    it.rule(format!("piecesLeft={count}: {result}"));
}

pub fn perpetual_check(it: &mut Inventor) {
    it.rule_of("perpetualCheck=loss");
    it.rule_of("repetition=2 repetition=2 repetition=3");
}

pub fn drop_either(it: &mut Inventor) {
    let (piece, face) = (it.officer(), it.officer());
    stock(it, piece);
    it.rule(format!("promoPair={}: {}", it.draft.pieces[piece].name, it.draft.pieces[face].name));
    it.rule_of("holdingsType=-1");
    it.rule_of("dropEither=1");
}

pub fn race(it: &mut Inventor) {
    let (piece, rank) = (it.officer(), it.back_rank + it.dice.number(2..=3));
    it.rule(format!("goal={}: *{rank}: race", it.draft.pieces[piece].name));
}
