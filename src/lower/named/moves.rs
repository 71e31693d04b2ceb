//! `move`, `once`, `oncePerSide` and `swap`: further moves, with their conditions.

use std::collections::BTreeSet;

use super::{Line, Names};
use crate::diagnostic::{Diagnostic, Span};
use crate::diagram::Token;
use crate::diagram::named::NamedRule;
use crate::limits;
use crate::lower::context::Context;
use crate::lower::zones::is_plain_leaps;
use crate::model::{
    Ends, OnceFor, PieceType, Privilege, PrivilegeId, Region, Term, TermKind, TypeId, Zone,
};

/// Adds each line's terms to its types, and returns the privileges that they name.
pub fn add_moves(
    context: &mut Context,
    lines: &[Line],
    names: &Names,
    types: &mut [PieceType],
) -> Vec<Privilege> {
    let mut privileges = Vec::new();
    for line in lines {
        let id = PrivilegeId(privileges.len() as u16);
        let span = line.given.line.span();
        let mut once = |once_for, partners, terms: Option<Vec<Term>>| {
            privileges.push(Privilege { once_for, partners, twins: Vec::new(), span });
            Some(terms?.into_iter().map(|term| Term { privilege: Some(id), ..term }).collect())
        };
        let (pieces, terms) = match line.rule {
            NamedRule::Move { pieces, moves, from, to } => {
                (pieces, in_zones(context, names, moves, from, to))
            }
            NamedRule::Once { pieces, moves } => {
                (pieces, once(OnceFor::EachPiece, None, own_moves(context, names, moves)))
            }
            NamedRule::OncePerSide { pieces, moves } => {
                (pieces, once(OnceFor::EachSide, None, own_moves(context, names, moves)))
            }
            NamedRule::Swap { pieces, partners, leaps } => {
                let partners = BTreeSet::from_iter(listed(context, names, partners));
                (
                    pieces,
                    once(OnceFor::EachSide, Some(partners), swaps(context, names, leaps, span)),
                )
            }
            _ => continue,
        };
        let holders = listed(context, names, pieces);
        let Some(terms) = terms else { continue };
        let legs = terms.iter().map(|term| term.legs().count() + 1).sum::<usize>();
        if !context.has_room_for(legs * holders.len(), span) {
            break;
        }
        for kind in holders {
            if let Err(refusal) = add(&mut types[kind.index()], &terms, names) {
                context.report(refusal.at(span));
                break;
            }
        }
    }
    // Of two privileges that give one move the first is used up, and a piece's own is worth less.
    for piece in types {
        piece
            .terms
            .sort_by_key(|term| term.privilege.map(|id| privileges[usize::from(id.0)].once_for));
    }
    privileges
}

fn listed(context: &mut Context, names: &Names, list: Token) -> Vec<TypeId> {
    names.ids.pieces(context, list).into_iter().collect()
}

fn add(piece: &mut PieceType, terms: &[Term], names: &Names) -> Result<(), Diagnostic> {
    let count = piece.terms.len();
    piece.terms.extend_from_slice(terms);
    let privileges: BTreeSet<_> = piece.terms.iter().filter_map(|term| term.privilege).collect();
    let refusal = if privileges.len() > limits::PRIVILEGES {
        limits::exceeded("a piece has more lines of moves that run out", limits::PRIVILEGES)
    } else if piece.routes(names.board) > limits::ROUTES {
        limits::exceeded("the slides of a piece can be combined in more ways", limits::ROUTES)
    } else {
        return Ok(());
    };
    piece.terms.truncate(count);
    Err(refusal)
}

fn refuse<T>(context: &mut Context, span: Span, message: &str, help: &str) -> Option<T> {
    context.report(Diagnostic::error("bad-move-line", message).at(span).help(help));
    None
}

fn terms(context: &mut Context, names: &Names, moves: Token) -> Option<Vec<Term>> {
    let (terms, drops) = context.moves(moves.text, names.board, &|part| moves.locate(part));
    match drops.first() {
        Some(drop) => refuse(
            context,
            drop.span,
            "this line cannot give a drop",
            "put `@` in the piece's own line",
        ),
        None => Some(terms),
    }
}

/// Moves that the piece makes itself, so that it is clear whose privilege they use up.
fn own_moves(context: &mut Context, names: &Names, moves: Token) -> Option<Vec<Term>> {
    let terms = terms(context, names, moves)?;
    match terms.iter().find(|term| term.inner_legs().any(|leg| leg.ends.relay)) {
        Some(term) => refuse(
            context,
            term.span,
            "a move that a friend finishes (`x`) cannot run out",
            "put it in the piece's own line",
        ),
        None => Some(terms),
    }
}

fn in_zones(
    context: &mut Context,
    names: &Names,
    moves: Token,
    from: Token,
    to: Option<Token>,
) -> Option<Vec<Term>> {
    let everywhere = Region::all(names.board);
    let limits = |zone: &Zone| zone.squares.white != everywhere || zone.squares.black != everywhere;
    let (terms, from) = (terms(context, names, moves), names.regions.zone(context, from));
    let only_to = match to {
        Some(to) => Some(names.regions.zone(context, to)?).filter(limits),
        None => None,
    };
    let (terms, only_from) = (terms?, Some(from?).filter(limits));
    if let Some(term) = terms.iter().find(|term| term.only_from.is_some()) {
        return refuse(
            context,
            term.span,
            "this line says where the move starts, and so does `ii`",
            "remove `ii`",
        );
    }
    let involves_others = |term: &&Term| term.copies() || term.legs().any(|leg| leg.ends.relay);
    if let Some(term) = terms.iter().find(involves_others).filter(|_| only_to.is_some()) {
        let help = "remove the last field, or use `confine`";
        return refuse(
            context,
            term.span,
            "the end of a copied or relayed move cannot be limited",
            help,
        );
    }
    Some(
        terms
            .into_iter()
            .map(|term| Term { only_from: only_from.clone(), only_to: only_to.clone(), ..term })
            .collect(),
    )
}

/// As the Diagram's `isudW`, with these leaps.
fn swaps(
    context: &mut Context,
    names: &Names,
    leaps: Option<Token>,
    line: Span,
) -> Option<Vec<Term>> {
    let mut terms = match leaps {
        Some(leaps) => terms(context, names, leaps)?,
        None => context.moves("sW", names.board, &|_| line).0,
    };
    if let Some(term) = terms.iter().find(|term| !is_plain_leaps(term) || term.only_from.is_some())
    {
        let help = "write leaps with directions only, such as `sW`, `K` or `sD`";
        return refuse(context, term.span, "a swap reaches its partner by a plain leap", help);
    }
    for term in &mut terms {
        term.initial = true;
        if let TermKind::Paths(paths) = &mut term.kind {
            for leg in paths.iter_mut().flatten() {
                (leg.ends, leg.unloads) = (Ends { friend: true, ..Ends::default() }, true);
            }
        }
    }
    Some(terms)
}
