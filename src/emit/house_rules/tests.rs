use super::*;
use crate::emit::labels_with;
use crate::report;

/// Under each `== name`, a file of house rules.
const SLIPS: &str = include_str!("../../../fixtures/house/slips.rules");
const SOUND: &str = include_str!("../../../fixtures/house/sound.rules");

fn cases(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("\n== ").skip(1).map(|case| case.split_once('\n').unwrap())
}

/// Its errors and warnings, as the house rules of chess.
fn findings(code: &str) -> Vec<Diagnostic> {
    let chess = crate::input::load(include_bytes!("../../../fixtures/chess.txt"), None);
    let chess = chess.reading.variant.unwrap();
    let mut found = match HouseRules::check("rules", code) {
        Ok(rules) => [rules.misfits(&chess, &labels_with(&chess, &rules)), rules.findings].concat(),
        Err((_, errors)) => errors,
    };
    found.retain(|finding| finding.code != "unportable");
    found
}

/// In each case the line of the slip ends in `// here`.
#[test]
fn a_slip_is_an_error_at_its_own_line() {
    let mut shown = String::new();
    for (name, code) in cases(SLIPS) {
        let marked = 1 + code.lines().position(|line| line.ends_with(" // here")).expect(name);
        let code = code.replace(" // here", "");
        let mut errors = findings(&code);
        errors.retain(|finding| finding.severity == crate::Severity::Error);
        let lines: BTreeSet<_> =
            errors.iter().map(|error| report::line(&code, error.span.unwrap())).collect();
        assert_eq!(lines, BTreeSet::from([marked]), "{name}: {errors:#?}");
        let Diagnostic { message, help, .. } = &errors[0];
        let (line, help) =
            (code.lines().nth(marked - 1).unwrap().trim(), help.as_deref().unwrap_or(""));
        shown += &format!("{line}\n  {message}\n  {help}\n");
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn sound_code_has_no_finding() {
    let examples = HouseRules::EXAMPLES.iter().map(|example| (example.name, example.code));
    for (name, code) in cases(SOUND).chain(examples) {
        assert_eq!(findings(code), [], "{name}");
    }
}

#[test]
fn code_that_has_no_use_gets_a_warning() {
    let code = "set idle 0; sub Spare: endsub;\n\
                sub HouseForbids from to piece: return false; return == #to d4; endsub;";
    let warned: Vec<_> =
        findings(code).into_iter().map(|finding| (finding.severity, finding.message)).collect();
    let messages = [
        "nothing calls `Spare`",
        "nothing reads `idle`",
        "this never runs",
        "where this is true the move is forbidden, with no reason",
    ];
    assert_eq!(warned, messages.map(|message| (crate::Severity::Warning, message.to_owned())));
}

#[test]
fn line_ends_and_spaces_of_any_kind_give_the_same_code() {
    let clean = HouseRules::EXAMPLES[1].code;
    for saved in
        [clean.replace('\n', "\r"), clean.replace('\n', "\r\n"), clean.replace(' ', "\u{a0}")]
    {
        assert_eq!(HouseRules::check("", &saved), HouseRules::check("", clean));
    }
}

#[test]
fn the_comment_of_a_hook_may_stand_above_it_in_it_or_above_its_variables() {
    let code = "// One,\n// in two lines.\nsub HouseForbids a b c: endsub;\n\
                sub HouseForbids a b c:\n  // Two.\n  return false; // Not this.\nendsub;\n\
                // Three.\nset seen 0;\n\nsub HouseAfterMove a b c d: say #seen;\nendsub;\n\
                sub HouseEffects a b c:\nendsub;\n";
    let rules = HouseRules::check("", code).unwrap();
    let comments: Vec<_> = rules.parts().iter().map(|part| &*part.comment).collect();
    assert_eq!(comments, ["One, in two lines.", "Two.", "Three.", ""]);
}

#[test]
fn no_token_that_is_lost_or_out_of_place_causes_a_panic() {
    for example in HouseRules::EXAMPLES {
        let mut words: Vec<_> = example.code.split_inclusive([' ', '\n', ';', ':']).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let (first, second) = (rng.usize(..words.len()), rng.usize(..words.len()));
            let lost = std::mem::replace(&mut words[first], ["", "() ", "sub ", "é"][second % 4]);
            _ = HouseRules::check("", &words.concat());
            words[first] = lost;
        }
    }
}
