//! The counting rule, with each sum worked out from the module's description.

use super::*;

#[track_caller]
fn costs(preparation: &str, measured: &str, expected: u64) {
    let setup = |text: &str| load(text).unwrap_or_else(|fault| panic!("{fault}")).cost.setup;
    assert_eq!(
        setup(&format!("{preparation} {measured}")) - setup(preparation),
        expected,
        "{measured}"
    );
}

#[test]
fn a_statement_and_each_evaluated_token_are_one() {
    let given = "set a 1; set k x; set t assoc x (1 2); set n t;";
    costs(given, "set b + #a 2;", 1 + 3);
    costs(given, "set b (1 2 (3 4));", 1 + 1);
    costs(given, "set b array 1 2 3;", 1 + 4);
    costs(given, "set b #t.x.0;", 1 + 1);
    costs(given, "set b #t.{#k};", 1 + 2);
    costs(given, "set b var a;", 1 + 2);
    costs(given, "set t.y 1;", 1 + 1);
    costs(given, "setelem t #k 1;", 1 + 2);
    costs(given, "setelem #n #k 1;", 1 + 3);
    costs(given, "unset t.{#k};", 1 + 1);
    costs(given, "push t #a;", 1 + 1);
    costs(given, "my p q r;", 1);
    costs(given, "add Q e4;", 1 + 2);
    costs(given, "setconst c 1;", 1 + 1);
}

#[test]
fn skipped_tokens_are_free() {
    costs("", "set a + 1 2 and false;", 1 + 2);
    costs("", "set a + 1 2 and true;", 1 + 5);
    costs("", "set a cond true (1) (+ 1 2);", 1 + 4 + 1);
    costs("", "set a cond true 1 + 1 2;", 1 + 6);
    costs("", "set a and 1 2;", 1 + 3);
}

#[test]
fn closers_count_when_control_runs_into_them() {
    costs("", "if true: endif;", 2 + 1);
    costs("", "if false: endif;", 2);
    costs("", "if true: else: endif;", 2 + 1);
    costs("", "if false: elseif false: else: endif;", 2 + 2 + 1);
    costs("", "for v (a b c): next;", 2 + 3);
    costs("", "for v (a b c): continue; next;", 2 + 3 * 2);
    costs("", "for v (a b c): break; next;", 2 + 1);
    costs("set n 2;", "do while #n: set n dec #n; loop;", 3 * 2 + 2 * (3 + 1));
    costs("", "switch 2: case 1: case 2: case 3: endswitch;", 2 + 1 + 1);
}

#[test]
fn calls() {
    let given = "sub F a: endsub; sub G: return 1; endsub; def f + #0 1; set n F;";
    costs("", given, 1 + 1 + 1 + 2);
    costs(given, "gosub F 1;", 2 + 1);
    costs(given, "gosub #n 1;", 3 + 1);
    costs(given, "set a sub G;", 3 + 2);
    costs(given, "set a fn f 1;", 4 + 3);
}

#[test]
fn a_built_in_costs_what_it_walks() {
    for (expression, tokens, walked) in [
        ("match c (a b c d)", 3, 3),
        ("match z (a b c d)", 3, 4),
        ("explode x axbxc", 3, 5),
        ("merge (1 2) (3)", 3, 3),
        ("diff (1 2) (3)", 3, 3),
        ("unique (1 1 2)", 2, 3),
        ("keys (1 1 2)", 2, 3),
        ("slice (1 2 3 4) 1 2", 4, 2),
        ("range 1 10", 3, 10),
        ("trim \"  abcd \"", 2, 3 + 2),
        ("substr abcde 0 3", 4, 3),
        ("flipcase ABC", 2, 3),
        ("spaces", 1, 64),
        ("fencode", 1, 64),
        ("onlyupper", 1, 64),
        ("findpiece k spaces", 3, 64 + 5),
        ("count (1 2 3)", 2, 0),
    ] {
        costs("", &format!("set a {expression};"), 1 + tokens + walked);
    }
    costs("", "setlegal e2 (e3 e4);", 1 + 2 + 2);
    costs("", "store; restore;", 2 * (1 + 64));
    costs("", "eval \"MOVE: e2-e4\";", 1 + 1 + 6);
}
