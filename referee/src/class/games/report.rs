//! The teacher's reports of a class's tournament: a row per student.

use std::io::{self, Write};

use super::{GameGrade, GameGrades, NO_OPPONENT};
use crate::class::mark_sheet::{LAST_COLUMNS, MarkSheet};
use crate::report::csv::{self, number, rounded, text};
use crate::report::document::{Block, Cell, Column, Document, Medium, Table};
use crate::report::html::Page;
use crate::report::{Detail, Report};
use crate::support::text::{count, list};
use crate::tournament::report::{Narrator, summary};

impl<G: Narrator> GameGrades<'_, G> {
    fn sheet(&self) -> MarkSheet<'_> {
        MarkSheet::new(self.ranking.iter().map(|grade| &grade.assessment).collect(), &self.roster.students)
    }

    fn table(&self) -> Table {
        let against = |name| Column::figures(format!("Against {name}")).only_in(Medium::Page);
        let mut columns: Vec<Column> = self.opponents().iter().map(against).collect();
        columns.extend(["Elo", "95% interval"].map(Column::figures));
        let details = |grade: &GameGrade| {
            let scores = grade.against.iter().map(|tally| tally.and_then(|tally| tally.score));
            let mut cells: Vec<Cell> =
                scores.map(|score| Cell::figure(score, |_| summary::percent(score))).collect();
            let [elo, interval] = summary::elo_figures(grade.elo());
            let low = grade.elo().map(|elo| elo.low.unwrap_or(f64::MIN));
            cells.push(Cell::figure(grade.elo().and_then(|elo| elo.estimate), |_| elo));
            cells.push(Cell::figure(low, |_| interval));
            (cells, grade.remark())
        };
        self.sheet().table(columns, self.ranking.iter().map(details))
    }

    fn findings(&self) -> Vec<String> {
        let mut findings = self.sheet().findings();
        let opponents = &self.tournament.standings.bots[self.tournament.setup.opponents()];
        findings.extend(opponents.iter().filter(|bot| !bot.forfeits.is_empty()).map(|bot| {
            format!(
                "check the opponent {}, whose forfeits are wins for students: {}",
                bot.name,
                summary::causes(bot)
            )
        }));
        findings
    }

    fn conclusion(&self) -> String {
        let class = count(self.ranking.len(), "submission");
        match self.opponents() {
            [] => format!("{class}; {NO_OPPONENT}"),
            opponents => self.sheet().conclusion(format!("{class} against {}", list(opponents))),
        }
    }
}

impl<G: Narrator> Report for GameGrades<'_, G> {
    fn terminal(&self, _: Detail) -> io::Result<Document> {
        let mut document = Document::default();
        document.say([summary::conditions(self.tournament)]);
        document.add(self.table());
        document.say(summary::forgiven(self.tournament));
        summary::add_unjudged(self.tournament, &mut document)?;
        document.say(G::findings(self.tournament)?);
        document.say(self.findings().into_iter().chain([self.conclusion()]));
        Ok(document)
    }

    fn listing(&self, out: &mut dyn Write) -> io::Result<()> {
        self.tournament.listing(out)
    }

    fn summary(&self, detail: Detail) -> io::Result<Document> {
        let mut document = self.terminal(detail)?;
        document.0.insert(0, Block::Heading(format!("{} grades", G::SUBJECT.name)));
        Ok(document)
    }

    fn page(&self, detail: Detail) -> io::Result<Page> {
        let mut page = self.tournament.page(detail)?;
        self.sheet().open(&mut page, "everyone's marks and stderr");
        page.note(self.findings());
        page.document.0.insert(0, self.table().into());
        Ok(page)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.tournament.json(out)
    }

    fn junit(&self, out: &mut dyn Write) -> io::Result<()> {
        self.tournament.junit(out)
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let first = ["submission", "score", "rank", "wins", "draws", "losses", "elo", "elo_low", "elo_high"];
        let mut header = Vec::from(first.map(String::from));
        header.extend(self.opponents().iter().map(|name| text(&format!("{name} %"))));
        header.extend(LAST_COLUMNS.map(String::from));
        let sheet = self.sheet();
        let row = |grade @ GameGrade { assessment, bot, against }: &GameGrade| {
            let mut row =
                vec![text(&assessment.solver.name), number(assessment.score()), number(assessment.rank)];
            let results = bot.map(|(_, own)| [own.tally.wins, own.tally.draws, own.tally.losses]);
            row.extend(results.unwrap_or_default().map(|games| games.to_string()));
            row.extend(grade.elo().map_or([None; 3], |elo| [elo.estimate, elo.low, elo.high]).map(rounded));
            row.extend(
                against.iter().map(|tally| rounded(tally.and_then(|tally| Some(100.0 * tally.score?)))),
            );
            row.extend(sheet.last_cells(assessment, &grade.remark()));
            row
        };
        csv::write_rows(header, self.ranking.iter().map(row), out)
    }
}
