//! The flags of a sequential test.

use crate::stats::sprt::Sprt;

#[derive(clap::Args)]
#[command(next_help_heading = "Sequential test")]
pub struct SprtFlags {
    /// Stop as soon as it is clear whether the first of two bots leads by --elo0 or by --elo1
    #[arg(long)]
    sprt: bool,
    /// Exit with 1 if the test fails or is undecided
    #[arg(long, requires = "sprt")]
    pub must_pass: bool,
    /// The lead, in logistic Elo, at which the test should fail
    #[arg(long, value_name = "ELO", default_value_t = 0.0, requires = "sprt", allow_negative_numbers = true)]
    elo0: f64,
    /// The lead at which the test should pass
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 10.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    elo1: f64,
    /// The chance of passing at --elo0
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The chance of failing at --elo1
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    beta: f64,
}

impl SprtFlags {
    pub fn test(&self) -> Option<Sprt> {
        let Self { sprt, elo0, elo1, alpha, beta, .. } = *self;
        sprt.then_some(Sprt { elo0, elo1, alpha, beta })
    }
}
