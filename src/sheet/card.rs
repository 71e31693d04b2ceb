//! One piece on the sheet: its pictures, and in words what they cannot show.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::Serialize;

use super::picture::Picture;
use super::stage::Stage;
use super::{boards, scenes};
use crate::emit::Preset;
use crate::engine::Study;
use crate::model::{
    Changes, Color, Piece, Placement, Setup, Spell, Switch, Term, TermKind, TypeId, Usage, Variant,
};

/// The work that the pictures of all the types together may take: see `Stage::cost`.
const BUDGET: u64 = 400_000_000;

#[derive(Serialize)]
pub struct Card {
    name: String,
    white: String,
    black: String,
    pub pictures: Vec<Picture>,
    pub notes: Vec<String>,
}

impl Card {
    pub fn new(variant: &Variant, usage: &Usage, preset: &Preset, kind: TypeId) -> Card {
        let label = |color| preset.labels.of(Piece { color, kind }).to_owned();
        let white = label(Color::White);
        let budget = BUDGET / usage.on_board.len().max(8) as u64;
        let moves = scenes::pictures(&Stage::new(variant, kind), &white, budget);
        let mut notes = notes(variant, usage, kind);
        if moves.is_none() {
            notes.insert(0, "Its moves have too many paths to draw.".to_owned());
        }
        let pictures = moves.into_iter().flatten().chain(boards::morph(variant, kind)).collect();
        Card {
            name: variant[kind].name.clone(),
            white,
            black: label(Color::Black),
            pictures,
            notes,
        }
    }
}

fn notes(variant: &Variant, usage: &Usage, kind: TypeId) -> Vec<String> {
    let piece = &variant[kind];
    let any_term = |fits: fn(&Term) -> bool| piece.terms.iter().any(fits);
    let casts = |spell: &Option<Spell>| spell.iter().any(|spell| spell.casters.contains(&kind));
    let traits = [
        (piece.royal, "Royal."),
        (any_term(|term| term.only_from.is_some()), "Its first moves return on a starting square."),
        (piece.imitates(), "Also has the moves of the piece that moved last."),
        (any_term(|term| term.legs().any(|leg| leg.ends.relay)), "Lends or borrows moves."),
        (piece.terms.iter().any(|term| variant.is_succession(kind, term)), "Has a successor."),
        (variant.conversion == Some(kind), "Of a side's two, one starts with each kind of move."),
        (piece.captures.is_some(), "The capture matrix also applies."),
        (piece.iron, "Cannot be captured."),
        (piece.vital, "A side that loses its last one loses the game."),
        (piece.blast_immune, "A blast nearby spares it."),
        (piece.bridge, "A move that takes it too may trade protected pieces."),
        (casts(&variant.burn), "Burns an enemy that lands in its zone."),
        (casts(&variant.freeze), "Enemies in its zone cannot move."),
        (casts(&variant.protect), "Friends in its zone cannot be captured."),
        (
            variant.has(Switch::SafeLeap) && piece.is_leaping_royal(),
            "Its first leap needs a safe way.",
        ),
        (variant.leaves_mark(kind), "Once promoted, it still goes to a hand as this."),
        (!piece.drops.is_empty(), "Can be dropped."),
        (piece.no_drop_mate, "Its drop may not mate."),
        (variant.gating.from_hand.contains(&kind), "Can be gated from the hand."),
    ];
    let traits = traits.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
    let (white, black) = (piece.hand.white, piece.hand.black);
    let hand = (white + black > 0 && variant.spent_deed(kind).is_none())
        .then(|| format!("In hand: White {white}, Black {black}."));
    traits
        .chain(boards::brouhaha(variant, kind))
        .chain(castlings(variant, kind))
        .chain(as_a_twin(variant, kind))
        .chain(becomes(variant, usage, kind))
        .chain(hand)
        .collect()
}

/// Whether a type needs no card, being a linked twin that plays as the first of them does.
pub fn is_hidden(variant: &Variant, usage: &Usage, kind: TypeId) -> bool {
    let Some(&first) = variant.promotion.twins_with(kind).first() else { return false };
    let moves = |kind: TypeId| variant[kind].terms.iter().map(|it| (&it.kind, it.initial));
    let (own, other) = (&variant[kind], &variant[first]);
    first != kind
        && usage.on_board.contains(&first)
        && moves(kind).eq(moves(first))
        && own.morph.is_none()
        && (own.royal, own.iron, own.promotes) == (other.royal, other.iron, other.promotes)
        && (own.captures.is_none() && own.drops.is_empty())
}

/// What links it with its twins, in the terms of the game.
fn as_a_twin(variant: &Variant, kind: TypeId) -> Vec<String> {
    let twins = variant.promotion.twins_with(kind);
    let mut notes = Vec::new();
    if twins.first().is_some_and(|&first| first != kind) {
        let name = variant.public_name(kind);
        notes.push(match variant.spent_deed(kind) {
            Some(deed) => format!("Players see the {name}: it moves so once it has {}.", deed.done),
            None => format!("Players see the {name}: this is another state of it."),
        });
    }
    let sets =
        Changes::of(variant, kind).sets.into_iter().filter(|_| variant[kind].morph.is_some());
    for set in sets {
        let of = |color| variant.privilege(Piece { color, kind }, set);
        let uses = Color::BOTH.map(|color| of(color).and_then(|privilege| privilege.uses));
        let [Some(white), Some(black)] = uses else { continue };
        let deed = variant.deed(kind);
        notes.push(match (white, black) {
            (1, 1) => format!("Only one of each side may {}, and only once.", deed.to_do),
            _ => format!("Times that one may {}: White {white}, Black {black}.", deed.to_do),
        });
    }
    notes
}

fn becomes(variant: &Variant, usage: &Usage, kind: TypeId) -> Option<String> {
    let Changes { mut types, sets } = Changes::of(variant, kind);
    let choices = sets.into_iter().flat_map(|set| &variant.promotion.sets[set]);
    types.extend(choices.filter_map(|&choice| usage.offered(variant, kind, choice)));
    let twins = variant.promotion.twins_with(kind);
    // A twin with the same moves has no card, and the others are told of by `as_a_twin`.
    types.retain(|other| *other != kind && !twins.contains(other));
    let names: IndexSet<_> = types.into_iter().map(|other| variant.public_name(other)).collect();
    let names = Vec::from_iter(names);
    (!names.is_empty()).then(|| format!("Can become: {}.", names.join(", ")))
}

/// White's castlings in the setup as written, with all but the partners taken away.
fn castlings(variant: &Variant, kind: TypeId) -> Vec<String> {
    if !variant[kind].castles() {
        return Vec::new();
    }
    let own = || variant.setup.pieces.iter().filter(|put| put.piece.color == Color::White);
    let Some(king) = own().find(|put| put.piece.kind == kind) else {
        return vec!["Castles.".to_owned()];
    };
    let mut alone = variant.clone();
    let castles = |term: &Term| matches!(term.kind, TermKind::Castle(_));
    alone.types[kind.index()].terms.retain(castles);
    alone.setup = Setup { pieces: vec![*king], to_move: Color::White };
    let study = Study::new(alone, king.square);
    let mut bench = study.bench();
    let name = |square| variant.board.name(square);
    let mut notes = BTreeSet::new();
    for &Placement { square, piece, .. } in own().filter(|put| put.square != king.square) {
        for route in bench.routes(&[(square, piece)], None) {
            let (from, to, partner) =
                (name(king.square), name(route.to), &variant[piece.kind].name);
            notes.extend(route.carried.iter().map(|&(source, target)| {
                format!("Castles {from}-{to}, {partner} {}-{}.", name(source), name(target))
            }));
        }
    }
    notes.into_iter().collect()
}
