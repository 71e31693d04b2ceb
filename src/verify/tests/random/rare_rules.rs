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

fn rare_term(inventor: &mut Inventor) {
    let (piece, term) = (inventor.piece(), terms::rare(inventor.dice));
    let at = inventor.dice.number(0..=inventor.draft.pieces[piece].terms.len());
    inventor.draft.pieces[piece].terms.insert(at, term);
    if inventor.draft.pieces[piece].white.is_empty() {
        inventor.put_anywhere(piece);
    }
}

fn apostrophe(inventor: &mut Inventor) {
    let piece = inventor.piece();
    exempt_a_term(inventor, piece);
}

pub fn exempt_a_term(inventor: &mut Inventor, piece: usize) {
    let terms = &mut inventor.draft.pieces[piece].terms;
    let at = inventor.dice.number(0..=terms.len() - 1);
    terms[at].push('\'');
}

/// Two words of `list`, where `ID` stands for that of any type.
fn symbols(inventor: &mut Inventor, list: &str) -> String {
    let mut symbol = || match inventor.dice.word(list) {
        word if word == "ID" => format!("({})", inventor.id()),
        word => word,
    };
    format!("{} {}", symbol(), symbol())
}

fn morph(inventor: &mut Inventor) {
    let piece = inventor.piece();
    give_morph(inventor, piece, "ID ID ID 1 * 2 + ! ! = # $");
}

pub fn give_morph(inventor: &mut Inventor, piece: usize, list: &str) {
    let symbols = symbols(inventor, list);
    if symbols.contains('2') || inventor.dice.percent(20) {
        choice_sets(inventor);
    }
    if symbols.contains('+') {
        inventor.rule("promoOffset=1".to_owned());
    }
    let cells = format!(". . {symbols}");
    let rank = |_| match inventor.dice.number(0..=4) {
        0 | 1 => String::new(),
        2 => inventor.dice.word(&symbols),
        _ => (0..inventor.dice.number(2..=inventor.files))
            .map(|_| inventor.dice.word(&cells))
            .collect(),
    };
    let table: Vec<_> = (0..inventor.ranks).map(rank).collect();
    inventor.draft.pieces[piece].below.insert(0, format!("morph={}", table.join("/")));
    if inventor.dice.percent(25) {
        exempt_a_term(inventor, piece);
    }
}

fn matrix(inventor: &mut Inventor) {
    let (types, symbols) = (inventor.types(), symbols(inventor, "ID ID ! ! ^ $ ? ? @ @ ~ 0"));
    let row = |_| {
        let density = *inventor.dice.one_of(&[0, 0, 25, 50, 100]);
        let entry =
            |column| match inventor.dice.percent(if column == 0 { density / 4 } else { density }) {
                true => inventor.dice.word(&symbols),
                false => ".".to_owned(),
            };
        (0..=2 * types).map(entry).collect::<String>().trim_end_matches('.').to_owned()
    };
    let rows: Vec<_> = (0..types).map(row).collect();
    inventor.rule(format!("captureMatrix={}", rows.join("/")));
    if symbols.contains('@') {
        inventor.rule_of("atomicCapture=0 atomicCapture=1");
        inventor.rule_of("blastZone=K blastZone=W blastZone=F blastZone=fW blastZone=N");
    }
    if inventor.dice.percent(30) {
        apostrophe(inventor);
    }
}

/// A move that each piece, or each side, may make once.
fn twin(inventor: &mut Inventor) {
    let (piece, at) = (inventor.piece(), inventor.types());
    let original = inventor.draft.pieces[piece].clone();
    let (name, id) = (format!("spent {}", original.name), original.id.clone());
    let mut twin = PieceLine { name, white: Vec::new(), below: Vec::new(), ..original };
    let mut symbol = format!("({id})");
    if inventor.dice.percent(40) {
        (twin.hand, symbol) = (Some("1".to_owned()), "2".to_owned());
        let first = inventor.officer_id();
        inventor.rule(format!("promoChoice={first}/*{id}"));
    }
    inventor.draft.pieces.insert(at, twin);
    let once = if inventor.dice.percent(70) {
        terms::orthodox(inventor.dice)
    } else {
        terms::rare(inventor.dice)
    };
    let original = &mut inventor.draft.pieces[piece];
    original.terms.iter_mut().for_each(|term| term.push('\''));
    original.terms.push(once);
    original.below.insert(0, format!("morph={symbol}/\"{}", inventor.ranks - 1));
    inventor.rule("royal=K".to_owned());
}

pub fn stock(inventor: &mut Inventor, piece: usize) {
    inventor.draft.pieces[piece].hand = Some(inventor.dice.word("1 1 2 1,0 0,2"));
}

fn choice_sets(inventor: &mut Inventor) {
    let mut set = || {
        let entry = |_| {
            let (piece, mark) = (inventor.piece(), inventor.dice.word("_ _ * * !"));
            if inventor.dice.percent(40) {
                stock(inventor, piece);
            }
            mark + &inventor.draft.pieces[piece].id + &inventor.dice.maybe(15, "1 2")
        };
        [0, 1].map(entry).join(",")
    };
    let line = format!("promoChoice={}/{}", set(), set());
    inventor.rule(line);
    inventor.rule_of("holdingsType=0 holdingsType=1 holdingsType=1 holdingsType=-1");
    inventor.rule_of("maxPromote=1 maxPromote=2");
}

fn drops(inventor: &mut Inventor) {
    inventor.rule_of("holdingsType=0 holdingsType=1 holdingsType=-1 holdingsType=-1");
    for _ in 0..2 {
        let (piece, term) = (inventor.piece(), inventor.dice.word("@ @ @3 f@ j@ fj@4"));
        inventor.draft.pieces[piece].terms.push(term);
        if inventor.dice.percent(60) {
            stock(inventor, piece);
        }
    }
}

fn shogi(inventor: &mut Inventor) {
    inventor.rule_of("promoOffset=1 promoOffset=2 promoOffset=2");
    inventor.rule_of("maxPromote=1 maxPromote=2");
    inventor.rule_of("promoChoice=+");
    inventor.rule_of("promoZone=1 promoZone=2");
    inventor.rule_of("holdingsType=0 holdingsType=1 holdingsType=-1");
}

fn gate(inventor: &mut Inventor) {
    let mut ids = String::new();
    for _ in 0..inventor.dice.number(1..=2) {
        let piece = inventor.piece();
        stock(inventor, piece);
        ids += &inventor.draft.pieces[piece].id;
    }
    inventor.rule(format!("gate={ids}"));
}

fn conversion(inventor: &mut Inventor) {
    let piece = inventor.officer();
    inventor.draft.pieces[piece].white.clear();
    for _ in 0..20 {
        if inventor.draft.pieces[piece].white.len() < 2 {
            inventor.put_anywhere(piece);
        }
    }
    let term = inventor.dice.word("iW iW imW iF iK iN iR inD iudW");
    inventor.draft.pieces[piece].terms.push(term);
    inventor.rule(format!("conversion={}", piece + 1));
}

fn shuffle(inventor: &mut Inventor) {
    inventor.rule_of(
        "shuffle=RNK shuffle=RNBQK shuffle=N!RK shuffle=NB shuffle=RN,NK shuffle=:RN shuffle=!NR \
         shuffle=N!BRQK shuffle=PN shuffle=KN shuffle=RK",
    );
}

fn spell(inventor: &mut Inventor) {
    let caster = inventor.piece() + 1;
    inventor.rule_of("spell=burn spell=freeze spell=freeze spell=protect spell=protect");
    inventor.rule(format!("trackPieces={caster}"));
    inventor.rule_of("trackedTypes=1 trackedTypes=1 trackedTypes=2");
    inventor.rule_of("spellZone=K spellZone=W spellZone=F spellZone=N spellZone=fW");
}

fn trade_ban(inventor: &mut Inventor) {
    let name = inventor.dice.word("iron protected protected counterStrike counterStrike antiTrade");
    for _ in 0..inventor.dice.number(1..=2) {
        let number = inventor.piece() + 1;
        inventor.rule(format!("{name}={number}"));
    }
}

fn succession(inventor: &mut Inventor) {
    let (king, heir) = (inventor.king(), inventor.officer());
    inventor.draft.pieces[king].terms.push("dU".to_owned());
    inventor.put_anywhere(heir);
    inventor.rule(format!("succession={}", heir + 1));
}

fn baring(inventor: &mut Inventor) {
    inventor.rule_of("baring=0 baring=1 baring=2 baring=3");
}

fn royals(inventor: &mut Inventor) {
    let king = inventor.king();
    match inventor.dice.number(0..=5) {
        0 => inventor.draft.pieces[king].white.clear(),
        1 | 2 => (0..2).for_each(|_| inventor.put_anywhere(king)),
        _ => {
            let id = inventor.id();
            inventor.rule(format!("royal=K{id}"));
        }
    }
    inventor
        .rule_of("extinction=0 extinction=0 extinction=1 extinction=2 extinction=3 extinction=3");
}

fn holes(inventor: &mut Inventor) {
    let hole = |_| {
        square(
            inventor.dice.number(0..=inventor.files - 1),
            inventor.dice.number(2..=inventor.ranks - 3),
        )
    };
    let white = [0, 1].map(hole).to_vec();
    let terms = vec![String::new()];
    inventor.draft.pieces.push(PieceLine {
        name: "hole".to_owned(),
        terms,
        white,
        ..Default::default()
    });
}

fn castling(inventor: &mut Inventor) {
    let piece = if inventor.dice.percent(75) { inventor.king() } else { inventor.piece() };
    let form = inventor.dice.word("isO1 isO2 ijsO1 ijrO2 sO2 sO1 ifO2 ivO1 iO2 ilO3 isO2' iisO2");
    inventor.draft.pieces[piece].terms.push(form);
    for file in [0, inventor.files - 1] {
        inventor.put(1, file, inventor.back_rank);
    }
    inventor.rule_of("castleFlip=0 castleFlip=1");
}
