//! How much work it can be to trace a type's moves. It grows as a power of the number of slides.

use super::{Board, Leg, PieceType, Range, Term, TermKind, Wrap};

impl PieceType {
    /// A bound on the ways to trace all its moves from one square.
    pub fn routes(&self, board: &Board) -> u64 {
        let of_term = |term: &Term| match &term.kind {
            TermKind::Paths(paths) => {
                paths.iter().map(|path| of_path(path, board)).fold(0, u64::saturating_add)
            }
            TermKind::Anywhere(_) => board.area() as u64,
            TermKind::Castle(_) | TermKind::Imitate(_) => 1,
        };
        self.terms.iter().map(of_term).fold(0, u64::saturating_add)
    }
}

fn of_path(path: &[Leg], board: &Board) -> u64 {
    let goes_straight_on = |leg: &Leg, next: &Leg| {
        leg.step == next.step && leg.wrap == Wrap::None && next.wrap == Wrap::None
    };
    path.chunk_by(goes_straight_on).map(|line| of_line(line, board)).fold(1, u64::saturating_mul)
}

/// Legs along one line. Only a slide that may stop on an empty square has a choice of ends.
fn of_line(legs: &[Leg], board: &Board) -> u64 {
    let Leg { step, wrap, .. } = legs[0];
    let fitting = |size: u8, part: i16| {
        u64::from(size - 1).checked_div(part.unsigned_abs().into()).unwrap_or(u64::MAX)
    };
    let room = match wrap {
        Wrap::None => fitting(board.files, step.x).min(fitting(board.ranks, step.y)).clamp(1, 64),
        _ if step.x == 0 || step.y == 0 => board.files.max(board.ranks).into(),
        Wrap::Cylinder => board.ranks.into(),
        Wrap::Torus => board.area() as u64,
    };
    let ends = legs.iter().filter(|leg| leg.ends.empty).map(|leg| match leg.range {
        Range::UpTo(steps) => room.min(steps.max(1).into()),
        Range::Exactly(_) | Range::SameAsSlide => 1,
        Range::Unlimited | Range::OwnHalf { .. } => room,
    });
    let choices: Vec<u64> = ends.filter(|&ends| ends > 1).collect();
    // The ends are distinct squares in their order on the line, so a binomial bounds them too.
    let subsets = (0..(choices.len() as u64).min(room.div_ceil(2)))
        .fold(1u64, |count, taken| count.saturating_mul(room - taken) / (taken + 1));
    choices.into_iter().fold(1, u64::saturating_mul).min(subsets)
}
