//! The games on a tournament's page: their list, and each turn as the judge played it again.
//! A long tournament keeps its forfeits, and a sample of its other games.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::time::Duration;

use bytesize::ByteSize;
use reference_solver::duel::{self, Die, Player};
use serde::Serialize;

use crate::duel::record::{Duel, GameRecord, Lead, Review, Setup};
use crate::duel::report::{replay, review};
use crate::duel::rules::GameEnding;
use crate::report::document::{Block, Cell, Column, Document, Table, Tone};
use crate::report::html::embed;
use crate::support::text::{printable, printable_lines};

/// A full game takes about 11 kB of a page.
const MOST_GAMES: usize = 500;
const MOST_FORFEITS: usize = 400;
const MOST_STDERR_BYTES: usize = 4 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    number: u32,
    /// Its seed as text, since a script's numbers cannot hold 64 bits. `None` if it starts from a given position.
    seed: Option<String>,
    players: [String; 2],
    ending: GameEnding,
    is_forfeit: bool,
    outcome: String,
    opening: Vec<Piece>,
    turns: Vec<Turn>,
    stderr: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stderr_by_turn: BTreeMap<usize, String>,
    /// One for each legal move.
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Vec<Opinion>>,
}

/// A die's owner, its cell counted in reading order, and its faces in the order of the protocol.
#[derive(Serialize)]
struct Piece(usize, i8, [u8; 6]);

/// The line, the die's path, its faces afterwards unless the move was invalid, whether it captured,
/// the time taken, and that time as a percentage of the limit.
#[derive(Serialize)]
struct Turn(String, Vec<i8>, Option<[u8; 6]>, bool, String, u32);

/// A move's line of a review.
#[derive(Serialize)]
struct Opinion {
    /// Player 0's, in dice.
    lead: f64,
    words: String,
    mistake: Option<String>,
}

pub fn add(duel: &Duel, document: &mut Document) -> io::Result<()> {
    let (kept, forfeits) = choose(duel)?;
    let read = || kept.iter().filter_map(|&number| duel.games.get(number).transpose());
    let stderr_bytes = read().map(|game| Ok(game?.stderr_by_turn.bytes())).sum::<io::Result<usize>>()?;
    let stderr_budget = (stderr_bytes > MOST_STDERR_BYTES).then(|| MOST_STDERR_BYTES / kept.len() / 2);
    let fitted = |mut game: GameRecord| {
        game.stderr_by_turn.fit(stderr_budget.unwrap_or(usize::MAX));
        game
    };
    let games: Vec<GameRecord> = read().map(|game| game.map(fitted)).collect::<io::Result<_>>()?;
    let mut cuts = Vec::new();
    if games.len() < duel.games.count() {
        cuts.push(format!(
            "{} of the {} games, with {} of the {forfeits} forfeits",
            games.len(),
            duel.games.count(),
            games.iter().filter(|game| game.ending.is_forfeit()).count()
        ));
    }
    cuts.extend(
        stderr_budget.map(|bytes| format!("{} of a bot's stderr in each game", ByteSize(bytes as u64))),
    );
    let shortfall = (!cuts.is_empty()).then(|| {
        format!(
            "To stay small, this page keeps {}. referee report --game N shows any game.",
            cuts.join(", and ")
        )
    });
    add_list(&duel.setup, &games, shortfall, document)
}

pub fn add_list(
    setup: &Setup,
    games: &[GameRecord],
    note: Option<String>,
    document: &mut Document,
) -> io::Result<()> {
    let headers = ["Game", "Moved first", "Moved second", "Score", "Winner", "Moves", "Ending"];
    let list = Table::new("Games", headers.map(Column::text), games.iter().map(|game| row(setup, game)));
    document.add(Table { subtitle: "Choose one to replay it.", is_filterable: games.len() > 1, ..list });
    document.say(note);
    let data = embed(&games.iter().map(|game| Game::of(setup, game)).collect::<Vec<_>>())?;
    document.add(Block::Widget(format!(r#"<script id="game-data" type="application/json">{data}</script>"#)));
    Ok(())
}

/// The numbers of the games to keep, and how many forfeits there are in all.
/// Forfeits take turns by bot and cause, so that a rare one is not crowded out.
fn choose(duel: &Duel) -> io::Result<(BTreeSet<u32>, usize)> {
    let mut seen: BTreeMap<(usize, GameEnding), usize> = BTreeMap::new();
    let (mut forfeits, mut others) = (Vec::new(), Vec::new());
    for game in duel.games.iter() {
        let game = game?;
        let Some(loser) = game.forfeited_by() else {
            others.push(game.number);
            continue;
        };
        let turn = seen.entry((game.players[loser.index()], game.ending)).or_default();
        *turn += 1;
        forfeits.push((*turn, game.number));
    }
    forfeits.sort_unstable();
    let room = MOST_FORFEITS.max(MOST_GAMES.saturating_sub(others.len()));
    let mut kept: BTreeSet<u32> = forfeits.iter().take(room).map(|&(_, number)| number).collect();
    fastrand::Rng::with_seed(0).shuffle(&mut others);
    kept.extend(others.iter().take(MOST_GAMES - kept.len()));
    Ok((kept, forfeits.len()))
}

fn name<'a>(setup: &'a Setup, game: &GameRecord, player: Player) -> &'a str {
    &setup.bots[game.players[player.index()]]
}

fn row(setup: &Setup, game: &GameRecord) -> Vec<Cell> {
    let [first, second] = game.scores;
    vec![
        Cell::figure(Some(game.number.into()), |number| format!("Game {number}"))
            .linked(format!("#game-{}", game.number)),
        Cell::text(name(setup, game, Player::First)),
        Cell::text(name(setup, game, Player::Second)),
        Cell::figure(Some((first - second).into()), |_| format!("{first} : {second}")),
        Cell::text(game.winner().map_or("draw", |winner| name(setup, game, winner))),
        Cell::number(game.moves.len() as f64),
        match game.ending {
            ending if ending.is_forfeit() => Cell::text(format!("forfeit: {ending}")).toned(Tone::Bad),
            ending => Cell::text(ending),
        },
    ]
}

impl Game {
    fn of(setup: &Setup, game: &GameRecord) -> Self {
        let replay = game.replay(setup);
        let turns = replay.turns.iter().zip(&game.moves).zip(&game.times_us).enumerate();
        let turns = turns.map(|(index, ((turn, line), &micros))| {
            let limit = setup.clock(game.players[turn.player.index()], index + 1);
            let (time, played) = (Duration::from_micros(micros.into()), turn.outcome.as_ref().ok());
            Turn(
                printable(line),
                turn.path().iter().copied().map(place).collect(),
                played.map(|played| played.walk.die.faces.into()),
                played.is_some_and(|played| played.captured.is_some()),
                replay::time(setup, game, index + 1),
                (100.0 * time.div_duration_f64(limit)).round() as u32,
            )
        });
        let piece = |die: &Die| Piece(die.owner.index(), place(die.cell), die.faces.into());
        let shown = |player| printable(name(setup, game, player));
        let stderr_on = |turn| Some((turn, printable_lines(game.stderr_by_turn.get(turn)?.trim_end())));
        Self {
            number: game.number,
            seed: setup.position.is_none().then(|| game.seed.to_string()),
            players: Player::BOTH.map(shown),
            ending: game.ending,
            is_forfeit: game.ending.is_forfeit(),
            outcome: printable(&replay::outcome(game, shown)),
            opening: replay.opening.dice.iter().map(piece).collect(),
            turns: turns.collect(),
            stderr: printable_lines(game.stderr.trim_end()),
            stderr_by_turn: (1..=game.turns_asked()).filter_map(stderr_on).collect(),
            review: game.review.as_ref().filter(|review| !review.scores.is_empty()).map(opinions),
        }
    }
}

/// The players go by the colours of their dice, which keeps an opinion to one line.
fn opinions(review: &Review) -> Vec<Opinion> {
    let name = |player: Player| ["light", "dark"][player.index()].to_owned();
    let opinion = |(turn, &lead): (usize, &Lead)| Opinion {
        words: review::score(lead, name),
        mistake: review.mistake_on(turn).map(|mistake| printable(&review::mistake(mistake, name))),
        lead: lead.0,
    };
    (1..).zip(&review.scores).map(opinion).collect()
}

/// Row 8 is at the top, so that U goes up.
fn place(cell: duel::Cell) -> i8 {
    (7 - cell.row()) * 8 + cell.column()
}
