//! Piece lines: names, IDs, images, moves and hands.

use super::context::Context;
use super::default_moves;
use super::frame::Frame;
use super::ids::Ids;
use crate::diagnostic::Diagnostic;
use crate::diagram::{PieceLine, Token};
use crate::findings::quoted;
use crate::limits;
use crate::model::{Board, ByColor, Color, DropRule, PieceType, Term, TypeId};

/// The parts of an image's address that all the pieces share.
pub struct Graphics<'a> {
    directory: &'a str,
    prefix: ByColor<&'a str>,
}

impl<'a> Graphics<'a> {
    pub fn new(context: &Context<'a, '_>) -> Self {
        let text = |name: &str, default: &'a str| {
            context.last(name).map_or(default, |given| given.value.text)
        };
        Graphics {
            directory: text("graphicsDir", "/membergraphics/MSinteractive-diagrams/"),
            prefix: ByColor { white: text("whitePrefix", "w"), black: text("blackPrefix", "b") },
        }
    }

    fn address(&self, color: Color, image: &str, extension: &str) -> String {
        let (prefix, dot) = (self.prefix[color], if extension.is_empty() { "" } else { "." });
        match image.split_once('%') {
            Some((before, after)) => format!("{before}{prefix}{after}{dot}{extension}"),
            None => format!("{}{prefix}{image}{dot}{extension}", self.directory),
        }
    }
}

/// The type with the rules of its own line. Parameters add the rest.
pub fn lower(
    context: &mut Context,
    line: &PieceLine,
    kind: TypeId,
    frame: &Frame,
    graphics: &Graphics,
    board: &Board,
) -> PieceType {
    let either = |first: Token<'_>, second: Token<'_>| {
        if first.is_empty() { second.text } else { first.text }.to_owned()
    };
    let (name, image) =
        (either(line.name, line.image).to_lowercase(), either(line.image, line.name));
    let id = match line.id.text {
        "" => name.chars().take(1).flat_map(char::to_uppercase).collect(),
        id => id.to_owned(),
    };
    let (terms, drops) = moves(context, line, frame, board);
    if let Some(drop) = drops.first() {
        context.extension("the drop term `@`", drop.span);
    }
    let image = ByColor::from_fn(|color| graphics.address(color, &image, frame.graphics_type));
    let mut piece = PieceType {
        terms,
        drops,
        hand: line.hand.map(|field| hand(context, field)).unwrap_or_default(),
        ..PieceType::plain(kind, name, id, image, line.line.span())
    };
    if piece.routes(board) > limits::ROUTES {
        let refusal = limits::exceeded(
            "the slides of this move can be combined in more ways",
            limits::ROUTES,
        );
        context.report(
            refusal
                .at(line.moves.span())
                .help("use fewer sliding legs, or give the later legs directions"),
        );
        piece.terms.clear();
    }
    piece
}

fn moves(
    context: &mut Context,
    line: &PieceLine,
    frame: &Frame,
    board: &Board,
) -> (Vec<Term>, Vec<DropRule>) {
    if !line.moves.is_empty() {
        return context.moves(line.moves.text, board, &|part| line.moves.locate(part));
    }
    let name = line.name.text.to_lowercase();
    if let Some(moves) = default_moves::of(&name, frame.files) {
        return context.moves(moves, board, &|_| line.name.span());
    }
    let message = format!(
        "the name {} has no default move, so this piece cannot move",
        quoted(line.name.text)
    );
    let finding = match default_moves::resembling(&name) {
        Some(known) => Diagnostic::error("no-default-move", message)
            .help(format!("did you mean `{known}`? Otherwise write its move in the third field")),
        None => Diagnostic::warning("no-default-move", message)
            .help("write its move in the third field"),
    };
    context.report(finding.at(line.name.span()));
    Default::default()
}

fn hand(context: &mut Context, field: Token) -> ByColor<u32> {
    let mut count = |part: Token| match part.text {
        "" => 0,
        _ => context.number_in(part, "the number in hand", 0..=limits::HAND).unwrap_or(0),
    };
    match field.text.find(',') {
        Some(comma) => ByColor {
            white: count(field.slice(0, comma).trim()),
            black: count(field.skip(comma + 1).trim()),
        },
        None => {
            let both = count(field);
            ByColor { white: both, black: both }
        }
    }
}

/// Warns of each type whose name gives it the ID of a different piece, and gives those IDs.
pub fn report_shared_ids(
    context: &mut Context,
    lines: &[&PieceLine],
    types: &[PieceType],
    ids: &Ids,
) -> Vec<String> {
    let mut shared = Vec::new();
    for (index, (line, piece)) in lines.iter().zip(types).enumerate() {
        let is_knight = piece.name == "knight";
        // Of two that both take their ID from the name, blame the later one, or else the knight.
        let has_better_claim = |other: &usize| {
            let rival = &types[*other];
            let comes_first = is_knight || *other < index && rival.name != "knight";
            !rival.is_twin_of(piece) && (comes_first || !lines[*other].id.is_empty())
        };
        let rival = ids.types(&piece.id).iter().map(|kind| kind.index()).find(has_better_claim);
        let (name, id) = (quoted(&piece.name), quoted(&piece.id));
        let message = match rival {
            _ if !line.id.is_empty() => continue,
            Some(rival) => format!(
                "{name} gets the ID {id} from its name, and {} has that ID too",
                quoted(&types[rival].name)
            ),
            None if is_knight => format!("{name} gets the ID {id} from its name, not `N`"),
            None => continue,
        };
        let help = if is_knight {
            "write `knight:N:`"
        } else {
            "write an ID of its own in the second field"
        };
        context.report(Diagnostic::warning("shared-id", message).at(line.name.span()).help(help));
        shared.extend(rival.map(|_| piece.id.clone()));
    }
    shared
}
