//! `test`: the examples that a definition carries.

use super::Line;
use crate::diagnostic::Diagnostic;
use crate::diagram::Token;
use crate::diagram::named::{NamedRule, Verdict};
use crate::limits;
use crate::lower::context::Context;
use crate::model::{Color, Example, Expected};

pub fn examples(context: &mut Context, lines: &[Line]) -> Vec<Example> {
    let (mut examples, mut plies) = (Vec::new(), 0);
    for line in lines {
        let NamedRule::Test { fen, moves, verdict } = line.rule else { continue };
        let placed = |text: Token| (text.text.to_owned(), text.span());
        let moves: Vec<_> = moves.split(' ').filter(|text| !text.is_empty()).map(placed).collect();
        let expected = match verdict {
            Verdict::Legal => Expected::Legal,
            Verdict::Illegal => Expected::Illegal,
            Verdict::White => Expected::Won(Color::White),
            Verdict::Black => Expected::Won(Color::Black),
            Verdict::Draw => Expected::Draw,
            Verdict::Ongoing => Expected::Ongoing,
        };
        let span = line.given.line.span();
        plies += moves.len() + 1;
        if plies > limits::TEST_POSITIONS {
            context.report(
                limits::exceeded("the tests have more positions", limits::TEST_POSITIONS).at(span),
            );
            break;
        }
        if moves.is_empty() && matches!(expected, Expected::Legal | Expected::Illegal) {
            let fault = Diagnostic::error("bad-fields", "this test has no move to judge").at(span);
            context.report(
                fault.help("write the moves before the verdict, as in `test=e2-e5: illegal`"),
            );
            continue;
        }
        examples.push(Example {
            fen: fen.filter(|fen| !fen.is_empty()).map(placed),
            moves,
            expected,
            span,
        });
    }
    examples
}
