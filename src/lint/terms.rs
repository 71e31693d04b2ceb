//! XBetza terms that may not do what their writer thinks.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::model::{Passage, Variant};

pub fn idle_apostrophes(variant: &Variant) -> impl Iterator<Item = Diagnostic> {
    variant.type_ids().filter_map(|kind| {
        let piece = &variant[kind];
        let term = piece
            .terms
            .iter()
            .find(|term| term.exempt && piece.morph.is_none() && piece.captures.is_none())?;
        let message = format!(
            "this apostrophe exempts nothing: no named line, morph or row of the capture matrix acts on {}",
            name(variant, kind)
        );
        let help = "put the `morph=` line directly below this line, or remove the apostrophe";
        Some(Diagnostic::warning("idle-apostrophe", message).at(term.span).help(help))
    })
}

/// Versions of the Diagram differ over `n` and `j` on an oblique leap.
pub fn oblique_passages(variant: &Variant) -> impl Iterator<Item = Diagnostic> {
    variant.types.iter().flat_map(|piece| &piece.terms).filter_map(move |term| {
        let mut obliques = term.legs().filter(|leg| leg.step.is_oblique());
        let (message, help) = obliques.find_map(|leg| match leg.passage {
            Passage::Free => None,
            Passage::Jumping => Some((
                "`j` on an oblique leap needs a piece on one of the two squares that it crosses",
                "later versions of the Diagram may differ; for one fixed square write the legs, \
                 as in `pafsW`",
            )),
            Passage::Lame => Some((
                "`n` on an oblique leap needs any one of its shortest ways to be free",
                "the Diagram of 2020 needed two fixed squares empty; for one fixed way write the \
                 legs, as in `afsW` for the mao",
            )),
        })?;
        Some(Diagnostic::note("oblique-passage", message).at(term.span).help(help))
    })
}
