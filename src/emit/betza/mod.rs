//! The target that includes the site's `betza.txt`.

use serde_json::json;

use super::template::template;
use super::{Code, Form, IncludePath, Labels, Output, Survey};
use crate::model::{ByColor, Color, Variant};

pub(super) fn build(variant: &Variant, _survey: &Survey, include: &IncludePath) -> Output {
    let labels = Labels::new(variant);
    let side = |color| json!({ "black": color == Color::Black });
    let code = Code {
        pre_game: template!("betza/pre-game.tera")
            .render(&json!({ "include": include.to_string() })),
        post_move: ByColor::from_fn(|color| template!("betza/post-move.tera").render(&side(color))),
        game_end: ByColor::from_fn(|color| template!("betza/game-end.tera").render(&side(color))),
    };
    Output { form: Form::new(variant, &labels), code, labels, given_up: Vec::new() }
}
