//! Finds the functions that a page defines for the Diagram to consult.

use crate::diagnostic::Span;

/// How far a function's list of arguments is followed, in bytes.
const ARGUMENTS: usize = 200;

/// The name and place of each of them.
pub fn defined_in(text: &str) -> impl Iterator<Item = (&str, Span)> {
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with("//"));
    let hooks = lines
        .flat_map(|line| line.split(|c| !is_in_name(c)))
        .filter(|word| matches!(*word, "BadZone" | "WeirdPromotion") || word.ends_with("Tinker"));
    hooks.filter_map(move |hook| {
        let start = hook.as_ptr().addr() - text.as_ptr().addr();
        let span = Span::new(start, start + hook.len());
        is_definition(text[..start].trim_end(), text[span.end..].trim_start())
            .then_some((hook, span))
    })
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Whether the text around a name is code that defines it, and not prose that mentions it.
fn is_definition(before: &str, after: &str) -> bool {
    let Some(value) = after.strip_prefix('=').map(str::trim_start) else {
        // A tag or a comment may come before the body.
        let has_body = |rest: &str| rest.starts_with(['{', '<', '/']);
        return before.ends_with("function") && past_arguments(after).is_some_and(has_body);
    };
    let is_arrow = |rest: &str| rest.starts_with("=>") || rest.starts_with("=&gt;");
    if let Some(rest) = past_arguments(value) {
        return is_arrow(rest) || value[1..].trim_start().starts_with(['f', '(']);
    }
    let rest = value.trim_start_matches(is_in_name);
    let name = &value[..value.len() - rest.len()];
    let is_member = rest.strip_prefix('.').is_some_and(|member| member.starts_with(is_in_name));
    let rest = rest.trim_start_matches([' ', '\t']);
    name.starts_with(|c: char| !c.is_ascii_digit())
        && !["null", "undefined", "false"].contains(&name)
        && (name == "function"
            || is_member
            || is_arrow(rest)
            || rest.starts_with([';', '(', '<', '}', '\n', '\r']))
}

/// What follows the brackets that `text` opens with.
fn past_arguments(text: &str) -> Option<&str> {
    let end = text.strip_prefix('(')?.bytes().take(ARGUMENTS).position(|byte| byte == b')')?;
    Some(text[end + 2..].trim_start())
}
