//! One game between two programs, from their start to its record.
//! Whatever a bot does wrong once it has started loses that game, and nothing else.

use std::time::Duration;

use anyhow::{Context, Result};
use reference_solver::duel::{Player, TURN_LIMIT, turn_text};

use super::rules::{Game, GameEnding};
use super::{GameRecord, Setup};
use crate::launch::{self, Dialogue, LaunchError, Launcher, NoAnswer};
use crate::support::exit::RefereeFault;
use crate::support::text::excerpt;
use crate::tournament::{Entrant, Fixture, KEPT_CHARACTERS, Transcript, ending_of, micros};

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

    pub fn play(&mut self, Fixture { number, seed, players }: Fixture) -> Result<Finished> {
        let (setup, limits, players) = (self.setup, self.setup.game.rules.limits, [players[0], players[1]]);
        let entrants = players.map(|bot| &self.entrants[bot]);
        let [first, second] = &mut self.launchers;
        let mut live = LiveGame {
            bots: [
                entrants[0].start(first, limits, WHOLE_STDERR_BYTES)?,
                entrants[1].start(second, limits, WHOLE_STDERR_BYTES)?,
            ],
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

        let LiveGame { game, moves, times_us, wall_times_us, transcript, bots } = live;
        let stderr = bots.map(Dialogue::into_stderr);
        let mover = game.mover().index();
        let last_words = ending_of(&stderr[mover], launch::STDERR_BYTES);
        let (ending, explanation) = match stop {
            Stop::Over(ending) => (ending, explain_natural(ending)),
            Stop::Invalid(why) => (GameEnding::InvalidMove, why),
            Stop::Silent(silence, limit) => {
                let is_first = moves.len() < Player::BOTH.len();
                let (fault, why) = entrants[mover].explain(silence, limit, is_first, &last_words, limits);
                (fault.into(), why)
            }
        };
        let mut record = GameRecord {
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
        record.fit_stderr(self.stderr_budget);
        Ok(Finished { record, stderr })
    }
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
