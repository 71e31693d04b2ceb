//! No input overflows the stack, fills the memory or runs for ever.

use super::*;
use crate::gamecode::vocabulary::{Command, Operator, Word};

/// Sets `s` to a string of 512 KB.
const LONG: &str = "set s a; for n range 1 19: set s join #s #s; next;";

#[test]
fn endless_loops_and_recursion_stop() {
    stops(&format!("{LONG} do: set t substr #s 0 999999; loop;"), "steps");
    stops("sub F: gosub F; endsub; gosub F;", "calls are nested");
    stops("def f + 1 fn f; print fn f;", "expressions are nested");
    assert!(
        load("sub F: gosub F; endsub; gosub F;")
            .unwrap_err()
            .to_string()
            .ends_with("and 238 more calls")
    );
}

#[test]
fn growing_values_stop() {
    stops("set s a; do: set s join #s #s; loop;", "a string grew");
    stops("set t (); do: push t 1; loop;", "an array grew");
    stops("print range 0 9223372036854775807;", "an array grew");
    stops("set t (); do: set t array #t #t; loop;", "nested");
    stops("set t (()); do: set t.0 #t; loop;", "nested");
    stops("set t ((())); do: push t.0.0 #t; loop;", "nested");
    stops(&format!("{LONG} set t (); do: push t join #s count #t; loop;"), "memory");
    stops("set t (); do: push t range 1 99999; loop;", "memory");
}

#[test]
fn the_hosts_own_lists_stop() {
    stops(&format!("{LONG} do: echo #s; loop;"), "output");
    stops("do: setlegal e2 e4; loop;", "listed moves");
    stops(&format!("{LONG} setlegal #s;"), "listed move is past");
    for (statement, limit) in [
        ("setflag #k", "flags"),
        ("setconst #k 1", "constants"),
        ("set #k 1", "variables"),
        ("store #k", "stored"),
    ] {
        stops(&format!("set n 0; do: set n inc #n; set k join k #n; {statement}; loop;"), limit);
    }
}

#[test]
fn deep_or_long_code_stops() {
    stops(&format!("set a {};", "(".repeat(100_000)), "brackets are nested");
    stops(&"if true: ".repeat(50_000), "blocks are nested");
    stops(&format!("my {};", "a ".repeat(2_000)), "private variables");
    stops(&" ".repeat(3 << 20), "bytes");
    let fault = Program::compile(&pre_game("include a;"), &[("a", "include a;")]).unwrap_err();
    assert!(fault.message.contains("includes are nested"), "{fault}");
    gives(&format!("{} 1", "not ".repeat(100_000)), "true");
}

#[test]
fn random_statements_end_in_a_page_or_a_fault() {
    let operands = "0 1 -1 9223372036854775807 a e2 e4 K @ \"\" true null #a #t #t.0 t.{#a} #n #0 () (1) (a b) $dest é F";
    let operands: Vec<&str> = operands.split(' ').collect();
    let commands: Vec<_> = Command::ALL.iter().filter(|&&command| command != Command::Do).collect();
    let mut random = fastrand::Rng::with_seed(4);
    let mut pages = 0;
    for _ in 0..12_000 {
        let command =
            if random.bool() { "print" } else { commands[random.usize(..commands.len())].word() };
        let mut text = format!(
            "set a 0; set t (1 (2)); set n t; sub F x: return #x; endsub; def F #0; {command}"
        );
        for _ in 0..random.usize(..3) {
            text += &format!(" {}", Operator::ALL[random.usize(..Operator::ALL.len())].word());
        }
        for _ in 0..random.usize(..4) {
            text += &format!(" {}", operands[random.usize(..operands.len())]);
        }
        text.push(';');
        pages += usize::from(load(&text).is_ok());
        if let Ok(program) = Program::compile_leniently(&pre_game(&text), &[], &str::to_owned) {
            drop(Host::new(&program, &chess_board(), Player::First, 1).unwrap().load());
        }
    }
    assert!(pages > 600, "only {pages} programs ran");
}
