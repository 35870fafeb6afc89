//! A tournament for a spreadsheet or a script: a row per game.
//! Rows are written one at a time, so memory stays flat.

use std::io::{self, Write};

use super::{NO_RESULT, Narrator};
use crate::report::csv::{mark_encoding, number as csv_number, text};
use crate::tournament::{Fixture, Outcome, Record, Tournament};

pub fn write<G: Narrator>(tournament: &Tournament<G>, out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<String> = tournament.setup.bots.iter().map(|name| text(name)).collect();
    mark_encoding(names.iter().all(|name| name.is_ascii()), out)?;
    let seats = 0..tournament.setup.game.seats();
    let each = |name: &'static str| seats.clone().map(move |seat| format!("{name}_{seat}"));
    let mut header = Vec::from(["game", "seed"].map(String::from));
    header.extend(each("player").chain(each("score")).chain(["winner", "ending", "moves"].map(String::from)));
    let ranked = if G::SCORES_GIVE_RANKS { 0..0 } else { seats.clone() };
    header.extend(each("rank").take(ranked.len()));
    write_row(&header, out)?;
    for game in tournament.games.iter() {
        let game = game?;
        let (Fixture { number, seed, players }, outcome) = (game.fixture(), game.outcome().ok());
        let outcome = outcome.as_ref();
        let mut row = vec![number.to_string(), seed.to_string()];
        row.extend(players.iter().map(|&bot| names[bot].clone()));
        row.extend(
            seats.clone().map(|seat| csv_number(outcome.and_then(|outcome| outcome.scores.get(seat)))),
        );
        row.push(
            outcome.and_then(Outcome::winner).map_or(String::new(), |seat| names[players[seat]].clone()),
        );
        row.push(outcome.map_or(NO_RESULT, |outcome| &outcome.ending).to_owned());
        row.push(csv_number(tournament.setup.game.times_answers().then(|| game.answers().count())));
        row.extend(ranked.clone().map(|seat| csv_number(outcome.map(|outcome| outcome.ranks[seat]))));
        write_row(&row, out)?;
    }
    Ok(())
}

/// Through a buffer, because the csv crate's errors would hide a closed pipe.
fn write_row(cells: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut row = csv::Writer::from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
