//! The parameters that act on the piece lines below them.

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::diagram::{Definition, Parameter, parameter};
use crate::findings::quoted;
use crate::limits;
use crate::model::Board;

#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    Mirror,
    Rotate,
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Frame<'a> {
    pub files: u8,
    pub ranks: u8,
    pub first_rank: u16,
    pub symmetry: Symmetry,
    pub graphics_type: &'a str,
}

pub struct Frames<'a> {
    /// What is in force at each piece line.
    pub at_piece: Vec<Frame<'a>>,
    pub last: Frame<'a>,
}

impl<'a> Frame<'a> {
    pub fn board(&self) -> Board {
        Board {
            files: self.files,
            ranks: self.ranks,
            first_rank: self.first_rank,
            holes: Default::default(),
        }
    }

    /// `None` if the value cannot be used.
    fn set(&mut self, context: &mut Context, parameter: &Parameter<'a>) -> Option<()> {
        let Parameter { name, value, .. } = *parameter;
        let mut side = || context.number_in(value, &format!("`{name}`"), 1..=limits::BOARD_SIDE);
        match name {
            "graphicsType" => self.graphics_type = value.text,
            "files" => self.files = side()?,
            "ranks" => self.ranks = side()?,
            "firstRank" if !value.is_empty() => {
                self.first_rank = context.number_in(value, "`firstRank`", 0..=99)?
            }
            "symmetry" => self.symmetry = symmetry(context, parameter),
            _ => {}
        }
        Some(())
    }
}

/// `None` if there is no board to go on with.
pub fn lower<'a>(context: &mut Context, definition: &Definition<'a>) -> Option<Frames<'a>> {
    let mut frame = Frame {
        files: 8,
        ranks: 8,
        first_rank: 1,
        symmetry: Symmetry::Mirror,
        graphics_type: "png",
    };
    let (mut at_piece, mut usable) = (Vec::new(), true);
    for parameter in &definition.parameters {
        at_piece.resize(parameter.pieces_above, frame);
        let before = frame;
        usable &= frame.set(context, parameter).is_some();
        // A symmetry or an image type may well change between two piece lines, but not the board.
        let is_late = match parameter.name {
            "symmetry" if context.given("shuffle").is_some() => false,
            "symmetry" | "graphicsType" => parameter.pieces_above == definition.pieces.len(),
            _ => parameter.pieces_above > 0,
        };
        if is_late && frame != before {
            let message = format!("`{}` does not act on the piece lines above it", parameter.name);
            let late = match parameter::states_rule(parameter.name) {
                true => Diagnostic::error("late-parameter", message),
                false => Diagnostic::warning("late-parameter", message),
            };
            context
                .report(late.at(parameter.line.span()).help("move it above the first piece line"));
        }
    }
    at_piece.resize(definition.pieces.len(), frame);
    usable.then_some(Frames { at_piece, last: frame })
}

fn symmetry(context: &mut Context, parameter: &Parameter) -> Symmetry {
    let value = parameter.value;
    match value.text.to_lowercase().as_str() {
        "mirror" => Symmetry::Mirror,
        "rotate" => Symmetry::Rotate,
        "none" => Symmetry::None,
        _ => {
            let message = format!("`symmetry` cannot be {}", quoted(value.text));
            let unknown = Diagnostic::error("unknown-value", message).at(value.span());
            context.report(unknown.help("write `mirror`, `rotate` or `none`"));
            Symmetry::None
        }
    }
}
