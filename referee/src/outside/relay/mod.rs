//! The protocol of cg-brutaltester's `-o`: we start the bots and time them, and the referee says who hears what.
//!
//! The protocol cannot tell a referee that a bot is out. So a forfeit ends the game if only one bot is left.
//! Otherwise the referee gets empty lines from that seat, which is placed last whatever the referee makes of them.

mod command;
mod greeting;
mod seat;

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::command::{Command, MARK};
use self::seat::Seat;
use super::GameRecord;
use super::game_runner::{self, BOTS, Breakdown, GameRunner, RefereeProgram, SEED};
use super::record::{Forfeit, ranks_by};
use crate::launch::{Dialogue, LaunchError, NoAnswer};
use crate::model::Millis;
use crate::support::text::excerpt;
use crate::tournament::Fault;

/// A game is held in memory, and a referee may never end it.
const MOST_BYTES: usize = 32 << 20;
/// What a line takes in a record, beside its text.
const BYTES_PER_LINE: usize = 32;

/// A game under way.
struct Table<'a, 'b> {
    referee: Dialogue<'a>,
    time_limit: Duration,
    time_left: Duration,
    bytes: usize,
    seats: Vec<Seat<'a>>,
    game: &'b mut GameRecord,
    /// Whether the referee has been given an empty line for a bot that is out.
    has_stood_in: bool,
}

/// Gives the number of players.
pub(super) fn prepare(referee: &mut RefereeProgram, players: Option<usize>) -> Result<usize> {
    ensure!(
        !BOTS.iter().any(|bot| referee.has_place_for(bot)),
        "a relay referee does not start the bots: take {{P1}} and the others out of --referee"
    );
    let players = players.unwrap_or(2);
    referee.reads_seed = greeting::takes_seed(&referee.call(1, []), players)
        .map_err(|error| game_runner::explain(error, "cannot try the program of --referee"))?;
    referee.takes_seed = referee.reads_seed || referee.has_place_for(SEED);
    Ok(players)
}

/// The outer error is that of a bot which cannot be started.
pub(super) fn play(runner: &mut GameRunner, game: &mut GameRecord) -> Result<Result<(), Breakdown>> {
    let (setup, invocation) = (runner.setup, runner.referee.call(game.seed, []));
    let referee = match game_runner::start(&mut runner.referees_launcher, &invocation, 0, false) {
        Ok(referee) => referee,
        Err(error) => return Ok(Err(error.into())),
    };
    let sit = |(&bot, launcher)| Seat::new(setup, bot, &runner.entrants[bot], launcher);
    let seats: Vec<Seat> =
        game.players.iter().zip(&mut runner.bots_launchers).map(sit).collect::<Result<_>>()?;
    let greeting = greeting::greeting(runner.referee.reads_seed.then_some(game.seed), seats.len());
    let Millis(time_limit) = setup.game.referee.game_time_limit_ms;
    let mut table =
        Table { referee, time_limit, time_left: time_limit, bytes: 0, seats, game, has_stood_in: false };
    let places = table.play(greeting);
    Ok(table.clear(places))
}

impl Table<'_, '_> {
    /// For each seat, a number that is lower for a better place.
    fn play(&mut self, mut reply: String) -> Result<Vec<usize>, Breakdown> {
        let mut listener: Option<usize> = None;
        loop {
            let line = self.hear(&std::mem::take(&mut reply))?;
            if let Some(seat) = listener.filter(|_| !line.starts_with(MARK)) {
                self.seats[seat].unsent.extend([&line, "\n"]);
                continue;
            } else if line.trim().is_empty() {
                continue;
            }
            listener = None;
            match Command::parse(&line, self.seats.len()).map_err(Breakdown::Referee)? {
                Command::Input { seat } => listener = Some(seat),
                Command::Output { seat, lines } => {
                    self.charge(lines.saturating_mul(BYTES_PER_LINE))?;
                    reply = self.answer(seat, lines)?;
                    self.charge(reply.len())?;
                    if self.game.forfeits.len() + 1 == self.seats.len() {
                        return Ok(vec![0; self.seats.len()]);
                    }
                }
                Command::Error { .. } => self.game.log.extend([&line, "\n"]),
                Command::End { places } => return Ok(places),
            }
        }
    }

    fn hear(&mut self, reply: &str) -> Result<String, Breakdown> {
        let line = match self.referee.ask(reply, self.time_left)? {
            Ok((line, time)) => {
                self.time_left = self.time_left.saturating_sub(time.wall);
                line
            }
            Err(NoAnswer::Ended { unfinished, .. }) if unfinished.starts_with("###End") => unfinished,
            Err(silence) => {
                return Err(match Breakdown::of_silence(&silence, self.time_limit) {
                    Breakdown::Referee(what) => Breakdown::Referee(format!("{what}, before ###End")),
                    other => other,
                });
            }
        };
        self.charge(line.len() + BYTES_PER_LINE).map(|()| line)
    }

    fn charge(&mut self, bytes: usize) -> Result<(), Breakdown> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            return Err(Breakdown::Referee(format!(
                "did not end the game within {} MiB of lines",
                MOST_BYTES >> 20
            )));
        }
        Ok(())
    }

    fn answer(&mut self, seat: usize, lines: usize) -> Result<String, LaunchError> {
        if lines == 0 {
            return Ok(String::new());
        }
        let is_out = self.game.forfeits.iter().any(|forfeit| forfeit.seat == seat);
        let answer = if is_out { None } else { self.seats[seat].ask(seat, lines, self.game)? };
        self.has_stood_in |= answer.is_none();
        Ok(answer.unwrap_or_else(|| "\n".repeat(lines)))
    }

    /// Ends every program, and completes the record.
    fn clear(self, places: Result<Vec<usize>, Breakdown>) -> Result<(), Breakdown> {
        let Self { referee, seats, game, has_stood_in, .. } = self;
        referee.hang_up();
        seats.iter().for_each(Seat::hang_up);
        let last_words: Vec<String> = seats
            .into_iter()
            .enumerate()
            .map(|(index, seat)| seat.leave(index, game))
            .collect::<Result<_, _>>()?;
        game.log += &game_runner::finish(referee)?;
        let places = match places {
            Err(Breakdown::Referee(what)) if has_stood_in => {
                game.log += &format!("Given an empty line for a bot that was out, the referee {what}.\n");
                game.cut_short = true;
                vec![0; last_words.len()]
            }
            places => places?,
        };
        // Of two bots that forfeit, the one that lasted longer does better.
        let forfeit_of = |seat| game.forfeits.iter().position(|forfeit| forfeit.seat == seat).map(Reverse);
        game.ranks =
            ranks_by(&Vec::from_iter((0..places.len()).map(|seat| (forfeit_of(seat), places[seat]))));
        uphold_complaints(game);
        for forfeit in &mut game.forfeits {
            forfeit.stderr.clone_from(&last_words[forfeit.seat]);
        }
        Ok(())
    }
}

/// `###Error` may be only a warning. It is a forfeit if the bot then placed below all that did nothing wrong.
/// Referees print it on either stream.
fn uphold_complaints(game: &mut GameRecord) {
    let seats = game.players.len();
    let mut complaints = vec![None; seats];
    for line in game.log.lines().filter(|line| line.starts_with(MARK)) {
        if let Ok(Command::Error { seat, text }) = Command::parse(line, seats) {
            complaints[seat] = Some(text);
        }
    }
    let is_out: Vec<bool> = (0..seats).map(|seat| game.forfeits.iter().any(|it| it.seat == seat)).collect();
    let blameless = (0..seats).filter(|&seat| complaints[seat].is_none() && !is_out[seat]);
    let worst_blameless = blameless.map(|seat| game.ranks[seat]).max();
    for (seat, complaint) in complaints.into_iter().enumerate() {
        let has_lost = worst_blameless.map_or(game.ranks[seat] > 0, |worst| game.ranks[seat] > worst);
        if let Some(text) = complaint.filter(|_| has_lost && !is_out[seat]) {
            game.forfeits.push(Forfeit {
                seat,
                fault: Fault::InvalidMove,
                turn: seat::last_turn(game, seat),
                explanation: format!("the referee says {:?}", excerpt(&text, 200)),
                stderr: String::new(),
            });
        }
    }
}
