//! Pieces as numbers. A type has one for each colour, and more where the rules must tell an
//! unmoved or waiting piece from the others. The number before those of a type is no piece's: a
//! table has the type's name there.

use std::collections::{BTreeSet, HashMap};

use crate::model::{
    ByColor, Color, Encounter, Piece, Placement, Square, Term, TypeId, TypeSet, Usage, Variant,
};

pub type Code = usize;

pub const EMPTY: Code = 0;
pub const EDGE: Code = 1;
pub const HOLE: Code = 2;
const FIRST_PIECE: Code = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Moved,
    Unmoved,
    /// In a waiting area, where it is a wall to every other piece.
    Waiting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    pub piece: Piece,
    pub state: State,
}

impl Man {
    /// Whether it can ever use this term of its type.
    pub fn has(self, term: &Term) -> bool {
        self.state == State::Unmoved || self.state == State::Moved && !term.initial
    }
}

pub struct Codes {
    men: Vec<Man>,
    codes: HashMap<Man, Code>,
    /// The types that can start in a waiting area.
    pub waiting: TypeSet,
    /// The types that the matrix lets some piece take only while they are unmoved.
    pub exposed_at_first: TypeSet,
}

impl Codes {
    pub fn new(variant: &Variant, usage: &Usage, partners: &ByColor<BTreeSet<Square>>) -> Codes {
        let (waiting, exposed_at_first) =
            (waiting_types(variant), exposed_at_first(variant, usage));
        let unmoved = types_that_remember(variant, usage, partners, &exposed_at_first);
        let mut men = Vec::new();
        for &kind in usage.on_board.union(&usage.drawn_on) {
            let states = [
                (State::Moved, true),
                (State::Unmoved, unmoved.contains(&kind)),
                (State::Waiting, waiting.contains(&kind)),
            ];
            for (state, _) in states.into_iter().filter(|&(_, occurs)| occurs) {
                men.extend(Color::BOTH.map(|color| Man { piece: Piece { color, kind }, state }));
            }
        }
        let (mut codes, mut code) = (HashMap::new(), FIRST_PIECE);
        for of_type in men.chunk_by(are_of_one_type) {
            codes.extend(of_type.iter().copied().zip(code + 1..));
            code += 1 + of_type.len();
        }
        Codes { men, codes, waiting, exposed_at_first }
    }

    pub fn men(&self) -> impl Iterator<Item = Man> + Clone {
        self.men.iter().copied()
    }

    pub fn find(&self, piece: Piece, state: State) -> Option<Code> {
        self.codes.get(&Man { piece, state }).copied()
    }

    /// The code of a piece that has moved. `EMPTY` for one that never comes into play.
    pub fn moved(&self, color: Color, kind: TypeId) -> Code {
        self.find(Piece { color, kind }, State::Moved).unwrap_or(EMPTY)
    }

    pub fn placed(&self, variant: &Variant, placed: &Placement) -> Code {
        let state = match placed.unmoved {
            _ if !variant.is_playable(placed.square) => State::Waiting,
            true => State::Unmoved,
            false => State::Moved,
        };
        self.find(placed.piece, state).unwrap_or(self.moved(placed.piece.color, placed.piece.kind))
    }

    /// One entry for each code. `first` are those of an empty square, the edge and a hole.
    pub fn table<T: Clone>(&self, first: [T; FIRST_PIECE], entry: impl FnMut(Man) -> T) -> Vec<T> {
        let filler = first[EMPTY].clone();
        self.headed_table(first, |_| filler.clone(), entry)
    }

    /// `heading` gives the entry that comes before those of a type.
    pub fn headed_table<T>(
        &self,
        first: [T; FIRST_PIECE],
        heading: impl Fn(TypeId) -> T,
        mut entry: impl FnMut(Man) -> T,
    ) -> Vec<T> {
        let mut table = Vec::from(first);
        for of_type in self.men.chunk_by(are_of_one_type) {
            table.push(heading(of_type[0].piece.kind));
            table.extend(of_type.iter().copied().map(&mut entry));
        }
        table
    }
}

fn are_of_one_type(one: &Man, other: &Man) -> bool {
    one.piece.kind == other.piece.kind
}

/// A shuffle can bring any of its pieces to a square where one of them starts.
fn with_shuffled(variant: &Variant, mut kinds: TypeSet) -> TypeSet {
    let shuffled = variant.shuffled_types();
    if !kinds.is_disjoint(&shuffled) {
        kinds.extend(shuffled);
    }
    kinds
}

fn waiting_types(variant: &Variant) -> TypeSet {
    let waiting = variant.setup.pieces.iter().filter(|placed| !variant.is_playable(placed.square));
    with_shuffled(variant, waiting.map(|placed| placed.piece.kind).collect())
}

fn exposed_at_first(variant: &Variant, usage: &Usage) -> TypeSet {
    let rows = usage.on_board.iter().flat_map(|&kind| &variant[kind].captures);
    let halves = rows.flat_map(|row| [&row.enemies, &row.friends]);
    let entries = halves.flat_map(|entries| variant.type_ids().zip(entries));
    entries.filter(|&(_, &entry)| entry == Encounter::OnlyUnmoved).map(|(kind, _)| kind).collect()
}

/// The types in the setup of which some rule asks whether they have moved.
fn types_that_remember(
    variant: &Variant,
    usage: &Usage,
    partners: &ByColor<BTreeSet<Square>>,
    exposed_at_first: &TypeSet,
) -> TypeSet {
    let pieces = || usage.on_board.iter().map(|&kind| &variant[kind]);
    let has_initial = |terms: &[Term]| terms.iter().any(|term| term.initial);
    let any_initial = pieces().any(|piece| has_initial(&piece.terms));
    // A relay can make any friend borrow.
    let mut paths = pieces().flat_map(|piece| &piece.terms).flat_map(Term::paths);
    let relays_borrowing = paths.any(|path| {
        let mut relays = path.iter().rev().map(|leg| leg.ends.relay);
        relays.next() == Some(true) && relays.any(|is_relay| is_relay)
    });
    let gates = variant.gating.from_hand.iter().any(|kind| usage.drawn_on.contains(kind));
    let is_asked = |placed: &Placement| {
        let (Piece { color, kind }, square) = (placed.piece, placed.square);
        let rank = variant.board.own_rank(color, square);
        has_initial(&variant[kind].terms)
            || any_initial && (relays_borrowing || variant[kind].terms.iter().any(Term::copies))
            || exposed_at_first.contains(&kind)
            || partners[color].contains(&square)
            || variant
                .privileges
                .iter()
                .flat_map(|privilege| &privilege.partners)
                .any(|types| types.contains(&kind))
            || gates && rank == 0
            || variant.gating.waiting_ranks && rank == 1
    };
    let asked = variant.entrances().filter(is_asked);
    with_shuffled(variant, asked.map(|placed| placed.piece.kind).collect())
}
