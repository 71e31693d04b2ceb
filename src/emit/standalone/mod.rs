//! The standalone target: a preset that carries its own rules, cut down to the variant.
//!
//! The templates hold one general way to find, vet and play any move, which walks the tables of
//! `routes`. Three shortcuts spare it most of the work: `listers` for listing plain moves,
//! `attacks` for finding check, and `replayers` for the earlier moves. Each is used only where it
//! can be shown here to give the general answer. Where they cover everything, the general way
//! is left out: see `direct`.

mod attacks;
mod bits;
mod board_tables;
mod castling;
mod change;
mod codes;
mod direct;
mod effects;
mod features;
mod grid;
mod keys;
mod landings;
mod listers;
mod literal;
mod maps;
mod meaning;
mod offsets;
mod parts;
mod piece_tables;
mod plan;
mod reach;
mod region;
mod replayers;
mod rights;
mod routes;
mod routines;
mod runs;
mod scratch;
mod shortcuts;
mod shuffle;
mod standpoints;
mod twins;
mod values;

use indexmap::IndexMap;
use serde_json::json;

use self::plan::Plan;
use self::routes::Routes;
use self::shortcuts::Shortcuts;
use super::template::{Template, template};
use super::{Code, Form, Output};
use crate::model::{ByColor, Color, Piece, Variant};

const SHARED_PARTS: [Template; 6] = [
    template!("standalone/tables.tera"),
    template!("standalone/listers.tera"),
    template!("standalone/attack.tera"),
    template!("standalone/case.tera"),
    template!("standalone/replayers.tera"),
    template!("standalone/ending.tera"),
];
const DIRECT_PARTS: [Template; 5] = [
    template!("standalone/direct/special-moves.tera"),
    template!("standalone/direct/listing.tera"),
    template!("standalone/direct/judge.tera"),
    template!("standalone/direct/replay.tera"),
    template!("standalone/direct/repetition.tera"),
];
const SEARCH_PARTS: [Template; 15] = [
    template!("standalone/search.tera"),
    template!("standalone/walk.tera"),
    template!("standalone/special-moves.tera"),
    template!("standalone/arrive.tera"),
    template!("standalone/land.tera"),
    template!("standalone/threats.tera"),
    template!("standalone/vet.tera"),
    template!("standalone/listing.tera"),
    template!("standalone/drops.tera"),
    template!("standalone/judge.tera"),
    template!("standalone/commit.tera"),
    template!("standalone/shift.tera"),
    template!("standalone/replay.tera"),
    template!("standalone/repetition.tera"),
    template!("standalone/shuffle.tera"),
];

const DECLARATIONS_IN_A_LINE: usize = 7;

/// How to read the true position from a preset's variables. The site's board hides which twin a
/// piece is, and has no hands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Innards {
    /// In the order of `Board::index`, each square's index in the variable `BOARD`, which holds codes.
    pub cells: Vec<usize>,
    /// The piece that each code stands for.
    pub pieces: Vec<Option<Piece>>,
    /// The hands that the preset keeps, each with its index in the variable `HAND`.
    pub hands: Vec<(Piece, usize)>,
}

impl Innards {
    pub const BOARD: &str = "board";
    pub const HAND: &str = "hand";

    fn of(plan: &Plan) -> Innards {
        let cell = |square| plan.grid.cell(square).unsigned_abs() as usize;
        let hand = |piece: Piece| (piece, plan.codes.moved(piece.color, piece.kind));
        let held = plan.usage.drawn_on.iter();
        Innards {
            cells: plan.variant.board.squares().map(cell).collect(),
            pieces: plan.codes.table([None; 3], |man| Some(man.piece)),
            hands: held
                .flat_map(|&kind| Color::BOTH.map(|color| hand(Piece { color, kind })))
                .collect(),
        }
    }
}

pub(super) fn build(variant: &Variant) -> Output {
    let mut plan = Plan::new(variant);
    let routes = Routes::new(&plan);
    plan.has.direct = direct::is_candidate(&plan);
    let mut shortcuts = Shortcuts::new(&plan, &routes);
    if plan.has.direct && !shortcuts.are_complete(&plan) {
        plan.has.direct = false;
        shortcuts = Shortcuts::new(&plan, &routes);
    }
    let labels = twins::labels(&plan);
    let hands = twins::shown_hands(&plan);
    let (form, squares) = Form::with_hands(variant, &labels, &hands);
    let shelves: IndexMap<Piece, String> = hands.into_iter().zip(squares).collect();
    let (body, parts) = match plan.has.direct {
        true => (template!("standalone/direct/body.tera"), &DIRECT_PARTS[..]),
        false => (template!("standalone/body.tera"), &SEARCH_PARTS[..]),
    };
    let values = values::values(&plan, &routes, shortcuts, &labels, &shelves);
    let body = body.render_with(&[&SHARED_PARTS, parts].concat(), &values);
    let field = |template: Template, color: Color| {
        template.render(&json!({ "player": u8::from(color == Color::Black) }))
    };
    let post_move = ByColor::from_fn(|color| field(template!("standalone/post-move.tera"), color));
    let game_end = ByColor::from_fn(|color| field(template!("standalone/game-end.tera"), !color));
    let scratch: Vec<_> =
        scratch::scratch_variables(&[&body, &post_move.white]).into_iter().collect();
    let scratch: Vec<_> = scratch.chunks(DECLARATIONS_IN_A_LINE).collect();
    let pre_game = template!("standalone/head.tera")
        .render(&json!({ "scratch": scratch, "direct": plan.has.direct }))
        + &body;
    let code = Code { pre_game, post_move, game_end };
    Output { form, code, labels, given_up: Vec::new(), innards: Some(Innards::of(&plan)) }
}
