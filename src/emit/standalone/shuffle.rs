//! The cards from which a preset deals a shuffled setup.
//!
//! A piece is a token: twice its type's place among the shuffled types, plus 1 for Black. The
//! constant holds tokens, so it keeps its meaning when other rules of the variant change.

use serde::Serialize;

use super::codes::State;
use super::literal::{list, spaced};
use super::plan::Plan;
use crate::model::{BlackShuffle, Color, Piece, Placement, Spread, TypeId};

// The rules by which `Deal` picks a square.
const ANYWHERE: u8 = 0;
const OWN_SHADE: u8 = 1;
const OTHER_SHADE: u8 = 2;
const FREE_MIRROR: u8 = 3;
const MIRROR: u8 = 4;

#[derive(Serialize)]
pub struct Cards {
    /// Each shuffled square and its token.
    layout: String,
    groups: String,
    /// White's squares with those of Black that follow them.
    followers: Option<String>,
    /// The code of each token.
    pieces: String,
    /// The same in a waiting area.
    waiting: String,
    /// The sum of the columns of two mirror squares.
    mirror: i32,
    /// Whose pieces are `ours` in Pre-Game.
    player: u8,
}

impl Cards {
    pub fn new(plan: &Plan) -> Option<Cards> {
        let (variant, grid) = (plan.variant, &plan.grid);
        let shuffle = variant.shuffle.as_ref()?;
        let kinds: Vec<TypeId> =
            variant.type_ids().filter(|&kind| plan.squares.is_shuffled(kind)).collect();
        let token = |piece: Piece| {
            2 * kinds.partition_point(|&kind| kind < piece.kind)
                + usize::from(piece.color == Color::Black)
        };
        let placed: Vec<&Placement> = variant
            .setup
            .pieces
            .iter()
            .filter(|placed| plan.squares.is_shuffled(placed.piece.kind))
            .collect();
        let follows = variant.black_shuffle();
        let dealt = &Color::BOTH[..if follows == BlackShuffle::Independent { 2 } else { 1 }];
        let groups =
            dealt.iter().flat_map(|&color| shuffle.groups.iter().map(move |group| (color, group)));
        let white = placed.iter().filter(|placed| placed.piece.color == Color::White);
        let followers = white.map(|placed| {
            list([placed.square, variant.counterpart(placed.square, follows)].map(|s| grid.cell(s)))
        });
        let codes = |state| {
            let code = |color, kind| {
                plan.codes
                    .find(Piece { color, kind }, state)
                    .unwrap_or(plan.codes.moved(color, kind))
            };
            list(kinds.iter().flat_map(|&kind| Color::BOTH.map(|color| code(color, kind))))
        };
        let entry =
            |placed: &&Placement| format!("{} {}", grid.cell(placed.square), token(placed.piece));
        (!placed.is_empty()).then(|| Cards {
            layout: spaced(placed.iter().map(entry)),
            groups: list(groups.map(|(color, group)| deck(plan, color, group, &token))),
            followers: (dealt.len() == 1).then(|| list(followers)),
            pieces: codes(State::Unmoved),
            waiting: codes(State::Waiting),
            mirror: grid.column(0) + grid.column(variant.board.files - 1),
            player: u8::from(variant.setup.to_move == Color::White),
        })
    }
}

/// One group: its tokens, its cards in the order of dealing, and the castling pieces that come last.
fn deck(
    plan: &Plan,
    color: Color,
    group: &[(TypeId, Spread)],
    token: &dyn Fn(Piece) -> usize,
) -> String {
    let token = |kind| token(Piece { color, kind });
    let in_setup = |kind| {
        plan.variant.setup.pieces.iter().filter(|p| p.piece == Piece { color, kind }).count()
    };
    let in_group =
        |kind| if group.iter().any(|&(member, _)| member == kind) { in_setup(kind) } else { 0 };
    let fischer =
        plan.variant.castling.fischer.filter(|f| in_group(f.king) >= 1 && in_group(f.partner) >= 2);
    let last: Vec<TypeId> = fischer.iter().flat_map(|f| [f.partner, f.king, f.partner]).collect();
    let mut members = group.to_vec();
    members.sort_by_key(|&(_, spread)| spread == Spread::Anywhere);
    let cards = members.iter().flat_map(|&(kind, spread)| {
        let count = in_setup(kind) - last.iter().filter(|&&other| other == kind).count();
        (0..count).map(move |nth| {
            let rules: &[u8] = match spread {
                Spread::Anywhere => &[ANYWHERE],
                _ if in_setup(kind) == 1 => &[OWN_SHADE],
                Spread::Mirrored if nth % 2 == 1 => &[MIRROR, OTHER_SHADE],
                Spread::Mirrored if nth + 1 < count => &[FREE_MIRROR, ANYWHERE],
                Spread::Shades if nth > 0 => &[OTHER_SHADE],
                Spread::Shades | Spread::Mirrored => &[ANYWHERE],
            };
            format!("({} {})", token(kind), list(rules))
        })
    });
    let tokens = list(group.iter().map(|&(kind, _)| token(kind)));
    list([tokens, list(cards), list(last.iter().map(|&kind| token(kind)))])
}
