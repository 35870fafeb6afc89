//! Links to a page's list of games, narrowed by the controls of `page/controls.html`.

use crate::report::html::address;

/// How a game went for one bot.
#[derive(Clone, Copy)]
pub enum GameResult {
    Won,
    Drew,
    Lost,
    Forfeited,
}

impl GameResult {
    pub const ALL: [Self; 4] = [Self::Won, Self::Drew, Self::Lost, Self::Forfeited];

    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Drew => "drew",
            Self::Lost => "lost",
            Self::Forfeited => "forfeited",
        }
    }
}

pub fn games_of(bot: &str) -> String {
    address::filtered("games", &[("bot", bot)])
}

pub fn results_of(bot: &str, result: GameResult) -> String {
    address::filtered("games", &[("bot", bot), ("result", result.name())])
}

pub fn between(bot: &str, opponent: &str) -> String {
    address::filtered("games", &[("bot", bot), ("opponent", opponent)])
}
