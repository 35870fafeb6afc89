//! The conditions under which Dice Duel is played, and the bots that play it.
//! `duel` and `match` share them.

use anyhow::Result;
use reference_solver::duel::League;

use super::programs::{self, ProgramFlags};
use crate::cli::bot;
use crate::cli::settings::Settings;
use crate::duel::Entrant;
use crate::duel::record::Rules;
use crate::model::Millis;
use crate::support::units::TimeSpan;

#[derive(clap::Args)]
pub struct GameFlags {
    /// League 2 allows a capture only if the two top faces add up to 7
    #[arg(long, value_name = "1|2", default_value = "1")]
    league: League,
    /// The clock for a bot's first answer, which includes starting it
    #[arg(long, value_name = "TIME", default_value = "1s", help_heading = "Limits")]
    first_time_limit: TimeSpan,
    /// The clock for each later answer
    #[arg(long, value_name = "TIME", default_value = "50ms", help_heading = "Limits")]
    time_limit: TimeSpan,
    #[command(flatten)]
    pub programs: ProgramFlags,
}

impl GameFlags {
    pub fn rules(&self, settings: &Settings) -> Rules {
        Rules {
            league: self.league,
            first_time_limit_ms: Millis(self.first_time_limit.0),
            time_limit_ms: Millis(self.time_limit.0),
            memory_limit_bytes: self.programs.memory_bytes(settings),
            sandbox: self.programs.sandbox(),
        }
    }

    /// Finds and builds the bots. One that cannot be started is an error.
    pub fn entrants(&self, arguments: &[String], settings: &Settings) -> Result<Vec<Entrant>> {
        let builder = self.programs.builder(settings, [])?;
        let clock = self.time_limit.0.min(self.first_time_limit.0);
        let built_in = |argument: &str| bot::built_in(argument, self.league, clock);
        programs::resolve_all(arguments, settings, &builder, built_in)?
            .into_iter()
            .map(Entrant::try_from)
            .collect()
    }
}
