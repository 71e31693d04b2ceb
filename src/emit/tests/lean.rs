//! A standalone preset holds what its game needs, where an inventor can find it.

use super::*;

fn pre_game(source: &str) -> String {
    let options = Options { target: Some(Target::Standalone), ..Options::default() };
    build(&read(source), &options).unwrap().code.pre_game
}

#[test]
fn a_new_move_changes_only_the_lines_of_its_piece_and_the_tables_by_offset() {
    let before = pre_game(CHESS);
    let after = pre_game(&chess_with(&[("knight:N:N", "knight:N:NW")]));
    assert_eq!(before.lines().count(), after.lines().count());
    let (mut table, mut changed) = ("", Vec::new());
    for (old, new) in before.lines().zip(after.lines()) {
        table = old.strip_prefix("set ").and_then(|rest| rest.split(' ').next()).unwrap_or(table);
        if old != new {
            changed.push(if new.ends_with("// knight") { "knight" } else { table });
        }
    }
    changed.dedup();
    assert_eq!(changed, ["knight", "reach", "nearby"]);
}

#[test]
fn no_variable_of_chess_needs_the_name_of_its_routine() {
    let (code, mut routine) = (pre_game(CHESS), String::new());
    for line in code.lines().filter(|line| line.starts_with("sub ") || line.starts_with("  my ")) {
        let mut names = line.trim().trim_end_matches([':', ';']).split(' ').skip(1);
        if line.starts_with("sub ") {
            routine = names.next().unwrap().to_lowercase();
        }
        for name in names.filter(|name| name.to_lowercase().starts_with(&routine)) {
            assert!(!name[routine.len()..].starts_with(char::is_uppercase), "{name}");
        }
    }
}

#[test]
fn chess_has_no_code_or_comment_for_what_cannot_happen_in_it() {
    let code = pre_game(CHESS);
    for absent in [
        "sub GoOn",
        "none is to be had",
        "changes another square too",
        "set taken",
        "Fischer",
        "how many moves have been made",
        "lowest square",
    ] {
        assert!(!code.to_lowercase().contains(&absent.to_lowercase()), "{absent}");
    }
    assert!(code.contains("set isCheckable #isRoyal;"));
}
