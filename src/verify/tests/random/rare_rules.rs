//! The rules that set a random variant apart from the orthodox ones.

use super::draft::PieceLine;
use super::inventor::{Inventor, square};
use super::{checks, copiers, extensions, terms};

type Addition = fn(&mut Inventor);

/// Each with its weight.
const ADDITIONS: &[(usize, Addition)] = &[
    (22, rare_term),
    (5, morph),
    (5, matrix),
    (2, twin),
    (2, choice_sets),
    (3, drops),
    (1, shogi),
    (1, gate),
    (1, conversion),
    (2, shuffle),
    (4, spell),
    (3, trade_ban),
    (1, succession),
    (1, baring),
    (3, royals),
    (2, holes),
    (2, castling),
    (1, apostrophe),
    (3, copiers::mix),
    (2, extensions::self_destruction),
    (2, extensions::fast_castling),
    (2, extensions::safe_leap),
    (2, extensions::free_trade),
    (2, extensions::brouhaha),
    (2, extensions::no_drop_mate),
    (2, extensions::demote),
    (2, extensions::must_capture),
    (2, extensions::vital),
    (2, extensions::check_limit),
    (2, checks::facing_kings),
    (2, checks::give_check),
    (2, checks::duple_check),
    (2, checks::atomic_check),
    (4, checks::returning_victims),
    (2, extensions::other_results),
    (2, extensions::pieces_left),
    (3, extensions::perpetual_check),
    (2, extensions::drop_either),
    (2, extensions::race),
    (3, extensions::zoned),
    (5, extensions::once),
    (2, extensions::swap),
];

pub fn add_one(inventor: &mut Inventor) {
    let urn = ADDITIONS.iter().flat_map(|&(weight, addition)| vec![addition; weight]);
    inventor.dice.one_of(&urn.collect::<Vec<_>>())(inventor);
}

fn rare_term(it: &mut Inventor) {
    let (piece, term) = (it.piece(), terms::rare(it.dice));
    let at = it.dice.number(0..=it.draft.pieces[piece].terms.len());
    it.draft.pieces[piece].terms.insert(at, term);
    if it.draft.pieces[piece].white.is_empty() {
        it.put_anywhere(piece);
    }
}

fn apostrophe(it: &mut Inventor) {
    let piece = it.piece();
    exempt_a_term(it, piece);
}

pub fn exempt_a_term(it: &mut Inventor, piece: usize) {
    let terms = &mut it.draft.pieces[piece].terms;
    let at = it.dice.number(0..=terms.len() - 1);
    terms[at].push('\'');
}

/// Two words of `list`, where `ID` stands for that of any type.
fn symbols(it: &mut Inventor, list: &str) -> String {
    let mut symbol = || match it.dice.word(list) {
        word if word == "ID" => format!("({})", it.id()),
        word => word,
    };
    format!("{} {}", symbol(), symbol())
}

fn morph(it: &mut Inventor) {
    let piece = it.piece();
    give_morph(it, piece, "ID ID ID 1 * 2 + ! ! = # $");
}

pub fn give_morph(it: &mut Inventor, piece: usize, list: &str) {
    let symbols = symbols(it, list);
    if symbols.contains('2') || it.dice.percent(20) {
        choice_sets(it);
    }
    if symbols.contains('+') {
        it.rule("promoOffset=1".to_owned());
    }
    let cells = format!(". . {symbols}");
    let rank = |_| match it.dice.number(0..=4) {
        0 | 1 => String::new(),
        2 => it.dice.word(&symbols),
        _ => (0..it.dice.number(2..=it.files)).map(|_| it.dice.word(&cells)).collect(),
    };
    let table: Vec<_> = (0..it.ranks).map(rank).collect();
    it.draft.pieces[piece].below.insert(0, format!("morph={}", table.join("/")));
    if it.dice.percent(25) {
        exempt_a_term(it, piece);
    }
}

fn matrix(it: &mut Inventor) {
    let (types, symbols) = (it.types(), symbols(it, "ID ID ! ! ^ $ ? ? @ @ ~ 0"));
    let row = |_| {
        let density = *it.dice.one_of(&[0, 0, 25, 50, 100]);
        let entry = |column| match it.dice.percent(if column == 0 { density / 4 } else { density })
        {
            true => it.dice.word(&symbols),
            false => ".".to_owned(),
        };
        (0..=2 * types).map(entry).collect::<String>().trim_end_matches('.').to_owned()
    };
    let rows: Vec<_> = (0..types).map(row).collect();
    it.rule(format!("captureMatrix={}", rows.join("/")));
    if symbols.contains('@') {
        it.rule_of("atomicCapture=0 atomicCapture=1");
        it.rule_of("blastZone=K blastZone=W blastZone=F blastZone=fW blastZone=N");
    }
    if it.dice.percent(30) {
        apostrophe(it);
    }
}

/// A move that each piece, or each side, may make once.
fn twin(it: &mut Inventor) {
    let (piece, at) = (it.piece(), it.types());
    let original = it.draft.pieces[piece].clone();
    let (name, id) = (format!("spent {}", original.name), original.id.clone());
    let mut twin = PieceLine { name, white: Vec::new(), below: Vec::new(), ..original };
    let mut symbol = format!("({id})");
    if it.dice.percent(40) {
        (twin.hand, symbol) = (Some("1".to_owned()), "2".to_owned());
        let first = it.officer_id();
        it.rule(format!("promoChoice={first}/*{id}"));
    }
    it.draft.pieces.insert(at, twin);
    let once = if it.dice.percent(70) { terms::orthodox(it.dice) } else { terms::rare(it.dice) };
    let original = &mut it.draft.pieces[piece];
    original.terms.iter_mut().for_each(|term| term.push('\''));
    original.terms.push(once);
    original.below.insert(0, format!("morph={symbol}/\"{}", it.ranks - 1));
    it.rule("royal=K".to_owned());
}

pub fn stock(it: &mut Inventor, piece: usize) {
    it.draft.pieces[piece].hand = Some(it.dice.word("1 1 2 1,0 0,2"));
}

fn choice_sets(it: &mut Inventor) {
    let mut set = || {
        let entry = |_| {
            let (piece, mark) = (it.piece(), it.dice.word("_ _ * * !"));
            if it.dice.percent(40) {
                stock(it, piece);
            }
            mark + &it.draft.pieces[piece].id + &it.dice.maybe(15, "1 2")
        };
        [0, 1].map(entry).join(",")
    };
    let line = format!("promoChoice={}/{}", set(), set());
    it.rule(line);
    it.rule_of("holdingsType=0 holdingsType=1 holdingsType=1 holdingsType=-1");
    it.rule_of("maxPromote=1 maxPromote=2");
}

fn drops(it: &mut Inventor) {
    it.rule_of("holdingsType=0 holdingsType=1 holdingsType=-1 holdingsType=-1");
    for _ in 0..2 {
        let (piece, term) = (it.piece(), it.dice.word("@ @ @3 f@ j@ fj@4"));
        it.draft.pieces[piece].terms.push(term);
        if it.dice.percent(60) {
            stock(it, piece);
        }
    }
}

fn shogi(it: &mut Inventor) {
    it.rule_of("promoOffset=1 promoOffset=2 promoOffset=2");
    it.rule_of("maxPromote=1 maxPromote=2");
    it.rule_of("promoChoice=+");
    it.rule_of("promoZone=1 promoZone=2");
    it.rule_of("holdingsType=0 holdingsType=1 holdingsType=-1");
}

fn gate(it: &mut Inventor) {
    let mut ids = String::new();
    for _ in 0..it.dice.number(1..=2) {
        let piece = it.piece();
        stock(it, piece);
        ids += &it.draft.pieces[piece].id;
    }
    it.rule(format!("gate={ids}"));
}

fn conversion(it: &mut Inventor) {
    let piece = it.officer();
    it.draft.pieces[piece].white.clear();
    for _ in 0..20 {
        if it.draft.pieces[piece].white.len() < 2 {
            it.put_anywhere(piece);
        }
    }
    let term = it.dice.word("iW iW imW iF iK iN iR inD iudW");
    it.draft.pieces[piece].terms.push(term);
    it.rule(format!("conversion={}", piece + 1));
}

fn shuffle(it: &mut Inventor) {
    it.rule_of(
        "shuffle=RNK shuffle=RNBQK shuffle=N!RK shuffle=NB shuffle=RN,NK shuffle=:RN shuffle=!NR \
         shuffle=N!BRQK shuffle=PN shuffle=KN shuffle=RK",
    );
}

fn spell(it: &mut Inventor) {
    let caster = it.piece() + 1;
    it.rule_of("spell=burn spell=freeze spell=freeze spell=protect spell=protect");
    it.rule(format!("trackPieces={caster}"));
    it.rule_of("trackedTypes=1 trackedTypes=1 trackedTypes=2");
    it.rule_of("spellZone=K spellZone=W spellZone=F spellZone=N spellZone=fW");
}

fn trade_ban(it: &mut Inventor) {
    let name = it.dice.word("iron protected protected counterStrike counterStrike antiTrade");
    for _ in 0..it.dice.number(1..=2) {
        let number = it.piece() + 1;
        it.rule(format!("{name}={number}"));
    }
}

fn succession(it: &mut Inventor) {
    let (king, heir) = (it.king(), it.officer());
    it.draft.pieces[king].terms.push("dU".to_owned());
    it.put_anywhere(heir);
    it.rule(format!("succession={}", heir + 1));
}

fn baring(it: &mut Inventor) {
    it.rule_of("baring=0 baring=1 baring=2 baring=3");
}

fn royals(it: &mut Inventor) {
    let king = it.king();
    match it.dice.number(0..=5) {
        0 => it.draft.pieces[king].white.clear(),
        1 | 2 => (0..2).for_each(|_| it.put_anywhere(king)),
        _ => {
            let id = it.id();
            it.rule(format!("royal=K{id}"));
        }
    }
    it.rule_of("extinction=0 extinction=0 extinction=1 extinction=2 extinction=3 extinction=3");
}

fn holes(it: &mut Inventor) {
    let hole = |_| square(it.dice.number(0..=it.files - 1), it.dice.number(2..=it.ranks - 3));
    let white = [0, 1].map(hole).to_vec();
    let terms = vec![String::new()];
    it.draft.pieces.push(PieceLine { name: "hole".to_owned(), terms, white, ..Default::default() });
}

fn castling(it: &mut Inventor) {
    let piece = if it.dice.percent(75) { it.king() } else { it.piece() };
    let form = it.dice.word("isO1 isO2 ijsO1 ijrO2 sO2 sO1 ifO2 ivO1 iO2 ilO3 isO2' iisO2");
    it.draft.pieces[piece].terms.push(form);
    for file in [0, it.files - 1] {
        it.put(1, file, it.back_rank);
    }
    it.rule_of("castleFlip=0 castleFlip=1");
}
