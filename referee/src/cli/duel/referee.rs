//! The referee of another game than Dice Duel.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::cli::flags::GameFlags;
use crate::cli::settings::Settings;
use crate::model::Millis;
use crate::outside::{OutsideGame, Protocol, Referee, RefereeProgram};
use crate::support::console;
use crate::support::text::list;
use crate::support::units::TimeSpan;
use crate::support::yaml::{Count, Scalar};
use crate::tournament::SEATS;

/// An arena referee's time includes that of the bots.
const ARENA_TIME_LIMIT: Duration = Duration::from_secs(120);
const RELAY_TIME_LIMIT: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[command(next_help_heading = "Other games")]
pub struct RefereeFlags {
    /// Play this program's game; in its arguments {SEED} is the seed, and {P1}, {P2}… are the bots' command lines
    #[arg(long, value_name = "PROGRAM")]
    referee: Option<String>,
    /// Who starts the bots [default: arena]
    #[arg(long, value_name = "PROTOCOL", ignore_case = true)]
    referee_protocol: Option<Protocol>,
    /// How many bots play in each game, from 2 to 4 [default: as many as --referee has places for, or 2]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// How long that program may take over a game [default: 120s with arena; 15s with relay, apart from the bots' time]
    #[arg(long, value_name = "TIME")]
    game_time_limit: Option<TimeSpan>,
}

impl RefereeFlags {
    /// `None` is Dice Duel.
    pub fn command<'a>(&'a self, settings: &'a Settings) -> Option<&'a String> {
        self.referee.as_ref().or(settings.duel().referee.as_ref())
    }

    /// Refuses or warns of the flags that the game cannot follow.
    pub fn check(&self, game: &GameFlags, settings: &Settings) -> Result<()> {
        let own = settings.duel();
        if self.command(settings).is_none() {
            ensure!(
                self.players(settings).is_none_or(|players| players == 2),
                "Dice Duel is for 2 players: --referee names another game"
            );
            let idle = [
                self.referee_protocol.or(own.referee_protocol).map(|_| "--referee-protocol"),
                self.game_time_limit
                    .or(own.game_time_limit.map(|limit| limit.0))
                    .map(|_| "--game-time-limit"),
            ];
            idle.iter()
                .flatten()
                .for_each(|flag| console::warn(format_args!("{flag} has no effect without --referee")));
            return Ok(());
        }
        ensure!(game.position.is_none(), "--position applies only to the built-in Dice Duel");
        ensure!(
            self.players(settings).is_none_or(|players| SEATS.contains(&players)),
            "a game takes from {} to {} players",
            SEATS.start(),
            SEATS.end()
        );
        if self.protocol(settings) == Protocol::Arena {
            ensure!(
                !game.programs.sandbox(),
                "an arena referee starts the bots itself, so they cannot be confined: use a referee that speaks \
                 --referee-protocol relay or, on a machine that holds nothing of value, pass --sandbox off"
            );
            let mut idle = game.clock_flags();
            idle.extend(game.programs.has_time_factors().then_some("--time-factor"));
            if !idle.is_empty() {
                console::warn(format_args!(
                    "an arena referee times the bots itself, so these have no effect on it: {}; --game-time-limit \
                     bounds a whole game",
                    list(idle)
                ));
            }
        }
        Ok(())
    }

    /// Builds the referee that `command` names.
    pub fn prepare(
        &self,
        command: &str,
        game: &GameFlags,
        settings: &Settings,
    ) -> Result<(OutsideGame, RefereeProgram)> {
        let protocol = self.protocol(settings);
        let runnable =
            game.programs.builder_of_own_tools(settings)?.named_helper(command).context("--referee")?;
        let (program, players) = RefereeProgram::new(runnable, protocol, self.players(settings))?;
        if !program.takes_seed {
            let why =
                if protocol == Protocol::Arena { "has no {SEED}" } else { "does not understand ###Seed" };
            console::warn(format_args!(
                "--referee {why}, so --seed has no effect, and the bots may not get the same starts from each seat"
            ));
        }
        let usual = if protocol == Protocol::Arena { ARENA_TIME_LIMIT } else { RELAY_TIME_LIMIT };
        let limit = self.game_time_limit.or(settings.duel().game_time_limit.map(|limit| limit.0));
        let referee = Referee {
            command: command.to_owned(),
            fingerprint: program.fingerprint.clone(),
            protocol,
            players,
            takes_seed: program.takes_seed,
            game_time_limit_ms: Millis(limit.map_or(usual, |limit| limit.0)),
        };
        Ok((OutsideGame { referee, limits: game.limits(settings) }, program))
    }

    fn protocol(&self, settings: &Settings) -> Protocol {
        self.referee_protocol.or(settings.duel().referee_protocol).unwrap_or_default()
    }

    fn players(&self, settings: &Settings) -> Option<usize> {
        self.players.or(settings.duel().players.map(|Scalar(Count(players))| players))
    }
}
