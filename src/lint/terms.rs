//! XBetza terms that may not do what their writer thinks.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{Leg, Passage, Variant};

pub fn idle_apostrophes(variant: &Variant) -> impl Iterator<Item = Diagnostic> {
    variant.type_ids().filter_map(|kind| {
        let piece = &variant[kind];
        let term = piece
            .terms
            .iter()
            .find(|term| term.exempt && piece.morph.is_none() && piece.captures.is_none())?;
        let message = format!(
            "this apostrophe exempts nothing: no morph and no row of the capture matrix acts on {}",
            name(variant, kind)
        );
        let help = "put the `morph=` line directly below this line, or remove the apostrophe";
        Some(Diagnostic::warning("idle-apostrophe", message).at(term.span).help(help))
    })
}

/// Later versions of the Diagram read `n` on an oblique leap as several paths.
pub fn oblique_passages(variant: &Variant) -> impl Iterator<Item = Diagnostic> {
    let is_oblique =
        |leg: &&Leg| leg.step.x != 0 && leg.step.y != 0 && leg.step.x.abs() != leg.step.y.abs();
    variant.types.iter().flat_map(|piece| &piece.terms).filter_map(move |term| {
        let message = match term
            .legs()
            .filter(is_oblique)
            .find(|leg| leg.passage != Passage::Free)?
            .passage
        {
            Passage::Jumping => {
                "`j` on an oblique leap needs a piece on one of the two squares that it crosses"
            }
            _ => "`n` on an oblique leap needs both of the squares that it crosses to be empty",
        };
        let help = "later versions of the Diagram try each path on its own, which is not built; \
                    spell out the paths, as in `mafsW` for the mao";
        Some(Diagnostic::note("oblique-passage", message).at(term.span).help(help))
    })
}
