//! The standalone target: a preset that carries its own rules, cut down to the variant.
//!
//! The runtime has one general way to find, vet and play any move, with a few named points. Each
//! rule has a template of hooks for those points, and a file in `rules` that gives its tables and
//! says which of the runtime's shortcuts stay sound. `gamecode` then drops what nothing uses.
//!
//! Each module uses only those before it: `geometry`, `bits`, `codes`, `standpoints`, `facts`,
//! `plan`, `twins`, `values`, `shortcut`, `rules`, `runtime`, `assembly`.

mod assembly;
mod bits;
mod codes;
mod facts;
mod geometry;
mod plan;
mod rules;
mod runtime;
mod shortcut;
mod standpoints;
mod twins;
mod values;

#[cfg(test)]
pub(super) use assembly::templates;

use self::assembly::Assembly;
use self::plan::Plan;
use self::twins::Looks;
use super::{HouseRules, Labels, Output};
use crate::model::{Color, Piece, Variant};

/// How to read the true position from a preset's variables. The site's board hides which twin a
/// piece is, and has no hands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateLayout {
    /// In the order of `Board::index`, each square's index in the variable `BOARD`, which holds codes.
    pub cells: Vec<usize>,
    /// The piece that each code stands for.
    pub pieces: Vec<Option<Piece>>,
    /// The hands that the preset keeps, each with its index in the variable `HAND`.
    pub hands: Vec<(Piece, usize)>,
}

impl StateLayout {
    pub const BOARD: &str = "board";
    pub const HAND: &str = "hand";

    fn of(plan: &Plan) -> StateLayout {
        let cell = |square| plan.grid.cell(square).unsigned_abs() as usize;
        let hand = |piece: Piece| (piece, plan.codes.moved(piece.color, piece.kind));
        let held = plan.usage.drawn_on.iter();
        StateLayout {
            cells: plan.variant.board.squares().map(cell).collect(),
            pieces: plan.codes.table([None; 3], |man| Some(man.piece)),
            hands: held
                .flat_map(|&kind| Color::BOTH.map(|color| hand(Piece { color, kind })))
                .collect(),
        }
    }
}

pub(super) fn build(variant: &Variant, house: Option<&HouseRules>) -> Output {
    let plan = Plan::new(variant, house.map(|house| house.hooks).unwrap_or_default());
    let looks = Looks::of(&plan);
    let (mut code, unportable) = assemble(&plan, &looks, house).finish();
    code.pre_game.extend(house.map(|house| format!("\n // HOUSE RULES\n\n{}", house.code())));
    // A house rule may need the very names that `StateLayout` reads.
    let state_layout = house.is_none().then(|| StateLayout::of(&plan));
    let Looks { form, labels, .. } = looks;
    Output { form, code, labels, given_up: Vec::new(), state_layout, unportable }
}

/// The labels of a preset with these house rules.
pub fn labels_with(variant: &Variant, house: &HouseRules) -> Labels {
    Looks::of(&Plan::new(variant, house.hooks)).labels
}

fn assemble(plan: &Plan, looks: &Looks, house: Option<&HouseRules>) -> Assembly {
    let hand = (!plan.usage.drawn_on.is_empty()).then_some(StateLayout::HAND);
    let state_layout = || [StateLayout::BOARD].into_iter().chain(hand).collect();
    let exports = house.map_or_else(state_layout, HouseRules::exports);
    Assembly::new(plan, looks, exports, &|name| house.is_some_and(|house| house.mentions(name)))
}

/// The lines of a variant's code, each with the place in a template that it comes from.
#[cfg(test)]
pub(super) fn traced_lines(
    variant: &Variant,
    house: Option<&HouseRules>,
) -> Vec<crate::gamecode::Line> {
    let plan = Plan::new(variant, house.map(|house| house.hooks).unwrap_or_default());
    assemble(&plan, &Looks::of(&plan), house)
        .fields
        .iter()
        .flat_map(crate::gamecode::lines)
        .collect()
}
