//! The rules that belong to no one piece.

use indexmap::IndexMap;

use super::scope::Scope;
use super::{captures, ending};
use crate::english::{a, all_of, capitalised, counted, one_of, squares, when};
use crate::model::{
    BlackShuffle, Board, ByColor, Changes, Color, Gating, Glossary, Holdings, Piece, Setup,
    Shuffle, Spread, Square, Switch, Undefined, Variant,
};

pub struct Points {
    pub setup: Vec<String>,
    pub special: Vec<String>,
    pub ending: Vec<String>,
    pub unknown: Vec<String>,
}

pub fn points(scope: &Scope) -> Points {
    let Variant {
        board,
        setup,
        shuffle,
        holdings,
        gating,
        blast,
        brouhaha,
        switches,
        undefined,
        // Told with the endings.
        endings: _,
        royal_loss: _,
        // Told in the chapters of the pieces.
        types: _,
        privileges: _,
        successor: _,
        burn: _,
        freeze: _,
        protect: _,
        castling: _,
        promotion: _,
        conversion: _,
        examples: _,
        look: _,
        sources: _,
        glossary: _,
    } = scope.variant;
    let setup = [
        the_board(board),
        armies(scope, setup),
        shuffle.iter().flat_map(|shuffle| shuffling(scope, shuffle)).collect(),
    ];
    let vanishing = (!brouhaha.is_empty()).then(|| {
        format!(
            "These squares vanish once they are empty, so a move may end there only by capturing: {}.",
            squares::listed(board, brouhaha.iter().copied())
        )
    });
    let special = [
        hands(scope, *holdings),
        entering(scope, gating),
        captures::blast(scope, blast).into_iter().collect(),
        captures::returns(scope),
        vanishing
            .into_iter()
            .chain(switches.iter().filter_map(|switch| switched_on(scope, switch)))
            .collect(),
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
        ending: ending::points(scope),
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

fn armies(scope: &Scope, Setup { pieces, to_move, last_move: _ }: &Setup) -> Vec<String> {
    let mut points = Vec::new();
    for color in Color::BOTH {
        let mut places: IndexMap<_, Vec<Square>> = IndexMap::new();
        for put in pieces.iter().filter(|put| put.piece.color == color) {
            places.entry(put.piece.kind).or_default().push(put.square);
        }
        places.sort_keys();
        let placed = places.into_iter().map(|(kind, at)| {
            format!("{} on {}", scope.names.name(kind), squares::listed(&scope.variant.board, at))
        });
        let placed = placed.collect::<Vec<_>>().join("; ");
        points.push(format!(
            "{}: {}.",
            color.name(),
            if placed.is_empty() { "nothing on the board" } else { &placed }
        ));
        let held = scope.held.iter();
        let held = held
            .map(|&kind| (kind, scope.variant[kind].hand[color]))
            .filter(|&(_, count)| count > 0);
        let held =
            all_of(held.map(|(kind, count)| format!("{} ({count})", scope.names.name(kind))));
        points.extend((!held.is_empty()).then(|| format!("{} has in hand: {held}.", color.name())));
    }
    points.push(format!("{} moves first.", to_move.name()));
    points
}

fn shuffling(scope: &Scope, Shuffle { groups, black: _ }: &Shuffle) -> Vec<String> {
    let is_ever_lone = |kind| {
        let count = |color| {
            scope
                .variant
                .setup
                .pieces
                .iter()
                .filter(|put| put.piece == Piece { color, kind })
                .count()
        };
        Color::BOTH.into_iter().any(|color| count(color) == 1)
    };
    let mut points = Vec::new();
    for group in groups {
        let member = |&(kind, spread)| {
            let spread = match spread {
                Spread::Anywhere => "",
                Spread::Shades if is_ever_lone(kind) => {
                    " (spread evenly over light and dark squares; a lone one keeps its shade)"
                }
                Spread::Shades => " (spread evenly over light and dark squares)",
                Spread::Mirrored => " (in pairs on mirror-image files)",
            };
            format!("{}{spread}", scope.names.name(kind))
        };
        let when = if points.is_empty() { "Before the game," } else { "Then" };
        points.push(format!(
            "{when} these are shuffled over the squares that they hold: {}.",
            all_of(group.iter().map(member))
        ));
    }
    points.extend(scope.variant.castling.fischer.map(|fischer| {
        format!("The {} stays between its castling partners.", scope.names.name(fischer.king))
    }));
    points.push(String::from(match scope.variant.black_shuffle() {
        BlackShuffle::Mirror => "Black's array mirrors White's.",
        BlackShuffle::Rotate => "Black's array is White's, turned by half a circle.",
        BlackShuffle::Independent => "Each side is shuffled by itself.",
    }));
    points
}

fn hands(scope: &Scope, holdings: Holdings) -> Vec<String> {
    let held = || scope.held.iter();
    let captured = match holdings {
        Holdings::Gone => "A captured piece leaves the game, so hands are never refilled.",
        Holdings::OwnersHand => "A captured piece goes to its owner's hand.",
        Holdings::OtherHand => {
            "A captured piece changes sides, and goes to the hand of its new side."
        }
    };
    let chosen = match holdings {
        Holdings::Gone => "A promotion takes the new piece from its side's hand, if there is one.",
        Holdings::OwnersHand => {
            "A promotion takes the new piece from its side's hand, if there is one, and puts the old piece there."
        }
        Holdings::OtherHand => "A promotion that needs a piece in hand uses it up.",
    };
    let is_chosen = |&kind| {
        let sets = scope.names.usage.on_board.iter().flat_map(|&mover| {
            Changes::of(scope.variant, mover).sets.into_iter().map(move |set| (mover, set))
        });
        let touches = |from_hand| {
            from_hand
                || holdings != Holdings::OtherHand
                    && !scope.variant.gating.from_hand.contains(&kind)
        };
        sets.into_iter().any(|(mover, set)| {
            scope.variant.promotion.sets[set].iter().any(|&choice| {
                scope.variant.chosen(mover, choice) == Some(kind) && touches(choice.from_hand)
            })
        })
    };
    let points = [(held().next().is_some(), captured), (held().any(is_chosen), chosen)];
    points.into_iter().filter(|(holds, _)| *holds).map(|(_, point)| point.to_owned()).collect()
}

fn entering(scope: &Scope, Gating { from_hand, waiting_ranks }: &Gating) -> Vec<String> {
    let castles = scope.names.any(|piece| piece.castles()).is_some();
    let gated = scope.names.any_of(from_hand.iter().copied().filter(|kind| scope.held.contains(kind))).map(|names| {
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

fn switched_on(scope: &Scope, switch: &Switch) -> Option<String> {
    let rule = match switch {
        Switch::Demote if scope.held.iter().all(|&kind| !scope.variant.leaves_mark(kind)) => {
            return None;
        }
        Switch::Demote => "A piece that has promoted goes to a hand as what it was before.",
        Switch::DropEither => {
            "A piece with two faces may be dropped with either up, where one with that face may be dropped."
        }
        Switch::MustCapture => "A player who can legally capture an enemy must do so.",
        Switch::NoFacing => {
            "A move may not leave royal pieces of the two sides on one file with nothing between them."
        }
        Switch::NoChecks => "A move may not give check.",
        Switch::DupleCheck => {
            "A player who has a royal piece to spare is in check too while all their royal pieces are attacked."
        }
        Switch::AtomicCheck => {
            "Only a threat to capture a royal piece itself is check: a blast beside it is not, nor is a capture that would blow up the attacker's own. \
             A move that removes the enemy's royal piece, and not the mover's, wins even in check."
        }
        // Told in the chapters of the pieces.
        Switch::AdjacentTrade | Switch::SafeLeap => return None,
    };
    Some(rule.into())
}

/// What the inventor's regions and groups stand for. `is_used` tells whether the rules have a phrase.
pub fn meanings(scope: &Scope, is_used: impl Fn(&str) -> bool) -> Vec<String> {
    let Glossary { regions, groups } = &scope.variant.glossary;
    let regions = regions.iter().map(|(name, squares)| (squares::region(name), squares));
    let regions = regions.filter(|(name, _)| {
        ["of", "outside"].iter().any(|word| is_used(&format!("{word} {name}")))
    });
    let regions = regions.map(|(name, squares)| {
        let squares = ByColor::from_fn(|color| squares[color].iter().collect());
        format!(
            "\"{}\" means {}.",
            capitalised(&name),
            squares::spelled_out(scope.variant, &Color::BOTH, &squares)
        )
    });
    let groups = groups.iter().map(|(name, kinds)| (format!("group \"{name}\""), kinds));
    let groups = groups.filter(|(name, _)| is_used(name)).map(|(name, kinds)| {
        format!("A piece of the {name} is {}.", a(&one_of(scope.names.list(kinds.iter().copied()))))
    });
    regions.chain(groups).collect()
}
