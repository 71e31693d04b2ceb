//! A move that a piece or a side may make only once.

use std::collections::BTreeSet;

use super::scope::Scope;
use crate::english::{a, legs, moves, one_of};
use crate::model::{OnceFor, Piece, PrivilegeId, Step, Term, TypeId, Variant};

/// What a type may do by each of its privileges.
pub fn points(scope: &Scope, kind: TypeId) -> Vec<String> {
    let terms = scope.terms(kind);
    let runs = terms.chunk_by(|one, next| one.privilege == next.privilege);
    runs.filter_map(|run| point(scope, kind, run[0].privilege?, &Vec::from_iter(run))).collect()
}

fn point(scope: &Scope, kind: TypeId, id: PrivilegeId, terms: &[&Term]) -> Option<String> {
    let (names, privilege) = (&scope.names, scope.variant.privilege(id));
    let who = match privilege.once_for {
        OnceFor::EachPiece => format!("each {}", names.name(kind)),
        OnceFor::EachSide => {
            let holders =
                names.any(|piece| piece.terms.iter().any(|term| term.privilege == Some(id)))?;
            format!("one {holders} of each side")
        }
    };
    let Some(partners) = &privilege.partners else {
        let ways =
            moves::abilities(names, kind, terms, false).into_iter().map(|way| way.as_option());
        return Some(format!("Once a game, {who} may {}.", ways.collect::<Vec<_>>().join("; or ")));
    };
    let steps: BTreeSet<Step> =
        terms.iter().flat_map(|term| term.legs()).map(|leg| leg.step).collect();
    let is_near = |&other: &TypeId| {
        scope.variant.shuffle.is_some() || starts_beside(scope.variant, [kind, other], &steps)
    };
    let near: Vec<_> = partners
        .iter()
        .copied()
        .filter(is_near)
        .filter(|&other| !scope.variant[other].iron)
        .collect();
    let partners = one_of(near.iter().map(|&other| names.name(other)));
    let steps = Vec::from_iter(steps);
    let is_adjacent = steps.iter().all(|step| step.x.abs().max(step.y.abs()) == 1);
    (!near.is_empty()).then(|| match is_adjacent {
        true => format!(
            "Once a game, {who} may swap with a neighbouring {partners}, if neither has moved. A neighbour is a friendly piece {}.",
            legs::zone(&steps)
        ),
        false => format!(
            "Once a game, {who} may swap with {} {} from it, if neither has moved.",
            a(&format!("friendly {partners}")),
            legs::zone(&steps)
        ),
    })
}

fn starts_beside(variant: &Variant, [kind, other]: [TypeId; 2], steps: &BTreeSet<Step>) -> bool {
    let pieces = &variant.setup.pieces;
    pieces.iter().filter(|put| put.piece.kind == kind).any(|put| {
        let color = put.piece.color;
        let mut squares =
            steps.iter().filter_map(|step| variant.board.offset(put.square, step.for_color(color)));
        squares.any(|at| {
            pieces.iter().any(|put| put.square == at && put.piece == Piece { color, kind: other })
        })
    })
}
