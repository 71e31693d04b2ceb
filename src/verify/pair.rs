//! One game, played in the engine and in the preset side by side.

use std::collections::{BTreeMap, HashMap, HashSet};

use fastrand::Rng;

use super::difference::{Difference, Kind, compare_page, compare_trial, mismatch};
use super::house_tally::HouseTally;
use super::illegal::{Sampler, bare};
use super::record::Outcome;
use super::session::{Accepted, Offered, Rehearsal, Session};
use super::site_move;
use super::topic::Topic;
use super::view::View;
use crate::engine::{Game, Move};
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
    pub house: HouseTally,
}

impl Tally {
    pub fn add(&mut self, other: Tally) {
        self.positions += other.positions;
        self.accepted += other.accepted;
        self.refused += other.refused;
        self.house.add(other.house);
        for (topic, count) in other.exercised {
            *self.exercised.entry(topic).or_default() += count;
        }
    }
}

#[derive(Clone)]
pub struct Pair<'a> {
    pub game: Game<'a>,
    session: Session<'a>,
    pub line: Vec<Move>,
    /// The legal moves of the position before.
    previous: Vec<Written>,
    pub tally: Tally,
}

impl<'a> Pair<'a> {
    pub fn new(game: Game<'a>, session: Session<'a>) -> Self {
        Pair { game, session, line: Vec::new(), previous: Vec::new(), tally: Tally::default() }
    }

    /// Plays a legal move on both sides.
    pub fn play(&mut self, mv: &Move) -> Result<(), Difference> {
        let next = self.game.after(mv);
        let entry = self.entry(&self.session.rehearse()?, mv, &next)?;
        if let Err(message) = self.session.enter(&entry)? {
            return self.refusal(mv, &message);
        }
        for topic in Topic::of_move(&self.game, mv, &next) {
            *self.tally.exercised.entry(topic).or_default() += 1;
        }
        self.previous = self.session.simulation.observer.written(&self.game);
        self.line.push(mv.clone());
        self.game = next;
        Ok(())
    }

    /// Tests all that there is to test of the position, with `rounds` samples of illegal moves.
    /// After a difference, the pair stands in the position that shows it.
    pub fn inspect(&mut self, rounds: usize, rng: &mut Rng) -> Result<(), Difference> {
        self.tally.positions += 1;
        self.tally.accepted += self.game.legal().len();
        if self.session.simulation.leaves_rules() {
            let rehearsal = self.session.rehearse()?;
            let enter = |mv| self.entry(&rehearsal, mv, &self.game.glance_after(mv)).map(drop);
            return self.game.legal().iter().try_for_each(enter);
        }
        compare_page(&self.game, &self.session)?;
        if self.game.outcome().is_some() {
            return Ok(());
        }
        let legal = self.session.simulation.observer.written(&self.game);
        let rehearsal = self.session.rehearse()?;
        let topics = self.compare_offers(&legal, &rehearsal)?;
        let sampler = Sampler::new(&self.game, self.session.simulation, &legal, &self.previous);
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
        self.take_side_trips(topics)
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

    /// Plays each highlighted move, and compares what comes of it. The boards are not kept, since a
    /// position may have thousands of moves. Returns the check or ending that each legal move gives.
    fn compare_offers(
        &self,
        legal: &[Written],
        rehearsal: &Rehearsal,
    ) -> Result<Vec<Option<Topic>>, Difference> {
        let indices: HashMap<_, _> =
            legal.iter().enumerate().rev().map(|(index, written)| (written, index)).collect();
        let (mut offered, mut topics) = (Vec::new(), vec![None; legal.len()]);
        let mut compared = Ok(());
        rehearsal.each_offered(|Offered { written, played }| {
            if let (Some(&index), Ok(())) = (indices.get(&written), &compared) {
                let next = self.game.glance_after(&self.game.legal()[index]);
                compared = compare_trial(&self.session.simulation.observer, &next, &played);
                topics[index] = Some(Topic::of_position(&next));
            }
            offered.push(written);
        })?;
        if topics.contains(&None) || offered.iter().any(|mv| !indices.contains_key(mv)) {
            self.compare_lists(legal, &offered)?;
        }
        compared?;
        // Moves that look alike have been played only once.
        let topic = |(mv, found): (&Move, Option<_>)| {
            found.unwrap_or_else(|| Topic::of_position(&self.game.glance_after(mv)))
        };
        Ok(self.game.legal().iter().zip(topics).map(topic).collect())
    }

    fn compare_lists(&self, legal: &[Written], offered: &[Written]) -> Result<(), Difference> {
        let variant = self.game.variant();
        let lacking = |verb: &str, all: &[Written], others: &[Written]| {
            let mut known: HashSet<_> = others.iter().collect();
            let lacks: Vec<_> = (0..all.len()).filter(|&index| known.insert(&all[index])).collect();
            (!lacks.is_empty()).then(|| {
                let texts = notation::write_all(variant, all);
                let listed: Vec<_> =
                    lacks.iter().take(LISTED).map(|&index| &*texts[index]).collect();
                let more = if lacks.len() > LISTED { " and more" } else { "" };
                format!("{verb} {}{more}", listed.join(" "))
            })
        };
        let complaints = [
            lacking("does not offer the legal", legal, offered),
            lacking("offers the illegal", offered, legal),
        ];
        let complaints: Vec<_> = complaints.into_iter().flatten().collect();
        if !complaints.is_empty() {
            return Kind::Moves.because(format!("the preset {}", complaints.join(", and ")));
        }
        Ok(())
    }

    /// A game has one ending, but a copy can try each that comes within reach.
    fn take_side_trips(&mut self, topics: Vec<Option<Topic>>) -> Result<(), Difference> {
        let game = self.game.clone();
        for (mv, topic) in game.legal().iter().zip(topics) {
            let is_rare =
                |topic| self.tally.exercised.get(&topic).is_none_or(|&count| count < SIDE_TRIPS);
            if topic.is_some_and(is_rare) {
                let mut trip = self.clone();
                if let Err(difference) =
                    trip.play(mv).and_then(|()| compare_page(&trip.game, &trip.session))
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
    fn entry(&self, rehearsal: &Rehearsal, mv: &Move, next: &Game) -> Result<String, Difference> {
        let simulation = self.session.simulation;
        let (board, labels) = (&simulation.variant.board, &simulation.preset.labels);
        let wanted = mv.written(self.game.position());
        let arrives = |after: &View| mismatch(&simulation.observer, next, after).is_none();
        let offers = self.session.page.offered.iter().map(|offer| &offer.text);
        let destination = board.name(wanted.to);
        let offers = offers.filter(|text| {
            text.contains(&destination)
                && site_move::route(board, text) == Some((wanted.from, wanted.to))
        });
        let typed = [bare(&wanted), wanted.clone()].map(|mv| site_move::typed(board, labels, &mv));
        let mut message = "it plays another move in its place".to_owned();
        for text in offers.chain(&typed) {
            let attempt = rehearsal.attempt(text)?;
            if let Some(played) = attempt.accepted.into_iter().find(|played| arrives(&played.after))
            {
                return Ok(played.entered);
            }
            message = attempt.refused.into_iter().next().map_or(message, |(_, said)| said);
        }
        self.refusal(mv, &message)
    }

    fn refusal<T>(&self, mv: &Move, message: &str) -> Result<T, Difference> {
        let text = self.game.text_of(mv);
        Kind::RefusesLegal.because(format!("the preset refuses the legal {text}: {message}"))
    }
}
