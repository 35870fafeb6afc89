//! One game between two programs, from their start to its record.
//! Whatever a bot does wrong once it has started loses that game, and nothing else.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use reference_solver::duel::{Player, TURN_LIMIT, turn_text};

use crate::duel::record::{Fixture, GameRecord, Rules};
use crate::duel::rules::{Game, GameEnding};
use crate::launch::{self, Dialogue, ENDLESS_LINE_BYTES, LaunchError, Launcher, NoAnswer};
use crate::model::Verdict;
use crate::program::{BuildError, Program, Runnable};
use crate::support::exit::RefereeFault;
use crate::support::text::excerpt;

/// Of a line that is not a move. The longest move has nine characters.
const KEPT_CHARACTERS: usize = 60;

/// A bot that is ready to be started.
pub struct Entrant {
    pub name: Arc<str>,
    runnable: Runnable,
    pub time_factor: f64,
}

/// Runs games one at a time. Each worker thread has its own.
pub struct GameRunner<'a> {
    rules: Rules,
    entrants: &'a [Entrant],
    launchers: [Launcher; 2],
    /// How much of the end of each bot's stderr to keep.
    pub stderr_bytes: usize,
}

/// A game, and the end of each player's stderr.
pub struct Finished {
    pub record: GameRecord,
    pub stderr: [String; 2],
}

/// A game under way.
struct LiveGame<'a> {
    game: Game,
    moves: Vec<String>,
    times_us: Vec<u32>,
    bots: [Dialogue<'a>; 2],
}

/// Why a game's moves stopped.
enum Stop {
    Over(GameEnding),
    Invalid(String),
    Silent(NoAnswer, Duration),
}

impl TryFrom<Program> for Entrant {
    type Error = anyhow::Error;

    fn try_from(Program { name, time_factor, state, .. }: Program) -> Result<Self> {
        match state {
            Ok(runnable) => Ok(Self { name, runnable, time_factor }),
            Err(BuildError::BuildFailed { reason, log }) => {
                Err(anyhow!("cannot start {name}: {reason}\n{log}"))
            }
            Err(error) => Err(anyhow!("cannot start {name}: {error}")),
        }
    }
}

impl<'a> GameRunner<'a> {
    pub fn new(rules: Rules, entrants: &'a [Entrant]) -> Self {
        Self { rules, entrants, launchers: Default::default(), stderr_bytes: launch::STDERR_BYTES }
    }

    pub fn play(&mut self, Fixture { number, seed, players }: Fixture) -> Result<Finished> {
        let (rules, stderr_bytes) = (self.rules, self.stderr_bytes);
        let entrants = players.map(|bot| &self.entrants[bot]);
        let [first, second] = &mut self.launchers;
        let bots =
            [entrants[0].start(first, rules, stderr_bytes)?, entrants[1].start(second, rules, stderr_bytes)?];
        let mut live =
            LiveGame { game: Game::new(seed, rules.league), moves: Vec::new(), times_us: Vec::new(), bots };
        let machinery = || RefereeFault(format!("cannot finish game {number}"));
        let stop = live.play(rules, entrants).with_context(machinery)?;

        let LiveGame { game, moves, times_us, bots } = live;
        bots.iter().for_each(Dialogue::hang_up);
        let [first, second] = bots.map(|bot| bot.close().with_context(machinery));
        let stderr = [first?, second?];

        let mover = game.mover().index();
        let (ending, explanation) = match stop {
            Stop::Over(ending) => (ending, explain_natural(ending)),
            Stop::Invalid(why) => (GameEnding::InvalidMove, why),
            Stop::Silent(NoAnswer::Ended { ending, unfinished }, _) => {
                let ending =
                    entrants[mover].runnable.true_ending(ending, &stderr[mover], rules.memory_limit_bytes);
                (ending_after(ending), format!("its program {ending}{}", mention(&unfinished)))
            }
            Stop::Silent(NoAnswer::Late { unfinished }, limit) => {
                let never_spoke = unfinished.is_empty() && moves.len() < Player::BOTH.len();
                let hint = if never_spoke { " (does it flush its output after each line?)" } else { "" };
                (
                    GameEnding::Timeout,
                    format!("it did not answer within {limit:?}{}{hint}", mention(&unfinished)),
                )
            }
            Stop::Silent(NoAnswer::EndlessLine, _) => (
                GameEnding::OutputLimit,
                format!("it printed {ENDLESS_LINE_BYTES} bytes without ending the line"),
            ),
        };
        let record = GameRecord {
            number,
            seed,
            players,
            scores: game.scores(ending),
            ending,
            explanation: explanation + quirk(&game, ending),
            moves,
            times_us,
            stderr: if ending.is_forfeit() { stderr[mover].clone() } else { String::new() },
        };
        Ok(Finished { record, stderr })
    }
}

impl Entrant {
    fn start<'a>(
        &self,
        launcher: &'a mut Launcher,
        rules: Rules,
        stderr_bytes: usize,
    ) -> Result<Dialogue<'a>> {
        launcher.converse(&self.runnable.invocation, rules.memory_limit_bytes, stderr_bytes).map_err(
            |error| match error {
                LaunchError::CannotStart(cause) => anyhow!("cannot start {}: {cause}", self.name),
                error => anyhow!(error).context(RefereeFault(format!("cannot start {}", self.name))),
            },
        )
    }
}

impl LiveGame<'_> {
    fn play(&mut self, rules: Rules, entrants: [&Entrant; 2]) -> Result<Stop, LaunchError> {
        loop {
            if let Some(ending) = self.game.ending() {
                return Ok(Stop::Over(ending));
            }
            let mover = self.game.mover();
            let limit = rules.clock(self.game.turn()).mul_f64(entrants[mover.index()].time_factor);
            let (line, time) =
                match self.bots[mover.index()].ask(&turn_text(&self.game.board().dice, mover), limit)? {
                    Ok(answer) => answer,
                    Err(silence) => return Ok(Stop::Silent(silence, limit)),
                };
            let kept = excerpt(&line, KEPT_CHARACTERS);
            self.times_us.push(time.as_micros().try_into().unwrap_or(u32::MAX));
            let invalid =
                self.game.play(&line).err().map(|why| format!("{kept:?} is invalid ({}): {why}", why.rule()));
            self.moves.push(kept);
            if let Some(why) = invalid {
                return Ok(Stop::Invalid(why));
            }
        }
    }
}

fn explain_natural(ending: GameEnding) -> String {
    match ending {
        GameEnding::AllCaptured => "its last die was captured".to_owned(),
        GameEnding::NoValidMove => "its dice were walled in".to_owned(),
        _ => format!("all {TURN_LIMIT} turns were played"),
    }
}

fn quirk(game: &Game, ending: GameEnding) -> &'static str {
    match ending {
        _ if ending == GameEnding::TurnLimit || !game.is_misjudged() => "",
        GameEnding::NoValidMove => "; it had a legal capture, which the arena's up/down quirk overlooks",
        _ => "; it had no legal move, and was asked for one only by the arena's up/down quirk",
    }
}

fn ending_after(ending: launch::Ending) -> GameEnding {
    match ending.verdict() {
        Verdict::TimeLimit => GameEnding::Timeout,
        Verdict::MemoryLimit => GameEnding::MemoryLimit,
        Verdict::OutputLimit => GameEnding::OutputLimit,
        _ => GameEnding::Crash,
    }
}

fn mention(unfinished: &str) -> String {
    match unfinished {
        "" => String::new(),
        text => format!(", and had printed {:?} with no line end", excerpt(text, KEPT_CHARACTERS)),
    }
}
