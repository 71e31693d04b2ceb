//! Which of the moves that can be made only once are used up.

use thin_vec::ThinVec;

use super::moves::Move;
use crate::model::{Color, OnceFor, PrivilegeId, Square, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum User {
    Piece(Square),
    Side(Color),
}

/// In order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UsedUp(ThinVec<(User, PrivilegeId)>);

fn user(variant: &Variant, privilege: PrivilegeId, square: Square, color: Color) -> User {
    match variant.privilege(privilege).once_for {
        OnceFor::EachPiece => User::Piece(square),
        OnceFor::EachSide => User::Side(color),
    }
}

impl UsedUp {
    /// Whether it is used up for the piece of this colour on this square.
    pub fn has(
        &self,
        variant: &Variant,
        privilege: PrivilegeId,
        square: Square,
        color: Color,
    ) -> bool {
        self.0.contains(&(user(variant, privilege, square, color), privilege))
    }

    pub fn after(&self, variant: &Variant, mv: &Move) -> UsedUp {
        if variant.privileges.is_empty() {
            return UsedUp::default();
        }
        let own = mv
            .privilege
            .zip(mv.from)
            .map(|(used, from)| (user(variant, used, from, mv.mover.color), used));
        let carried = |(user, privilege)| match user {
            User::Side(_) => Some((user, privilege)),
            User::Piece(stood) if mv.from == Some(stood) && mv.changes_type() => None,
            User::Piece(stood) => Some((User::Piece(mv.carries(stood)?), privilege)),
        };
        let mut all: ThinVec<_> = self.0.iter().copied().chain(own).filter_map(carried).collect();
        all.sort();
        UsedUp(all)
    }
}
