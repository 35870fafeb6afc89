//! Tests of the CodinDice solver through its public interface and its binary.
//! They are one program, so that they share the plain rules and link once.

mod binary;
mod generator;
mod known_boards;
mod notation;
mod plain;
mod solver;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
