use super::*;

fn standalone(source: &str) -> Preset {
    build(&read(source), &Options { target: Some(Target::Standalone), ..Options::default() })
        .unwrap()
}

/// Chess has the code without a search. The others have the search, with conversion and with drops.
#[test]
fn whole_presets_have_snapshots() {
    let whole = fixtures()
        .into_iter()
        .filter(|(name, _)| ["chess", "symmetric", "shogi"].contains(&&**name));
    for (name, source) in whole {
        let preset = standalone(&source).to_text();
        insta::assert_snapshot!(format!("standalone-{name}"), format!("{source}\n----\n{preset}"));
    }
}

/// Shows at a glance how each preset is cut down to its variant.
#[test]
fn the_subroutines_of_each_fixture_have_a_snapshot() {
    let line = |(name, source): (String, String)| {
        let code = standalone(&source).code.pre_game;
        let subs =
            code.lines().filter_map(|line| line.strip_prefix("sub ")?.split([' ', ':']).next());
        format!("{name}: {}\n", subs.collect::<Vec<_>>().join(" "))
    };
    insta::assert_snapshot!(
        "standalone-subroutines",
        fixtures().into_iter().map(line).collect::<String>()
    );
}

#[test]
fn presets_keep_to_their_sizes() {
    let chess = standalone(CHESS).to_text().len();
    assert!(chess < 20_000, "the chess preset has {chess} bytes");
    for (name, source) in fixtures() {
        assert!(standalone(&source).to_text().len() <= 64_000, "{name}");
    }
}

#[test]
fn every_subroutine_is_used() {
    for (name, source) in fixtures() {
        let preset = standalone(&source).to_text();
        let code = preset.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words: Vec<_> =
            code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric())).collect();
        for pair in words.windows(2).filter(|pair| pair[0] == "sub") {
            assert!(
                words.iter().filter(|&&word| word == pair[1]).count() > 1,
                "{name}: {}",
                pair[1]
            );
        }
    }
}
