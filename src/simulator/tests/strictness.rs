//! Code whose behaviour on the site is unknown stops, and says where.

use super::*;

#[test]
fn a_fault_gives_section_line_and_call_stack() {
    let code = Code {
        pre_game: "include lib;\nsub Outer:\n  gosub Inner;\nendsub;".into(),
        game_end_2: "set a 1;\n\ngosub Outer;".into(),
        ..Code::default()
    };
    let program =
        Program::compile(&code, &[("lib", "sub Inner:\n  print\n #nothing;\nendsub;")]).unwrap();
    let fault = Host::new(&program, &chess_board(), Player::First, 0).unwrap().load().unwrap_err();
    let expected = "lib, line 2: the variable `nothing` is not set\n  in Inner, called from Pre-Game, line 3\n  \
                    in Outer, called from Game-End 2, line 3";
    assert_eq!(fault.to_string(), expected);
    let fault = load("set a 1;\n\nfrobnicate a;").unwrap_err();
    assert_eq!(
        fault.to_string(),
        "Pre-Game, line 3: `frobnicate` is neither a known command nor a subroutine"
    );
}

#[test]
fn malformed_text() {
    stops("\n // first\nset a 1;", "first line");
    stops("set a 1", "lacks its `;`");
    stops("set a 1 // no end\nset b 2;", "comment inside a statement");
    stops("set a \"open;", "never closed");
    stops("set a (1;", "never closed");
    stops("set a 1);", "closes nothing");
    stops("set a ((1)(2));", "space between");
    stops("set a b\"c;", "quote inside a word");
    stops("set a 1;;", "empty statement");
    stops("Set a 1;", "neither a known command");
    stops("e2-e4;", "neither a known command");
    stops("include nothing;", "no include");
}

#[test]
fn malformed_blocks() {
    stops("if true:", "lacks its `endif`");
    stops("for a (1): if true: next;", "needs its `endif`");
    stops("endsub;", "belongs to no block");
    stops("if true: else: else: endif;", "after `else`");
    stops("break;", "outside a loop");
    stops("do: switch 1: case 1: continue; endswitch; loop;", "unknown");
    stops("if true: sub F: endsub; endif;", "outside every block");
    stops("return;", "outside a subroutine");
}

#[test]
fn unset_variables_and_missing_elements() {
    for text in [
        "print #x;",
        "print var x;",
        "my x; print #x;",
        "push x 1;",
        "set x.a 1;",
        "set x 1; unset x; echo #x;",
    ] {
        stops(text, "`x` is not set");
    }
    stops("sub G: print #x; endsub; sub F x: gosub G; endsub; gosub F 1;", "`x` is not set");
    stops("if true: my x; set x 1; endif; print #x;", "`x` is not set");
    stops("for n (1 2): my x; if == #n 2: print #x; endif; set x 1; next;", "`x` is not set");
    for text in ["print #t.2;", "print elem -1 #t;", "print #t.a;", "set t.a.b 1;", "unset t.5;"] {
        stops(&format!("set t (1 2); {text}"), "no element");
    }
    stops("print elem 0 unique (a a b);", "keys of an array");
    stops("print const c;", "not set");
    stops("print dest;", "no known value");
    stops("print $nothing;", "unknown system variable");
    stops("restore;", "without a `store`");
}

#[test]
fn wrong_operand_counts() {
    stops("print + 1;", "needs 2");
    stops("print + 1 2 - 9 4;", "leaves 2 values");
    stops("print or false;", "value is missing");
    stops("print assoc a;", "pairs");
    stops("add Q;", "1 argument");
    stops("sub F a: endsub; gosub F;", "takes 1");
    stops("def f + #0 #1; print fn f 1;", "takes 2");
    stops("sub F: endsub; print sub F;", "returns no value");
    stops("gosub F;", "not defined");
    stops("print fn f; def f 1;", "not defined");
}

#[test]
fn unlike_types() {
    for comparison in [
        "== 0 e4",
        "!= true e4",
        "== 1 true",
        "== 1 \"1\"",
        "== null 0",
        "== () ()",
        "== 1e1 \"10\"",
        "match 0 (a)",
    ] {
        stops(&format!("print {comparison};"), "compares");
    }
    stops("switch a: case 1: endswitch;", "compares");
    stops("print unique (1 a);", "compares");
    for expression in
        ["< a b", "+ false 1", "& \"1\" 1", "join true a", "count a", "elem true (1 2)", "space 1"]
    {
        stops(
            &format!("print {expression};"),
            if expression.starts_with("elem") { "key" } else { "expected" },
        );
    }
}

#[test]
fn arithmetic_without_an_integer_result() {
    let (most, least) = (i64::MAX, i64::MIN);
    for expression in [
        "/ 7 2",
        "/ 1 0",
        "% 1 0",
        "<< 1 63",
        "<< 1 -1",
        ">> 1 64",
        &format!("+ {most} 1"),
        &format!("/ {least} -1"),
    ] {
        stops(&format!("print {expression};"), "64-bit integer");
    }
    stops(&format!("print abs {least};"), "64-bit integer");
}

#[test]
fn replacement_whose_effect_is_unknown() {
    stops("set a \"or\"; print #a;", "spells an operator");
    stops("set t (ray); print #t.0;", "spells an operator");
    prints("set t (or); print elem 0 #t;", "or");
    stops("set a 1; set t (#a);", "may not be replaced");
    stops("set a 1; print \"a #a\";", "inside quotes");
    stops("set a 1; sub F: return 1; endsub; print + #a sub F;", "before the subroutine");
    stops("set dest 1;", "replaces the word");
    stops("say You moved;", "replaces the word");
}

#[test]
fn other_open_behaviour() {
    stops("capture where a1 0 1;", "plain argument");
    stops("print ray a1 0 1;", "not implemented");
    stops("set t (1); print cond true #t 0;", "run this array as code");
    stops("set t (1); print true and #t;", "run this array as code");
    stops("print space where a1 -1 0;", "a square of the board");
    stops("print substr abc 0 0;", "unknown");
    stops("print range 2 1;", "unknown");
    stops("print isupper Ab;", "unknown");
    stops("move e4 e5;", "no piece");
    stops("setconst c 1; setconst c 2;", "set already");
    stops("eval \"say hello\";", "MOVE");
    stops("die at once;", "died");
    assert_eq!(load("die \"Fault: no such square\";").unwrap_err().message, "no such square");
    stops("setlegal e4 e5;", "e4 is empty");
}
