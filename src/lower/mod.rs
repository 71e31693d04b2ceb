//! From the syntax tree to the rules model.

mod context;
pub mod default_moves;
mod frame;
mod ids;
mod lists;
mod look;
mod marks;
mod matrix;
mod morph;
mod named;
mod opening;
mod partners;
mod pieces;
mod placement;
mod promotion;
mod recipes;
mod regions;
mod screening;
mod settings;
mod table;
mod twins;
pub mod xbetza;
mod zones;

use context::Context;
use frame::Frames;
use ids::Ids;
use opening::Start;
use promotion::Offset;

use crate::diagnostic::Diagnostic;
use crate::diagram::{self, Definition, Parameter, PieceLine};
use crate::findings::Findings;
use crate::model::{Arrival, Board, ChoiceTarget, PieceType, Promotion, Sources, TypeId, Variant};

/// What a definition says, and all that there is to say about it.
#[derive(Debug)]
pub struct Reading {
    /// `None` if any finding is an error.
    pub variant: Option<Variant>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Reading {
    pub fn new(draft: Option<Variant>, findings: Findings) -> Reading {
        let variant = draft.filter(|_| findings.errors().next().is_none());
        Reading { variant, diagnostics: findings.finish() }
    }
}

/// Reads a definition, without the findings of `lint`.
#[cfg(test)]
pub fn read(text: &str) -> Reading {
    let mut findings = Findings::default();
    Reading::new(draft(text, None, &mut findings), findings)
}

/// As much of the variant as can be made out; the parts that have errors are left out of it.
/// `number` picks one of a page's diagrams, counted from 1.
pub fn draft(text: &str, number: Option<usize>, findings: &mut Findings) -> Option<Variant> {
    let excerpt = diagram::extract(text, number, findings)?;
    let definition = diagram::parse(excerpt.all(), findings)?;
    screening::measure(&definition).map_err(|refusal| findings.push(refusal)).ok()?;
    let mut context = Context::new(&definition, findings);
    for (function, span) in diagram::rule_scripts(text) {
        screening::report_script(&mut context, function, span);
    }
    lower(&definition, context)
}

fn lower<'a>(definition: &Definition<'a>, mut owned: Context<'a, '_>) -> Option<Variant> {
    let context = &mut owned;
    screening::report_idle_lines(context, definition);
    screening::report_remarks(context, definition);
    let frames = frame::lower(context, definition)?;
    let mut board = frames.last.board();

    let graphics = pieces::Graphics::new(context);
    let (mut types, mut lines): (Vec<PieceType>, Vec<&PieceLine>) = Default::default();
    let mut kind_of_line = Vec::new();
    for (line, frame) in definition.pieces.iter().zip(&frames.at_piece) {
        let kind = (!line.is_hole()).then_some(TypeId(types.len() as u16));
        if let Some(kind) = kind {
            types.push(pieces::lower(context, line, kind, frame, &graphics, &board));
            lines.push(line);
        }
        kind_of_line.push(kind);
    }
    let type_above = |given: &Parameter| kind_of_line[given.pieces_above.checked_sub(1)?];
    let mut ids = Ids::new(&types);
    ids.shared_by_chance = pieces::report_shared_ids(context, &lines, &types, &ids);
    let named = named::read(context, definition);
    lists::add_groups(context, &mut ids, &named::groups(&named));
    marks::lower(context, &definition.parameters, &ids, &type_above, &mut types);
    let (setup, brouhaha) =
        placement::lower(context, &definition.pieces, &frames, &types, &mut board);

    let offset = Offset::given(context);
    let mut promotion = promotion::lower(context, &ids, offset, board.ranks, &mut types);
    let holdings = promotion::holdings(context, &ids, offset, &mut types);
    named::add_pairs(context, &named, &ids, holdings, &mut promotion, &mut types);
    let tables =
        Tables { ids: &ids, board: &board, frames: &frames, promotion: &promotion, offset };
    tables.add_morphs(context, &type_above, &mut types);
    promotion::report_unnamed_sets(context, &promotion, &types);
    matrix::lower(context, &ids, &mut types);

    let symmetry = frames.at_piece.last().unwrap_or(&frames.last).symmetry;
    let regions = regions::Regions::new(context, &board, symmetry, &named::regions(&named));
    let glossary = named::glossary(&named, &ids, &regions);
    let names = named::Names { ids: &ids, regions: &regions, board: &board };
    let privileges = named::add_moves(context, &named, &names, &mut types);
    named::lower(context, &named, &names, &mut promotion, &mut types);

    let start = Start { board: &board, types: &types, setup: &setup };
    let shuffle = opening::shuffle(context, &ids, frames.last.symmetry);
    let [burn, freeze, protect] = zones::spells(context, &board, &ids);
    let (mut switches, endings) = settings::lower(context);
    let succession = context.given("succession").filter(|given| given.value.text != "0");
    promotion::drop_idle_demotion(context, holdings, &mut switches);
    let mut variant = Variant {
        castling: partners::lower(context, &start, shuffle.as_ref()),
        conversion: opening::conversion(context, &ids, &start),
        gating: opening::gating(context, &ids),
        blast: zones::blast(context, &board, &types),
        switches,
        royal_loss: settings::royal_loss(context),
        successor: succession.and_then(|given| ids.one(context, given.value)),
        endings,
        examples: named::examples(context, &named),
        look: look::lower(context),
        glossary,
        sources: Sources(
            definition.parameters.iter().map(|given| (given.name, given.line.span())).collect(),
        ),
        undefined: owned.finish(),
        board,
        types,
        setup,
        shuffle,
        promotion,
        holdings,
        privileges,
        burn,
        freeze,
        protect,
        brouhaha,
    };
    xbetza::resolve_homes(&mut variant);
    variant.settle_homes();
    promotion::keep_unpromoted_types(&mut variant);
    twins::link(&mut variant);
    named::prefer_zone(&mut variant);
    recipes::recognise(&mut variant);
    variant.complete_endings();
    Some(variant)
}

/// What the morphs draw on.
struct Tables<'a> {
    ids: &'a Ids,
    board: &'a Board,
    frames: &'a Frames<'a>,
    promotion: &'a Promotion,
    offset: Option<Offset>,
}

impl Tables<'_> {
    fn add_morphs(
        &self,
        context: &mut Context,
        type_above: &dyn Fn(&Parameter) -> Option<TypeId>,
        types: &mut [PieceType],
    ) {
        let Tables { ids, board, frames, promotion, offset } = *self;
        let offers_promoted: Vec<bool> = promotion
            .sets
            .iter()
            .map(|set| set.iter().any(|choice| choice.target == ChoiceTarget::Promoted))
            .collect();
        let lines = context.all("morph");
        for line in lines
            .chunk_by(|one, next| one.pieces_above == next.pieces_above)
            .filter_map(<[_]>::last)
        {
            let Some(kind) = type_above(line) else {
                let stray = Diagnostic::error(
                    "morph-without-piece",
                    "this morph has no piece line above it",
                );
                context.report(
                    stray.at(line.line.span()).help("put it directly below the line of its piece"),
                );
                continue;
            };
            let by_offset = offset.and_then(|offset| offset.promoted(kind, ids));
            let promoted = types[kind.index()].promoted.or(by_offset);
            let symmetry = frames.at_piece[line.pieces_above - 1].symmetry;
            let owner = morph::Owner { kind, symmetry, promoted, ids, sets: promotion.sets.len() };
            let (morph, has_plus) = morph::lower(context, line, &owner, board);
            let offers_it = |entry| matches!(entry, Arrival::Choose(set) if offers_promoted[set]);
            if has_plus || morph.as_ref().is_some_and(|morph| morph.entries().any(offers_it)) {
                types[kind.index()].promoted = promoted;
            }
            types[kind.index()].morph = morph;
        }
    }
}
