//! The rules that refine check, and the effects of a capture that come before it.

use super::inventor::Inventor;

pub fn facing_kings(it: &mut Inventor) {
    it.rule_of("facingKings=0");
}

pub fn give_check(it: &mut Inventor) {
    it.rule_of("giveCheck=0");
}

pub fn duple_check(it: &mut Inventor) {
    let king = it.king();
    (0..2).for_each(|_| it.put_anywhere(king));
    it.rule_of("dupleCheck=1");
}

pub fn atomic_check(it: &mut Inventor) {
    let takers = if it.dice.percent(60) { "all".to_owned() } else { it.id() };
    it.rule(format!("capture={takers}: all: blast"));
    it.rule_of("atomicCheck=1");
    it.rule_of("atomicCapture=0 atomicCapture=1 blastImmune=P");
}

pub fn returning_victims(it: &mut Inventor) {
    let takers = if it.dice.percent(60) { "all".to_owned() } else { it.id() };
    let victims = it.dice.one_of(&["all", "all", "all, -P", "all, own all"]).to_owned();
    let effect = it.dice.word("convert reborn");
    it.rule(format!("capture={takers}: {victims}: {effect}"));
}
