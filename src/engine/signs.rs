//! How a test game shows that the rules on check have had a say.

use super::check_rules::{is_duple, royals};
use super::fault::Fault;
use super::game::Game;
use super::legal::Referee;
use crate::model::Switch;

impl Game<'_> {
    pub fn in_duple_check(&self) -> bool {
        let (rules, color) = (&self.rules, self.position().to_move);
        self.in_check() && is_duple(rules, color, &royals(rules, &self.position().army(color)))
    }

    pub fn forbids_facing(&self) -> bool {
        self.variant().has(Switch::NoFacing)
            && self.forbids(|fault| matches!(fault, Fault::Faces(..)))
    }

    pub fn forbids_checking(&self) -> bool {
        self.variant().has(Switch::NoChecks)
            && self.forbids(|fault| matches!(fault, Fault::GivesCheck(_)))
    }

    fn forbids(&self, is_meant: fn(Fault) -> bool) -> bool {
        let faulty = Referee::new(&self.rules, self.position()).faulty_moves();
        faulty.into_iter().any(|(_, fault)| is_meant(fault))
    }
}
