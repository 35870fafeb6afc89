//! Where results go: the terminal, and a file per format.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::class::Grades;
use crate::cli::outputs::{Holds, Outputs};
use crate::report::{Detail, Format, Report, View, history, terminal};
use crate::store::{Command, Results};
use crate::support::console;
use crate::support::files::Destination;
use crate::support::text::list;
use crate::{problem, tournament};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reports (FILE may be - for stdout)")]
pub struct ReportFlags {
    /// Save the results, from which `referee report` can render any other format
    #[arg(long, value_name = "FILE")]
    json: Option<Destination>,
    /// Write JUnit XML, for a CI system's test report
    #[arg(long, value_name = "FILE")]
    junit: Option<Destination>,
    /// Write CSV: a row per result, per student for grades, or per game for duels
    #[arg(long, value_name = "FILE")]
    csv: Option<Destination>,
    /// Write a Markdown summary, fit for a GitHub job summary
    #[arg(long, value_name = "FILE")]
    markdown: Option<Destination>,
    /// Write one page, which works offline, with the results and their replays
    #[arg(long, value_name = "FILE")]
    html: Option<Destination>,
    /// Show a row for every case or game, and explain every failure
    #[arg(long, short)]
    verbose: bool,
    #[arg(skip)]
    others: Vec<Destination>,
}

impl ReportFlags {
    /// For a command with a report of its own, which is then checked with the rest.
    pub fn also_writes(&mut self, destination: Option<Destination>) {
        self.others.extend(destination);
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.destinations().filter_map(Destination::path).map(Path::to_owned)
    }

    pub fn outputs(&self) -> Outputs {
        let reports =
            self.requested().filter(|(format, _)| *format != Format::Json).map(|(_, report)| report);
        Outputs::default()
            .and(self.json.clone(), Holds::Results)
            .and(reports.chain(&self.others).cloned(), Holds::Report)
    }

    pub fn check_fit_for_duel(&self) -> Result<()> {
        ensure!(self.junit.is_none(), tournament::report::NO_JUNIT);
        Ok(())
    }

    pub fn check_fit_for_history(&self) -> Result<()> {
        ensure!(self.junit.is_none(), history::NO_JUNIT);
        Ok(())
    }

    /// For marks that are incomplete: leaves out the reports whose files exist, and says so. The JSON stays in if
    /// the work goes on from it.
    pub fn spare_existing_files(&mut self, resumes_from_json: bool) {
        let json = (!resumes_from_json).then_some(&mut self.json);
        let reports =
            json.into_iter().chain([&mut self.junit, &mut self.csv, &mut self.markdown, &mut self.html]);
        let spared = list(
            reports.filter_map(|report| report.take_if(|report| report.path().is_some_and(Path::is_file))),
        );
        if !spared.is_empty() {
            console::note(format_args!("the grading is incomplete, so this leaves {spared} unchanged"));
        }
    }

    /// Leaves out the JSON if its file passes `test`, and gives its name.
    pub fn spare_results_if(&mut self, test: impl Fn(&Path) -> bool) -> Option<Destination> {
        self.json.take_if(|json| json.path().is_some_and(test))
    }

    pub fn json(&self) -> Option<&Destination> {
        self.json.as_ref()
    }

    pub fn html(&self) -> Option<&Destination> {
        self.html.as_ref()
    }

    pub fn emit_results(&self, results: &Results) -> Result<()> {
        let view = problem::view(results);
        if results.command == Command::Grade {
            self.emit_with_caveat(&Grades::new(&view), &view)
        } else {
            self.emit_with_caveat(&view, &view)
        }
    }

    pub fn emit_with_caveat(&self, report: &dyn Report, view: &View) -> Result<()> {
        let written = self.emit(report);
        match view.presenter.caveat(&view.records) {
            caveat if view.results.problem.is_codindice() => note_caveat(caveat),
            caveat => caveat.iter().for_each(console::warn),
        }
        written
    }

    /// Writes every report, even if one of them fails. A report on stdout takes the table's place.
    pub fn emit(&self, report: &dyn Report) -> Result<()> {
        let detail = if self.verbose { Detail::Full } else { Detail::Fitting };
        let mut written: Vec<Result<()>> = self
            .requested()
            .map(|(format, destination)| destination.write(|out| format.write(report, detail, out)))
            .collect();
        if self.destinations().all(|destination| *destination != Destination::Stdout) {
            written.push(Destination::Stdout.write(|out| {
                if self.verbose {
                    report.listing(out)?;
                }
                out.write_all(terminal::render(&report.terminal(detail)?).as_bytes())
            }));
        }
        written.into_iter().collect()
    }

    fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.requested().map(|(_, destination)| destination).chain(&self.others)
    }

    fn requested(&self) -> impl Iterator<Item = (Format, &Destination)> {
        [
            (Format::Json, &self.json),
            (Format::Junit, &self.junit),
            (Format::Csv, &self.csv),
            (Format::Markdown, &self.markdown),
            (Format::Html, &self.html),
        ]
        .into_iter()
        .filter_map(|(format, destination)| Some((format, destination.as_ref()?)))
    }
}

pub fn note_caveat(caveat: Option<String>) {
    caveat.inspect(|caveat| console::note(format_args!("{caveat} --strict compares as it does.")));
}
