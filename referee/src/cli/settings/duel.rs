//! The `duel` section of `referee.yaml`.

use reference_solver::duel::League;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::outside::Protocol;
use crate::support::units::TimeSpan;
use crate::support::yaml::{Count, Entries, Scalar};
use crate::tournament::Clock;

/// Defaults for `duel` and `match`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "settings for duels, with keys such as `bots` and `league`")]
pub struct DuelSettings {
    /// Short names for bots. `duel` plays them all if it is given none.
    #[serde(alias = "Bots", alias = "BOTS")]
    bots: Option<Entries<String>>,
    #[serde(alias = "League", alias = "LEAGUE")]
    #[schemars(with = "Option<u8>", range(min = 1, max = 2))]
    pub league: Option<Scalar<League>>,
    /// The clock for a bot's first answer.
    #[serde(alias = "first-time-limit", alias = "FIRST_TIME_LIMIT")]
    pub first_time_limit: Option<Scalar<TimeSpan>>,
    /// The clock for each later answer.
    #[serde(alias = "time-limit", alias = "TIME_LIMIT")]
    pub time_limit: Option<Scalar<TimeSpan>>,
    #[serde(alias = "Clock", alias = "CLOCK")]
    pub clock: Option<Clock>,
    /// The program that referees another game than Dice Duel, with its arguments.
    #[serde(alias = "Referee", alias = "REFEREE")]
    pub referee: Option<String>,
    #[serde(alias = "referee-protocol", alias = "REFEREE_PROTOCOL")]
    pub referee_protocol: Option<Protocol>,
    /// How many bots play in each of its games.
    #[serde(alias = "Players", alias = "PLAYERS")]
    pub players: Option<Scalar<Count>>,
    /// How long that referee may take over a game.
    #[serde(alias = "game-time-limit", alias = "GAME_TIME_LIMIT")]
    pub game_time_limit: Option<Scalar<TimeSpan>>,
}

impl DuelSettings {
    pub const NONE: &Self = &Self {
        bots: None,
        league: None,
        first_time_limit: None,
        time_limit: None,
        clock: None,
        referee: None,
        referee_protocol: None,
        players: None,
        game_time_limit: None,
    };

    /// The short names and the arguments that they stand for.
    pub fn bots(&self) -> &[(String, String)] {
        self.bots.as_ref().map_or(&[], |bots| &bots.0)
    }
}
