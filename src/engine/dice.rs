//! Random choices that are the same on every machine.
//!
//! Those of `fastrand` depend on the width of a pointer, so a seed would give the browser other
//! games than the command.

pub trait Dice {
    /// A number under `count`, which is not 0.
    fn below(&mut self, count: usize) -> usize;

    fn pick<I: IntoIterator<IntoIter: ExactSizeIterator>>(&mut self, items: I) -> Option<I::Item> {
        let mut items = items.into_iter();
        if items.len() == 0 { None } else { items.nth(self.below(items.len())) }
    }

    /// So many of the items, or all if there are no more.
    fn sample<T>(&mut self, mut items: Vec<T>, count: usize) -> Vec<T> {
        for next in count..items.len() {
            items.swap(next, self.below(next + 1));
        }
        items.truncate(count);
        items
    }
}

impl Dice for fastrand::Rng {
    fn below(&mut self, count: usize) -> usize {
        self.u64(..count as u64) as usize
    }
}
