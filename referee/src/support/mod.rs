//! Plumbing that every stage uses. Nothing here knows a game.

pub mod archive;
pub mod cache_paths;
pub mod console;
pub mod exit;
pub mod files;
pub mod interrupt;
pub mod output_folder;
pub mod text;
pub mod units;
pub mod yaml;

use std::fmt::Debug;
use std::num::NonZeroUsize;

use sha2::{Digest, Sha256};

/// A short text that changes whenever `value` does, and perhaps with the referee. So no results may save it.
pub fn cache_key(value: &impl Debug) -> String {
    format!("{:.32x}", Sha256::digest(format!("{value:?}")))
}

/// The cores that this process may use.
pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Property tests that try the same inputs on every run.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(6);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
