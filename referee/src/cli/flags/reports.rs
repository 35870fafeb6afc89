//! Where results go: the terminal, and a file per format.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::program;
use crate::report::timing::Detail;
use crate::report::{self, Format, explain};
use crate::results::Results;
use crate::results::duel::Duel;
use crate::support::console;
use crate::support::files::{self, Destination};

#[derive(clap::Args)]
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
    other: Option<Destination>,
}

impl ReportFlags {
    /// For a command with a report of its own, which is then checked with the rest.
    pub fn also_writes(&mut self, destination: Option<Destination>) {
        self.other = destination;
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.destinations().filter_map(|destination| match destination {
            Destination::File(path) => Some(path.clone()),
            Destination::Stdout => None,
        })
    }

    /// Fails before the work if a report could not be written after it.
    pub fn check(&self) -> Result<()> {
        // A flag that is taken for a switch swallows the argument after it.
        for path in self.files() {
            let is_input = program::is_program(&path)
                || path.is_file() && ["yaml", "yml", "zip"].contains(&&*files::extension(&path));
            ensure!(
                !is_input,
                "{} looks like an input, and a report would replace it: give the report a file of its own",
                path.display()
            );
        }
        Destination::check_all(self.destinations())
    }

    /// As [`ReportFlags::check`], for a Dice Duel tournament.
    pub fn check_duel(&self) -> Result<()> {
        ensure!(self.junit.is_none(), report::duel::NO_JUNIT);
        self.check()
    }

    pub fn emit(&self, results: &Results) -> Result<()> {
        let detail = if self.verbose { Detail::Full } else { Detail::Fitting };
        let written = self.write_all(
            |format, out| format.write(results, out),
            |out| out.write_all(report::for_terminal(results, detail).as_bytes()),
        );
        explain::leniency(&results.results)
            .inspect(|note| console::note(format_args!("{note} --strict compares as it does.")));
        written
    }

    pub fn emit_duel(&self, duel: &Duel) -> Result<()> {
        self.write_all(
            |format, out| report::duel::write(format, duel, out),
            |out| report::duel::table::write(duel, self.verbose, out),
        )
    }

    pub fn saves_results(&self) -> bool {
        self.json.is_some()
    }

    /// Writes every report, even if one of them fails. A report on stdout takes the table's place.
    fn write_all(
        &self,
        report: impl Fn(Format, &mut dyn Write) -> io::Result<()>,
        table: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut written: Vec<Result<()>> = self
            .requested()
            .map(|(format, destination)| destination.write(|out| report(format, out)))
            .collect();
        if !self.uses_stdout() {
            written.push(Destination::Stdout.write(table));
        }
        written.into_iter().collect()
    }

    fn uses_stdout(&self) -> bool {
        self.destinations().any(|destination| *destination == Destination::Stdout)
    }

    fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.requested().map(|(_, destination)| destination).chain(&self.other)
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
