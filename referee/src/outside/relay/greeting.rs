//! Finds out whether a relay referee understands `###Seed`.
//!
//! Some take their first line for `###Start`, whatever it says. They would read the real one as the first bot's
//! move, and that bot would lose every game for it.

use std::time::Duration;

use super::command::MARK;
use crate::launch::{Invocation, LaunchError, Launcher, NoAnswer};
use crate::outside::game_runner;

const LONGEST_START: Duration = Duration::from_secs(5);
/// One that has not begun in twice its usual time and this much more is waiting for `###Start`.
const MARGIN: Duration = Duration::from_millis(250);
/// So that a referee with a fault on one seed is not taken for one that refuses all.
const SEEDS_TRIED: [i64; 3] = [1, 2, 3];

enum Response {
    BeganIn(Duration),
    Waited,
    Refused,
}

pub fn greeting(seed: Option<i64>, players: usize) -> String {
    format!("{}###Start {players}\n", seed.map(seed_line).unwrap_or_default())
}

fn seed_line(seed: i64) -> String {
    format!("###Seed {seed}\n")
}

/// A referee that begins on no greeting is said to take seeds, and its games will show what is wrong.
pub fn takes_seed(referee: &Invocation, players: usize) -> Result<bool, LaunchError> {
    let mut launcher = Launcher::default();
    let mut respond = |input: String, limit: Duration| {
        let mut referee = game_runner::start(&mut launcher, referee, 0, true)?;
        Ok::<_, LaunchError>(match referee.ask(&input, limit)? {
            Ok((line, time)) if line.starts_with(MARK) => Response::BeganIn(time.charged),
            Err(NoAnswer::Late { .. }) => Response::Waited,
            _ => Response::Refused,
        })
    };
    for seed in SEEDS_TRIED {
        match respond(greeting(Some(seed), players), LONGEST_START)? {
            Response::BeganIn(time) => {
                return Ok(!matches!(respond(seed_line(seed), 2 * time + MARGIN)?, Response::BeganIn(_)));
            }
            Response::Waited => break,
            Response::Refused => {}
        }
    }
    Ok(!matches!(respond(greeting(None, players), LONGEST_START)?, Response::BeganIn(_)))
}
