//! A bot in a relayed game, and its turns.

use std::time::Duration;

use anyhow::Result;

use crate::launch::{Dialogue, LaunchError, Launcher, STDERR_BYTES};
use crate::outside::record::{Forfeit, Turn};
use crate::outside::{GameRecord, Setup};
use crate::tournament::{Entrant, Fault, micros};

/// What a bot may print in a game, and for each line on top. Else it could void a game, by filling its record.
const BYTES_PER_GAME: usize = 4 << 20;
const BYTES_PER_ANSWER: usize = 256;

pub struct Seat<'a> {
    setup: &'a Setup,
    bot: usize,
    entrant: &'a Entrant,
    dialogue: Dialogue<'a>,
    /// Held back until it is asked, so that it cannot think while another bot's clock runs.
    pub unsent: String,
    has_answered: bool,
    bytes_left: usize,
}

impl<'a> Seat<'a> {
    pub fn new(
        setup: &'a Setup,
        bot: usize,
        entrant: &'a Entrant,
        launcher: &'a mut Launcher,
    ) -> Result<Self> {
        let dialogue = entrant.start(launcher, setup.game.limits, STDERR_BYTES)?;
        Ok(Self {
            setup,
            bot,
            entrant,
            dialogue,
            unsent: String::new(),
            has_answered: false,
            bytes_left: BYTES_PER_GAME,
        })
    }

    /// Adds a turn to `game`, and gives the bot's `lines`, which share one time limit. `None` is a forfeit.
    pub fn ask(
        &mut self,
        seat: usize,
        lines: usize,
        game: &mut GameRecord,
    ) -> Result<Option<String>, LaunchError> {
        let is_first = !std::mem::replace(&mut self.has_answered, true);
        let (input, limit) = (std::mem::take(&mut self.unsent), self.setup.time_limit(self.bot, is_first));
        let (mut output, mut charged, mut wall) = (String::new(), Duration::ZERO, Duration::ZERO);
        let mut silence = None;
        for line in 0..lines {
            match self.dialogue.ask(if line == 0 { &input } else { "" }, limit.saturating_sub(charged))? {
                Ok((line, time)) => {
                    output.extend([&line, "\n"]);
                    (charged, wall) = (charged + time.charged, wall + time.wall);
                }
                Err(why) => {
                    silence = Some(why);
                    break;
                }
            }
        }
        let (turn, stderr) = (game.turns.len() + 1, self.dialogue.take_stderr()?);
        game.stderr_by_turn.add(turn, &stderr);
        let [time_us, wall_time_us] = [charged, wall].map(|time| silence.is_none().then(|| micros(time)));
        game.turns.push(Turn { seat, input, output: output.clone(), time_us, wall_time_us });
        let (fault, explanation) =
            match (silence, (self.bytes_left + lines * BYTES_PER_ANSWER).checked_sub(output.len())) {
                (None, Some(bytes_left)) => {
                    self.bytes_left = bytes_left;
                    return Ok(Some(output));
                }
                (None, None) => (
                    Fault::OutputLimit,
                    format!("it printed over {} MiB of long lines in one game", BYTES_PER_GAME >> 20),
                ),
                (Some(silence), _) => {
                    let never_spoke = is_first && output.is_empty();
                    let (fault, mut explanation) =
                        self.entrant.explain(silence, limit, never_spoke, &stderr, self.setup.game.limits);
                    if !output.is_empty() {
                        explanation += &format!(", after {} of its {lines} lines", output.lines().count());
                    }
                    (fault, explanation)
                }
            };
        self.hang_up();
        game.forfeits.push(Forfeit { seat, fault, turn: Some(turn), explanation, stderr: String::new() });
        Ok(None)
    }

    pub fn hang_up(&self) {
        self.dialogue.hang_up();
    }

    /// Gives the end of all its stderr. What is new of that goes to its last turn.
    pub fn leave(mut self, seat: usize, game: &mut GameRecord) -> Result<String, LaunchError> {
        self.dialogue.end()?;
        let rest = self.dialogue.take_stderr()?;
        if let Some(turn) = last_turn(game, seat) {
            game.stderr_by_turn.add(turn, &rest);
        }
        Ok(self.dialogue.into_stderr())
    }
}

pub fn last_turn(game: &GameRecord, seat: usize) -> Option<usize> {
    game.turns.iter().rposition(|turn| turn.seat == seat).map(|index| index + 1)
}
