//! Tests whose form alone settles their answer.

use super::expression::Node;

const TRUTHS: [&str; 5] = ["isupper", "islower", "empty", "onboard", "flag"];

/// What is wrong with such a test, and what to write.
pub fn constant_test(node: &Node) -> Option<(&'static str, &'static str)> {
    let [one, other] = &node.operands[..] else { return None };
    let is_truth = |node: &Node| node.operator().is_some_and(|word| TRUTHS.contains(&word));
    let is_word = |node: &Node| node.is_literal() && !node.is_constant();
    let are_rivals = |sign| {
        let pair = compared(one, sign).zip(compared(other, sign));
        pair.is_some_and(|(one, other)| one.0 == other.0 && one.1 != other.1)
    };
    match node.operator()? {
        "==" | "!=" if is_truth(one) && is_word(other) || is_word(one) && is_truth(other) => {
            Some((
                "this compares true or false with a word",
                "use the test alone, as in `if isupper #piece:` or `if not empty #to:`",
            ))
        }
        "or" if are_rivals("!=") => {
            Some(("this test is always true", "for neither of the two, join the tests with `and`"))
        }
        "and" if are_rivals("==") => {
            Some(("this test is never true", "for either of the two, join the tests with `or`"))
        }
        _ => None,
    }
}

/// The variable and the word of a test such as `== #piece N`.
fn compared<'t>(node: &Node<'t>, sign: &str) -> Option<(&'t str, &'t str)> {
    let [variable, word] = &node.operands[..] else { return None };
    (node.operator() == Some(sign) && variable.variable().is_some() && word.is_literal())
        .then_some((variable.word, word.word))
}
