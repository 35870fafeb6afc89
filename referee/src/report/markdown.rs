//! A summary in GitHub's Markdown: the outcome first, then the tables, then the failures explained.

use super::sheet::Sheet;
use super::timing::{self, Detail};
use super::{bench, changes, explain, ranking};
use crate::results::{Command, Record, Results, SolverRecords, Tally, Verdict, score};
use crate::support::text::{excerpt, list, printable};
use crate::support::units;

/// Half of the 1 MiB that GitHub takes from one step, which leaves room for the step's other output.
const MOST_BYTES: usize = 512 << 10;
const LISTED_FAILURES: usize = 100;
const LONGEST_TEXT: usize = 400;

pub fn render(results: &Results) -> String {
    let mut page = Page::default();
    let solvers = results.by_solver();
    page.heading(match results.command {
        Command::Run => "CodinDice results",
        Command::Grade => "CodinDice grades",
        Command::Bench => "CodinDice benchmark",
    });
    page.sentences(
        results.part.iter().map(|part| format!("Only part of the run: shard {}.", list(&part.shards))),
    );
    if results.command == Command::Grade {
        let grades = score::ranking(results);
        page.sentences([ranking::summary(&grades, results)]);
        page.table(&ranking::sheet(&grades, results));
        page.sentences(ranking::judge_errors(results));
        return page.finish();
    }
    if let Some(comparison) = &results.baseline {
        page.sentences([changes::conclusion(results, comparison)]);
        changes::sheet(comparison, Detail::Fitting).inspect(|sheet| page.table(sheet));
    }
    if let Some(times) = &results.bench {
        page.sentences(bench::findings(results, times).into_iter().chain(bench::caveats(times)));
        bench::sheets(results, times, Detail::Fitting).iter().rev().for_each(|sheet| page.table(sheet));
    } else {
        page.sentences(solvers.iter().map(|solver| timing::conclusion(solver, results)));
        page.table(&suites(&solvers));
    }
    failures(&mut page, results, &solvers);
    page.finish()
}

fn suites(solvers: &[SolverRecords]) -> Sheet {
    let mut sheet = Sheet::new(["Solver", "Suite", "Accepted", "Wall", "CPU", "Memory"], 2..6);
    for SolverRecords { solver, records } in solvers {
        for records in records.chunk_by(|a, b| a.suite() == b.suite()) {
            let tally = Tally::of(records.iter().copied());
            let accepted = format!("{}/{}", tally.count(Verdict::Accepted), tally.total());
            let usage = tally.usage.map(|usage| {
                [units::time(usage.wall), units::time(usage.cpu), units::memory(usage.peak_kib)]
            });
            let names = [solver.name.to_string(), records[0].suite().to_owned(), accepted];
            sheet.push(names.into_iter().chain(usage.into_iter().flatten()));
        }
    }
    sheet
}

fn failures(page: &mut Page, results: &Results, solvers: &[SolverRecords]) {
    let is_known = results.known_failures();
    let is_news = |record: &&Record| record.verdict.is_failure() && !is_known(record);
    let failed: Vec<&Record> = results.results.iter().filter(is_news).collect();
    if failed.is_empty() {
        return;
    }
    page.heading("Failures");
    let mut sheet = Sheet::new(["Solver", "Case", "Verdict", "Why"], 0..0);
    for Record { solver, case, verdict, message, .. } in failed.iter().take(LISTED_FAILURES) {
        sheet.push([solver.to_string(), case.to_string(), verdict.to_string(), message.clone()]);
    }
    page.table(&sheet);
    let unlisted = failed.len() - sheet.rows.len();
    page.sentences((unlisted > 0).then(|| format!("And {unlisted} more.")));
    for solver in solvers {
        let records = solver.records.iter().copied().filter(is_news).collect();
        let told =
            timing::explanations(&SolverRecords { solver: solver.solver, records }, true, Detail::Fitting);
        page.verbatim(&told.join("\n"));
    }
}

/// Markdown that stops growing at [`MOST_BYTES`].
#[derive(Default)]
pub struct Page {
    text: String,
    is_cut: bool,
}

impl Page {
    pub fn heading(&mut self, title: &str) {
        self.add(&format!("### {}\n\n", escape(title)));
    }

    /// A paragraph each.
    pub fn sentences(&mut self, sentences: impl IntoIterator<Item = String>) {
        for sentence in sentences {
            self.add(&format!("{}\n\n", escape(&sentence)));
        }
    }

    pub fn table(&mut self, sheet: &Sheet) {
        let line = |cells: &[String]| {
            cells.iter().fold("|".to_owned(), |line, cell| line + " " + &escape(cell) + " |") + "\n"
        };
        let rule = |column| if sheet.figures.contains(&column) { "--:|" } else { "---|" };
        self.add(&format!(
            "{}|{}\n",
            line(&sheet.headers),
            (0..sheet.headers.len()).map(rule).collect::<String>()
        ));
        sheet.rows.iter().for_each(|row| self.add(&line(row)));
        self.add("\n");
    }

    /// An indented block, which nothing inside it can close.
    pub fn verbatim(&mut self, text: &str) {
        if !text.is_empty() {
            self.add(&(explain::indent(&explain::indent(text)) + "\n"));
        }
    }

    pub fn finish(self) -> String {
        self.text + if self.is_cut { "\nThe rest is left out, to fit a job summary.\n" } else { "" }
    }

    fn add(&mut self, markdown: &str) {
        self.is_cut |= self.text.len() + markdown.len() > MOST_BYTES;
        if !self.is_cut {
            self.text += markdown;
        }
    }
}

/// Text that shows as itself: no markup, link, list, formula or emoji.
fn escape(text: &str) -> String {
    let text = printable(&excerpt(text.trim(), LONGEST_TEXT));
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_spaced = after.is_empty() || after.starts_with(' ');
        let is_markup = match character {
            '.' | ')' => {
                (is_spaced && before.bytes().all(|byte| byte.is_ascii_digit())) || before.ends_with("www")
            }
            '-' | '+' => before.is_empty() && text != "-",
            ':' => !is_spaced,
            _ => r"\`*_[]<>#|~&$@".contains(character),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
    }
    escaped
}
