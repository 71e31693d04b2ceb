//! A preset that tests our assumptions on the real site, and the reading of its result.

mod assumptions;
mod report;

use serde_json::json;

use crate::emit::Section;
use crate::emit::template::template;
use crate::simulator::{Code, FormBoard};
use assumptions::Expected;
pub use report::{Report, check};

/// The probe: the steps for a site member, the form fields, and each section under the name of its box.
pub fn preset() -> String {
    let (board, code) = (board(), code());
    let boxes = [
        (Section::PieceSet, template!("probe/piece-set.json").source),
        (Section::PreGame, &code.pre_game),
        (Section::PostMove1, &code.post_move_1),
        (Section::PostMove2, &code.post_move_2),
        (Section::GameEnd1, &code.game_end_1),
        (Section::GameEnd2, &code.game_end_2),
    ];
    let questions = assumptions::all().filter_map(|assumption| match assumption.expected {
        Expected::Answer { question, .. } => {
            Some(json!({ "line": report::blank_line(assumption.name), "text": question }))
        }
        _ => None,
    });
    template!("probe/preset.txt").render(&json!({
        "questions": questions.collect::<Vec<_>>(),
        "fen": board.fen,
        "columns": board.columns,
        "files": board.files,
        "ranks": board.ranks,
        "boxes": boxes.map(|(section, text)| json!({ "name": section.box_name(), "text": text.trim_end() })),
    }))
}

/// Four files with a hole on b3, and a hand square beyond a column of missing squares.
fn board() -> FormBoard {
    FormBoard {
        fen: "k3--/1-2--/2pp--/K3-P".to_owned(),
        columns: 6,
        files: "a b c d !e !f".to_owned(),
        ranks: "1 2 3 4".to_owned(),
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

#[cfg(test)]
mod tests;
