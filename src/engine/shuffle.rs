//! Shuffled setups.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use crate::model::{BlackShuffle, Color, Piece, Setup, Spread, Square, TypeId, Variant};

/// How many arrays `is_shuffle` draws to learn which conditions the setup always lets them meet.
const SAMPLES: u64 = 500;

type Army = BTreeMap<Square, TypeId>;

fn army(setup: &Setup, color: Color) -> Army {
    let own = setup.pieces.iter().filter(|placed| placed.piece.color == color);
    own.map(|placed| (placed.square, placed.piece.kind)).collect()
}

fn squares_of(army: &Army, kind: TypeId) -> Vec<Square> {
    army.iter().filter(|&(_, &other)| other == kind).map(|(&square, _)| square).collect()
}

fn shade(square: Square) -> u8 {
    (square.file + square.rank) % 2
}

fn mirrored(variant: &Variant, square: Square) -> Square {
    Square { file: variant.board.files - 1 - square.file, ..square }
}

pub fn shuffle(variant: &Variant, seed: u64) -> Setup {
    let mut setup = variant.setup.clone();
    let Some(shuffle) = &variant.shuffle else { return setup };
    let (follows, mut rng) = (variant.black_shuffle(), Rng::with_seed(seed));
    let mut shuffled = |color| {
        let mut army = army(&variant.setup, color);
        for group in &shuffle.groups {
            Deal::new(variant, &mut army, group, &mut rng).run(group);
        }
        army
    };
    let (white, black) = (shuffled(Color::White), shuffled(Color::Black));
    let is_shuffled = |kind| shuffle.groups.iter().flatten().any(|&(other, _)| other == kind);
    for placed in setup.pieces.iter_mut().filter(|placed| is_shuffled(placed.piece.kind)) {
        placed.piece.kind = match (placed.piece.color, follows) {
            (Color::White, _) => white[&placed.square],
            (Color::Black, BlackShuffle::Independent) => black[&placed.square],
            (Color::Black, _) => white[&variant.counterpart(placed.square, follows)],
        };
    }
    setup
}

/// The dealing of one group over the squares that its pieces hold.
struct Deal<'a> {
    variant: &'a Variant,
    before: Army,
    army: &'a mut Army,
    rng: &'a mut Rng,
    free: Vec<Square>,
    undealt: Vec<TypeId>,
}

impl<'a> Deal<'a> {
    fn new(
        variant: &'a Variant,
        army: &'a mut Army,
        group: &[(TypeId, Spread)],
        rng: &'a mut Rng,
    ) -> Self {
        let members = army.iter().filter(|&(_, kind)| group.iter().any(|(other, _)| other == kind));
        let (free, undealt) = members.map(|(&square, &kind)| (square, kind)).unzip();
        Deal { variant, before: army.clone(), army, rng, free, undealt }
    }

    fn run(mut self, group: &[(TypeId, Spread)]) {
        let last_three = self.set_aside_castlers();
        for &(kind, spread) in group.iter().filter(|&&(_, spread)| spread != Spread::Anywhere) {
            self.spread(kind, spread);
        }
        while let Some(&kind) = self.undealt.first() {
            self.place(kind, |_| true);
        }
        self.army.extend(self.free.into_iter().zip(last_three));
    }

    /// Under Fischer castling the king goes between its partners, on the squares left over.
    fn set_aside_castlers(&mut self) -> Vec<TypeId> {
        let Some(fischer) = self.variant.castling.fischer else { return Vec::new() };
        let castlers = vec![fischer.partner, fischer.king, fischer.partner];
        let mut rest = self.undealt.clone();
        for kind in &castlers {
            let Some(index) = rest.iter().position(|other| other == kind) else {
                return Vec::new();
            };
            rest.remove(index);
        }
        self.undealt = rest;
        castlers
    }

    /// Deals what it can of one type by its rule, and leaves the others to be dealt with the rest.
    fn spread(&mut self, kind: TypeId, spread: Spread) {
        let (variant, homes) = (self.variant, squares_of(&self.before, kind));
        let mut count = self.undealt.iter().filter(|&&other| other == kind).count();
        while spread == Spread::Mirrored && count >= 2 {
            let free = self.free.clone();
            let has_mirror = |s| mirrored(variant, s) != s && free.contains(&mirrored(variant, s));
            let Some(first) = self.place(kind, has_mirror) else { break };
            self.place(kind, |square| square == mirrored(variant, first));
            count -= 2;
        }
        let mut wanted = (homes.len() == 1).then(|| shade(homes[0]));
        for _ in 0..count {
            let placed =
                self.place(kind, |square| wanted.is_none_or(|wanted| shade(square) == wanted));
            let Some(square) = placed else { break };
            wanted = Some(1 - shade(square));
        }
    }

    fn place(&mut self, kind: TypeId, fits: impl Fn(Square) -> bool) -> Option<Square> {
        let fitting: Vec<_> =
            (0..self.free.len()).filter(|&index| fits(self.free[index])).collect();
        let square = self.free.remove(self.rng.choice(fitting)?);
        self.undealt.remove(self.undealt.iter().position(|&other| other == kind)?);
        self.army.insert(square, kind);
        Some(square)
    }
}

/// Something that is true of an array, and that a shuffle may be bound to keep true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    EvenShades(Piece),
    OnShade(Piece, u8),
    MirrorFiles(Piece),
    KingBetweenPartners(Color),
    BlackFollows,
}

fn traits(variant: &Variant, setup: &Setup) -> BTreeSet<Trait> {
    let mut traits = BTreeSet::new();
    let members: Vec<_> = variant.shuffle.iter().flat_map(|s| s.groups.concat()).collect();
    for color in Color::BOTH {
        let own = army(setup, color);
        for &(kind, _) in members.iter().filter(|(_, spread)| *spread != Spread::Anywhere) {
            let (piece, squares) = (Piece { color, kind }, squares_of(&own, kind));
            let dark = squares.iter().filter(|&&square| shade(square) == 0).count();
            let is_mirrored = squares.iter().all(|&s| squares.contains(&mirrored(variant, s)));
            traits.extend(
                (squares.len().abs_diff(2 * dark) <= 1).then_some(Trait::EvenShades(piece)),
            );
            traits.extend(is_mirrored.then_some(Trait::MirrorFiles(piece)));
            if let [square] = squares[..] {
                traits.insert(Trait::OnShade(piece, shade(square)));
            }
        }
        if let Some(fischer) = variant.castling.fischer {
            let partners = squares_of(&own, fischer.partner);
            let is_between =
                |king: &Square| partners.first() < Some(king) && Some(king) < partners.last();
            let all_between = squares_of(&own, fischer.king).iter().all(is_between);
            traits.extend(all_between.then_some(Trait::KingBetweenPartners(color)));
        }
    }
    let (follows, black) = (variant.black_shuffle(), army(setup, Color::Black));
    let is_followed = |(&square, kind): (&Square, &TypeId)| {
        members.iter().all(|(other, _)| other != kind)
            || black.get(&variant.counterpart(square, follows)) == Some(kind)
    };
    traits.extend(army(setup, Color::White).iter().all(is_followed).then_some(Trait::BlackFollows));
    traits
}

/// Whether `setup` deals the right pieces over the right squares, and meets every condition on
/// shades, files, castling and symmetry that the engine's own shuffles always meet.
pub fn is_shuffle(variant: &Variant, setup: &Setup) -> bool {
    let groups = variant.shuffle.as_ref().map_or(&[][..], |shuffle| &shuffle.groups);
    let is_dealt = |color| {
        let (before, after) = (army(&variant.setup, color), army(setup, color));
        let may_hold = |(&square, &kind): (&Square, &TypeId)| {
            let mut kinds: BTreeSet<_> = before.get(&square).copied().into_iter().collect();
            for group in groups {
                if group.iter().any(|(member, _)| kinds.contains(member)) {
                    kinds.extend(group.iter().map(|&(member, _)| member));
                }
            }
            kinds.contains(&kind)
        };
        let same_number = |kind| squares_of(&before, kind).len() == squares_of(&after, kind).len();
        after.iter().all(may_hold) && variant.type_ids().all(same_number)
    };
    let own = traits(variant, setup);
    let mut lacking: BTreeSet<_> = &traits(variant, &shuffle(variant, 0)) - &own;
    for seed in 1..SAMPLES {
        if !lacking.is_empty() {
            lacking = &lacking & &traits(variant, &shuffle(variant, seed));
        }
    }
    Color::BOTH.into_iter().all(is_dealt) && lacking.is_empty()
}
