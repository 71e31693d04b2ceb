//! Gives the two versions one numbering of types, so that their parts can be compared as values.

use super::Version;
use crate::emit::vocabulary::Words;
use crate::emit::{self, Form, Labels, Options, Target};
use crate::model::{
    Arrival, ByColor, CaptureRow, ChoiceTarget, Encounter, Piece, PieceType, Privilege, TypeId,
    TypeSet, Usage, Variant,
};

/// The old version's types keep their numbers, and the added ones follow.
pub struct Pair<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
    /// Whether the presets are compared too, and with them what a game's log depends on.
    pub has_presets: bool,
}

pub struct Side<'a> {
    /// A type that only the other version has is here too, but never comes into play.
    pub variant: Variant,
    pub text: &'a str,
    pub usage: Usage,
    /// The types that each side can have on the board.
    pub armies: ByColor<TypeSet>,
    /// The types that the capture matrix turns a piece into.
    pub made_by_matrix: TypeSet,
    /// What the preset calls each type; `None` for one that this version lacks.
    words: Vec<Option<ByColor<Words>>>,
    /// The preset, if one can be built.
    pub built: Option<(Target, Form)>,
}

impl<'a> Pair<'a> {
    pub fn new(old: Version<'a>, new: Version<'a>) -> Pair<'a> {
        Pair::aligned(old, new, true)
    }

    pub fn aligned(old: Version<'a>, new: Version<'a>, has_presets: bool) -> Pair<'a> {
        let mut all: Vec<&PieceType> = old.variant.types.iter().collect();
        let mut places = Vec::new();
        for (piece, partner) in new.variant.types.iter().zip(partners(old.variant, new.variant)) {
            places.push(partner.unwrap_or_else(|| {
                all.push(piece);
                all.len() - 1
            }));
        }
        let own_places: Vec<_> = (0..old.variant.types.len()).collect();
        let (old, new) = (
            Side::new(old, &own_places, &all, has_presets),
            Side::new(new, &places, &all, has_presets),
        );
        Pair { old, new, has_presets }
    }

    /// Whether a piece of this type can be on the board of a game in progress.
    pub fn in_play(&self, kind: TypeId) -> bool {
        self.old.usage.on_board.contains(&kind)
    }

    /// Both versions of each type that can be on the board of a game in progress.
    pub fn types_in_play(&self) -> impl Iterator<Item = &PieceType> {
        let kinds = self.old.usage.on_board.iter();
        kinds.flat_map(|&kind| [&self.old.variant[kind], &self.new.variant[kind]])
    }

    pub fn name(&self, kind: TypeId) -> &str {
        &self.new.variant[kind].name
    }
}

/// For each new type, the index of the old one that it continues.
fn partners(old: &Variant, new: &Variant) -> Vec<Option<usize>> {
    let likenesses: [fn(&PieceType, &PieceType) -> bool; 3] = [
        |one, other| one.id == other.id && one.name == other.name,
        |one, other| one.name == other.name,
        |one, other| one.id == other.id,
    ];
    let mut partners = vec![None; new.types.len()];
    let mut is_taken = vec![false; old.types.len()];
    for is_like in likenesses {
        for (piece, partner) in new.types.iter().zip(&mut partners).filter(|(_, p)| p.is_none()) {
            let fits = |&index: &usize| !is_taken[index] && is_like(&old.types[index], piece);
            *partner = (0..old.types.len()).find(fits).inspect(|&index| is_taken[index] = true);
        }
    }
    partners
}

impl<'a> Side<'a> {
    /// `places` has the shared index of each of this version's types.
    fn new(
        version: Version<'a>,
        places: &[usize],
        all: &[&PieceType],
        has_preset: bool,
    ) -> Side<'a> {
        let options = Options { target: version.target, ..Options::default() };
        let preset = has_preset.then(|| emit::build(version.variant, &options).ok()).flatten();
        let labels = Labels::new(version.variant);
        let words_of = |piece| match &preset {
            Some(preset) => Words::of(version.variant, preset, piece),
            None => {
                Words { label: labels.of(piece).into(), hand_square: None, shuffle_number: None }
            }
        };
        let mut words = vec![None; all.len()];
        for (kind, &place) in version.variant.type_ids().zip(places) {
            words[place] = Some(ByColor::from_fn(|color| words_of(Piece { color, kind })));
        }
        let variant = renumbered(version.variant, places, all);
        let built = preset.map(|preset| (preset.target, preset.form));
        let usage = Usage::of(&variant);
        let made = |entry| if let Encounter::Become(kind) = entry { Some(kind) } else { None };
        let rows = usage.on_board.iter().flat_map(|&kind| &variant[kind].captures);
        let made_by_matrix = rows.flat_map(CaptureRow::entries).filter_map(made).collect();
        Side {
            armies: usage.armies(&variant),
            made_by_matrix,
            usage,
            variant,
            text: version.text,
            words,
            built,
        }
    }

    pub fn label(&self, kind: TypeId) -> Option<&str> {
        self.words(kind).map(|words| words.white.label.as_str())
    }

    pub fn words(&self, kind: TypeId) -> Option<&ByColor<Words>> {
        self.words[kind.index()].as_ref()
    }
}

fn type_id(index: usize) -> TypeId {
    TypeId(u16::try_from(index).expect("the number of types is limited"))
}

fn renumbered(variant: &Variant, places: &[usize], all: &[&PieceType]) -> Variant {
    let shift = |kind: &mut TypeId| *kind = type_id(places[kind.index()]);
    let mut variant = variant.clone();
    let Variant {
        board: _,
        types,
        setup,
        shuffle,
        castling,
        promotion,
        holdings: _,
        privileges,
        conversion,
        gating,
        blast: _,
        burn,
        freeze,
        protect,
        brouhaha: _,
        switches: _,
        royal_loss: _,
        successor,
        endings: _,
        undefined: _,
        examples: _,
        look: _,
        sources: _,
        glossary,
    } = &mut variant;
    let mut shared: Vec<_> = (0..).zip(all).map(|(at, piece)| piece.inert(type_id(at))).collect();
    for (mut piece, &place) in types.drain(..).zip(places) {
        piece.promoted.iter_mut().chain([&mut piece.demoted]).for_each(shift);
        let tables = piece.morph.iter_mut().map(|morph| &mut morph.squares);
        for table in tables.flat_map(|table| [&mut table.white, &mut table.black]) {
            *table = table.map(|mut arrival| {
                if let Arrival::Become(kind) = &mut arrival {
                    shift(kind);
                }
                arrival
            });
        }
        if let Some(CaptureRow { quiet, enemies, friends }) = &mut piece.captures {
            for columns in [&mut *enemies, &mut *friends] {
                let own = std::mem::replace(columns, vec![Encounter::Normal; all.len()]);
                own.into_iter().zip(places).for_each(|(entry, &place)| columns[place] = entry);
            }
            for entry in enemies.iter_mut().chain(friends).chain([quiet]) {
                if let Encounter::Become(kind) = entry {
                    shift(kind);
                }
            }
        }
        shared[place] = piece;
    }
    *types = shared;

    setup.pieces.iter_mut().for_each(|put| shift(&mut put.piece.kind));
    let groups = shuffle.iter_mut().flat_map(|shuffle| &mut shuffle.groups);
    for group in groups {
        group.iter_mut().for_each(|(kind, _)| shift(kind));
        group.retain(|&(kind, _)| setup.pieces.iter().any(|put| put.piece.kind == kind));
        group.sort_by_key(|&(kind, _)| kind);
    }
    let fischer = castling.fischer.iter_mut();
    fischer.flat_map(|fischer| [&mut fischer.king, &mut fischer.partner]).for_each(shift);
    for choice in promotion.sets.iter_mut().flatten() {
        if let ChoiceTarget::Type(kind) = &mut choice.target {
            shift(kind);
        }
    }
    for group in &mut promotion.linked_twins {
        group.iter_mut().for_each(shift);
        group.sort();
    }
    let shift_set = |kinds: &mut TypeSet| {
        *kinds = kinds.iter().map(|kind| type_id(places[kind.index()])).collect();
    };
    for Privilege { partners, twins, once_for: _, span: _ } in privileges {
        twins.iter_mut().for_each(shift);
        partners.iter_mut().for_each(shift_set);
    }
    glossary.groups.iter_mut().for_each(|(_, kinds)| shift_set(kinds));
    conversion.iter_mut().chain(successor).for_each(shift);
    [burn, freeze, protect].into_iter().flatten().for_each(|spell| shift_set(&mut spell.casters));
    gating.from_hand.iter_mut().for_each(shift);
    gating.from_hand.sort();
    variant
}
