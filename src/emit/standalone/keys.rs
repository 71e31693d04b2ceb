//! The numbers from which a position's key is made: the sum of each piece's code times its
//! square's salt.

use std::iter::successors;

/// Park and Miller's generator, which is simple enough for a preset to run itself.
pub const FACTOR: u64 = 48_271;
pub const MODULUS: u64 = (1 << 31) - 1;
pub const SEED: u64 = 123_456_789;

/// The salts, in the order of the table `index`.
pub fn salts() -> impl Iterator<Item = u64> {
    successors(Some(SEED), |salt| Some(salt * FACTOR % MODULUS)).skip(1)
}

/// By code, what one piece in hand adds to the key. Drawn far enough on to differ from every salt.
pub fn hand_weights() -> impl Iterator<Item = u64> {
    salts().skip(5_000)
}
