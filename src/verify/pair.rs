//! One game, played in the engine and in the preset side by side.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::difference::{Difference, Kind, compare_page, compare_trial, mismatch};
use super::illegal::{Sampler, bare};
use super::record::Outcome;
use super::session::{Accepted, Offered, Rehearsal, Session};
use super::site_move;
use super::topic::{Topic, successor};
use super::view::View;
use crate::engine::Game;
use crate::model::notation::{self, Written};

/// How many moves that give check, or that end the game in one way, a game plays on the side.
const SIDE_TRIPS: usize = 4;
/// How many moves a message lists.
const LISTED: usize = 8;

/// What has been tested.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub positions: usize,
    pub accepted: usize,
    pub refused: usize,
    pub exercised: BTreeMap<Topic, usize>,
}

impl Tally {
    pub fn add(&mut self, other: Tally) {
        self.positions += other.positions;
        self.accepted += other.accepted;
        self.refused += other.refused;
        for (topic, count) in other.exercised {
            *self.exercised.entry(topic).or_default() += count;
        }
    }
}

#[derive(Clone)]
pub struct Pair<'a> {
    pub game: Game<'a>,
    session: Session<'a>,
    /// The moves so far, each as an index into the legal moves.
    pub line: Vec<usize>,
    /// The legal moves of the position before.
    previous: Vec<Written>,
    pub tally: Tally,
}

impl<'a> Pair<'a> {
    pub fn new(game: Game<'a>, session: Session<'a>) -> Self {
        Pair { game, session, line: Vec::new(), previous: Vec::new(), tally: Tally::default() }
    }

    /// Plays the legal move with this index on both sides.
    pub fn play(&mut self, index: usize) -> Result<(), Difference> {
        let next = successor(&self.game, index);
        let entry = self.entry(&self.session.rehearse()?, index, &next)?;
        if let Err(message) = self.session.enter(&entry)? {
            return self.refusal(index, &message);
        }
        for topic in Topic::of_move(&self.game, index, &next) {
            *self.tally.exercised.entry(topic).or_default() += 1;
        }
        self.previous = self.session.simulation.observer.written(&self.game);
        self.line.push(index);
        self.game = next;
        Ok(())
    }

    /// Tests all that there is to test of the position, with `rounds` samples of illegal moves.
    /// After a difference, the pair stands in the position that shows it.
    pub fn inspect(&mut self, rounds: usize, rng: &mut Rng) -> Result<(), Difference> {
        self.tally.positions += 1;
        let successors: Vec<_> =
            (0..self.game.legal().len()).map(|index| successor(&self.game, index)).collect();
        self.tally.accepted += successors.len();
        if self.session.simulation.leaves_rules() {
            let rehearsal = self.session.rehearse()?;
            let mut moves = successors.iter().enumerate();
            return moves
                .try_for_each(|(index, next)| self.entry(&rehearsal, index, next).map(drop));
        }
        compare_page(&self.game, &self.session)?;
        if self.game.outcome().is_some() {
            return Ok(());
        }
        let legal = self.session.simulation.observer.written(&self.game);
        let rehearsal = self.session.rehearse()?;
        self.compare_offers(&legal, &successors, &rehearsal.offered()?)?;
        let sampler = Sampler::new(
            &self.game,
            &self.session.simulation.preset.labels,
            &legal,
            &self.previous,
        );
        for (what, text) in (0..rounds).flat_map(|_| sampler.round(rng)) {
            // Post-Move may let a move pass that Game-End then refuses.
            for Accepted { entered: whole, .. } in rehearsal.attempt(&text)?.accepted {
                if self.session.clone().enter(&whole)?.is_ok() {
                    return Kind::AcceptsIllegal
                        .because(format!("the preset accepts {what}: `{whole}`"));
                }
            }
            self.tally.refused += 1;
        }
        self.take_side_trips(&successors)
    }

    /// A player must be able to give up.
    pub fn try_resigning(&self) -> Result<(), Difference> {
        let mut session = self.session.clone();
        let won = Outcome::Won(!session.to_move);
        if session.is_over()
            || session.enter("resign")?.is_ok() && Outcome::in_host(session.page.result) == won
        {
            return Ok(());
        }
        Kind::Result.because("`resign` does not give the game to the other side".to_owned())
    }

    fn compare_offers(
        &self,
        legal: &[Written],
        successors: &[Game],
        offered: &[Offered],
    ) -> Result<(), Difference> {
        let variant = self.game.variant();
        let shown: Vec<_> = offered.iter().map(|offer| offer.written.clone()).collect();
        let lacking = |verb: &str, all: &[Written], others: &[Written]| {
            let lacks: Vec<_> =
                (0..all.len()).filter(|&index| !others.contains(&all[index])).collect();
            (!lacks.is_empty()).then(|| {
                let texts = notation::write_all(variant, all);
                let listed: Vec<_> =
                    lacks.iter().take(LISTED).map(|&index| &*texts[index]).collect();
                let more = if lacks.len() > LISTED { " and more" } else { "" };
                format!("{verb} {}{more}", listed.join(" "))
            })
        };
        let complaints = [
            lacking("does not offer the legal", legal, &shown),
            lacking("offers the illegal", &shown, legal),
        ];
        let complaints: Vec<_> = complaints.into_iter().flatten().collect();
        if !complaints.is_empty() {
            return Kind::Moves.because(format!("the preset {}", complaints.join(", and ")));
        }
        let observer = &self.session.simulation.observer;
        for Offered { written, played } in offered {
            let next = legal.iter().zip(successors).find(|&(one, _)| one == written);
            next.map_or(Ok(()), |(_, next)| compare_trial(observer, next, played))?;
        }
        Ok(())
    }

    /// A game has one ending, but a copy can try each that comes within reach.
    fn take_side_trips(&mut self, successors: &[Game]) -> Result<(), Difference> {
        for (index, next) in successors.iter().enumerate() {
            let is_rare =
                |topic| self.tally.exercised.get(&topic).is_none_or(|&count| count < SIDE_TRIPS);
            if Topic::of_position(next).is_some_and(is_rare) {
                let mut trip = self.clone();
                if let Err(difference) =
                    trip.play(index).and_then(|()| compare_page(&trip.game, &trip.session))
                {
                    *self = trip;
                    return Err(difference);
                }
                self.tally = trip.tally;
            }
        }
        Ok(())
    }

    /// A text that makes the preset play a legal move: one that it offers, or else one typed out.
    fn entry(
        &self,
        rehearsal: &Rehearsal,
        index: usize,
        next: &Game,
    ) -> Result<String, Difference> {
        let simulation = self.session.simulation;
        let (board, labels) = (&simulation.variant.board, &simulation.preset.labels);
        let wanted = self.game.legal()[index].written(self.game.position());
        let arrives = |after: &View| mismatch(&simulation.observer, next, after).is_none();
        let offers = self.session.page.offered.iter().map(|offer| offer.text.clone());
        let offers =
            offers.filter(|text| site_move::route(board, text) == Some((wanted.from, wanted.to)));
        let typed =
            [bare(&wanted), wanted.clone()].map(|one| site_move::typed(board, labels, &one));
        let mut message = "it plays another move in its place".to_owned();
        for text in offers.chain(typed) {
            let attempt = rehearsal.attempt(&text)?;
            if let Some(played) = attempt.accepted.into_iter().find(|played| arrives(&played.after))
            {
                return Ok(played.entered);
            }
            message = attempt.refused.into_iter().next().map_or(message, |(_, said)| said);
        }
        self.refusal(index, &message)
    }

    fn refusal<T>(&self, index: usize, message: &str) -> Result<T, Difference> {
        let text = &self.game.notation()[index];
        Kind::RefusesLegal.because(format!("the preset refuses the legal {text}: {message}"))
    }
}

/// The legal moves, as the boards show them.
pub fn written(game: &Game) -> Vec<Written> {
    game.legal().iter().map(|mv| mv.written(game.position())).collect()
}
