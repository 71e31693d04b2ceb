//! The rules that belong to no one piece.

use indexmap::IndexMap;

use super::cast::Cast;
use super::{changes, ending};
use crate::english::{a, all_of, counted, when};
use crate::english::{legs, squares};
use crate::model::{
    BlackShuffle, Board, Changes, Color, Gating, Holdings, Setup, Shuffle, Spell, Spread, Square,
    Switch, Undefined, Variant,
};

pub struct Points {
    pub setup: Vec<String>,
    pub special: Vec<String>,
    pub ending: Vec<String>,
    pub unknown: Vec<String>,
}

pub fn points(cast: &Cast) -> Points {
    let Variant {
        board,
        setup,
        shuffle,
        holdings,
        gating,
        blast,
        burn,
        freeze,
        protect,
        brouhaha,
        switches,
        ending,
        undefined,
        // Told in the chapters of the pieces.
        types: _,
        castling: _,
        promotion: _,
        conversion: _,
        look: _,
        sources: _,
    } = cast.variant;
    let setup = [
        the_board(board),
        armies(cast, setup),
        shuffle.iter().flat_map(|it| shuffling(cast, it)).collect(),
    ];
    let vanishing = (!brouhaha.is_empty()).then(|| {
        format!(
            "These squares vanish once they are empty, so a move may end there only by capturing: {}.",
            squares::listed(board, brouhaha.iter().copied())
        )
    });
    let special = [
        hands(cast, *holdings),
        entering(cast, gating),
        changes::blast(cast, blast).into_iter().collect(),
        spell(cast, burn, "enemy", "lands", "is removed, after making its capture"),
        spell(
            cast,
            freeze,
            "enemy",
            "stands",
            "is frozen: it cannot move, attacks nothing, and cannot be castled with",
        ),
        spell(
            cast,
            protect,
            "friendly",
            "stands",
            "cannot be captured by an enemy, except by a blast, and so is not in check",
        ),
        vanishing.into_iter().chain(switches.iter().filter_map(switched_on)).collect(),
    ];
    let unknown = |Undefined { name, span: _, nearest: _ }: &Undefined| {
        format!(
            "The definition also uses {}, whose meaning is not known. The rules above leave it out.",
            name.replace('`', "")
        )
    };
    Points {
        setup: setup.concat(),
        special: special.concat(),
        ending: ending::points(cast, ending),
        unknown: undefined.iter().map(unknown).collect(),
    }
}

fn the_board(board: &Board) -> Vec<String> {
    let Board { files, ranks, first_rank: _, holes } = board;
    let [first, last] = [Square { file: 0, rank: 0 }, Square { file: files - 1, rank: ranks - 1 }]
        .map(|at| board.name(at));
    let size = format!(
        "The board has {} and {}, from {first} to {last}.",
        counted(*files, "file"),
        counted(*ranks, "rank")
    );
    let missing = squares::listed(board, holes.iter().copied());
    let holes = format!("These squares are missing, and only a leap can cross them: {missing}.");
    [size].into_iter().chain((!missing.is_empty()).then_some(holes)).collect()
}

fn armies(cast: &Cast, Setup { pieces, to_move }: &Setup) -> Vec<String> {
    let mut points = Vec::new();
    for color in Color::BOTH {
        let mut places: IndexMap<_, Vec<Square>> = IndexMap::new();
        for put in pieces.iter().filter(|put| put.piece.color == color) {
            places.entry(put.piece.kind).or_default().push(put.square);
        }
        places.sort_keys();
        let placed = places.into_iter().map(|(kind, at)| {
            format!("{} on {}", cast.name(kind), squares::listed(&cast.variant.board, at))
        });
        let placed = placed.collect::<Vec<_>>().join("; ");
        points.push(format!(
            "{}: {}.",
            color.name(),
            if placed.is_empty() { "nothing on the board" } else { &placed }
        ));
        let held = cast.usage.drawn_on.iter().filter(|&&kind| !cast.is_counter(kind));
        let held = held
            .map(|&kind| (kind, cast.variant[kind].hand[color]))
            .filter(|&(_, count)| count > 0);
        let held = all_of(held.map(|(kind, count)| format!("{} ({count})", cast.name(kind))));
        points.extend((!held.is_empty()).then(|| format!("{} has in hand: {held}.", color.name())));
    }
    points.push(format!("{} moves first.", to_move.name()));
    points
}

fn shuffling(cast: &Cast, Shuffle { groups, black: _ }: &Shuffle) -> Vec<String> {
    let mut points = Vec::new();
    for group in groups {
        let member = |&(kind, spread)| {
            let spread = match spread {
                Spread::Anywhere => "",
                Spread::Shades => {
                    " (spread evenly over light and dark squares; a lone one keeps its shade)"
                }
                Spread::Mirrored => " (in pairs on mirror-image files)",
            };
            format!("{}{spread}", cast.plain_name(kind))
        };
        let when = if points.is_empty() { "Before the game," } else { "Then" };
        points.push(format!(
            "{when} these are shuffled over the squares that they hold: {}.",
            all_of(group.iter().map(member))
        ));
    }
    points.extend(cast.variant.castling.fischer.map(|it| {
        format!("The {} stays between its castling partners.", cast.plain_name(it.king))
    }));
    points.push(String::from(match cast.variant.black_shuffle() {
        BlackShuffle::Mirror => "Black's array mirrors White's.",
        BlackShuffle::Rotate => "Black's array is White's, turned by half a circle.",
        BlackShuffle::Independent => "Each side is shuffled by itself.",
    }));
    points
}

fn hands(cast: &Cast, holdings: Holdings) -> Vec<String> {
    let held = || cast.usage.drawn_on.iter().filter(|&&kind| !cast.is_counter(kind));
    let captured = match holdings {
        Holdings::Gone => "A captured piece leaves the game, so hands are never refilled.",
        Holdings::OwnersHand => "A captured piece goes to its owner's hand.",
        Holdings::OtherHand => "A captured piece changes sides, and goes to that side's hand.",
    };
    let chosen = match holdings {
        Holdings::Gone => {
            "A piece that chooses what to become takes that from the hand, if there is one."
        }
        Holdings::OwnersHand => {
            "A piece that chooses what to become takes that from the hand, if there is one, and goes to the hand itself."
        }
        Holdings::OtherHand => "A choice that needs a piece in hand uses it up.",
    };
    let is_chosen = |&kind| {
        let sets = cast.usage.on_board.iter().flat_map(|&mover| {
            Changes::of(cast.variant, mover).sets.into_iter().map(move |set| (mover, set))
        });
        let touches = |from_hand| {
            from_hand
                || holdings != Holdings::OtherHand && !cast.variant.gating.from_hand.contains(&kind)
        };
        sets.into_iter().any(|(mover, set)| {
            cast.variant.promotion.sets[set]
                .iter()
                .any(|&it| cast.variant.chosen(mover, it) == Some(kind) && touches(it.from_hand))
        })
    };
    let points = [(held().next().is_some(), captured), (held().any(is_chosen), chosen)];
    points.into_iter().filter(|(holds, _)| *holds).map(|(_, point)| point.to_owned()).collect()
}

fn entering(cast: &Cast, Gating { from_hand, waiting_ranks }: &Gating) -> Vec<String> {
    let castles = cast.any(|piece| piece.castles()).is_some();
    let gated = cast.any_of(from_hand.iter().copied()).map(|names| {
        format!(
            "When an unmoved piece leaves its first rank square, {} from the hand may enter there in the same turn. The move must be legal without it.{}",
            a(&names),
            when(castles, " After castling, either vacated square will do.")
        )
    });
    let waiting = "The first and the last rank only hold pieces that wait to enter: no move starts or ends there. \
                   Such a piece steps forward as soon as the unmoved piece in front of it leaves.";
    gated.into_iter().chain(waiting_ranks.then(|| waiting.to_owned())).collect()
}

fn spell(cast: &Cast, spell: &Option<Spell>, side: &str, verb: &str, effect: &str) -> Vec<String> {
    let tell = |Spell { casters, zone }: &Spell| {
        let caster = a(&format!("{side} {}", cast.any_of(casters.iter().copied())?));
        Some(format!("A piece that {verb} {} from {caster} {effect}.", legs::zone(zone)))
    };
    spell.iter().filter_map(tell).collect()
}

fn switched_on(switch: &Switch) -> Option<String> {
    let rule = match switch {
        Switch::Demote => "A piece that promoted in the zone goes to a hand as what it was before.",
        Switch::MustCapture => "A player who can legally capture an enemy must do so.",
        Switch::SafeLeap => {
            "A royal piece may make a leap that only its first move allows only if one of the shortest ways there by single steps crosses no attacked square. Those squares may be occupied."
        }
        // Told in the chapters of the pieces.
        Switch::AdjacentTrade => return None,
    };
    Some(rule.into())
}
