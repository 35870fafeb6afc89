//! One game's result in the forms that arena tools read.
//! cg-brutaltester reads scores, psyleague and cgarena one JSON object, and their stock wrappers a log file.

use std::collections::BTreeMap;

use reference_solver::duel::Player;
use serde_json::{Map, Value, json};

use super::bot_data::Attribute;
use crate::duel::{GameRecord, Setup};

pub fn scores(game: &GameRecord) -> String {
    format!("{}\n{}\nseed={}\n", game.scores[0], game.scores[1], game.seed)
}

/// psyleague reads `test_data` and `player_data`, cgarena reads `attributes`, and each ignores the other's keys.
pub fn result(setup: &Setup, game: &GameRecord, stderr: &[String; 2]) -> Value {
    let replay = game.replay(setup);
    let dice = Player::BOTH.map(|player| replay.game.board().dice_of(player).count());
    let turns = replay.game.turn() - 1;
    let mut attributes =
        vec![Attribute::new("turns", None, turns), Attribute::new("ending", None, game.ending)];
    attributes.extend(Player::BOTH.map(|player| Attribute::new("dice", Some(player), dice[player.index()])));
    attributes.extend(reported(stderr));
    // psyleague averages what it is given, so it gets only numbers, and none that are of one turn.
    let figures_of = |player: Option<Player>| -> Map<String, Value> {
        let own =
            attributes.iter().filter(|one| one.player == player.map(Player::index) && one.turn.is_none());
        own.filter_map(|one| Some((one.name.clone(), Value::Number(one.value.parse().ok()?)))).collect()
    };
    let mut test_data = figures_of(None);
    test_data.insert("seed".to_owned(), game.seed.into());
    json!({
        "ranks": Player::BOTH.map(|player| u8::from(game.winner() == Some(player.opponent()))),
        "errors": Player::BOTH.map(|player| u8::from(game.forfeited_by() == Some(player))),
        "scores": game.scores,
        "test_data": test_data,
        "player_data": Player::BOTH.map(|player| figures_of(Some(player))),
        "attributes": attributes,
    })
}

/// The last value of each figure that the bots reported, but for those that are the referee's to give.
fn reported(stderr: &[String; 2]) -> impl Iterator<Item = Attribute> {
    let of = |player: Player| {
        stderr[player.index()].lines().filter_map(move |line| Attribute::parse(line, player))
    };
    let all = Player::BOTH.into_iter().flat_map(of);
    let latest: BTreeMap<_, _> = all.map(|one| ((one.player, one.name.clone(), one.turn), one)).collect();
    let is_ours =
        |one: &Attribute| one.turn.is_none() && ["seed", "turns", "ending", "dice"].contains(&&*one.name);
    latest.into_values().filter(move |one| !is_ours(one))
}

/// The part of CodinGame's game log that wrappers read: `errors` holds what each bot wrote to stderr.
pub fn log(game: &GameRecord, stderr: &[String; 2], summary: &str) -> Value {
    let by_player = |[first, second]: [Value; 2]| json!({ "0": first, "1": second });
    let lines_of =
        |player: Player| game.moves.iter().skip(player.index()).step_by(2).map(String::as_str).collect();
    let unless_empty =
        |text: &String| Some(text.as_str()).into_iter().filter(|text| !text.is_empty()).collect();
    json!({
        "scores": by_player(game.scores.map(Value::from)),
        "errors": by_player(stderr.each_ref().map(unless_empty)),
        "outputs": by_player(Player::BOTH.map(lines_of)),
        "summaries": [summary],
        "gameParameters": [format!("seed={}", game.seed)],
    })
}
