//! The rules of the language, in the order: tokens, variables, expressions, calls, control flow, board.

use super::*;

#[test]
fn statements_share_a_line_or_span_several() {
    prints("set a 1; set b\n  2;print + #a #b;", "3");
    prints("set t (1 // one\n 2\n // nothing\n 3); print #t;", "(1 2 3)");
}

#[test]
fn comments_follow_either_terminator_or_stand_alone() {
    prints("set a 1; // one\nif #a: // two\n// three\nprint #a; endif;", "1");
}

#[test]
fn quotes_hold_spaces_and_colons() {
    gives(r#"join "MOVE: " "a (b""#, "MOVE: a (b");
    gives("chr 59", ";");
}

#[test]
fn array_literals_nest_and_hold_data() {
    prints("print count (); print count ( );", "0 0");
    gives("elem 1 (a (+ 1 2) b)", "(+ 1 2)");
}

#[test]
fn bare_words_are_strings_or_literals() {
    gives("array K e4 @ true false null -1", "(K e4 @ true false null -1)");
    gives("+ -1 3", "2");
}

#[test]
fn names_and_keys_are_case_sensitive() {
    prints(
        "set a 1; set A 2; set t (); set t.q 3; set t.Q 4; print array #a #A #t.q #t.Q;",
        "(1 2 3 4)",
    );
    prints("def f 1; def F 2; print array fn f fn F;", "(1 2)");
}

#[test]
fn variables_and_elements() {
    prints("set a 5; set n a; print var a; print var #n; set #n 6; print #a;", "5 5 6");
    prints(
        "set t (); set k x.y; set n t; setelem t #k + 1 2; setelem #n 0 7; print elem #k #t; print #t.0;",
        "3 7",
    );
    prints("set t assoc a assoc b 1; set t.a.b 2; set k b; print #t.a.b; print #t.a.{#k};", "2 2");
    prints(
        "set t assoc a 1 b 2 c 3; set k b; unset t.{#k}; print keys #t; print isset t.{#k};",
        "(a c) false",
    );
    prints("set t (a b c); unset t.1; push t d; print keys #t;", "(0 2 3)");
    prints(r#"set t (a b); print elem "1" #t;"#, "b");
    prints(r#"set n 4; print "e{#n}!"; print e{#n};"#, "e4! e4");
    prints("setsystem pieces assoc Q queen; set t (); set t.Q $pieces.Q; print #t.Q;", "queen");
}

#[test]
fn arrays_are_copied_by_value() {
    prints("set a ((1) 2); set b #a; set b.0.0 9; push b 3; print #a.0.0; print count #a;", "1 2");
    prints("sub F t: push t 2; endsub; set a (1); gosub F #a; print #a;", "(1)");
}

#[test]
fn private_variables_stay_in_their_subroutine_or_loop() {
    prints(
        "set a 1; sub G: print #a; endsub; sub F: my a b; set a 2; gosub G; print #a; endsub; gosub F;",
        "1 2",
    );
    prints("sub F: if true: set g 3; endif; endsub; gosub F; print #g;", "3");
    prints("set v 0; for v (1 2): next; print #v;", "0");
}

#[test]
fn the_nearest_operand_is_the_first() {
    gives("- 9 4", "5");
    gives("array + 1 2 - 9 4", "(3 5)");
    gives("array * 3 4 / 12 4 % -7 3 abs -2 min 1 2 max 1 2", "(12 3 -1 2 1 2)");
    gives("array & 6 3 | 6 3 ^ 6 3 << 1 4 >> 17 2", "(2 7 5 16 4)");
    gives(
        "array < 1 2 <= 2 2 > 1 2 >= 1 2 == a a != a a not 0",
        "(true true false false true false true)",
    );
}

#[test]
fn the_false_values_are_those_of_php() {
    prints(
        r#"for v (false null 0 "" "0" () -1 a (0)): if #v: echo T; else: echo F; endif; next;"#,
        "F F F F F F T T T",
    );
}

#[test]
fn a_one_operand_guard_ends_the_whole_expression() {
    prints("set s where a1 -1 0; print empty #s and onboard #s;", "false");
    gives("#unset or true", "true");
    gives("7 or false", "7");
    gives("true or true and false or false", "false");
    gives("true or false and true or false", "true");
    prints("print 5 onlyif true; print #unset onlyif false;", "5 false");
    gives("array and 1 0 or 1 0 and 2 3 or 0 0", "(false true true false)");
}

#[test]
fn cond_evaluates_bare_operands_and_only_the_chosen_brackets() {
    prints(
        "sub Loud n: echo #n; return #n; endsub; def loud sub Loud #0; print cond 1 fn loud 1 fn loud 2;",
        "2 1 1",
    );
    for (test, expected) in [("true", "3"), ("false", "7")] {
        for (yes, no) in [("(+ 1 2)", "(+ 3 4)"), ("3", "(+ 3 4)"), ("(+ 1 2)", "7"), ("3", "7")] {
            gives(&format!("cond {test} {yes} {no}"), expected);
        }
    }
    gives("cond true (1) (#unset)", "1");
}

#[test]
fn strings() {
    gives(r#"join "[" join elem 1 explode chr 59 "P b7-b8; Q-b8" "]""#, "[ Q-b8]");
    gives(
        r#"array trim " a b " strlen abc substr abcde 1 2 substr abc -1 5 join a 1"#,
        "(a b 3 bc c a1)",
    );
    gives(
        "array isupper K isupper @ islower @ islower k flipcase AB flipcase ab",
        "(true false false true ab AB)",
    );
}

#[test]
fn arrays() {
    prints("set t (); set v 1; push t #v; push t + #v 1; print merge #t (3);", "(1 2 3)");
    gives("unique (a b a c)", "(a b c)");
    gives("elem 1 merge () diff (a b c) (a)", "c");
    gives("slice range 3 9 1 2", "(4 5)");
    prints("set t assoc a 1 5 2; print keys merge #t (3);", "(a 0 1)");
    prints("print match b (a b); print match c (a b); print match b a b;", "true false true");
}

#[test]
fn functions() {
    prints("def minus - #0 #1; print array fn minus 9 4 7;", "(5 7)");
    prints("set k 1; def f + #0 #k; set k 2; print fn f 10;", "12");
    prints("def fact cond #0 (* #0 fn fact - #0 1) 1; print fn fact 5;", "120");
    prints("def P cond #0 1 5; def N cond #0 9 12; set p N; print fn #p 0;", "12");
    prints("def f 1; print fn f; def f 2; print fn f;", "1 2");
}

#[test]
fn subroutines() {
    prints(
        "gosub F a b; sub F p q: echo #p #q; endsub; F c d; set n F; gosub #n e f;",
        "a b c d e f",
    );
    prints("sub F: echo 1; endsub; gosub F; sub F: echo 2; endsub;", "2");
    prints("sub F: for v (1 2): do: return #v; loop; next; endsub; print sub F;", "1");
    prints(
        "sub F n: verify > #n 0; return yes; endsub; print sub F 1; print sub F 0;",
        "yes false",
    );
    let seven = "sub F n a b c d e f: my m; set m - #n 1; if #n: gosub F #m #b #c #d #e #f #a; endif; echo #m #a; endsub;";
    prints(&format!("{seven} gosub F 2 A B C D E G;"), "-1 C 0 B 1 A");
}

#[test]
fn an_include_becomes_part_of_the_program() {
    let files = [("/membergraphics/x.txt", "// A comment.\nset a 1; sub F: echo #a; endsub;")];
    let program =
        Program::compile(&pre_game("include /membergraphics/x.txt; gosub F;"), &files).unwrap();
    let page = Host::new(&program, &chess_board(), Player::First, 0).unwrap().load().unwrap();
    assert_eq!(page.output, ["1"]);
}

#[test]
fn conditions_and_loops() {
    prints(
        "foreach n (1 2 3): if == #n 1: echo a; elseif == #n 2: echo b; else: echo c; endif; next;",
        "a b c",
    );
    prints(
        "set n 0; do while < #n 2: set n + #n 1; loop; do until == #n 5: set n inc #n; loop; print #n;",
        "5",
    );
    prints(
        "set n 0; do: set n + #n 1; loop until > #n 2; do: set n + #n 1; loop while false; print #n;",
        "4",
    );
    prints("for (k v) assoc a 1 b 2: echo #k #v; next; for v (): echo no; next;", "a 1 b 2");
    prints("set t (1 2); for v #t: push t #v; next; print #t;", "(1 2 1 2)");
    prints(
        "for a (1 2): for b (1 2 3 4): if == #b 1: continue; elseif == #b 3: break; endif; echo #a #b; next; next;",
        "1 2 2 2",
    );
}

#[test]
fn a_switch_falls_through_until_break() {
    let switch = "switch #n: case 1 2: echo a; case 3: echo b; break; default: echo c; endswitch;";
    prints(
        &format!("for n (2 3 4): {switch} next; switch 9: case 1: echo no; endswitch;"),
        "a b b c",
    );
}

#[test]
fn board_operators() {
    gives(
        "array space e1 space e4 empty e4 empty e2 onboard h8 onboard i8",
        "(K @ true false true false)",
    );
    gives("array where e2 1 2 onboard where h1 1 0 file c2 rank c2", "(f4 false 2 1)");
    gives("array count spaces findpiece k spaces findpiece X spaces", "(64 e8 false)");
    gives(
        "array count onlyupper elem d8 onlylower lastfile filename c2 rankname c2",
        "(16 q 7 c 2)",
    );
}

#[test]
fn board_commands() {
    prints(
        "empty all; add Q d4; add AB all a1 b1 c1; empty a1; capture b1; print fencode;",
        "8/8/8/8/3Q4/8/8/2{AB}5",
    );
    prints("move d1 d7; print array origin dest moved old capture $dest;", "(d1 d7 Q p true d7)");
    prints(
        "setflag a1 word; unsetflag a1; print array flag a1 flag word ?word;",
        "(false true true)",
    );
    prints(
        "store; move e2 e4; setflag f; set v 1; restore; print array space e2 flag f #v;",
        "(P false 1)",
    );
}
