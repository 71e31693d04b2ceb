//! From the rules model to a preset.

mod betza;
mod form;
pub(crate) mod house_rules;
mod include_path;
mod labels;
mod preset;
mod refusal;
mod reserved;
mod rule;
mod safe_text;
mod section;
mod site_set;
mod standalone;
mod survey;
mod target;
pub(crate) mod template;
#[cfg(test)]
mod tests;
pub mod vocabulary;

pub use betza::{scan_include, stand_ins};
pub use form::Form;
pub use house_rules::HouseRules;
pub use include_path::IncludePath;
pub use labels::Labels;
pub use preset::{Code, Preset};
pub use refusal::{Refusal, beyond_every_target};
pub use rule::{Rule, Standing};
pub use section::Section;
pub use site_set::SiteSet;
pub use standalone::{StateLayout, labels_with};
pub use survey::{RuleUse, Survey};
pub use target::Target;

use crate::diagnostic::Diagnostic;
use crate::gamecode::portable::Unportable;
use crate::model::{Usage, Variant};

/// How to build a preset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// `None` picks `betza` if that enforces every rule, and otherwise `standalone`.
    pub target: Option<Target>,
    /// Where the site keeps `betza.txt`.
    pub include_path: IncludePath,
    /// Build even if players must then watch some rules for themselves.
    pub allow_unenforced: bool,
    /// Takes the images from this set, in place of the definition's own.
    pub set: Option<SiteSet>,
    /// The user's own code. It needs the standalone target.
    pub house_rules: Option<HouseRules>,
}

/// What a target makes of a variant.
struct Output {
    form: Form,
    code: Code,
    labels: Labels,
    /// What the target had to give up, beyond the rules that it never enforces.
    given_up: Vec<(Rule, String)>,
    state_layout: Option<StateLayout>,
    /// Anything here is a fault of ours.
    unportable: Vec<Unportable>,
}

/// Compiles a variant, or names the rules that stand in the way.
pub fn build(variant: &Variant, options: &Options) -> Result<Preset, Refusal> {
    let diagnostics = refusal::too_many_routes(variant);
    if !diagnostics.is_empty() {
        return Err(Refusal { diagnostics });
    }
    let house = options.house_rules.as_ref();
    let asked = options.target.or(house.map(|_| Target::Standalone));
    let (survey, plan) = match asked {
        Some(Target::Betza) if house.is_some() => {
            let refused =
                Diagnostic::error("unenforced", "the betza target cannot run house rules");
            return Err(Refusal { diagnostics: vec![refused.help("use `--target standalone`")] });
        }
        Some(Target::Standalone) => (Survey::stated(variant, &Usage::of(variant)), None),
        _ => {
            let (survey, plan) = Survey::with_betza_plan(variant);
            (survey, Some(plan))
        }
    };
    let target = asked.unwrap_or_else(|| survey.best_target());
    if let Some(refusal) = Refusal::of(&survey, target, options.allow_unenforced) {
        return Err(refusal);
    }
    let Output { mut form, code, labels, given_up, state_layout, unportable } =
        match plan.filter(|_| target == Target::Betza) {
            Some(plan) => plan.write(&survey, &options.include_path),
            None => standalone::build(variant, house),
        };
    let mut notes = survey.notes(target);
    debug_assert_eq!(unportable, []);
    notes.extend(unportable.iter().map(|Unportable { origin, reason }| {
        Diagnostic::warning(
            "preset-fault",
            format!("{}, line {}: {reason}", origin.file, origin.line),
        )
        .help("this is a fault of presetc; please report it, with the definition")
    }));
    if asked.is_none() {
        notes.extend(target.reason_for_choice(variant, &survey));
    }
    if let Some(set) = &options.set {
        notes.push(form.use_set(set));
    }
    let (switched_off, given_up): (_, Vec<_>) = given_up.into_iter().unzip();
    let unenforced = survey.unenforced(target).map(RuleUse::to_string).chain(given_up).collect();
    let house_rules = house.cloned();
    Ok(Preset {
        target,
        form,
        code,
        labels,
        unenforced,
        switched_off,
        notes,
        state_layout,
        house_rules,
    })
}
