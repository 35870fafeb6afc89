//! The part of `referee report` that shows one game of a tournament.

use anyhow::{Context, Result, ensure};

use super::Reviewed;
use crate::support::files::{self, Destination};
use crate::tournament::Tournament;
use crate::tournament::report::page;

#[derive(clap::Args)]
#[command(next_help_heading = "Tournaments")]
pub struct GameChoice {
    /// Show this game of a tournament, move by move, or with --html write its replay alone
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "junit", "csv", "markdown", "verbose"])]
    pub game: Option<u32>,
    /// Show only this turn of the game, counted from 1 over all players
    #[arg(long, value_name = "T", requires = "game", conflicts_with = "html")]
    turn: Option<usize>,
    /// Print only what the bot to move was sent on that turn, for the bot itself or for --position
    #[arg(long, requires = "turn", conflicts_with = "review")]
    stdin: bool,
}

impl GameChoice {
    pub fn show<G: Reviewed>(
        &self,
        duel: &Tournament<G>,
        number: u32,
        review: Option<u8>,
        html: Option<&Destination>,
    ) -> Result<()> {
        let missing =
            || format!("game {number} is not among the {} saved; --csv - lists them", duel.games.count());
        let (setup, mut game) = (&duel.setup, duel.games.get(number)?.with_context(missing)?);
        let turns = G::turns(&game);
        if let Some(turn) = self.turn {
            ensure!(
                setup.game.times_answers(),
                "an arena referee runs the bots itself, so their turns are not known"
            );
            ensure!(
                (1..=turns).contains(&turn),
                "game {number} has no turn {turn}: its turns are 1 to {turns}, and then it was over"
            );
        }
        if let Some(depth) = review {
            G::review(setup, &mut game, depth);
        }
        match (self.turn, html) {
            (Some(turn), _) if self.stdin => files::print(&G::input(setup, &game, turn)?),
            (None, Some(html)) => html.write(|out| page::of_game(duel, game)?.write(out)),
            (turn, _) => Destination::Stdout.write(|out| G::write(setup, &game, turn, out)),
        }
    }
}
