//! Moves that each piece, or each side, can make only once.

use indexmap::IndexSet;

use super::module::*;
use crate::emit::safe_text;
use crate::model::{Color, OnceFor, Piece, PrivilegeId, SwapLink, Term, TypeId};

pub const MODULE: Module =
    Module { template: template!("standalone/rules/privileges.tera"), give, allows };

fn give(plan: &Plan, values: &mut Values) {
    values.mask("runsOut", Bits::OfRoutes, traits::RUNS_OUT);
    values.set("piecesRunOutOfMoves", plan.has(Rule::OncePerPiece));
    values.set("sidesRunOutOfMoves", plan.has(Rule::OncePerSide) || plan.has(Rule::Swap));
    values.set("hasSwaps", plan.has(Rule::Swap));
    values.by_square("usedByPiece", |_| 0);
    values.set("usedBySide", Expr::list(vec![0; 2 * (plan.variant.privileges.len() + 1)]));
    let link = |color, SwapLink { privilege, step, others }| {
        let codes = others
            .into_iter()
            .filter_map(|kind| plan.codes.find(Piece { color, kind }, State::Unmoved));
        record("link", [slot(privilege).into(), plan.grid.step(step).into(), Expr::list(codes)])
    };
    values.lists("swapLinks", |Man { piece, state }| {
        let links = (state == State::Unmoved && plan.has(Rule::Swap))
            .then(|| plan.variant.swap_links(piece));
        let fitting =
            links.into_iter().flatten().filter(|link| !plan.zone_steps(&[link.step]).is_empty());
        Expr::list(fitting.map(|found| link(piece.color, found)))
    });
}

/// White's place in `usedBySide`. Black's is the next, and the first counts them all.
fn slot(privilege: PrivilegeId) -> usize {
    2 * (usize::from(privilege.0) + 1)
}

/// The term's entry in the table `privileges`, if it needs one.
pub fn privilege_of(plan: &Plan, kind: TypeId, term: &Term) -> Option<Expr> {
    let (variant, id) = (plan.variant, term.privilege?);
    let own: IndexSet<_> = variant[kind].terms.iter().filter_map(|term| term.privilege).collect();
    let (bit, slot) = match variant.privilege(id).once_for {
        OnceFor::EachPiece => (1 << own.get_index_of(&id)?, 0),
        OnceFor::EachSide => (0, slot(id)),
    };
    let codes = |kind: &TypeId| Color::BOTH.map(|color| plan.codes.moved(color, *kind));
    let partners = variant
        .privilege(id)
        .partners
        .iter()
        .flatten()
        .filter(|kind| plan.usage.on_board.contains(kind));
    let is_swap = u8::from(variant.privilege(id).partners.is_some()).into();
    let reason = Expr::Text(safe_text::sentence(&variant.used_up_words(kind, id)));
    Some(record(
        "privilege",
        [
            Expr::from(bit as u32),
            slot.into(),
            is_swap,
            Expr::list(partners.flat_map(codes)),
            reason,
        ],
    ))
}

fn allows(plan: &Plan, shortcut: Shortcut, moves: Moves) -> Soundness {
    let piece = plan.piece(moves.man);
    let runs_out = |term: &Term| term.privilege.is_some();
    match shortcut {
        ReplayWritten => Unsound,
        PlainPaths | AttackTable | ReplayQuiet | ReplayCapture if moves.term_is(runs_out) => {
            Unsound
        }
        // A piece that promotes starts afresh.
        ReplayQuiet | ReplayCapture if piece.promotes && piece.terms.iter().any(runs_out) => {
            Except(plan.squares.zones[moves.man.piece.color].clone())
        }
        OwnMoves | PlainPaths | AttackTable | ReplayQuiet | ReplayCapture | ListQuiet
        | ListCapture | ListDrop => Sound,
    }
}
