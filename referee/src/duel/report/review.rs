//! A game's review in words, for the terminal and the page.

use std::collections::BTreeMap;
use std::io;

use reference_solver::duel::Player;

use crate::duel::{Cost, Duel, Lead, Mistake};
use crate::support::text::{count, list};

pub fn score(lead: Lead, name: impl Fn(Player) -> String) -> String {
    let (leader, dice) = (name(lead.leader()), lead.0.abs());
    if lead.is_forced_win() {
        format!("{leader} wins by force")
    } else if dice < 0.05 {
        "level".to_owned()
    } else {
        format!("{leader} leads by {dice:.1}")
    }
}

/// It follows the move, as in "A1 U loses the game; …".
pub fn mistake(mistake: &Mistake, name: impl Fn(Player) -> String) -> String {
    let cost = match mistake.cost {
        Cost::Die => "costs a die",
        Cost::DieAndGame => "costs a die, and with it the game",
        Cost::Win => "misses a forced win",
        Cost::Game => "loses the game",
    };
    format!("{cost}; better was {} ({})", mistake.better, score(mistake.better_score, name))
}

/// For each bot, its mistakes, and where to find the first ones that cost a game.
pub fn by_bot(duel: &Duel) -> io::Result<Vec<String>> {
    const MOST_NAMED: usize = 5;
    let mut by_bot: BTreeMap<usize, (usize, Vec<String>)> = BTreeMap::new();
    let mut is_reviewed = false;
    for game in duel.games.iter() {
        let game = game?;
        // Games are reviewed in order.
        let Some(review) = &game.review else { break };
        is_reviewed = true;
        for mistake in &review.mistakes {
            let (mistakes, fatal) = by_bot.entry(game.players[(mistake.turn - 1) % 2]).or_default();
            *mistakes += 1;
            if matches!(mistake.cost, Cost::DieAndGame | Cost::Game) && fatal.len() < MOST_NAMED {
                fatal.push(format!("game {} turn {}", game.number, mistake.turn));
            }
        }
    }
    if is_reviewed && by_bot.is_empty() {
        return Ok(vec!["The review finds no mistake.".to_owned()]);
    }
    let sentence = |(bot, (mistakes, fatal)): (usize, (usize, Vec<String>))| {
        let examples = if fatal.is_empty() {
            String::new()
        } else {
            format!(" Some that cost the game: {}.", list(fatal))
        };
        format!("The review finds {} by {}.{examples}", count(mistakes, "mistake"), duel.setup.bots[bot])
    };
    Ok(by_bot.into_iter().map(sentence).collect())
}
