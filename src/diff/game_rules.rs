//! What changes for the game as a whole.

use std::collections::{BTreeMap, BTreeSet};

use super::align::Pair;
use super::change::{Changes, Risk};
use crate::model::{
    Board, ByColor, Condition, Gating, Holdings, Piece, RoyalLoss, Setup, Square, TypeId, Variant,
    Verdict,
};
use crate::rule::{Rule, Value};

/// The most squares that one line of the report names.
const LISTED_SQUARES: usize = 8;

pub fn compare(pair: &Pair, changes: &mut Changes) {
    let old = &pair.old.variant;
    let Variant {
        board,
        // See `pieces`.
        types: _,
        privileges: _,
        setup,
        shuffle,
        castling,
        // See `landing`.
        promotion: _,
        holdings,
        conversion,
        gating,
        blast,
        burn,
        freeze,
        protect,
        brouhaha,
        // `parameters` compares these two.
        switches: _,
        endings: _,
        royal_loss,
        successor,
        undefined,
        examples: _,
        look: _,
        sources: _,
        glossary: _,
    } = &pair.new.variant;
    let named = |kind: &Option<TypeId>| kind.map_or("none", |kind| pair.name(kind)).to_owned();

    board_changes(&old.board, board, changes);
    setup_changes(pair, setup, changes);
    changes.value(
        "shuffle",
        (&old.shuffle, shuffle),
        |shuffle| on_or_off(shuffle.is_some()),
        Risk::SETUP,
    );
    let still_castles = |&kind: &TypeId| old[kind].castles() && pair.new.variant[kind].castles();
    if pair.old.usage.on_board.iter().any(still_castles) {
        let risk = Risk::OTHER_EFFECT;
        changes.value("castling partners", (&old.castling, castling), |_| String::new(), risk);
    }
    let fate = |holdings: &Holdings| match holdings {
        Holdings::Gone => "out of the game".to_owned(),
        Holdings::OwnersHand => "in their owner's hand".to_owned(),
        Holdings::OtherHand => "in the captor's hand".to_owned(),
    };
    changes.value("captured pieces", (old.holdings, *holdings), fate, Risk::OTHER_EFFECT);
    changes.value("conversion", (old.conversion, *conversion), named, Risk::OTHER_EFFECT);
    let gates = |gating: &&Gating| on_or_off(**gating != Gating::default());
    changes.value("gating", (&old.gating, gating), gates, Risk::OTHER_EFFECT);
    changes.value("blasts", (&old.blast, blast), |_| String::new(), Risk::OTHER_EFFECT);
    let spells = [
        ("burning", &old.burn, burn),
        ("freezing", &old.freeze, freeze),
        ("protection", &old.protect, protect),
    ];
    for (name, old, new) in spells {
        changes.value(name, (old, new), |spell| on_or_off(spell.is_some()), Risk::OTHER_EFFECT);
    }
    let squares = |all: &&BTreeSet<Square>| listed(all.iter().map(|&at| board.name(at)).collect());
    changes.value("brouhaha squares", (&old.brouhaha, brouhaha), squares, Risk::OTHER_EFFECT);
    let which = |loss: &ByColor<RoyalLoss>| {
        let word = |loss| if loss == RoyalLoss::Any { "any" } else { "the last" };
        format!("{} for White and {} for Black", word(loss.white), word(loss.black))
    };
    changes.value(
        "the royal that must not fall",
        (old.royal_loss, *royal_loss),
        which,
        Risk::ENDING,
    );
    changes.value("successor", (old.successor, *successor), named, Risk::ENDING);
    // Even a type that cannot appear turns the rule on.
    let bares =
        [old, &pair.new.variant].map(|variant| variant.types.iter().any(|kind| kind.baring));
    changes.value("baring", bares.into(), |&is_on| on_or_off(is_on), Risk::ENDING);
    parameters(old, &pair.new.variant, changes);

    let unknown: BTreeSet<_> =
        old.undefined.iter().chain(undefined).map(|rule| &rule.name).collect();
    for name in unknown.into_iter().filter(|_| pair.has_presets) {
        changes.add(name, "has no known definition", Risk::Doubt("it cannot be compared"));
    }
}

fn on_or_off(is_on: bool) -> String {
    if is_on { "on" } else { "off" }.to_owned()
}

fn listed(mut items: Vec<String>) -> String {
    let more = items.len().saturating_sub(LISTED_SQUARES);
    items.truncate(LISTED_SQUARES);
    items.extend((more > 0).then(|| format!("and {more} more")));
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}

fn board_changes(old: &Board, new: &Board, changes: &mut Changes) {
    let Board { files, ranks, first_rank, holes } = new;
    let size = |(files, ranks): &(u8, u8)| format!("{files} by {ranks}");
    changes.value("board", ((old.files, old.ranks), (*files, *ranks)), size, Risk::SETUP);
    let renamed = Risk::Breaks("a game's log names the squares");
    changes.value("first rank", (old.first_rank, *first_rank), u16::to_string, renamed);
    let named = |holes: &&BTreeSet<Square>| listed(holes.iter().map(|&at| new.name(at)).collect());
    changes.value("holes", (&old.holes, holes), named, Risk::SETUP);
}

fn setup_changes(pair: &Pair, new: &Setup, changes: &mut Changes) {
    let (old, Setup { pieces, to_move, last_move: _ }) = (&pair.old.variant.setup, new);
    changes.value(
        "first move",
        (old.to_move, *to_move),
        |side| side.name().to_owned(),
        Risk::SETUP,
    );
    if old.pieces == *pieces {
        return;
    }
    let by_square = |setup: &Setup| -> BTreeMap<Square, Piece> {
        setup.pieces.iter().map(|put| (put.square, put.piece)).collect()
    };
    let (before, after) = (by_square(old), by_square(new));
    let squares: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let differing = squares.into_iter().filter(|square| before.get(square) != after.get(square));
    let describe = |&square: &Square| {
        let content = after.get(&square).map_or("empty".to_owned(), |piece| {
            format!("a {} {}", piece.color.name().to_lowercase(), pair.name(piece.kind))
        });
        format!("{} is now {content}", pair.new.variant.board.name(square))
    };
    changes.add("setup", &listed(differing.map(describe).collect()), Risk::SETUP);
}

/// The parameters of the whole game that their descriptors know how to compare.
fn parameters(old: &Variant, new: &Variant, changes: &mut Changes) {
    for rule in Rule::ALL.iter().map(|rule| rule.descriptor()) {
        for &(parameter, value) in &rule.parameters {
            let say = |variant: &Variant| match value {
                Value::Special | Value::Pieces(..) => String::new(),
                Value::Switch(switch) if switch.is_ban() => {
                    if variant.has(switch) { "forbidden" } else { "allowed" }.to_owned()
                }
                Value::Switch(switch) => on_or_off(variant.has(switch)),
                Value::Count(ending) => variant
                    .endings
                    .count(ending)
                    .map_or(on_or_off(false), |count| count.to_string()),
                Value::Verdict(ending) => {
                    variant.endings.verdict(ending).map_or(on_or_off(false), result)
                }
                Value::Ending(ending) => {
                    let (count, verdict) =
                        (variant.endings.count(ending), variant.endings.verdict(ending));
                    count.zip(verdict).map_or(on_or_off(false), |(count, verdict)| {
                        format!("{} at {count}", result(verdict))
                    })
                }
            };
            let subject = match value {
                Value::Count(ending) | Value::Ending(ending) => {
                    ending.name().trim_start_matches("the ").to_owned()
                }
                Value::Verdict(Condition::Repetition) => "the result of repetition".to_owned(),
                Value::Verdict(ending) => ending.name().to_owned(),
                Value::Special | Value::Pieces(..) | Value::Switch(_) => format!("`{parameter}`"),
            };
            changes.value(&subject, (say(old), say(new)), String::clone, rule.risk);
        }
    }
}

fn result(verdict: Verdict) -> String {
    match verdict {
        Verdict::Draw | Verdict::Win | Verdict::Loss => format!("a {}", verdict.word()),
        Verdict::White => "a win for White".to_owned(),
        Verdict::Black => "a win for Black".to_owned(),
    }
}
