//! The seeded choices that a random definition is made of.

use std::ops::RangeInclusive;

use fastrand::Rng;

pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Rng::with_seed(seed))
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.number(0..=99) < chance
    }

    /// The same on every width of `usize`.
    pub fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.u32(*range.start() as u32..=*range.end() as u32) as usize
    }

    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.number(0..=items.len() - 1)]
    }

    /// One of the words of `list`, where `_` stands for nothing. A repeated word is more likely.
    pub fn word(&mut self, list: &str) -> String {
        let words: Vec<_> = list.split_whitespace().collect();
        self.one_of(&words).replace('_', "")
    }

    /// As `word`, but only so often, and otherwise nothing.
    pub fn maybe(&mut self, chance: usize, list: &str) -> String {
        if self.percent(chance) { self.word(list) } else { String::new() }
    }
}
