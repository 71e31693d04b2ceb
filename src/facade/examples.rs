//! Plays a definition's `test=` lines, in the engine or in a preset.

use super::{Definition, Error, ErrorKind, Moves, Start, Subject};
use crate::diagnostic::{Diagnostic, Span};
use crate::findings::quoted;
use crate::limits;
use crate::model::{Board, Example, Expected};
use crate::verify::{Outcome, Replay};

impl Definition {
    /// An error for each test that fails in the engine or, given a subject, in that preset.
    pub(super) fn failed_tests(&self, via: Option<&Subject>) -> Result<Vec<Diagnostic>, Error> {
        // A supplied preset has its own starting position.
        let is_supplied = via.is_some_and(|subject| subject.preset.is_some());
        let examples =
            self.variant.examples.iter().filter(|example| !is_supplied || example.fen.is_none());
        let failures = examples.filter_map(|example| self.failure(example, via).transpose());
        failures.take(limits::FINDINGS_OF_A_KIND).collect()
    }

    fn failure(
        &self,
        example: &Example,
        via: Option<&Subject>,
    ) -> Result<Option<Diagnostic>, Error> {
        let start = Start { fen: example.fen.clone().map(|(text, _)| text), ..Start::default() };
        let texts: Vec<&str> = example.moves.iter().map(|(text, _)| &**text).collect();
        let play = |count: usize, progress: &dyn Fn(usize, usize)| {
            self.replay_with(&start, via, Moves::Written(&texts[..count]), progress)
        };
        let failed = |why: String, span: Span, shown: &Replay| {
            let judge = if via.is_some() { " in the preset" } else { "" };
            let failure =
                Diagnostic::error("failed-test", format!("this test fails{judge}: {why}"));
            Ok(Some(
                failure.at(span).help(format!("the position is\n{}", shown.to_string().trim_end())),
            ))
        };
        let played = std::cell::Cell::new(0);
        let error = match play(texts.len(), &|count, _| played.set(count)) {
            Ok(game) => {
                let expected = match example.expected {
                    Expected::Legal => return Ok(None),
                    Expected::Illegal => {
                        let (text, span) = &example.moves[texts.len() - 1];
                        let before = play(texts.len() - 1, &|_, _| ())?;
                        return failed(format!("{} is legal", quoted(text)), *span, &before);
                    }
                    Expected::Won(winner) => Outcome::Won(winner),
                    Expected::Draw => Outcome::Draw,
                    Expected::Ongoing => Outcome::Ongoing,
                };
                let why = format!("it expects that {expected}, but {}", game.result);
                return if game.result == expected {
                    Ok(None)
                } else {
                    failed(why, example.span, &game)
                };
            }
            Err(error) => error,
        };
        let why = match (error.kind, &error.diagnostics.list[..], &example.fen) {
            (ErrorKind::IllegalMove, [why], _) => why.message.clone(),
            (ErrorKind::Input, [bad_fen], Some((_, span))) => {
                return Ok(Some(bad_fen.clone().at(*span)));
            }
            // The include may lack a rule that only this position brings into play.
            (ErrorKind::Unenforceable, ..) if via.is_some() => return Ok(None),
            _ => return Err(error),
        };
        let ((text, span), before) =
            (&example.moves[played.get()], play(played.get(), &|_, _| ())?);
        if example.expected != Expected::Illegal || played.get() + 1 < texts.len() {
            return failed(why, *span, &before);
        }
        // A slip is no move, and the start of several legal moves is not an illegal one.
        let legal = before.plies.last().map_or(&[][..], |ply| &ply.legal);
        match (
            is_move(&self.variant.board, text),
            crate::model::notation::matching(text, legal).is_empty(),
        ) {
            (true, true) => Ok(None),
            (true, false) => failed(format!("{} is legal", quoted(text)), *span, &before),
            (false, _) => {
                let why = format!(
                    "{} is not written as a move on this board, such as `e2-e4` or `N@f3`",
                    quoted(text)
                );
                failed(why, *span, &before)
            }
        }
    }
}

fn is_move(board: &Board, text: &str) -> bool {
    let first = text.split(',').next().unwrap_or(text);
    let is_square = |name| board.square_named(name).is_some();
    let route = first.split('=').next().and_then(|squares| squares.split_once('-'));
    route.is_some_and(|(from, to)| is_square(from) && is_square(to))
        || first.rsplit_once('@').is_some_and(|(_, to)| is_square(to))
}
