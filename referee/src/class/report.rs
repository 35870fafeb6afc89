//! The teacher's reports of a class: a row per submission, by score and then by time.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use super::mark::FinalMark;
use super::mark_sheet::{LAST_COLUMNS, MarkSheet};
use super::merit::{self, Kind, Merit};
use super::score::{self, Grade};
use super::{regrade, suspect_cases};
use crate::model::{Millis, Verdict};
use crate::report::csv::{self, number, rounded, text};
use crate::report::document::{Cell, Column, Content, Document, Medium, Table};
use crate::report::html::{self, Page};
use crate::report::{Detail, Report, View};
use crate::store::Results;
use crate::support::text::count;
use crate::support::units::Percentage;

pub struct Grades<'a> {
    pub view: &'a View<'a>,
    pub ranking: Vec<Grade<'a>>,
}

impl<'a> Grades<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, ranking: score::ranking(view) }
    }

    /// In the order of the ranking.
    pub fn final_marks(&self) -> Vec<FinalMark<'a>> {
        self.ranking.iter().map(|grade| grade.final_mark()).collect()
    }

    fn sheet(&self) -> MarkSheet<'_> {
        MarkSheet::new(self.ranking.iter().map(|grade| &**grade).collect(), &self.view.results.solvers)
    }

    fn table(&self) -> Table {
        let Results { suites, cases, marking, .. } = self.view.results;
        let percent = |credit: f64| Percentage::rounded(credit).to_string();
        let counted_cases = cases.iter().filter(|case| !case.void).count();
        let details = |grade: &Grade| {
            let mut cells =
                vec![Content::OutOf(grade.counted.count(Verdict::Accepted), counted_cases).into()];
            cells.extend(grade.suites.iter().map(|suite| Cell::figure(suite.credit, percent)));
            cells.extend(grade.merits.iter().map(Merit::cell));
            cells.push(Cell::time(grade.tally.usage.map(|usage| usage.cpu)));
            (cells, grade.remark(&grade.counted))
        };
        let mut columns = vec![Column::figures("Accepted").only_in(Medium::Text)];
        columns.extend(suites.iter().map(|suite| Column::figures(suite.label()).only_in(Medium::Page)));
        columns.extend(Kind::all_in(marking).map(Kind::column));
        columns.push(Column::figures("CPU"));
        self.sheet().table(columns, self.ranking.iter().map(details))
    }

    fn findings(&self) -> Vec<String> {
        let mut findings = self.sheet().findings();
        findings.extend(judge_errors(self.view.results).chain(suspect_cases::findings(&self.ranking)));
        findings.extend(regrade::summary(&self.ranking));
        findings.extend(merit::findings(self.view.results));
        findings
    }

    fn title(&self) -> String {
        format!(
            "{} on {}",
            count(self.ranking.len(), "submission"),
            count(self.view.results.cases.len(), "case")
        )
    }

    fn conclusion(&self) -> String {
        let mut line = self.sheet().conclusion(self.title());
        if self.view.results.interrupted {
            line += "; interrupted: the same command goes on from here";
        }
        line
    }
}

impl Report for Grades<'_> {
    fn terminal(&self, _: Detail) -> io::Result<Document> {
        let mut document = Document(vec![self.table().into()]);
        document.add_all(regrade::table(&self.ranking));
        document.say(self.findings().into_iter().chain([self.conclusion()]));
        Ok(document)
    }

    fn summary(&self, _: Detail) -> io::Result<Document> {
        let mut document = self.view.summary_of("grades");
        document.say([self.conclusion()]);
        document.add(self.table());
        document.add_all(regrade::table(&self.ranking));
        document.say(self.findings());
        Ok(document)
    }

    fn page(&self, detail: Detail) -> io::Result<Page> {
        let (view, grades) = (self.view, &self.ranking);
        let mut page = html::results::start(&self.title(), view);
        let hidden =
            if view.results.suites.iter().any(|suite| suite.hidden) { ", and the hidden suites" } else { "" };
        self.sheet().open(&mut page, &format!("everyone's marks and work{hidden}"));
        page.note(self.findings());
        page.document.add(self.table());
        page.document.add_all(regrade::table(grades));
        page.document.add_all(merit::shortfalls(view.results, grades));
        let places: HashMap<_, _> = grades.iter().map(|grade| &grade.solver.name).zip(0..).collect();
        let mut solvers: Vec<_> = view.solvers.iter().collect();
        solvers.sort_by_key(|solver| places.get(&solver.solver.name));
        html::results::finish(page, view, &solvers, detail)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.view.json(out)
    }

    fn junit(&self, out: &mut dyn Write) -> io::Result<()> {
        self.view.junit(out)
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Results { suites, cases, marking, solvers, .. } = self.view.results;
        let has_aliases = solvers.iter().any(|solver| solver.student.alias.is_some());
        let mut header =
            Vec::from(["submission", "score", "rank", "accepted", "cases", "cpu_ms"].map(String::from));
        header.extend(suites.iter().map(|suite| text(&format!("{} %", suite.name))));
        header.extend(LAST_COLUMNS.map(String::from));
        header.extend(Kind::all_in(marking).map(|kind| kind.csv_column().to_owned()));
        header.extend(has_aliases.then(|| "alias".to_owned()));
        header.extend(regrade::summary(&self.ranking).map(|_| "was".to_owned()));
        let (sheet, columns) = (self.sheet(), header.len());
        let row = |grade: &Grade| {
            let mut row = vec![
                text(&grade.solver.name),
                number(grade.score()),
                number(grade.rank),
                grade.tally.count(Verdict::Accepted).to_string(),
                cases.len().to_string(),
                number(grade.tally.usage.map(|usage| Millis(usage.cpu).as_f64())),
            ];
            row.extend(grade.suites.iter().map(|suite| rounded(suite.credit.map(|credit| credit * 100.0))));
            row.extend(sheet.last_cells(grade, &grade.remark(grade.tally)));
            row.extend(grade.merits.iter().map(Merit::csv_cell));
            row.extend(has_aliases.then(|| text(grade.solver.student.alias.as_deref().unwrap_or_default())));
            row.push(number(grade.solver.student.earlier.as_ref().and_then(|earlier| earlier.score)));
            row.truncate(columns);
            row
        };
        csv::write_rows(header, self.ranking.iter().map(row), out)
    }
}

/// The teacher must mend these, so each distinct one is spelt out.
fn judge_errors(results: &Results) -> impl Iterator<Item = String> {
    const MOST_SHOWN: usize = 10;
    let errors = results.results.iter().filter(|record| record.verdict == Verdict::JudgeError);
    let messages: BTreeSet<&str> = errors.map(|record| record.message.as_str()).collect();
    messages
        .into_iter()
        .take(MOST_SHOWN)
        .map(|message| format!("judge-error, counted against nobody: {message}"))
}
