//! The rules that refine check, and the effects of a capture that come before it.

use super::inventor::Inventor;

pub fn facing_kings(inventor: &mut Inventor) {
    inventor.rule_of("facingKings=0");
}

pub fn give_check(inventor: &mut Inventor) {
    inventor.rule_of("giveCheck=0");
}

pub fn duple_check(inventor: &mut Inventor) {
    let king = inventor.king();
    (0..2).for_each(|_| inventor.put_anywhere(king));
    inventor.rule_of("dupleCheck=1");
}

pub fn atomic_check(inventor: &mut Inventor) {
    let takers = if inventor.dice.percent(60) { "all".to_owned() } else { inventor.id() };
    inventor.rule(format!("capture={takers}: all: blast"));
    inventor.rule_of("atomicCheck=1");
    inventor.rule_of("atomicCapture=0 atomicCapture=1 blastImmune=P");
}

pub fn returning_victims(inventor: &mut Inventor) {
    let takers = if inventor.dice.percent(60) { "all".to_owned() } else { inventor.id() };
    let victims = inventor.dice.one_of(&["all", "all", "all, -P", "all, own all"]).to_owned();
    let effect = inventor.dice.word("convert reborn");
    inventor.rule(format!("capture={takers}: {victims}: {effect}"));
}
