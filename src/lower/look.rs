//! The parameters that colour the board.

use color::{Srgb, parse_color};

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::findings::quoted;
use crate::model::{Look, Rgb, Shades};

/// The Diagram's own, for a definition that gives only the other shade.
const USUAL: Shades = Shades { light: Rgb::WHITE, dark: Rgb([0xE0; 3]) };

pub fn lower(context: &mut Context) -> Look {
    let [light, dark, rim, coordinates] =
        ["lightShade", "darkShade", "rimColor", "coordColor"].map(|name| colour(context, name));
    let shades = Shades { light: light.unwrap_or(USUAL.light), dark: dark.unwrap_or(USUAL.dark) };
    Look { shades: light.or(dark).and(Some(shades)), rim, coordinates }
}

fn colour(context: &mut Context, name: &str) -> Option<Rgb> {
    let value = context.given(name)?.value;
    // An HTML attribute takes the digits without their `#` too.
    let Ok(colour) = parse_color(value.text).or_else(|_| parse_color(&format!("#{}", value.text)))
    else {
        let message = format!("{} is no colour, so `{name}` is left out", quoted(value.text));
        let fault = Diagnostic::warning("bad-colour", message).at(value.span());
        context.report(fault.help("write a colour such as `#FFCC9C` or `tan`"));
        return None;
    };
    let bytes = colour.to_alpha_color::<Srgb>().to_rgba8();
    Some(Rgb([bytes.r, bytes.g, bytes.b]))
}
