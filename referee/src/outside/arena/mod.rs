//! The protocol of cg-brutaltester, psyleague and cgarena: the referee is given the bots' command lines, plays the
//! game by itself, and prints the result.

mod result;

use std::time::Duration;

use anyhow::{Result, ensure};

use super::GameRecord;
use super::game_runner::{self, BOTS, Breakdown, GameRunner, RefereeProgram, SEED};
use super::record::Forfeit;
use crate::launch::{Dialogue, Ending, NoAnswer};
use crate::model::Millis;
use crate::program::shell_line;
use crate::tournament::Fault;

const MOST_PRINTED_BYTES: usize = 16 << 20;

/// Gives the number of players. A command that has no place for the bots gets cg-brutaltester's arguments.
pub(super) fn prepare(referee: &mut RefereeProgram, players: Option<usize>) -> Result<usize> {
    // The bots' command lines may hold paths from the user's folder.
    (referee.invocation.own_files, referee.invocation.folder) = (None, None);
    let named = BOTS.iter().rposition(|bot| referee.has_place_for(bot)).map(|last| last + 1);
    let players = players.or(named).unwrap_or(2);
    if named.is_none() {
        for (number, bot) in (1..=players).zip(BOTS) {
            referee.invocation.args.extend([format!("-p{number}"), format!("{{{bot}}}")]);
        }
        if !referee.has_place_for(SEED) {
            referee.invocation.args.extend(["-d".to_owned(), format!("seed={{{SEED}}}")]);
        }
    }
    for (seat, bot) in BOTS.iter().enumerate() {
        let (is_needed, is_there) = (seat < players, referee.has_place_for(bot));
        ensure!(
            is_there || !is_needed,
            "--referee has no {{{bot}}}, which a game of {players} players needs"
        );
        ensure!(is_needed || !is_there, "--referee has {{{bot}}}, but --players is {players}");
    }
    referee.takes_seed = referee.has_place_for(SEED);
    Ok(players)
}

pub(super) fn play(runner: &mut GameRunner, game: &mut GameRecord) -> Result<(), Breakdown> {
    let invocation =
        runner.referee.call(game.seed, game.players.iter().map(|&bot| &runner.bot_commands[bot]));
    game.command = shell_line(&invocation);

    let (conditions, seats) = (&runner.setup.game, game.players.len());
    let bots_bytes = conditions.limits.memory_limit_bytes.saturating_mul(seats as u64);
    let mut referee = game_runner::start(&mut runner.referees_launcher, &invocation, bots_bytes, false)?;
    let (Millis(limit), mut printed) = (conditions.referee.game_time_limit_ms, String::new());
    let heard = hear_out(&mut referee, limit, &mut printed);
    let stderr = game_runner::finish(referee)?;
    let result = heard.and_then(|()| result::parse(&printed, seats).map_err(Breakdown::Referee));
    game.log = [result.as_ref().map_or(&printed, |result| &result.chatter), stderr.as_str()].concat();

    let result::GameResult { ranks, scores, forfeited, .. } = result?;
    let forfeit = |seat| Forfeit {
        seat,
        fault: Fault::Disqualified,
        turn: None,
        explanation: "the referee disqualified it".to_owned(),
        stderr: String::new(),
    };
    (game.ranks, game.scores) = (ranks, scores);
    game.forfeits = forfeited.into_iter().map(forfeit).collect();
    Ok(())
}

/// A result counts only from a referee that ends well, since one that crashes may have printed half of it.
fn hear_out(referee: &mut Dialogue, limit: Duration, printed: &mut String) -> Result<(), Breakdown> {
    let mut left = limit;
    while printed.len() <= MOST_PRINTED_BYTES {
        match referee.ask("", left)? {
            Ok((line, time)) => {
                printed.extend([&line, "\n"]);
                left = left.saturating_sub(time.wall);
            }
            Err(NoAnswer::Ended { ending: Ending::SUCCESS, unfinished }) => {
                printed.extend((!unfinished.is_empty()).then(|| unfinished + "\n"));
                return Ok(());
            }
            Err(silence) => return Err(Breakdown::of_silence(&silence, limit)),
        }
    }
    Err(Breakdown::Referee(format!("printed more than {} MiB", MOST_PRINTED_BYTES >> 20)))
}
