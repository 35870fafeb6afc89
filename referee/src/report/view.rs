//! Saved results with what is worked out from them once, and the reports of a run or a benchmark.

use std::io::{self, Write};

use super::document::{Block, Column, Document, Medium, Table};
use super::html::{self, Page};
use super::{Detail, Presenter, Report, bench, changes, csv, explain, junit, run, scores, terminal};
use crate::model::Record;
use crate::store::{Results, Shard, SolverInfo, SolverRecords, json};
use crate::support::text::{count, printable};

const EXPLAINED_PER_SOLVER: usize = 3;
const LISTED_FAILURES: usize = 100;

pub struct View<'a> {
    pub results: &'a Results,
    pub presenter: &'a dyn Presenter,
    pub solvers: Vec<SolverRecords<'a>>,
    pub records: Vec<&'a Record>,
}

impl<'a> View<'a> {
    pub fn new(results: &'a Results, presenter: &'a dyn Presenter) -> Self {
        Self { results, presenter, solvers: results.by_solver(), records: results.results.iter().collect() }
    }

    /// The start of a Markdown summary of this `kind` of results.
    pub fn summary_of(&self, kind: &str) -> Document {
        let mut document = Document(vec![Block::Heading(format!("{} {kind}", self.presenter.name()))]);
        document.say(self.results.part.as_ref().and_then(|part| Shard::caveat(&part.shards)));
        document
    }

    /// Each solver's most telling failures among the records that are `wanted`.
    pub(super) fn explanations(
        &self,
        wanted: impl Fn(&Record) -> bool,
        names_solver: bool,
        detail: Detail,
    ) -> Vec<Block> {
        let of_solver = |own: &SolverRecords| {
            let records: Vec<&Record> = own.records.iter().copied().filter(|record| wanted(record)).collect();
            self.explain(own.solver, &records, names_solver, detail)
        };
        self.solvers.iter().flat_map(of_solver).map(Block::Verbatim).collect()
    }

    fn explain(
        &self,
        solver: &SolverInfo,
        records: &[&Record],
        names_solver: bool,
        detail: Detail,
    ) -> Vec<String> {
        let name = printable(&solver.name);
        if let Some(error) = explain::build_error(solver) {
            return vec![format!("{name} could not be run:\n{}", terminal::indent(&error))];
        }
        let mut failures = explain::most_telling(records, self.presenter);
        let untold =
            if detail == Detail::Full { 0 } else { failures.len().saturating_sub(EXPLAINED_PER_SOLVER) };
        failures.truncate(failures.len() - untold);
        let prefix = if names_solver { format!("{name} on ") } else { String::new() };
        let told = failures
            .into_iter()
            .map(|record| prefix.clone() + &explain::failure_for_staff(record, self.presenter));
        told.chain((untold > 0).then(|| format!("--verbose explains {}.\n", count(untold, "more failure"))))
            .collect()
    }

    fn add_failures(&self, document: &mut Document) {
        let is_known = self.results.known_failures();
        let is_news = |record: &Record| record.verdict.is_failure() && !is_known(record);
        let failed: Vec<&Record> = self.results.results.iter().filter(|record| is_news(record)).collect();
        if failed.is_empty() {
            return;
        }
        let rows =
            failed.iter().take(LISTED_FAILURES).map(|Record { solver, case, verdict, message, .. }| {
                [solver.to_string(), case.to_string(), verdict.to_string(), message.clone()]
            });
        document.add(Block::Heading("Failures".to_owned()));
        document.add(Table::new("Failures", ["Solver", "Case", "Verdict", "Why"].map(Column::text), rows));
        document.say(
            (failed.len() > LISTED_FAILURES).then(|| format!("And {} more.", failed.len() - LISTED_FAILURES)),
        );
        document.add_all(self.explanations(is_news, true, Detail::Fitting));
    }
}

impl Report for View<'_> {
    fn terminal(&self, detail: Detail) -> io::Result<Document> {
        Ok(match &self.results.bench {
            Some(times) => bench::terminal(self, times, detail),
            None => run::terminal(self, detail),
        })
    }

    fn summary(&self, detail: Detail) -> io::Result<Document> {
        let results = self.results;
        let mut document = self.summary_of(if results.bench.is_some() { "benchmark" } else { "results" });
        if let Some(comparison) = &results.baseline {
            document.say([changes::conclusion(results, comparison)]);
            document.add_all(changes::table(comparison, detail, Medium::Text));
        }
        if let Some(times) = &results.bench {
            document.say(bench::findings(self, times).into_iter().chain(bench::caveats(times)));
            document.add_all(bench::tables(self, times, Detail::Fitting).into_iter().rev());
        } else {
            document.say(run::conclusions(self));
            document.say(scores::findings(results));
            document.add_all(scores::tables(results, Medium::Text));
            document.add(run::by_suite(&self.solvers));
        }
        self.add_failures(&mut document);
        Ok(document)
    }

    fn page(&self, detail: Detail) -> io::Result<Page> {
        let page = match &self.results.bench {
            Some(times) => html::bench::page(self, times)?,
            None => html::results::run_page(self)?,
        };
        html::results::finish(page, self, &self.solvers.iter().collect::<Vec<_>>(), detail)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self.results, out)
    }

    fn junit(&self, out: &mut dyn Write) -> io::Result<()> {
        junit::write(self, out)
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        csv::write(self, out)
    }
}
