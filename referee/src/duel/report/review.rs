//! A game's review in words, for the terminal and the page.

use reference_solver::duel::Player;

use crate::duel::record::{Cost, Lead, Mistake};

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
