//! `confine`, `goal` and `promote`: what happens to a type on a square.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{Line, Names, conflict};
use crate::diagnostic::Diagnostic;
use crate::diagram::named::{GoalKind, NamedRule};
use crate::diagram::{Token, piece_list};
use crate::findings::quoted;
use crate::limits;
use crate::lower::context::Context;
use crate::lower::ids::Ids;
use crate::model::{
    Arrival, Board, ByColor, Choice, ChoiceSet, ChoiceTarget, Color, Morph, PieceType, Promotion,
    PromotionStyle, Region, Square, SquareTable, TypeId,
};

/// A line with its lists resolved.
struct Rule<'a> {
    line: &'a Line<'a>,
    squares: ByColor<Region>,
    effect: Effect<'a>,
}

enum Effect<'a> {
    /// With the region's name, if it has one. It acts outside its squares.
    Confine(Option<&'a str>),
    Goal(Arrival),
    Promote(Vec<Offer>),
}

/// An entry of CHOICES.
struct Offer {
    types: Vec<TypeId>,
    is_id: bool,
    from_hand: bool,
    removes: bool,
}

pub fn lower(
    context: &mut Context,
    lines: &[Line],
    names: &Names,
    promotion: &mut Promotion,
    types: &mut [PieceType],
) {
    let (mut rules, mut of_type) = (Vec::new(), vec![Vec::new(); types.len()]);
    let mut uses = 0;
    for line in lines {
        let Some((movers, rule)) = resolve(context, line, names) else { continue };
        uses += movers.len();
        if uses > limits::SQUARE_RULES {
            let what = "the lines about squares name more pieces in all";
            return context
                .report(limits::exceeded(what, limits::SQUARE_RULES).at(line.given.line.span()));
        }
        movers.iter().for_each(|kind| of_type[kind.index()].push(rules.len()));
        rules.push(rule);
    }
    let mut sets = IndexSet::new();
    for ((piece, own), kind) in types.iter_mut().zip(of_type).zip((0..).map(TypeId)) {
        let own: Vec<&Rule> = own.into_iter().map(|index| &rules[index]).collect();
        let mut table =
            Table { kind, rules: &own, first_set: promotion.sets.len(), sets: &mut sets };
        if let Err(fault) = table.fill(names, piece) {
            context.report(fault);
        }
        let is_chosen_by_name = own.iter().any(|rule| matches!(rule.effect, Effect::Promote(_)));
        // It keeps the offer of a pair, but has no other promotion by `promoChoice`.
        piece.promotes &= !is_chosen_by_name
            || piece.promoted.is_some() && promotion.style == PromotionStyle::Shogi;
        if sets.len() > limits::NAMED_SETS {
            let what = "the `promote` lines make more sets of choices";
            context.report(limits::exceeded(what, limits::NAMED_SETS).at(piece.span));
            break;
        }
    }
    promotion.by_name.extend(promotion.sets.len()..promotion.sets.len() + sets.len());
    promotion.sets.extend(sets);
}

/// The types that a line acts on, and what it does to them. `None` after an error.
fn resolve<'a>(
    context: &mut Context,
    line: &'a Line<'a>,
    names: &Names,
) -> Option<(Vec<TypeId>, Rule<'a>)> {
    let (pieces, squares, effect) = match line.rule {
        NamedRule::Confine { pieces, squares } => {
            (pieces, squares, Effect::Confine(names.regions.name(squares)))
        }
        NamedRule::Goal { pieces, squares, kind } => {
            let arrival = match kind {
                GoalKind::Reach => Arrival::Win,
                GoalKind::Hold => Arrival::DelayedWin,
                GoalKind::Race => Arrival::Race,
            };
            (pieces, squares, Effect::Goal(arrival))
        }
        NamedRule::Promote { pieces, choices, squares } => {
            (pieces, squares, Effect::Promote(offers(context, names.ids, choices)))
        }
        _ => return None,
    };
    let movers = names.ids.pieces(context, pieces);
    Some((movers, Rule { line, squares: names.regions.squares(context, squares)?, effect }))
}

fn offers(context: &mut Context, ids: &Ids, list: Token) -> Vec<Offer> {
    ids.choices(context, list);
    let offers = piece_list(list).map(|entry| ids.unsigned(entry)).map(|entry| Offer {
        types: ids.labelled(entry.label.text).to_vec(),
        is_id: !ids.types(entry.label.text).is_empty(),
        from_hand: entry.from_hand,
        removes: entry.removes,
    });
    offers.collect()
}

/// The choices that one line gives to a mover of this type.
fn choices(offers: &[Offer], mover: TypeId) -> ChoiceSet {
    let mut set = ChoiceSet::new();
    for offer in offers {
        // The mover's own ID lets it stay as it is, and does not offer its twins.
        let stays = offer.is_id && !offer.from_hand && offer.types.contains(&mover);
        let types = if stays && !offer.removes { &[mover][..] } else { &offer.types };
        match offer.removes {
            true => set.retain(|choice| {
                !types.iter().any(|&kind| choice.target == ChoiceTarget::Type(kind))
            }),
            false => add(
                &mut set,
                types
                    .iter()
                    .map(|&kind| Choice { from_hand: offer.from_hand, ..Choice::plain(kind) }),
            ),
        }
    }
    set
}

/// A choice that is made freely anywhere needs no piece in hand.
fn add(set: &mut ChoiceSet, choices: impl Iterator<Item = Choice>) {
    let mut places: HashMap<ChoiceTarget, usize> =
        set.iter().map(|choice| choice.target).zip(0..).collect();
    for choice in choices {
        let place = *places.entry(choice.target).or_insert(set.len());
        match set.get_mut(place) {
            Some(known) => known.from_hand &= choice.from_hand,
            None => set.push(choice),
        }
    }
}

/// The morph of one type, as its lines make it.
struct Table<'a> {
    kind: TypeId,
    rules: &'a [&'a Rule<'a>],
    /// The sets of the `promote` lines, which are numbered from `first_set`.
    sets: &'a mut IndexSet<ChoiceSet>,
    first_set: usize,
}

impl Table<'_> {
    fn fill(&mut self, names: &Names, piece: &mut PieceType) -> Result<(), Diagnostic> {
        let Some(first) = self.rules.first() else { return Ok(()) };
        let [white, black] = Color::BOTH.map(|color| self.side(names.board, piece, color));
        let squares = ByColor { white: white?, black: black? };
        let bars = |morph: &Morph| morph.entries().any(|entry| entry == Arrival::Barred);
        let mut confinements = self.rules.iter().filter_map(|rule| match rule.effect {
            Effect::Confine(region) => Some(region),
            _ => None,
        });
        let region = confinements
            .next()
            .flatten()
            .filter(|_| confinements.next().is_none() && !piece.morph.as_ref().is_some_and(bars));
        let span = piece.morph.as_ref().map_or(first.line.given.line.span(), |morph| morph.span);
        let morph = Morph { squares, confined_to: region.map(str::to_owned), span };
        piece.morph =
            Some(morph).filter(|morph| morph.entries().any(|entry| entry != Arrival::Nothing));
        Ok(())
    }

    fn side(
        &mut self,
        board: &Board,
        piece: &PieceType,
        color: Color,
    ) -> Result<SquareTable<Arrival>, Diagnostic> {
        let rules = self.rules;
        let mut stretches = Vec::new();
        // Most squares are under the same rules as the one before.
        let (mut acting, mut named) = (Vec::new(), Arrival::Nothing);
        for square in board.squares() {
            let case = || {
                format!(
                    "{}'s {} ends a move on {}",
                    color.name(),
                    quoted(&piece.name),
                    board.name(square)
                )
            };
            let here = rules.iter().copied().filter(|rule| rule.acts_on(color, square));
            if !here
                .clone()
                .map(std::ptr::from_ref)
                .eq(acting.iter().copied().map(std::ptr::from_ref))
            {
                acting = here.collect();
                named = self
                    .arrival(&acting)
                    .map_err(|[one, other]| conflict(other, &case(), Some(one), ""))?;
            }
            let written =
                piece.morph.as_ref().map(|morph| morph.squares[color].get(board.index(square)));
            let arrival = match (written.unwrap_or_default(), acting.first()) {
                (Arrival::Nothing, _) => named,
                (written, Some(rule)) if written != named => {
                    return Err(conflict(rule.line, &case(), None, "the piece's morph"));
                }
                (written, _) => written,
            };
            stretches.push((arrival, 1));
        }
        Ok(stretches.into_iter().collect())
    }

    /// What these rules do together, or two lines that disagree.
    fn arrival<'r>(&mut self, acting: &[&Rule<'r>]) -> Result<Arrival, [&'r Line<'r>; 2]> {
        let plain = |rule: &Rule| match rule.effect {
            Effect::Confine(_) => Some(Arrival::Barred),
            Effect::Goal(arrival) => Some(arrival),
            Effect::Promote(_) => None,
        };
        let Some(first) = acting.first() else { return Ok(Arrival::Nothing) };
        if let Some(other) = acting.iter().find(|other| plain(other) != plain(first)) {
            return Err([first.line, other.line]);
        }
        Ok(plain(first).unwrap_or_else(|| {
            let mut set = ChoiceSet::new();
            for rule in acting {
                if let Effect::Promote(offers) = &rule.effect {
                    add(&mut set, choices(offers, self.kind).into_iter());
                }
            }
            Arrival::Choose(self.first_set + self.sets.insert_full(set).0)
        }))
    }
}

impl Rule<'_> {
    fn acts_on(&self, color: Color, square: Square) -> bool {
        let squares = &self.squares[color];
        match self.effect {
            // `*8,,` is a rule for White alone.
            Effect::Confine(_) => !squares.contains(square) && !squares.is_empty(),
            Effect::Goal(_) | Effect::Promote(_) => squares.contains(square),
        }
    }
}
