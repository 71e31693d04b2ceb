//! `once`, `oncePerSide` and `swap` as the Diagram's recipes.
//!
//! The piece's plain moves get an apostrophe, and any other move turns it into a twin. A side's one
//! use is a twin in hand. A partner of a swap turns into a twin by moving, which the matrix bars.

use super::draft::{Draft, Row};
use super::listing::{Fields, Line};
use super::spelling;
use crate::diagram::xbetza;
use crate::lower::default_moves;
use crate::model::{Arrival, OnceFor, TypeId, Variant};

/// `draft` with the line at this index as a recipe, if `holds` for the result. `variant` has every rule.
pub fn expand<'a>(
    variant: &Variant,
    draft: &Draft<'a>,
    (at, line): (usize, &Line),
    mut holds: impl FnMut(&Draft) -> bool,
) -> Option<Draft<'a>> {
    let id = variant.privileges.iter().position(|privilege| line.holds(privilege.span))?;
    let privilege = &variant.privileges[id];
    let has_it = |&kind: &TypeId| {
        variant[kind]
            .terms
            .iter()
            .any(|term| term.privilege.is_some_and(|own| usize::from(own.0) == id))
    };
    let fields: Vec<&str> = line.value().split(':').map(str::trim).collect();
    let moves = match privilege.partners {
        Some(_) => swaps(fields.get(2).unwrap_or(&"sW"))?,
        None => fields.get(1)?.to_string(),
    };
    let mut draft = draft.clone();
    draft.expanded.insert(at);
    let holders: Vec<TypeId> = variant.type_ids().filter(has_it).collect();
    for &kind in &holders {
        let state = if privilege.partners.is_some() { "swapped" } else { "spent" };
        let place = add_twin(&mut draft, kind, state, privilege.once_for == OnceFor::EachSide)?;
        let own = &mut draft.rows[place].fields;
        own.moves =
            terms(&own.moves)?.iter().map(|term| format!("{term}'")).collect::<String>() + &moves;
    }
    let Some(partners) = &privilege.partners else { return holds(&draft).then_some(draft) };

    let holder = *holders.first()?;
    let with_markers = |marked: &[TypeId]| {
        let mut draft = draft.clone();
        for &kind in marked {
            add_twin(&mut draft, kind, "moved", false)?;
        }
        let symbol = |kind| match partners.contains(&kind) {
            true if marked.contains(&kind) => ".",
            true => "~",
            false => "!",
        };
        let row = draft.rows.iter_mut().find(|row| row.kind == holder)?;
        row.swaps = Some(variant.type_ids().map(symbol).collect());
        Some(draft)
    };
    // The Diagram does not know `~`, so it is left only for a partner that no twin can serve.
    let mut attempt = |marked: &[TypeId]| with_markers(marked).filter(|draft| holds(draft));
    attempt(&Vec::from_iter(partners.iter().copied())).or_else(|| {
        let (mut best, mut marked) = (attempt(&[])?, Vec::new());
        for &partner in partners {
            if let Some(better) = attempt(&[&marked[..], &[partner]].concat()) {
                best = better;
                marked.push(partner);
            }
        }
        Some(best)
    })
}

/// Makes `kind` turn into a new twin wherever it lands, and gives the place of its own row.
fn add_twin(draft: &mut Draft, kind: TypeId, state: &str, is_counted: bool) -> Option<usize> {
    let place = draft.rows.iter().position(|row| row.kind == kind)?;
    let (piece, board) = (&draft.variant[kind], &draft.variant.board);
    let arrival = match is_counted {
        true => Arrival::Choose(draft.promotions.sets.insert_full(format!("*{}", piece.id)).0),
        false => Arrival::Become(kind),
    };
    let row = &mut draft.rows[place];
    let everywhere = vec![spelling::arrival(&draft.variant, arrival)?; board.ranks.into()];
    if std::mem::replace(&mut row.morph, spelling::table(&everywhere)).is_some() {
        return None;
    }
    // The Diagram takes an ID, a move or an image that is left out from the name, which the twin lacks.
    let own = &mut row.fields;
    if own.moves.is_empty() {
        own.moves =
            default_moves::of(&own.name.to_lowercase(), board.files).unwrap_or_default().into();
    }
    let fields = Fields {
        name: format!("{state} {}", own.name),
        id: piece.id.clone(),
        moves: own.moves.clone(),
        image: if own.image.is_empty() { own.name.clone() } else { own.image.clone() },
        squares: String::new(),
        hand: is_counted.then(|| "1".to_owned()),
    };
    draft.rows.insert(place + 1, Row { kind, is_twin: true, fields, morph: None, swaps: None });
    draft.has_new_morphs = true;
    Some(place)
}

fn terms(moves: &str) -> Option<Vec<&str>> {
    let terms = xbetza::parse(moves).ok()?;
    Some(
        terms
            .iter()
            .map(|term| moves[term.span.start..term.span.end].trim_end_matches('\''))
            .collect(),
    )
}

/// `sW` becomes `isudW`.
fn swaps(leaps: &str) -> Option<String> {
    let swap = |leap: &&str| {
        let (directions, atom) = leap.split_at(leap.find(char::is_uppercase)?);
        Some(format!("i{directions}ud{atom}"))
    };
    terms(leaps)?.iter().map(swap).collect()
}
