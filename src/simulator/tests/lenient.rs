//! Other people's code runs as the published descriptions say. Loose types are PHP 8's.

use super::*;

fn compiled(code: &Code) -> Result<Program, Fault> {
    Program::compile_leniently(code, &[], &str::to_owned)
}

fn run(text: &str) -> Result<Page, Fault> {
    Host::new(&compiled(&pre_game(text))?, &chess_board(), Player::First, 1)?.load()
}

#[track_caller]
fn all_print(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let page = run(text).unwrap_or_else(|fault| panic!("{text}\n{fault}"));
        assert_eq!(page.output.join(" "), *expected, "{text}");
    }
}

#[track_caller]
fn all_give(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        all_print(&[(&format!("print {expression};"), expected)]);
    }
}

#[test]
fn operands_may_be_missing_or_left_over() {
    all_give(&[
        ("+ 1", "1"),
        ("+ 1 2 - 9 4", "(5 3)"),
        ("array + 1 2 - 9 4", "(3 5)"),
        ("#x", "#x"),
        ("var x", "null"),
        ("elem 5 (a b)", "null"),
        ("dest", "null"),
        ("const c", "null"),
    ]);
}

#[test]
fn types_are_loose() {
    all_give(&[
        ("+ false \"2\"", "2"),
        ("/ 7 2", "3.5"),
        ("* 2 / 7 2", "7"),
        ("== 1 \"1\"", "true"),
        ("=== 1 \"1\"", "false"),
        ("== 0 e4", "false"),
        ("== true e4", "true"),
        ("== null 0", "true"),
        ("== (a 1) (a \"1\")", "true"),
        ("< a b", "true"),
        ("< \"9\" \"10\"", "true"),
        ("join true a", "1a"),
        ("match 1 a \"1\"", "true"),
        ("sign -0.5", "-1"),
        ("space z9", "false"),
    ]);
}

#[test]
fn one_operand_ends_the_whole_expression() {
    all_give(&[
        ("list a and false", "false"),
        ("list a or true", "true"),
        ("list a and true", "a"),
        ("nand true true", "false"),
        ("nor false false", "true"),
        ("7 nand false", "true"),
        ("7 nor true", "false"),
        ("7 unless false", "7"),
        ("7 unless true 8", "8"),
        ("7 onlyif false 8", "8"),
        ("cond false (/ 1 0) (list a \"-\" b)", "a - b"),
        ("eval (+ 1 2)", "3"),
    ]);
    all_print(&[("set t (+ 1 2); print cond true #t 0;", "3")]);
}

#[test]
fn the_rest_of_the_vocabulary() {
    all_give(&[
        ("list a 1 (b c)", "a 1 b c"),
        ("equal a a", "true"),
        ("char abc 1", "b"),
        ("strstr abc b", "bc"),
        ("explode ws \" a  b\"", "(a b)"),
        ("mergeall (a) (b) (c)", "(a b c)"),
        ("anytrue lambda (* #0 > #0 1) (1 2 3)", "2"),
        ("alltrue lambda (> #0 1) (1 2 3)", "false"),
        ("aggregate lambda (* #0 2) (0 1 2)", "(2 4)"),
        ("filter lambda (> #0 1) (1 2 3)", "(2 3)"),
        ("ray f6 1 1", "(g7 h8)"),
        ("list checkleap g1 f3 1 2 checkleap g1 g3 1 2", "1 "),
        ("array checkaleap g1 f3 -1 2 checkaleap g1 f3 1 2", "(true false)"),
        ("array checkride a2 a7 1 0 checkride a1 a7 1 0", "(true false)"),
        ("array checkaride a2 a7 0 1 checkaride a7 a2 0 1", "(true false)"),
        ("array checkhop a1 a7 1 0 checkhop a1 a8 1 0", "(true false)"),
        ("array checkatwostep a2 b4 0 1 1 1 checkatwostep a1 b3 0 1 1 1", "(true false)"),
    ]);
    all_print(&[
        ("set t (a b); print pop t; print #t;", "b (a)"),
        ("alias S N; print realname S; print alias N;", "N S"),
        ("flip a1; delete b1; print list space a1 space b1 remove c1; print space c1;", "r - 1 @"),
        ("drop Q last a3 a4 a2; print space a4;", "Q"),
        ("setflag a; copyflag a b; print ?b;", "true"),
        ("setconst c 1; setconst c 2; print @c; resetconst c 3; print @c;", "1 3"),
        ("empty a2 b2; print $capturedpieces.P;", "2"),
        ("setlegal g1 (where g1 1 2); print elem 0 $legalmoves;", "(g1 h3)"),
        ("eval \"set a + 1 2\"; print #a;", "3"),
        ("MOVE: e2-e4; echo moved origin dest; print captured;", "P e2 e4 @"),
    ]);
}

#[test]
fn functions() {
    all_print(&[
        ("def f + #0 1; print + fn f 1 10;", "12"),
        ("def f - #a #b =b =a; print fn f 9 4;", "5"),
        ("def f cond < #0 2 1 (* #0 fn f dec #0); print fn f 5;", "120"),
        ("set g lambda (* #0 #0); print fn #g 3; print fn (+ #0 #1) 1 2;", "9 3"),
        ("def f #x; set x 1; print fn f; def f 2; print fn f;", "1 2"),
        ("sub F: set x 2; return 1; endsub; set x 10; print + #x sub F;", "11"),
        ("sub F a: echo #a; endsub; gosub F 1 2; F 3; print sub F 4;", "1 3 4 null"),
    ]);
}

#[test]
fn scopes() {
    all_print(&[
        (
            "sub G: print #x; endsub; sub F: local x; set x 2; gosub G; endsub; set x 1; F; G;",
            "2 1",
        ),
        ("sub G: print #x; endsub; sub F: my x; set x 2; gosub G; endsub; F;", "#x"),
        ("sub F: static n; set n + var n 1; print #n; endsub; F; F; print #n;", "1 2 #n"),
        ("set t.a.b 1; push u 2; print list #t.a.b #u.0;", "1 2"),
        ("for k (a): set t.{#k} 1; print list #t.{#k} \"{#k}!\"; next;", "1 a!"),
    ]);
}

#[test]
fn only_wrong_code_is_called_wrong() {
    let limit = limits::EVALUATION_DEPTH;
    let too_deep =
        format!("Pre-Game, line 1: expressions are nested past the limit of {limit} levels");
    for (text, cause, message) in [
        (
            "set a 1;\nfrobnicate a;",
            Cause::Lacking,
            "Pre-Game, line 2: the simulator lacks the command `frobnicate`",
        ),
        (
            "if checkjump a1 a2:\nendif;",
            Cause::Lacking,
            "Pre-Game, line 1: the simulator lacks the operator `checkjump`",
        ),
        (
            "print piececount;",
            Cause::Lacking,
            "Pre-Game, line 1: the simulator lacks the operator `piececount`",
        ),
        (
            "print $width;",
            Cause::Lacking,
            "Pre-Game, line 1: the simulator lacks the system variable `$width`",
        ),
        (
            "include chess;",
            Cause::Lacking,
            "Pre-Game, line 1: the simulator has no include named `chess`",
        ),
        ("def f fn f; print fn f;", Cause::Limit, &*too_deep),
        (
            "set t range 1 200000;",
            Cause::Limit,
            "Pre-Game, line 1: an array grew past the limit of 100000 elements",
        ),
        ("move e4 e5;", Cause::Unknown, "Pre-Game, line 1: there is no piece on e4 to move"),
        ("gosub F;", Cause::Wrong, "Pre-Game, line 1: the subroutine `F` is not defined"),
        (
            "def f #1; print fn f 1;",
            Cause::Wrong,
            "Pre-Game, line 1: `f` takes 2 argument(s), and is given 1",
        ),
        ("if true:", Cause::Wrong, "Pre-Game, line 1: this block lacks its `endif`"),
    ] {
        let fault = run(text).unwrap_err();
        assert_eq!((fault.cause, &*fault.to_string()), (cause, message));
    }
    all_print(&[("if false: frobnicate; endif; print 1;", "1")]);
}

#[test]
fn endless_recursion_through_tokens_leaves_the_native_stack_whole() {
    for text in [
        "sub F: return list sub F; endsub; F;",
        "sub F: eval \"F\"; endsub; F;",
        "set e \"eval var e\"; eval var e;",
        "def f anytrue lambda (fn f) (1); print fn f;",
        "set t (cond 1 #t 0); print not #t;",
    ] {
        assert_eq!(run(text).unwrap_err().cause, Cause::Limit, "{text}");
    }
}

#[test]
fn a_player_may_enter_an_alias() {
    let program = compiled(&pre_game("alias S N start g1;")).unwrap();
    let mut host = Host::new(&program, &chess_board(), Player::First, 1).unwrap();
    let Entry::Accepted(page) = host.enter("S start-f3").unwrap() else { panic!("refused") };
    assert_eq!(page.board.get("f3"), Some("N"));
}
