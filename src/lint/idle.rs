//! Rules that are stated, but that have nothing to act on.

use crate::diagnostic::Diagnostic;
use crate::rule::{Rule, Scope};

pub fn extensions(scope: &Scope) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for &rule in Rule::ALL {
        let (variant, descriptor) = (scope.variant, rule.descriptor());
        let Some((why, help)) = descriptor.idle else { continue };
        for &(parameter, value) in &descriptor.parameters {
            let is_idle = |_: &_| value.is_on(variant) && !scope.has(rule);
            found.extend(variant.sources.of(parameter).filter(is_idle).map(|span| {
                let message = format!("`{parameter}` does nothing, since {why}");
                let help = format!("{help}, or remove this line");
                Diagnostic::error("idle-extension", message).at(span).help(help)
            }));
        }
    }
    found
}
