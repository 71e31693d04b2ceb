//! The chapter of one piece.

use super::scope::Scope;
use super::{arrivals, captures, privilege};
use crate::english::{a, all_of, capitalised, legs, moves, squares, when};
use crate::model::{Board, DropRule, Holdings, PieceType, Spell, Switch, Term, TypeId};

pub fn preface(scope: &Scope) -> Vec<String> {
    let reading = "Directions and ranks are as the piece's owner sees them. A leap passes over anything, unless \
                   said otherwise. A move of several squares or leaps stops at the first piece in its way.";
    let names = &scope.names;
    let absent = scope.variant.type_ids().filter(|kind| {
        !names.usage.on_board.contains(kind) && !scope.variant.is_counting_twin(*kind)
    });
    let absent = all_of(absent.map(|kind| names.name(kind)));
    let absent = (!absent.is_empty()).then(|| format!("These never come into play: {absent}."));
    [reading.to_owned()].into_iter().chain(absent).collect()
}

/// The moves of those terms that fit, but for a privilege, which `rules` tells.
pub fn moves(scope: &Scope, kind: TypeId, fits: impl Fn(&Term) -> bool) -> Vec<String> {
    let terms = scope.terms(kind);
    let always = terms.iter().filter(|term| term.privilege.is_none() && fits(term));
    let marks_exempt = !tables(scope, kind).is_empty();
    let abilities = moves::abilities(&scope.names, kind, &Vec::from_iter(always), marks_exempt);
    abilities.iter().map(|ability| ability.as_sentence()).collect()
}

/// What the capture matrix and the morph do to it.
pub fn tables(scope: &Scope, kind: TypeId) -> Vec<String> {
    [captures::points(scope, kind, "It"), arrivals::morph(scope, kind)].concat()
}

/// All but its ordinary moves.
pub fn rules(scope: &Scope, kind: TypeId) -> Vec<String> {
    let (variant, names, piece) = (scope.variant, &scope.names, &scope.variant[kind]);
    let PieceType {
        drops,
        demoted,
        royal,
        iron,
        protected,
        counter_strike,
        anti_trade,
        no_drop_mate,
        // Told with the blast, and with `protected`.
        blast_immune: _,
        bridge: _,
        // See `moves` and `tables`.
        terms: _,
        morph: _,
        captures: _,
        homes: _,
        // In the title.
        name: _,
        id: _,
        // See `arrivals::promotion`.
        promotes: _,
        up_to_max_promote: _,
        promoted: _,
        // Told with the setup, and with the endings.
        hand: _,
        baring: _,
        vital: _,
        image: _,
        span: _,
    } = piece;
    let (terms, tables) = (scope.terms(kind), tables(scope, kind));
    let has_exempt = !tables.is_empty() && terms.iter().any(|term| term.exempt);
    let promotion = arrivals::promotion(scope, kind).map(|promotion| {
        let is_overridden = arrivals::overrides_promotion(scope, kind)
            || !captures::points(scope, kind, "").is_empty();
        match tables.len() {
            _ if !is_overridden => capitalised(&promotion),
            0 | 1 => format!("Otherwise, {promotion}"),
            _ => format!("If none of those rules acts on the move, then {promotion}"),
        }
    });
    let exempts = "An exempt move is free of the rules above on the squares where this piece ends a move, and on the pieces that it meets.";
    let goes_to_hand = *demoted != kind
        && scope.held.contains(demoted)
        && scope.can_be_lost(kind)
        && variant.holdings != Holdings::Gone;
    let twins = names.seen().filter(|&other| other != kind && piece.is_twin_of(&variant[other]));
    let twins = all_of(twins.map(|other| format!("the {}", names.name(other))));
    let spell = |spell: &Option<Spell>, who: &str, effect: &str| {
        let Spell { casters, zone } = spell.as_ref()?;
        casters.contains(&kind).then(|| format!("{who} {} from it {effect}.", legs::zone(zone)))
    };
    let by_blast = when(captures::blast(scope, &variant.blast).is_some(), ", except by a blast");
    let faces = variant.drop_faces(kind).skip(1).filter(|_| scope.held.contains(&kind));
    let faces = names.any_of(faces.filter(|&face| !variant[face].drops.is_empty()));
    let safe_leap = "A leap that only its first move allows needs a safe way: one of the shortest ways there by single steps must cross no attacked square. Those squares may be occupied.";
    let traits = [
        promotion,
        has_exempt.then(|| exempts.to_owned()),
        conversion(scope, kind),
        royal.then(|| "It is royal.".to_owned()),
        (*royal && terms.iter().flat_map(Term::legs).any(|leg| leg.leaves_ep)).then(|| {
            "Any capture can take it en passant, so such a move may not cross an attacked square.".to_owned()
        }),
        (variant.has(Switch::SafeLeap) && piece.is_leaping_royal()).then(|| safe_leap.to_owned()),
        iron.then(|| "It cannot be captured.".to_owned()),
        protected.then(|| names.any(|other| other.protected)).flatten().map(|others| {
            format!("It may not capture {} if it could then be captured itself{}.", a(&others), exceptions(scope))
        }),
        anti_trade.and_then(|_| names.any(|other| other.anti_trade == *anti_trade))
            .map(|others| format!("It may not capture {}.", a(&others))),
        counter_strike.then(|| names.any(|other| other.counter_strike)).flatten().map(|others| {
            format!(
                "When anything but {} captures it, the reply may not capture the other side's {}.",
                a(&others),
                names.name(kind)
            )
        }),
        spell(&variant.burn, "An enemy that lands", "is removed, after making its capture"),
        spell(&variant.freeze, "An enemy that stands", "is frozen: it cannot move, attacks nothing, and cannot be castled with"),
        spell(&variant.protect, "A friendly piece that stands", &format!("cannot be captured by an enemy{by_blast}, and so is not in check")),
        scope.can_be_dropped(kind).then(|| dropping(&variant.board, drops)).flatten(),
        faces.map(|faces| format!("One in hand may also be dropped as {}.", a(&faces))),
        (scope.can_be_dropped(kind) && *no_drop_mate).then(|| "Its drop may not give checkmate.".to_owned()),
        goes_to_hand
            .then(|| format!("When captured, it goes to a hand as {}.", a(names.name(*demoted)))),
        (!twins.is_empty()).then(|| format!("It looks the same as {twins}.")),
    ];
    privilege::points(scope, kind)
        .into_iter()
        .chain(tables)
        .chain(traits.into_iter().flatten())
        .collect()
}

/// To the ban of `protected`.
fn exceptions(scope: &Scope) -> String {
    let near = scope.variant.has(Switch::AdjacentTrade).then(|| "that stood next to it".to_owned());
    let bridges = scope.names.any(|piece| piece.bridge);
    let bridged = bridges.map(|names| format!("the move also captures a further enemy {names}"));
    let cases = Vec::from_iter(near.into_iter().chain(bridged)).join(", or ");
    if cases.is_empty() { cases } else { format!(", unless {cases}") }
}

fn conversion(scope: &Scope, kind: TypeId) -> Option<String> {
    scope.variant.conversion.filter(|&converts| converts == kind)?;
    let words = scope.variant.conversion_words(kind);
    Some(format!(
        "Of each side's two, one must start with its {} and the other must start {}. Once one has moved, the other moves and attacks only in the remaining way, until it has moved too.",
        words.initial, words.ordinary
    ))
}

fn dropping(board: &Board, rules: &[DropRule]) -> Option<String> {
    let place = |rule: &DropRule| {
        let DropRule { one_per_file, first_ranks: _, not_on_first_rank: _, span: _ } = rule;
        let open: Vec<u8> = (0..board.ranks).filter(|&rank| rule.allows(rank)).collect();
        let band = format!(" of {}", squares::band(board, *open.first()?..=*open.last()?));
        Some(format!(
            "on any empty square{}{}",
            when(open.len() < board.ranks.into(), &band),
            when(*one_per_file, ", but not on a file where its side already has one"),
        ))
    };
    let places = rules.iter().filter_map(place).collect::<Vec<_>>().join("; or ");
    (!places.is_empty())
        .then(|| format!("In place of a move, one in hand may be dropped {places}."))
}
