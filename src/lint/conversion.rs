//! Conversion, and the square shades that it is about.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{Color, Leg, Range, Square, Term, TypeId, Variant};

/// What a move does to the shade of the mover's square.
#[derive(Clone, Copy, PartialEq)]
enum Shade {
    Kept,
    Changed,
    Either,
}

fn shade_of_path(path: &[Leg]) -> Shade {
    let odd_legs = path.iter().filter(|leg| (leg.step.x + leg.step.y) % 2 != 0);
    let steps = odd_legs.map(|leg| match leg.range {
        Range::UpTo(1) => Some(1),
        Range::Exactly(steps) => Some(usize::from(steps)),
        _ => None,
    });
    match steps.sum::<Option<usize>>() {
        None => Shade::Either,
        Some(steps) if steps % 2 == 0 => Shade::Kept,
        Some(_) => Shade::Changed,
    }
}

/// What the type's initial-only terms do, or its ordinary ones; `None` if it has none.
fn shade(variant: &Variant, kind: TypeId, initial: bool) -> Option<Shade> {
    let of_term = |term: &Term| match term.paths() {
        [] => vec![Shade::Either],
        paths => paths.iter().map(|path| shade_of_path(path)).collect(),
    };
    let shades =
        variant[kind].terms.iter().filter(|term| term.initial == initial).flat_map(of_term);
    shades.reduce(|one, other| if one == other { one } else { Shade::Either })
}

fn pair(variant: &Variant, kind: TypeId, color: Color) -> Option<[Square; 2]> {
    let own = variant
        .setup
        .pieces
        .iter()
        .filter(|placed| placed.piece.kind == kind && placed.piece.color == color);
    own.map(|placed| placed.square).collect::<Vec<_>>().try_into().ok()
}

/// A colour-bound pair with an initial-only step, which nothing limits to one of the two.
pub fn missing(variant: &Variant) -> impl Iterator<Item = Diagnostic> {
    let is_step = |term: &&Term| {
        let is_plain = |path: &Vec<Leg>| matches!(path[..], [leg] if leg.step.x.abs() <= 1 && leg.step.y.abs() <= 1 && !leg.ends.friend);
        term.initial && term.paths().iter().any(is_plain)
    };
    variant.type_ids().filter(|&kind| variant.conversion != Some(kind)).filter_map(move |kind| {
        let step = variant[kind].terms.iter().find(is_step)?;
        let is_limited = variant[kind].morph.is_some() && !step.exempt;
        if is_limited || shade(variant, kind, false) != Some(Shade::Kept) {
            return None;
        }
        Color::BOTH.into_iter().find_map(|color| pair(variant, kind, color))?;
        let message = format!(
            "{} is colour-bound, and both of a pair may start with this step, or neither",
            name(variant, kind)
        );
        let help = format!("if exactly one of them must, add `conversion={}`", kind.number());
        Some(Diagnostic::warning("no-conversion", message).at(step.span).help(help))
    })
}

/// In the Diagram the pair's first moves must end on opposite shades. That comes to the same as one
/// move of each kind just when the pair starts on one shade and the kind decides the shade.
pub fn by_shade(variant: &Variant) -> Option<Diagnostic> {
    let kind = variant.conversion?;
    let is_split =
        |[one, other]: [Square; 2]| (one.file ^ one.rank ^ other.file ^ other.rank) % 2 == 1;
    let why = match (shade(variant, kind, true)?, shade(variant, kind, false)?) {
        (Shade::Either, _) | (_, Shade::Either) => "moves of one kind reach both shades",
        (initial, ordinary) if initial == ordinary => "both kinds of move lead to the same shade",
        _ if Color::BOTH
            .into_iter()
            .filter_map(|color| pair(variant, kind, color))
            .any(is_split) =>
        {
            "the two start on different shades"
        }
        _ => return None,
    };
    let message = format!(
        "the Diagram, which goes by the shade of the squares, judges the conversion of {} otherwise: {why}",
        name(variant, kind)
    );
    let help = "the preset has one of the pair start with an initial-only move, and the other with an ordinary one";
    Some(
        Diagnostic::note("conversion-by-shade", message)
            .at(variant.sources.of("conversion")?)
            .help(help),
    )
}
