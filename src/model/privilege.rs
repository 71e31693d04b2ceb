//! Moves that can be made only once in a game.

use serde::Serialize;

use super::{Piece, Step, Term, TypeId, TypeSet, Variant};
use crate::diagnostic::Span;

/// A place in `Variant::privileges`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct PrivilegeId(pub u16);

/// The terms that name it are used up together, by any move that no other term gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Privilege {
    pub once_for: OnceFor,
    /// If it is a swap, the types of the friends that it can be made with, while they are unmoved.
    pub partners: Option<TypeSet>,
    /// The types by which a recipe kept count of it. They never appear, but old logs name them.
    #[serde(skip)]
    pub twins: Vec<TypeId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OnceFor {
    /// A piece has it afresh when it changes its type, or comes onto the board.
    EachPiece,
    EachSide,
}

impl Privilege {
    /// Whether it is once for each side, and no swap.
    pub fn is_shared_move(&self) -> bool {
        self.once_for == OnceFor::EachSide && self.partners.is_none()
    }
}

/// A way for an unmoved piece to take part in a swap.
pub struct SwapLink {
    pub privilege: PrivilegeId,
    /// The board step to the other piece, and the types that it may have.
    pub step: Step,
    pub others: TypeSet,
}

impl Variant {
    pub fn privilege(&self, id: PrivilegeId) -> &Privilege {
        &self.privileges[usize::from(id.0)]
    }

    pub fn swap_partners(&self, term: &Term) -> Option<&TypeSet> {
        self.privilege(term.privilege?).partners.as_ref()
    }

    /// Whether only a recipe needs this type.
    pub fn is_counting_twin(&self, kind: TypeId) -> bool {
        self.privileges.iter().any(|privilege| privilege.twins.contains(&kind))
    }

    /// The swaps that `piece` may make, and those that a friend may make with it.
    pub fn swap_links(&self, Piece { color, kind }: Piece) -> Vec<SwapLink> {
        let mut links: Vec<SwapLink> = Vec::new();
        let mut add = |privilege, step: Step, others: &mut dyn Iterator<Item = TypeId>| {
            let step = step.for_color(color);
            match links.iter_mut().find(|link| (link.privilege, link.step) == (privilege, step)) {
                Some(link) => link.others.extend(others),
                None => links.push(SwapLink { privilege, step, others: others.collect() }),
            }
        };
        for holder in self.type_ids() {
            for term in &self[holder].terms {
                let Some((privilege, partners)) = term.privilege.zip(self.swap_partners(term))
                else {
                    continue;
                };
                for leg in term.legs() {
                    if holder == kind {
                        add(privilege, leg.step, &mut partners.iter().copied());
                    }
                    if partners.contains(&kind) {
                        add(privilege, -leg.step, &mut std::iter::once(holder));
                    }
                }
            }
        }
        links
    }
}
