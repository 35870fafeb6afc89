//! A tournament for a spreadsheet or a script: a row per game.
//! Rows are written one at a time, so memory stays flat.

use std::io::{self, Write};

use crate::duel::record::Duel;
use crate::report::csv::{mark_encoding, text};

const COLUMNS: [&str; 9] =
    ["game", "seed", "player_0", "player_1", "score_0", "score_1", "winner", "ending", "moves"];

pub fn write(duel: &Duel, out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<String> = duel.setup.bots.iter().map(|name| text(name)).collect();
    mark_encoding(names.iter().all(|name| name.is_ascii()), out)?;
    write_row(COLUMNS, out)?;
    for game in duel.games.iter() {
        let game = game?;
        let [first, second] = game.players.map(|bot| names[bot].as_str());
        let [first_score, second_score] = game.scores.map(|score| score.to_string());
        let winner = game.winner().map_or("", |winner| [first, second][winner.index()]);
        let (number, seed) = (game.number.to_string(), game.seed.to_string());
        let (ending, moves) = (game.ending.to_string(), game.moves.len().to_string());
        write_row(
            [&number, &seed, first, second, &first_score, &second_score, winner, &ending, &moves],
            out,
        )?;
    }
    Ok(())
}

/// Through a buffer, because the csv crate's errors would hide a closed pipe.
fn write_row(cells: [&str; COLUMNS.len()], out: &mut dyn Write) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
