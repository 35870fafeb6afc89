//! The conditions under which games are played, and the bots that play it.
//! `duel` and `match` share them.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use reference_solver::duel::League;

use super::{NamedProgram, ProgramFlags};
use crate::cli::bot;
use crate::cli::outputs::Outputs;
use crate::cli::settings::Settings;
use crate::duel::{DiceDuel, Rules, StartPosition};
use crate::model::Millis;
use crate::program::ProgramBuilder;
use crate::support::files;
use crate::support::units::TimeSpan;
use crate::support::yaml::Scalar;
use crate::tournament::{Clock, Entrant, Limits};

/// CodinGame's own.
const FIRST_TIME_LIMIT: Duration = Duration::from_secs(1);
const TIME_LIMIT: Duration = Duration::from_millis(50);

const LARGEST_POSITION: ByteSize = ByteSize::kib(64);

#[derive(clap::Args)]
pub struct GameFlags {
    /// League 2 allows a capture only if the two top faces add up to 7 [default: 1]
    #[arg(long, value_name = "1|2")]
    pub league: Option<League>,
    /// Start from the board in this file, written as a bot's input is; owner 0 moves first; - is stdin
    #[arg(long, value_name = "FILE")]
    pub position: Option<PathBuf>,
    /// How much of each bot's stderr to save with each game; 0 for none
    #[arg(long, value_name = "SIZE", default_value = "64KiB")]
    keep_stderr: ByteSize,
    /// The clock for a bot's first answer, which includes starting it [default: 1s]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    first_time_limit: Option<TimeSpan>,
    /// The clock for each later answer [default: 50ms]
    #[arg(long, value_name = "TIME", help_heading = "Limits")]
    time_limit: Option<TimeSpan>,
    /// What counts toward those limits [default: fair]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Limits")]
    clock: Option<Clock>,
    #[command(flatten)]
    pub programs: ProgramFlags,
}

#[derive(clap::Args)]
pub struct ReviewFlags {
    /// Have the reference score each move, and find a better one for each mistake
    #[arg(long)]
    review: bool,
    /// How many moves ahead the review looks; each one more takes several times as long
    #[arg(
        long,
        value_name = "N",
        default_value_t = 4,
        requires = "review",
        value_parser = clap::value_parser!(u8).range(1..=10)
    )]
    review_depth: u8,
}

impl GameFlags {
    pub fn dice_duel(&self, settings: &Settings) -> Result<DiceDuel> {
        let rules = Rules { league: self.league(settings), limits: self.limits(settings) };
        Ok(DiceDuel { rules, position: self.position()? })
    }

    fn league(&self, settings: &Settings) -> League {
        self.league.or(settings.duel().league.map(|league| league.0)).unwrap_or(League::One)
    }

    pub fn limits(&self, settings: &Settings) -> Limits {
        let own = settings.duel();
        let limit = |flag: Option<TimeSpan>, setting: Option<Scalar<TimeSpan>>, default| {
            Millis(flag.or(setting.map(|limit| limit.0)).map_or(default, |limit| limit.0))
        };
        Limits {
            first_time_limit_ms: limit(self.first_time_limit, own.first_time_limit, FIRST_TIME_LIMIT),
            time_limit_ms: limit(self.time_limit, own.time_limit, TIME_LIMIT),
            clock: self.clock.or(own.clock).unwrap_or_default(),
            memory_limit_bytes: self.programs.memory_bytes(settings),
            sandbox: self.programs.sandbox(),
        }
    }

    fn position(&self) -> Result<Option<StartPosition>> {
        let read = |path: &PathBuf| {
            files::read_text(path, LARGEST_POSITION)?.parse().with_context(|| files::name_of(path))
        };
        self.position.as_ref().map(read).transpose()
    }

    pub fn stderr_budget(&self) -> usize {
        self.keep_stderr.as_u64().try_into().unwrap_or(usize::MAX)
    }

    /// Checks a command's outputs against all that its games read.
    pub fn check(&self, outputs: Outputs, bots: &[NamedProgram], settings: &Settings) -> Result<()> {
        let of_settings = settings.duel().bots().iter().map(|(_, argument)| argument);
        let arguments: Vec<String> =
            bots.iter().map(|bot| &bot.argument).chain(of_settings).cloned().collect();
        outputs
            .running(&arguments, settings)
            .reading(self.programs.languages_file())
            .reading(&self.position)
            .check()
    }

    /// The flags that were given, of those that set the clocks.
    pub fn clock_flags(&self) -> Vec<&'static str> {
        let flags = [
            self.first_time_limit.map(|_| "--first-time-limit"),
            self.time_limit.map(|_| "--time-limit"),
            self.clock.map(|_| "--clock"),
        ];
        flags.into_iter().flatten().collect()
    }

    /// Finds and builds the bots. One that cannot be started is an error.
    pub fn entrants(
        &self,
        bots: &[NamedProgram],
        settings: &Settings,
        builder: &ProgramBuilder,
    ) -> Result<Vec<Entrant>> {
        let limits = self.limits(settings);
        let Millis(clock) = limits.time_limit_ms.min(limits.first_time_limit_ms);
        let built_in = |argument: &str| bot::built_in(argument, self.league(settings), clock);
        NamedProgram::build_all(bots, settings, builder, built_in)?
            .into_iter()
            .map(Entrant::try_from)
            .collect()
    }
}

impl ReviewFlags {
    /// `None` if no review was asked for.
    pub fn depth(&self) -> Option<u8> {
        self.review.then_some(self.review_depth)
    }
}
