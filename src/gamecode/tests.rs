use super::portable::check_text;
use super::*;

/// What the passes make of a template, with nothing given and `taken` as a word of the language.
fn compiled(template: &str) -> Result<String, String> {
    let block = parse("test", template, Dialect::Template).map_err(|flaw| flaw.message)?;
    let setting = Setting {
        values: Default::default(),
        exports: Vec::new(),
        imports: Vec::new(),
        before_result: template.contains("sub Finish").then_some("Finish"),
        is_taken: &|name| name == "taken",
    };
    let blocks = compile(vec![block], setting).map_err(|mistake| mistake.1)?;
    let text = print(&blocks[0]);
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    Ok(lines.collect::<Vec<_>>().join(" "))
}

#[test]
fn printing_what_was_parsed_keeps_the_code_and_its_comments() {
    let text = "set a (1 (b \"c d\") ());\n\n // Apart\n\n // Above\nsub F x:\n  my y;\n  \
                if == #x 1 and #a: // Beside\n    return;\n  elseif not #x:\n    set y sub F 1;\n  \
                else:\n    die \"No.\";\n  endif;\n  do while < #y 3:\n    setelem a #y + #y 1;\n  loop;\n  \
                foreach y #a:\n    push a $maxmln;\n  next;\nendsub;\n";
    assert_eq!(print(&parse("test", text, Dialect::Site).unwrap()), text);
}

#[test]
fn a_wrong_name_is_an_error() {
    for (template, error) in [
        ("const hasIron false; if #hasIrno: won; endif;", "hasIrno is not declared"),
        ("sub F: set x 1; endsub;", "x is not declared"),
        ("sub F: my x; endsub; sub G: say #x; endsub;", "x is not declared"),
        ("global x 0; sub F x: endsub;", "x is both a global and a variable of F"),
        ("global x 0; const x 1;", "x is declared twice"),
        ("const x 1; set x 2;", "x is a constant"),
        ("global x;", "x has no value"),
        ("gosub F;", "there is no subroutine F"),
        ("sub F a: endsub; gosub F 1 2;", "F takes 1 argument(s), not 2"),
        ("record leg step; sub F leg: say #leg.stpe; endsub;", "no record leg has a field stpe"),
        (
            "record leg step; global x 0; set x new leg 1 2;",
            "a leg is given the wrong number of fields",
        ),
        ("phase Land; hook Lnad: won; endhook;", "there is no phase Lnad"),
        ("if true: won;", "this `if` lacks its `endif`"),
    ] {
        assert_eq!(compiled(template), Err(error.to_owned()), "{template}");
    }
}

#[test]
fn each_pass_does_its_part() {
    for (template, output) in [
        // Hooks
        ("hook A: won; endhook; phase A; phase B; hook A: lost; endhook;", "won; lost;"),
        ("hook A: won; endhook; hook A 10: lost; endhook; phase A;", "lost; won;"),
        (
            "hook A: if #x: won; endif; lost; endhook; phase A x false; phase A x true;",
            "lost; won; lost;",
        ),
        ("optional F a; gosub F; if #a: won; elseif sub F: drawn; endif; lost;", "lost;"),
        ("optional a; const a true; const a true; if #a: won; endif;", "won;"),
        (
            "record turn; field turn a; global a 0; global turn 0; set a mln; set turn new turn; unpack turn; say #a;",
            "set a 0; set turn 0; set a mln; set turn #a; set a #turn; say #a;",
        ),
        // Folding
        ("const a false; const b true; if #a: won; elseif #b: lost; else: drawn; endif;", "lost;"),
        (
            "mask m 0; if & #m mln: won; endif; if mln and not #m: lost; endif;",
            "if mln: lost; endif;",
        ),
        (
            "const t (-1 -1); if & mln elem 0 #t or & mln elem 1 #t: won; endif;",
            "if mln: won; endif;",
        ),
        ("const t (0 0 0); const u (); if elem mln #t or count #u: won; endif; lost;", "lost;"),
        ("global g 0; sub F: set g 0; endsub; gosub F; if #g: won; endif;", ""),
        (
            "const n 7; mask m 4; if & #m #n: say #n; endif;",
            "set n 7; set m << 1 2; if & #m #n: say #n; endif;",
        ),
        (
            "sub F a: if #a: gosub F #a; endif; won; endsub; gosub F 0;",
            "sub F: won; endsub; gosub F;",
        ),
        // Pruning
        ("global g 0; global h 0; sub F: won; endsub; set g + #h mln; set h mln; lost;", "lost;"),
        // Simplifying
        (
            "sub F a: gosub G #a 1; endsub; sub G b c: say #b; lost; endsub; gosub F mln;",
            "sub G b: say #b; lost; endsub; set arg1 mln; gosub G #arg1; set arg1 0;",
        ),
        (
            "sub F a: return < #a 3; endsub; if not sub F mln: won; endif;",
            "if not < mln 3: won; endif;",
        ),
        (
            "sub F: my a; set a < mln 3; if #a: won; endif; return mln; endsub; gosub F;",
            "sub F: if < mln 3: won; endif; endsub; gosub F;",
        ),
        // Lowering
        (
            "const a (1 2 3 4 5 6); const b (1 2 3 4 5 6); say #a #b;",
            "set a (1 2 3 4 5 6); set b #a; say #a #b;",
        ),
        (
            "record leg unread step range; global leg 0; set leg new leg 1 mln mln; if < #leg.step #leg.range: won; endif;",
            "set leg 0; set leg array mln mln; if < elem 0 #leg elem 1 #leg: // 0 is leg.step, 1 is leg.range won; endif;",
        ),
        (
            "record leg unread step; global leg 0; set leg new leg 1 mln; if #leg.step: won; endif;",
            "set leg 0; set leg mln; if #leg: won; endif;",
        ),
        ("die join \"-\" \"a b\";", "set arg1 join chr 45 \"a b\"; die #arg1; set arg1 0;"),
        ("if & mln 4: won; endif;", "if & + 0 mln 4: won; endif;"),
        ("if | mln 4: won; endif;", "if - + mln 4 & + 0 mln 4: won; endif;"),
        (
            "sub Finish: say x; endsub; if mln: won; endif;",
            "sub Finish: say x; endsub; if mln: gosub Finish; won; endif;",
        ),
        (
            "global a (); global b (1 2); push a mln; push a #b; say #a;",
            "set a (); set b (1 2); set arg1 mln; push a #arg1; set arg1 count #a; setelem a #arg1 #b; say #a; set arg1 0;",
        ),
        (
            "const a (1 2); sub F x: say #x; return mln; endsub; if sub F #a: won; endif;",
            "set a (1 2); sub F x unused: say #x; return mln; endsub; if sub F #a 0: won; endif;",
        ),
        (
            "const t ((1) () (2 ())); say #t;",
            "set t ((1) 0 0); setelem t 1 (); setelem t 2 array 2 #blank; say #t; set blank ();",
        ),
        (
            "const t (1 2); sub F: foreach x #t: say #x; gosub F; next; endsub; gosub F;",
            "set t (1 2); sub F: my xList xIndex x; set xList #t; set xIndex 0; do while < #xIndex count #xList: \
             set x elem #xIndex #xList; set xIndex + #xIndex 1; say #x; gosub F; loop; endsub; gosub F;",
        ),
        // Naming
        (
            "sub F: foreach x (a): say #x; gosub G; next; endsub; sub G: foreach x (b): say #x; next; endsub; gosub F;",
            "sub F: my x; foreach x (a): say #x; gosub G; next; endsub; sub G: my gX; foreach gX (b): say #gX; next; endsub; gosub F;",
        ),
        (
            "global taken 0; sub F: foreach x (a): say #x; next; endsub; sub G: foreach x (b): say #x #taken; next; endsub; set taken mln; gosub F; gosub G;",
            "set ownTaken 0; sub F: my x; foreach x (a): say #x; next; endsub; \
             sub G: my x; foreach x (b): say #x #ownTaken; next; endsub; set ownTaken mln; gosub F; gosub G;",
        ),
    ] {
        assert_eq!(compiled(template).as_deref(), Ok(output), "{template}");
    }
}

/// Each open question about the site, with a form that depends on it and one that does not.
#[test]
fn the_check_catches_each_unsafe_form_and_passes_the_safe_one() {
    for (unsafe_form, complaint, safe_form) in [
        ("set t join \"-\" a;", "quotes", "set t join chr 45 a;"),
        ("set n & 6 3;", "bytes", "set n & << 1 1 3;"),
        (
            "sub F: foreach n #a: won; next; endsub;",
            "loop may overwrite",
            "sub F: my x; foreach x #a: won; next; endsub;",
        ),
        (
            "sub F x: gosub G 1; say #x; endsub; sub G x: won; endsub;",
            "two scopes",
            "sub F x: say #x; endsub; sub G x: won; endsub;",
        ),
        ("sub F n: won; endsub;", "two scopes", "sub F x: won; endsub;"),
        ("won;\n// Two", "first column", "won;\n // Two"),
        ("if #n: won; endif; say #t;", "may stop", "if #n: say #t; won; endif;"),
        ("push a #a;", "may spread", "set n count #a; setelem a #n #a;"),
        ("sub F x: push x 1; endsub;", "only globals", "sub F x: push a #x; endsub;"),
        ("set n sub F #a;", "lone array", "set n sub F #a 0;"),
        ("set a (1 ());", "left out", "set a (1 0); setelem a 1 ();"),
        (
            "sub F: my x; foreach x #a: gosub G; next; endsub; sub G: gosub F; endsub;",
            "recursion",
            "sub F: my x; foreach x #a: gosub G; next; gosub F; endsub; sub G: won; endsub;",
        ),
        ("if #n: set fresh 1; endif;", "may be lost", "if #n: set n 1; endif;"),
        ("unset a.b;", "`unset`", "setelem a b 0;"),
        ("set t x{#n};", "{#name}", "set t join x #n;"),
        ("gosub F (1 2);", "plain argument", "gosub F #a;"),
        ("push a + 1 2;", "plain argument", "push a #n;"),
        ("gosub #t;", "not plain", "gosub F;"),
        ("set n sub #t;", "not plain", "set n sub F;"),
        ("set n #a.0;", "use `elem`", "set n elem 0 #a;"),
        ("set n + min 1 2 3;", "`min`", "set n + 1 3;"),
        ("if match 1 #a and #n: won; endif;", "`match`", "if == 1 elem 0 #a and #n: won; endif;"),
        ("set a explode chr 32 thismove;", "other spacing", "set a explode chr 59 thismove;"),
        ("set t chr 45;", "may act as an operator", "set t join a chr 45;"),
        ("set a (x or);", "may be applied", "set a (x y);"),
        ("set a (1\n// Two\n2);", "inside an array", " // Two\nset a (1\n2);"),
        ("// One; two\nwon;", "in a comment", " // One, two\nwon;"),
        ("setlegal e2 #a;", "empty array", "if count #a: setlegal e2 #a; endif;"),
        ("if == #n e4: won; endif;", "unlike types", "if == #t e4: won; endif;"),
        ("if #a: won; endif;", "run an array", "if count #a: won; endif;"),
        ("set a (true);", "text in an array", "set a (1);"),
        ("set n + #n sub F;", "whole expression", "set n sub F #n;"),
        ("die \"a; b\";", "in quotes", "die \"a, b\";"),
        ("if onboard where e4 1 0: won; endif;", "missing square", "if onboard #t: won; endif;"),
        ("do until #n: won; loop;", "`do while`", "do while not #n: won; loop;"),
        ("sub F: for (k v) #a: won; next; endsub;", "keys and values", "won;"),
    ] {
        let reasons = |form: &str| {
            let text = format!("set n 0; set t e4; set a (1 2);\n{form}");
            Vec::from_iter(check_text(&[("test", &text)]).into_iter().map(|flaw| flaw.reason))
        };
        let found = reasons(unsafe_form);
        assert!(found.iter().any(|reason| reason.contains(complaint)), "{unsafe_form}: {found:?}");
        assert_eq!(reasons(safe_form), [""; 0], "{safe_form}");
    }
}
