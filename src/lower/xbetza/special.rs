//! The atoms that are not steps: castling, imitation, the universal leap and drops.

use super::Problem;
use super::atom::Class;
use super::directions::Directions;
use super::modes::Modes;
use crate::diagnostic::Span;
use crate::diagram::xbetza::{Part, RangeMark};
use crate::model::{Castle, DropRule, Imitation, Step, TermKind};

/// The modifiers that mean something on each of these atoms.
pub fn meaningful(atom: char) -> &'static str {
    match atom {
        'O' => "ijfblrvsmp",
        'I' => "ifbvmcdek",
        'U' => "imcdk",
        _ => "fj",
    }
}

fn number(part: &Part) -> Result<Option<u8>, Problem> {
    match part.range {
        None => Ok(None),
        Some(RangeMark::Number(number)) => Ok(Some(number.try_into().unwrap_or(u8::MAX))),
        Some(RangeMark::Stars(_)) => Err(Problem::Undefined("the range * on castling or a drop")),
    }
}

pub fn castle(part: &Part, modes: Modes) -> Result<TermKind, Problem> {
    let distance = number(part)?.unwrap_or(1);
    if distance == 0 || part.doubled {
        return Err(Problem::NoMoves("write how far the king goes, as in `isO2`"));
    }
    let written = Directions::read(Class::Orthogonal, modes.0).unwrap_or(Directions::ALL);
    let units = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(x, y)| Step { x, y });
    let straight = written.numbers().filter(|number| number.is_multiple_of(2));
    let directions = straight.map(|number| units[usize::from(number / 2)]).collect();
    let inset = modes.count('j').try_into().unwrap_or(u8::MAX);
    Ok(TermKind::Castle(Castle { directions, distance, inset, fast: modes.has('p') }))
}

pub fn imitation(modes: Modes) -> TermKind {
    let both = modes.has('v') || !modes.has_any("fb");
    TermKind::Imitate(Imitation {
        forward: both || modes.has('f'),
        backward: both || modes.has('b'),
        keeps: modes.final_ends(),
    })
}

pub fn drop_rule(part: &Part, modes: Modes, span: Span) -> Result<DropRule, Problem> {
    Ok(DropRule {
        first_ranks: number(part)?.filter(|&ranks| ranks > 0),
        not_on_first_rank: modes.has('j'),
        one_per_file: modes.has('f'),
        span,
    })
}
