//! One game between two programs, from their start to its record.
//! Whatever a bot does wrong once it has started loses that game, and nothing else.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use reference_solver::duel::{Player, TURN_LIMIT, turn_text};

use super::Entrant;
use crate::duel::record::{Fixture, GameRecord, Setup, Transcript, ending_of};
use crate::duel::rules::{Game, GameEnding};
use crate::launch::{self, Dialogue, ENDLESS_LINE_BYTES, LaunchError, Launcher, NoAnswer};
use crate::model::Verdict;
use crate::support::exit::RefereeFault;
use crate::support::text::excerpt;

/// Of a line that is not a move. The longest move has nine characters.
const KEPT_CHARACTERS: usize = 60;

/// Of all of a bot's stderr in a game. Arena tools look through it for the figures that the bot reports.
const WHOLE_STDERR_BYTES: usize = 1 << 20;

/// Runs games one at a time. Each worker thread has its own.
pub struct GameRunner<'a> {
    setup: &'a Setup,
    entrants: &'a [Entrant],
    launchers: [Launcher; 2],
    /// How many bytes of each bot's stderr a game's record keeps.
    stderr_budget: usize,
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
    wall_times_us: Vec<u32>,
    transcript: Transcript,
    bots: [Dialogue<'a>; 2],
}

/// Why a game's moves stopped.
enum Stop {
    Over(GameEnding),
    Invalid(String),
    Silent(NoAnswer, Duration),
}

impl<'a> GameRunner<'a> {
    pub fn new(setup: &'a Setup, entrants: &'a [Entrant], stderr_budget: usize) -> Self {
        Self { setup, entrants, launchers: Default::default(), stderr_budget }
    }

    pub fn play(&mut self, number: u32) -> Result<Finished> {
        let (setup, rules) = (self.setup, self.setup.rules);
        let Fixture { seed, players, .. } = setup.fixture(number);
        let entrants = players.map(|bot| &self.entrants[bot]);
        let [first, second] = &mut self.launchers;
        let mut live = LiveGame {
            bots: [start(entrants[0], first, setup)?, start(entrants[1], second, setup)?],
            game: setup.opening(seed),
            moves: Vec::new(),
            times_us: Vec::new(),
            wall_times_us: Vec::new(),
            transcript: Transcript::default(),
        };
        let machinery = || RefereeFault(format!("cannot finish game {number}"));
        let stop =
            live.play(|player, turn| setup.clock(players[player.index()], turn)).with_context(machinery)?;
        live.end_bots(&stop).with_context(machinery)?;

        let LiveGame { game, moves, times_us, wall_times_us, mut transcript, bots } = live;
        let stderr = bots.map(Dialogue::into_stderr);
        transcript.fit(self.stderr_budget);
        let mover = game.mover().index();
        let last_words = ending_of(&stderr[mover], launch::STDERR_BYTES);
        let (ending, explanation) = match stop {
            Stop::Over(ending) => (ending, explain_natural(ending)),
            Stop::Invalid(why) => (GameEnding::InvalidMove, why),
            Stop::Silent(NoAnswer::Ended { ending, unfinished }, _) => {
                let ending =
                    entrants[mover].runnable.true_ending(ending, &last_words, rules.memory_limit_bytes);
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
            wall_times_us,
            stderr: if ending.is_forfeit() { last_words } else { String::new() },
            stderr_by_turn: transcript,
            review: None,
        };
        Ok(Finished { record, stderr })
    }
}

fn start<'a>(entrant: &Entrant, launcher: &'a mut Launcher, setup: &Setup) -> Result<Dialogue<'a>> {
    let (invocation, rules) = (&entrant.runnable.invocation, setup.rules);
    launcher
        .converse(invocation, rules.memory_limit_bytes, WHOLE_STDERR_BYTES, rules.clock.is_fair())
        .map_err(|error| match error {
            LaunchError::CannotStart(cause) => anyhow!("cannot start {}: {cause}", entrant.name),
            error => anyhow!(error).context(RefereeFault(format!("cannot start {}", entrant.name))),
        })
}

impl LiveGame<'_> {
    /// `limit` gives a player's time on a turn.
    fn play(&mut self, limit: impl Fn(Player, usize) -> Duration) -> Result<Stop, LaunchError> {
        loop {
            if let Some(ending) = self.game.ending() {
                return Ok(Stop::Over(ending));
            }
            let (mover, turn) = (self.game.mover(), self.game.turn());
            let (bot, limit) = (&mut self.bots[mover.index()], limit(mover, turn));
            let (line, timing) = match bot.ask(&turn_text(&self.game.board().dice, mover), limit)? {
                Ok(answer) => answer,
                Err(silence) => return Ok(Stop::Silent(silence, limit)),
            };
            self.transcript.add(turn, &bot.take_stderr()?);
            self.times_us.push(micros(timing.charged));
            self.wall_times_us.push(micros(timing.wall));
            let kept = excerpt(&line, KEPT_CHARACTERS);
            let invalid =
                self.game.play(&line).err().map(|why| format!("{kept:?} is invalid ({}): {why}", why.rule()));
            self.moves.push(kept);
            if let Some(why) = invalid {
                return Ok(Stop::Invalid(why));
            }
        }
    }

    /// What is left of a bot's stderr goes to the last turn on which it was asked.
    fn end_bots(&mut self, stop: &Stop) -> Result<(), LaunchError> {
        self.bots.iter().for_each(Dialogue::hang_up);
        let asked = self.moves.len() + usize::from(matches!(stop, Stop::Silent(..)));
        for (player, bot) in self.bots.iter_mut().enumerate() {
            bot.end()?;
            let rest = bot.take_stderr()?;
            if let Some(turn) = (player + 1..=asked).step_by(2).last() {
                self.transcript.add(turn, &rest);
            }
        }
        Ok(())
    }
}

fn micros(time: Duration) -> u32 {
    time.as_micros().try_into().unwrap_or(u32::MAX)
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
