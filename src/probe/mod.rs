//! Presets that test our assumptions on the real site, and the reading of their results.
//!
//! One probe tests GAME Code and its host. The other prints the settings of `betza.txt`.

mod answer;
mod assumptions;
mod form;
mod marks;
mod report;

use serde_json::json;

use crate::emit::template::template;
use crate::emit::{IncludePath, Section};
use crate::simulator::{Code, FormBoard};
use assumptions::Expected;
pub use form::{Field, Form, Question};
pub use report::{Finding, Report, Verdict, check};

/// The probe of GAME Code and its host, as text.
pub fn preset() -> String {
    form().to_string()
}

/// The probe of GAME Code and its host.
pub fn form() -> Form {
    let code = code();
    let boxes = [
        (Section::PieceSet, template!("probe/piece-set.json").source),
        (Section::PreGame, &code.pre_game),
        (Section::PostMove1, &code.post_move_1),
        (Section::PostMove2, &code.post_move_2),
        (Section::GameEnd1, &code.game_end_1),
        (Section::GameEnd2, &code.game_end_2),
    ];
    let mut form = Form::new(template!("probe/steps.txt").source, &board(), &boxes);
    form.fields.extend([Field::new("Set Group", "Custom"), Field::new("Set", "custom")]);
    form.questions.extend(assumptions::of_site().filter_map(Question::about));
    form
}

/// The probe that prints what the `betza.txt` at `path` holds under each recalled name.
pub fn include_form(path: &IncludePath) -> Form {
    let boxes = [(Section::PreGame, &*include_code(path))];
    Form::new(template!("probe/include-steps.txt").source, &chess_board(), &boxes)
}

/// Four files with a hole on b3, and a hand square beyond a column of missing squares.
fn board() -> FormBoard {
    FormBoard {
        fen: "k2p--/1-2--/2pp--/Kr2-P".to_owned(),
        columns: 6,
        files: "a b c d !e !f".to_owned(),
        ranks: "1 2 3 4".to_owned(),
    }
}

/// The include may look for kings as it loads.
fn chess_board() -> FormBoard {
    FormBoard {
        fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR".to_owned(),
        columns: 8,
        files: "a b c d e f g h".to_owned(),
        ranks: "1 2 3 4 5 6 7 8".to_owned(),
    }
}

fn code() -> Code {
    let post_move = |side: u8| template!("probe/post-move.tera").render(&json!({ "side": side }));
    let game_end = |side: u8| template!("probe/game-end.tera").render(&json!({ "side": side }));
    Code {
        pre_game: template!("probe/pre-game.tera").render(&json!({})),
        post_move_1: post_move(1),
        post_move_2: post_move(2),
        game_end_1: game_end(1),
        game_end_2: game_end(2),
        do_not_include_moves: true,
    }
}

fn include_code(path: &IncludePath) -> String {
    let settings =
        assumptions::of_include().filter(|row| matches!(row.expected, Expected::Setting(_)));
    let names: Vec<_> = settings.map(|setting| setting.name).collect();
    template!("probe/include.tera").render(&json!({ "path": path.to_string(), "names": names }))
}

#[cfg(test)]
mod tests;
