//! One game's result in the forms that arena tools read.
//! cg-brutaltester reads scores, psyleague and cgarena one JSON object, and their stock wrappers a log file.

use reference_solver::duel::{League, Player};
use serde_json::{Value, json};

use crate::duel::record::GameRecord;

pub fn scores(game: &GameRecord) -> String {
    format!("{}\n{}\nseed={}\n", game.scores[0], game.scores[1], game.seed)
}

/// psyleague reads `test_data` and `player_data`, cgarena reads `attributes`, and each ignores the other's keys.
pub fn result(game: &GameRecord, league: League) -> Value {
    let replay = game.replay(league);
    let dice = Player::BOTH.map(|player| replay.game.board().dice_of(player).count());
    let turns = replay.game.turn() - 1;
    json!({
        "ranks": Player::BOTH.map(|player| u8::from(game.winner() == Some(player.opponent()))),
        "errors": Player::BOTH.map(|player| u8::from(game.forfeited_by() == Some(player))),
        "scores": game.scores,
        "test_data": { "seed": game.seed, "turns": turns },
        "player_data": dice.map(|dice| json!({ "dice": dice })),
        "attributes": [
            { "name": "turns", "value": turns.to_string() },
            { "name": "ending", "value": game.ending },
            { "name": "dice", "player": 0, "value": dice[0].to_string() },
            { "name": "dice", "player": 1, "value": dice[1].to_string() },
        ],
    })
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
