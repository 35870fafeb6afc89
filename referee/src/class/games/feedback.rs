//! What one student is told of a tournament: how the score was reached, and their own games.

use std::io;

use super::{GameGrade, GameGrades};
use crate::class::reckoning::{self, Line};
use crate::class::{feedback, feedback_page};
use crate::report::html::Page;
use crate::report::terminal::paragraph;
use crate::tournament::GameTally;
use crate::tournament::report::{Narrator, OwnGames, summary};

impl<G: Narrator> GameGrades<'_, G> {
    /// For a place in the ranking.
    pub fn feedback(&self, place: usize) -> io::Result<String> {
        let grade = &self.ranking[place];
        let mut text = feedback::opening(&grade.assessment, &self.reckoning(grade));
        text.extend(self.rating(grade).map(|rating| format!("\n{}", paragraph(&rating))));
        Ok(text + &self.own_games(grade)?.map(|games| games.text()).unwrap_or_default())
    }

    pub fn feedback_page(&self, place: usize) -> io::Result<Page> {
        let grade = &self.ranking[place];
        let games = self.own_games(grade)?;
        let mut page = feedback_page::start(G::SUBJECT, &grade.assessment, self.reckoning(grade))?;
        page.find(self.rating(grade));
        // The page's script needs the list, even if it is empty.
        games.unwrap_or_else(|| OwnGames::none(self.tournament)).add_to(&mut page)?;
        Ok(page)
    }

    fn own_games(&self, grade: &GameGrade) -> io::Result<Option<OwnGames<G>>> {
        grade.bot.map(|(bot, _)| OwnGames::of(self.tournament, bot, &self.games_of[bot])).transpose()
    }

    fn rating(&self, grade: &GameGrade) -> Option<String> {
        let [elo, interval] = summary::elo_figures(Some(grade.elo()?));
        Some(format!(
            "Over all of its games, your bot is rated {elo} Elo from the mean of all bots (95% interval: {interval}). \
             That is no part of the score."
        ))
    }

    fn reckoning(&self, GameGrade { assessment, against, .. }: &GameGrade) -> Vec<Line> {
        let worth = assessment.maximum / against.len() as f64;
        let each = if self.tournament.setup.game.seats() > 2 { ", counting each of its seats" } else { "" };
        let line = |(name, tally): (&String, &Option<&GameTally>)| {
            let GameTally { wins, draws, losses, score, .. } = *(*tally)?;
            let working = format!(
                "{wins} won, {draws} drawn and {losses} lost{each}, where a draw is half a win: {}.",
                summary::percent(score)
            );
            Some(Line::new(format!("against {name}"), score? * worth, worth, working))
        };
        reckoning::concluded(self.opponents().iter().zip(against).filter_map(line).collect(), assessment, "")
    }
}
