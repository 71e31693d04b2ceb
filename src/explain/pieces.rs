//! The chapter of one piece.

use super::cast::Cast;
use super::recipes::{self, Trigger};
use super::{changes, moves};
use crate::english::squares;
use crate::english::{a, all_of, one_of, when};
use crate::model::{ByColor, DropRule, Holdings, PieceType, Switch, Term, TermKind, TypeId};

pub fn preface(cast: &Cast) -> Vec<String> {
    let reading = "Directions are as the piece's owner sees them. A leap passes over anything, unless \
                   said otherwise. A move of several squares or leaps stops at the first piece in its way.";
    let absent = cast.absent().map(|names| format!("These never come into play: {names}."));
    [reading.to_owned()].into_iter().chain(absent).collect()
}

pub fn points(cast: &Cast, kind: TypeId) -> Vec<String> {
    let (variant, piece) = (cast.variant, &cast.variant[kind]);
    let PieceType {
        terms,
        drops,
        morph,
        captures,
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
        // In the title.
        name: _,
        id: _,
        // See `changes::promotion`.
        promotes: _,
        promoted: _,
        // Told with the setup, and with the endings.
        hand: _,
        baring: _,
        vital: _,
        image: _,
        span: _,
    } = piece;
    let trigger = cast.recipes.get(&kind).map(|recipe| &recipe.trigger);
    let has_privilege = matches!(trigger, Some(Trigger::Privilege { .. }));
    let has_tables = trigger.is_none() && (morph.is_some() || captures.is_some());
    let always: Vec<&Term> = terms.iter().filter(|term| term.exempt || !has_privilege).collect();
    let mut points: Vec<String> = moves::abilities(cast, kind, &always, has_tables)
        .iter()
        .map(|it| it.as_sentence())
        .collect();
    if terms.is_empty() {
        points.push("It cannot move.".to_owned());
    }
    points.extend(piece.castles().then(|| partners(cast, kind)));
    points.extend(conversion(cast, kind));
    points.extend(changes::promotion(cast, kind));
    match trigger {
        Some(&Trigger::Privilege { uses }) => points.extend(recipes::privilege(cast, kind, uses)),
        Some(Trigger::AnyMove) => points.extend(changes::matrix(cast, kind, "It")),
        None => {
            points.extend(changes::matrix(cast, kind, "It"));
            points.extend(morph.iter().flat_map(|morph| changes::morph(cast, kind, morph)));
        }
    }
    let exempts = "An exempt move ignores those rules on where it lands and what it meets.";
    let is_held = cast.usage.drawn_on.contains(&kind);
    let goes_to_hand = *demoted != kind
        && cast.usage.drawn_on.contains(demoted)
        && variant.holdings != Holdings::Gone;
    let twins = cast.seen().filter(|&other| other != kind && piece.is_twin_of(&variant[other]));
    let twins = all_of(twins.map(|other| format!("the {}", cast.name(other))));
    let traits = [
        (has_tables && terms.iter().any(|term| term.exempt)).then(|| exempts.to_owned()),
        royal.then(|| "It is royal.".to_owned()),
        (*royal && terms.iter().flat_map(Term::legs).any(|leg| leg.leaves_ep)).then(|| {
            "Any capture can take it en passant, so such a move may not cross an attacked square.".to_owned()
        }),
        iron.then(|| "It cannot be captured.".to_owned()),
        cast.any(|other| *protected && other.protected).map(|names| {
            format!("It may not capture {} if it could then be captured itself{}.", a(&names), exceptions(cast))
        }),
        cast.any(|other| anti_trade.is_some() && other.anti_trade == *anti_trade)
            .map(|names| format!("It may not capture {}.", a(&names))),
        cast.any(|other| *counter_strike && other.counter_strike).map(|names| {
            format!(
                "When anything but {} captures it, the reply may not capture the other side's {}.",
                a(&names),
                cast.name(kind)
            )
        }),
        (is_held && !drops.is_empty()).then(|| dropping(drops)),
        (is_held && *no_drop_mate && !drops.is_empty()).then(|| "Its drop may not give checkmate.".to_owned()),
        goes_to_hand
            .then(|| format!("When captured, it goes to a hand as {}.", a(&cast.name(*demoted)))),
        (!twins.is_empty()).then(|| format!("It looks the same as {twins}.")),
    ];
    points.extend(traits.into_iter().flatten());
    points
}

/// To the ban of `protected`.
fn exceptions(cast: &Cast) -> String {
    let near = cast.variant.has(Switch::AdjacentTrade).then(|| "that stood next to it".to_owned());
    let bridged = cast
        .any(|piece| piece.bridge)
        .map(|names| format!("the move also captures {}", a(&format!("further enemy {names}"))));
    let cases = Vec::from_iter(near.into_iter().chain(bridged)).join(", or ");
    if cases.is_empty() { cases } else { format!(", unless {cases}") }
}

fn partners(cast: &Cast, kind: TypeId) -> String {
    let variant = cast.variant;
    let who = match variant.castling.fischer.filter(|fischer| fischer.king == kind) {
        Some(fischer) => format!(
            "Its castling partner is an unmoved {}. Wherever the shuffle puts the two, they end where they would in the setup above.",
            cast.plain_name(fischer.partner)
        ),
        None => {
            let places = ByColor::from_fn(|color| {
                let names = one_of(squares::rectangles(
                    &variant.board,
                    variant.partner_squares(&cast.usage, color),
                ));
                if names.is_empty() { "no square".to_owned() } else { names }
            });
            format!(
                "Its castling partner is an unmoved piece on {}.",
                squares::for_each_side(places)
            )
        }
    };
    let is_slow = |term: &Term| matches!(&term.kind, TermKind::Castle(castle) if !castle.fast);
    let check = match variant[kind].terms.iter().any(is_slow) {
        true => " It may not castle out of, through or into check.",
        false => " It may not castle out of or into check.",
    };
    who + when(variant.castling.flip, " Black castles toward the same edges of the board as White.")
        + when(variant[kind].royal, check)
}

fn conversion(cast: &Cast, kind: TypeId) -> Option<String> {
    cast.variant.conversion.filter(|&converts| converts == kind)?;
    let words = cast.variant.conversion_words(kind);
    Some(format!(
        "Of each side's two, one must start with its {} and the other must start {}. Once one has moved, the other moves and attacks only in the remaining way, until it has moved too.",
        words.initial, words.ordinary
    ))
}

fn dropping(rules: &[DropRule]) -> String {
    let place = |&DropRule { first_ranks, not_on_first_rank, one_per_file, span: _ }: &DropRule| {
        let ranks = first_ranks.map(|count| format!(" of {}", squares::ranks("its first", count)));
        format!(
            "on any empty square{}{}{}",
            ranks.unwrap_or_default(),
            when(not_on_first_rank, ", but not on its first rank"),
            when(one_per_file, ", unless its side already has one on that file"),
        )
    };
    let places: Vec<_> = rules.iter().map(place).collect();
    format!("In place of a move, one in hand may be dropped {}.", places.join("; or "))
}
