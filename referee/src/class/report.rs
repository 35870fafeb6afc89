//! The teacher's reports of a class: a row per submission, by score and then by time.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use super::score::{self, Grade};
use crate::model::{Millis, Verdict};
use crate::report::csv::{self, number, rounded, text};
use crate::report::document::{Cell, Column, Content, Document, Medium, Table};
use crate::report::html::{self, Page};
use crate::report::{Detail, Report, View};
use crate::store::Results;
use crate::support::text::count;

pub struct Grades<'a> {
    pub view: &'a View<'a>,
    pub ranking: Vec<Grade<'a>>,
}

impl<'a> Grades<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, ranking: score::ranking(view) }
    }

    fn table(&self) -> Table {
        let Results { suites, cases, .. } = self.view.results;
        let percent = |credit: f64| format!("{:.0}%", (credit * 100.0 + 1e-9).floor());
        let row = |grade: &Grade| {
            let mut row = vec![
                Cell::figure(grade.rank.map(|rank| rank as f64), |rank| rank.to_string()),
                Cell::text(&grade.solver.name),
                Cell::share(
                    grade.score.map(|score| score / 100.0),
                    format!("{:.2}", grade.score.unwrap_or_default()),
                ),
                Content::OutOf(grade.tally.count(Verdict::Accepted), cases.len()).into(),
            ];
            row.extend(grade.suites.iter().map(|suite| Cell::figure(suite.credit, percent)));
            row.extend([
                Cell::time(grade.tally.usage.map(|usage| usage.cpu)),
                Content::Remark(grade.remark()).into(),
            ]);
            row
        };
        let mut columns = vec![Column::text("#"), Column::text("Submission"), Column::figures("Score")];
        columns.push(Column::figures("Accepted").only_in(Medium::Text));
        columns.extend(suites.iter().map(|suite| Column::figures(&suite.name).only_in(Medium::Page)));
        columns.extend([Column::figures("CPU"), Column::text("Remark")]);
        Table::new("Scores", columns, self.ranking.iter().map(row))
    }

    fn title(&self) -> String {
        format!(
            "{} on {}",
            count(self.ranking.len(), "submission"),
            count(self.view.results.cases.len(), "case")
        )
    }

    fn conclusion(&self) -> String {
        let mut line = self.title();
        if let Some(mean) = score::mean(&self.ranking) {
            line += &format!("; mean score {mean:.2}");
        }
        let unscored = self.ranking.iter().filter(|grade| grade.score.is_none()).count();
        if unscored > 0 {
            line += &format!("; {unscored} without a score");
        }
        if self.view.results.interrupted {
            line += "; interrupted: the same command goes on from here";
        }
        line
    }
}

impl Report for Grades<'_> {
    fn terminal(&self, _: Detail) -> io::Result<Document> {
        let mut document = Document(vec![self.table().into()]);
        document.say(judge_errors(self.view.results).chain([self.conclusion()]));
        Ok(document)
    }

    fn summary(&self) -> io::Result<Document> {
        let mut document = self.view.summary_of("grades");
        document.say([self.conclusion()]);
        document.add(self.table());
        document.say(judge_errors(self.view.results));
        Ok(document)
    }

    fn page(&self) -> io::Result<Page> {
        let (view, grades) = (self.view, &self.ranking);
        let mut page = html::results::start(&self.title(), view);
        let scores: Vec<f64> = grades.iter().filter_map(|grade| grade.score).collect();
        if let (Some(best), Some(worst), Some(mean)) = (scores.first(), scores.last(), score::mean(grades)) {
            let median = scores[(scores.len() - 1) / 2].midpoint(scores[scores.len() / 2]);
            page.headline(format_args!("{mean:.2}"), "mean score");
            page.headline(format_args!("{median:.2}"), "median score");
            page.headline(format_args!("{worst:.2} – {best:.2}"), "lowest and highest");
            page.headline(scores.iter().filter(|&&score| score >= 100.0).count(), "with full marks");
        }
        page.note(view.results.suites.iter().any(|suite| suite.hidden).then_some(
            "This page shows hidden suites and everyone's work. For students, use --feedback-format html.",
        ));
        page.document.add(self.table());
        let places: HashMap<_, _> = grades.iter().map(|grade| &grade.solver.name).zip(0..).collect();
        let mut solvers: Vec<_> = view.solvers.iter().collect();
        solvers.sort_by_key(|solver| places.get(&solver.solver.name));
        html::results::finish(page, view, &solvers)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.view.json(out)
    }

    fn junit(&self, out: &mut dyn Write) -> io::Result<()> {
        self.view.junit(out)
    }

    fn csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Results { suites, cases, .. } = self.view.results;
        let mut header =
            Vec::from(["submission", "score", "rank", "accepted", "cases", "cpu_ms"].map(String::from));
        header.extend(suites.iter().map(|suite| text(&format!("{} %", suite.name))));
        header.push("remark".to_owned());
        let row = |grade: &Grade| {
            let mut row = vec![
                text(&grade.solver.name),
                number(grade.score),
                number(grade.rank),
                grade.tally.count(Verdict::Accepted).to_string(),
                cases.len().to_string(),
                number(grade.tally.usage.map(|usage| Millis(usage.cpu).as_f64())),
            ];
            row.extend(grade.suites.iter().map(|suite| rounded(suite.credit.map(|credit| credit * 100.0))));
            row.push(text(&grade.remark()));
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
