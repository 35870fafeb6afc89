//! Starts the referee for each game, and hears it out in its protocol.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::{GameRecord, Protocol, Setup, arena, relay};
use crate::launch::{Dialogue, Invocation, LaunchError, Launcher, NoAnswer};
use crate::program::{Placeholders, Runnable};
use crate::support::exit::RefereeFault;
use crate::tournament::{Entrant, Fixture};

pub(super) const SEED: &str = "SEED";
/// Arena tools allow eight. A tournament refuses more seats than it can fill.
pub(super) const BOTS: [&str; 8] = ["P1", "P2", "P3", "P4", "P5", "P6", "P7", "P8"];

/// For the referee itself, whatever the bots may have.
const MEMORY_BYTES: u64 = 2 << 30;
const LONGEST_LINE_BYTES: usize = 1 << 20;
const LOG_BYTES: usize = 1 << 20;

/// A referee that is ready to start. It is the user's own, so it is never confined.
pub struct RefereeProgram {
    pub(super) invocation: Invocation,
    pub fingerprint: String,
    pub takes_seed: bool,
    /// Whether it understands the line `###Seed`.
    pub(super) reads_seed: bool,
}

/// Runs games one at a time. Each worker thread has its own.
pub struct GameRunner<'a> {
    pub(super) setup: &'a Setup,
    pub(super) referee: &'a RefereeProgram,
    pub(super) entrants: &'a [Entrant],
    /// With `arena`, each bot's command line.
    pub(super) bot_commands: &'a [String],
    pub(super) referees_launcher: Launcher,
    pub(super) bots_launchers: Vec<Launcher>,
    stderr_budget: usize,
}

/// Why a game stopped before its result.
pub(super) enum Breakdown {
    /// What the referee did, in words that follow "the referee".
    Referee(String),
    Launch(LaunchError),
}

impl From<LaunchError> for Breakdown {
    fn from(error: LaunchError) -> Self {
        Self::Launch(error)
    }
}

impl RefereeProgram {
    /// Also gives the number of players, which `players` or the referee's arguments may tell.
    pub fn new(runnable: Runnable, protocol: Protocol, players: Option<usize>) -> Result<(Self, usize)> {
        let fingerprint = runnable.identity();
        let mut referee =
            Self { invocation: runnable.invocation, fingerprint, takes_seed: false, reads_seed: false };
        let players = match protocol {
            Protocol::Arena => arena::prepare(&mut referee, players)?,
            Protocol::Relay => relay::prepare(&mut referee, players)?,
        };
        Ok((referee, players))
    }

    /// With the seed and any bots' command lines in the places that its arguments have for them.
    pub(super) fn call<'a>(&self, seed: i64, bots: impl IntoIterator<Item = &'a String>) -> Invocation {
        let values =
            BOTS.into_iter().zip(bots.into_iter().cloned()).chain([(SEED, seed.to_string())]).collect();
        let placeholders = Placeholders { values, lists: Vec::new() };
        let args = self.invocation.args.iter().map(|word| placeholders.fill_in(word)).collect();
        Invocation { args, ..self.invocation.clone() }
    }

    pub(super) fn has_place_for(&self, name: &str) -> bool {
        self.invocation.args.iter().any(|word| word.contains(&format!("{{{name}}}")))
    }
}

impl<'a> GameRunner<'a> {
    pub fn new(
        setup: &'a Setup,
        referee: &'a RefereeProgram,
        entrants: &'a [Entrant],
        bot_commands: &'a [String],
        stderr_budget: usize,
    ) -> Self {
        let bots_launchers = (0..setup.game.referee.players).map(|_| Launcher::default()).collect();
        let referees_launcher = Launcher::default();
        Self { setup, referee, entrants, bot_commands, referees_launcher, bots_launchers, stderr_budget }
    }

    /// `command` plays it again, unless the referee's own command line does.
    pub fn play(
        &mut self,
        Fixture { number, seed, players }: Fixture,
        command: String,
    ) -> Result<GameRecord> {
        let mut game = GameRecord { number, seed, players, command, ..GameRecord::default() };
        let played = match self.setup.game.referee.protocol {
            Protocol::Arena => arena::play(self, &mut game),
            Protocol::Relay => relay::play(self, &mut game)?,
        };
        match played {
            Ok(()) => {}
            Err(Breakdown::Referee(what)) => game.failure = Some(format!("the referee {what}")),
            Err(Breakdown::Launch(error)) => {
                return Err(explain(error, &format!("cannot finish game {number}")));
            }
        }
        game.fit_stderr(self.stderr_budget);
        Ok(game)
    }
}

pub(super) fn explain(error: LaunchError, context: &str) -> anyhow::Error {
    match error {
        LaunchError::CannotStart(cause) => anyhow!("cannot start the program of --referee: {cause}"),
        error => anyhow!(error).context(RefereeFault(context.to_owned())),
    }
}

/// `bots_bytes` is the memory of the bots that it will start. `forgives` chooses the fair clock.
pub(super) fn start<'a>(
    launcher: &'a mut Launcher,
    invocation: &Invocation,
    bots_bytes: u64,
    forgives: bool,
) -> Result<Dialogue<'a>, LaunchError> {
    let referee =
        launcher.converse(invocation, MEMORY_BYTES.saturating_add(bots_bytes), LOG_BYTES, forgives)?;
    Ok(referee.allowing_lines_of(LONGEST_LINE_BYTES))
}

/// Ends the referee and all that it started, and gives its stderr.
pub(super) fn finish(mut referee: Dialogue) -> Result<String, LaunchError> {
    referee.end()?;
    referee.take_stderr()?;
    Ok(referee.into_stderr())
}

impl Breakdown {
    /// `limit` is the time that the referee had.
    pub(super) fn of_silence(silence: &NoAnswer, limit: Duration) -> Self {
        Self::Referee(match silence {
            NoAnswer::Late { .. } => format!("gave no result within {limit:?} (--game-time-limit)"),
            NoAnswer::Ended { ending, .. } => ending.to_string(),
            NoAnswer::EndlessLine => format!("printed {LONGEST_LINE_BYTES} bytes without ending the line"),
        })
    }
}
