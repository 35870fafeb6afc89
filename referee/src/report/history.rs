//! The report of a history: a row for each solver in each run, and which runs cannot be compared as they stand.

use std::io::{self, Write};

use serde::Serialize;

use super::document::{Block, Cell, Column, Content, Document, Medium, Table};
use super::html::{self, Page};
use super::{Detail, Report, csv, scores};
use crate::model::{Millis, Verdict};
use crate::store::history::{History, Run, Showing, SolverRun};
use crate::store::json;
use crate::support::text::{count, list};

pub const NO_JUNIT: &str = "a history has no JUnit report: name one of its files";
const SHORT_COMMIT: usize = 7;

pub struct HistoryView<'a> {
    pub history: &'a History,
    pub rows: Vec<Row<'a>>,
    /// Why each file that is not in it was skipped.
    skipped: &'a [String],
}

pub struct Row<'a> {
    /// The run's place, counted from 1.
    pub number: usize,
    pub run: &'a Run,
    pub entry: &'a SolverRun,
    pub showing: Option<Showing>,
    /// In what it differs from the latest run.
    pub unlike: Vec<&'static str>,
}

/// A row for a script.
#[derive(Serialize)]
struct SavedRow<'a> {
    run: usize,
    file: &'a str,
    time: String,
    commit: Option<&'a str>,
    modified: bool,
    note: Option<&'a str>,
    solver: &'a str,
    cases: usize,
    accepted: usize,
    mean_score: Option<f64>,
    relative: Option<f64>,
    bests: Option<usize>,
    unique_bests: Option<usize>,
    time_ms: Option<Millis>,
    interrupted: bool,
    differs_in: &'a [&'static str],
}

impl<'a> HistoryView<'a> {
    pub fn new(history: &'a History, skipped: &'a [String]) -> Self {
        let rows = (1..).zip(history.runs()).flat_map(|(number, run)| {
            let unlike = run.differences_from(history.latest());
            run.entries.iter().map(move |entry| Row {
                number,
                run,
                entry,
                showing: history.showing(entry),
                unlike: unlike.clone(),
            })
        });
        Self { history, rows: rows.collect(), skipped }
    }

    pub fn title(&self) -> String {
        let problem = self.history.latest().problem.own_name().unwrap_or("CodinDice");
        format!("History of {problem}: {}", count(self.history.runs().len(), "run"))
    }

    /// A column that no run has anything for is left out.
    pub fn table(&self, detail: Detail) -> Table {
        type Of = fn(&Row) -> Cell;
        let wide =
            |column: Column| if detail == Detail::Full { column } else { column.only_in(Medium::Page) };
        let columns: [(Column, Of); 12] = [
            (Column::figures("Run"), |row| Cell::figure(Some(row.number as f64), |_| row.label())),
            (Column::words("When (UTC)"), |row| Cell::text(row.run.stamp.time.0.strftime("%Y-%m-%d %H:%M"))),
            (Column::text("Solver"), |row| Cell::text(&row.entry.solver)),
            (Column::figures("Accepted"), |row| Cell::accepted(&row.entry.tally)),
            (wide(Column::figures("Mean score")), |row| {
                Cell::figure(row.figure(|own| own.mean_score), scores::score)
            }),
            (Column::figures("Relative"), |row| scores::relative(row.figure(|own| Some(own.relative)))),
            (wide(Column::figures("Bests")), |row| {
                Cell::figure(row.figure(|own| Some(own.bests as f64)), scores::score)
            }),
            (wide(Column::figures("Unique")), |row| {
                Cell::figure(row.figure(|own| Some(own.unique_bests as f64)), scores::score)
            }),
            (Column::figures("Time"), |row| Cell::time(row.entry.time)),
            (Column::words("Commit"), |row| row.commit().map_or(Content::NoFigure.into(), Cell::text)),
            (Column::text("Note"), |row| {
                Content::Remark(row.run.stamp.note.clone().unwrap_or_default()).into()
            }),
            (Column::text("File"), |row| Cell::text(&row.run.file)),
        ];
        // The file's long name would crowd out the note.
        let wanted = columns.len() - usize::from(detail != Detail::Full);
        let is_used =
            |(_, of): &(Column, Of)| self.rows.iter().any(|row| !matches!(&*of(row).as_text(), "" | "-"));
        let (columns, cells): (Vec<Column>, Vec<Of>) =
            columns.into_iter().take(wanted).filter(is_used).unzip();
        let rows = self.rows.iter().map(|row| cells.iter().map(move |of| of(row)));
        Table { subtitle: "Time is the mean per case.", ..Table::new("Runs", columns, rows) }
    }

    /// Each solver of the latest run against itself in the run before, or else against that run's best solver.
    pub fn findings(&self) -> Vec<String> {
        let runs = self.history.runs();
        let [.., before, latest] = runs else { return Vec::new() };
        let relative =
            |entry: &SolverRun| self.history.showing(entry).map_or(0.0, |showing| showing.relative);
        let best = before.entries.iter().max_by(|one, other| relative(one).total_cmp(&relative(other)));
        let compare = |own: &SolverRun| {
            let other = before.entries.iter().find(|other| other.solver == own.solver).or(best)?;
            let (difference, cases) = self.history.difference(own, other)?;
            let mark = if before.differences_from(latest).is_empty() { "" } else { "*" };
            let (own, other) = (
                format!("{} in run {}", own.solver, runs.len()),
                format!("{} in run {}{mark}", other.solver, runs.len() - 1),
            );
            Some(scores::comparison(&own, &other, difference, cases))
        };
        latest.entries.iter().filter_map(compare).collect()
    }

    pub fn caveats(&self) -> Vec<String> {
        let runs: Vec<&Row> =
            self.rows.chunk_by(|one, other| one.number == other.number).map(|rows| &rows[0]).collect();
        let unlike = runs
            .chunk_by(|one, other| one.unlike == other.unlike)
            .filter(|alike| !alike[0].unlike.is_empty());
        let caveat = |alike: &[&Row]| {
            let (first, last) = (alike[0].number, alike[alike.len() - 1].number);
            let which =
                if first == last { format!("run {first} is") } else { format!("runs {first} to {last} are") };
            format!("Marked *: {which} not like the latest, with different {}.", list(&alike[0].unlike))
        };
        let cut_short = runs
            .iter()
            .filter(|row| row.run.is_interrupted)
            .map(|row| format!("Marked *: run {} was interrupted.", row.number));
        unlike.map(caveat).chain(cut_short).collect()
    }

    pub fn skipped(&self) -> impl Iterator<Item = String> {
        self.skipped.iter().map(|why| format!("Skipped {why}"))
    }
}

impl Row<'_> {
    /// Its number, with a mark if a caveat applies.
    pub fn label(&self) -> String {
        format!(
            "{}{}",
            self.number,
            if self.unlike.is_empty() && !self.run.is_interrupted { "" } else { "*" }
        )
    }

    pub fn figure(&self, of: fn(&Showing) -> Option<f64>) -> Option<f64> {
        self.showing.as_ref().and_then(of)
    }

    /// With a `+` if files differed from it.
    fn commit(&self) -> Option<String> {
        let (stamp, commit) = (&self.run.stamp, self.run.stamp.commit.as_ref()?);
        Some(commit.chars().take(SHORT_COMMIT).chain(stamp.modified.then_some('+')).collect())
    }

    fn saved(&self) -> SavedRow<'_> {
        let (Self { number, run, entry, unlike, .. }, showing) = (self, self.showing.as_ref());
        SavedRow {
            run: *number,
            file: &run.file,
            time: run.stamp.time.0.to_string(),
            commit: run.stamp.commit.as_deref(),
            modified: run.stamp.modified,
            note: run.stamp.note.as_deref(),
            solver: &entry.solver,
            cases: entry.tally.total(),
            accepted: entry.tally.count(Verdict::Accepted),
            mean_score: showing.and_then(|own| own.mean_score),
            relative: showing.map(|own| own.relative),
            bests: showing.map(|own| own.bests),
            unique_bests: showing.map(|own| own.unique_bests),
            time_ms: entry.time.map(Millis),
            interrupted: run.is_interrupted,
            differs_in: unlike,
        }
    }
}

impl Report for HistoryView<'_> {
    fn terminal(&self, detail: Detail) -> io::Result<Document> {
        let mut document = Document(vec![self.table(detail).into()]);
        document.say(self.caveats().into_iter().chain(self.findings()));
        Ok(document)
    }

    fn summary(&self, detail: Detail) -> io::Result<Document> {
        let mut document = Document(vec![Block::Heading(self.title())]);
        document.say(self.findings().into_iter().chain(self.caveats()).chain(self.skipped()));
        document.add(self.table(detail));
        Ok(document)
    }

    fn page(&self, detail: Detail) -> io::Result<Page> {
        html::history::page(self, detail)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Listing<'a> {
            runs: Vec<SavedRow<'a>>,
            skipped: &'a [String],
        }
        json::write(&Listing { runs: self.rows.iter().map(Row::saved).collect(), skipped: self.skipped }, out)
    }

    fn junit(&self, _: &mut dyn Write) -> io::Result<()> {
        Err(io::Error::other(NO_JUNIT))
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        const HEADER: &str = "run file time commit modified note solver cases accepted mean_score relative bests \
                              unique_bests time_ms interrupted differs_in";
        let cells = |row: SavedRow| {
            let text = |text: Option<&str>| csv::text(text.unwrap_or_default());
            let mut cells = vec![row.run.to_string(), csv::text(row.file), row.time, text(row.commit)];
            cells.extend([row.modified.to_string(), text(row.note), csv::text(row.solver)]);
            cells.extend([row.cases, row.accepted].map(|count| count.to_string()));
            cells.extend([row.mean_score, row.relative].map(csv::rounded));
            cells.extend([row.bests, row.unique_bests].map(csv::number));
            cells.extend([
                csv::number(row.time_ms.map(Millis::as_f64)),
                row.interrupted.to_string(),
                list(row.differs_in),
            ]);
            cells
        };
        csv::write_rows(HEADER.split(' '), self.rows.iter().map(Row::saved).map(cells), out)
    }
}
