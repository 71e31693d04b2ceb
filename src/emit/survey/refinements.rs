//! The spells and extensions that refine other rules. Each counts only if it has something to act on.

use super::Survey;
use crate::emit::Rule;
use crate::model::{Color, PieceType, Spell, Switch, TypeId, Usage, Variant};

impl Survey {
    /// The rules that they refine must have been surveyed.
    pub(super) fn refinements(&mut self, variant: &Variant, usage: &Usage) {
        let (blasts, protects) = (self.has(Rule::Blast), self.has(Rule::Protected));
        let has_royal = Color::BOTH.into_iter().any(|color| variant.royal_loss(color).is_some());
        let vital: Vec<TypeId> = Color::BOTH.map(|it| variant.vital_groups(it)).concat().concat();
        let casts = |spell: &Option<Spell>, kind| spell.iter().any(|it| it.casters.contains(&kind));
        for &kind in &usage.on_board {
            let piece = &variant[kind];
            let is_dropped = usage.in_hand.contains(&kind) && !piece.drops.is_empty();
            let rules = [
                (casts(&variant.freeze, kind), Rule::Freeze, "spell"),
                (casts(&variant.protect, kind), Rule::Protect, "spell"),
                (piece.bridge && protects, Rule::FreeTrade, "bridge"),
                (piece.blast_immune && blasts, Rule::BlastImmunity, "blastImmune"),
                (piece.no_drop_mate && is_dropped && has_royal, Rule::NoDropMate, "noDropMate"),
                (vital.contains(&kind), Rule::Vital, "vital"),
            ];
            for (_, rule, parameter) in rules.into_iter().filter(|&(used, ..)| used) {
                self.add_for(rule, piece, variant.sources.of(parameter));
            }
        }
        for (switch, parameter, _) in Switch::ALL.into_iter().filter(|it| variant.has(it.0)) {
            let pieces = usage.on_board.iter().map(|&kind| &variant[kind]);
            let mut add_for = |rule, has_it: fn(&PieceType) -> bool| {
                for piece in pieces.clone().filter(|piece| has_it(piece)) {
                    self.add_for(rule, piece, variant.sources.of(parameter));
                }
            };
            match switch {
                Switch::SafeLeap => add_for(Rule::SafeLeap, PieceType::is_leaping_royal),
                Switch::AdjacentTrade => add_for(Rule::FreeTrade, |piece| piece.protected),
                Switch::Demote if variant.marks(usage).is_empty() => {}
                Switch::Demote => self.add(Rule::Demotion, variant, &[parameter]),
                Switch::MustCapture => self.add(Rule::MustCapture, variant, &[parameter]),
            }
        }
        let rules = [
            (!variant.brouhaha.is_empty(), Rule::Brouhaha, "brouhaha"),
            (variant.ending.check_limit.is_some() && has_royal, Rule::CheckLimit, "checkLimit"),
        ];
        for (_, rule, parameter) in rules.into_iter().filter(|&(used, ..)| used) {
            self.add(rule, variant, &[parameter]);
        }
    }
}
