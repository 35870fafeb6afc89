//! The teacher's reports of a class: a row per submission, by score and then by time.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};

use super::copies;
use super::mark::{FinalMark, hundredths};
use super::score::{self, Grade};
use crate::model::{Millis, Verdict};
use crate::report::csv::{self, number, rounded, text};
use crate::report::document::{Cell, Column, Content, Document, Medium, Table};
use crate::report::html::{self, Page};
use crate::report::{Detail, Report, View};
use crate::store::{Marking, Results, SolverInfo};
use crate::support::text::{count, excerpt, list};
use crate::support::units::Percentage;

/// The CSV's columns after those of the suites.
const LAST_COLUMNS: [&str; 10] =
    ["remark", "review", "entry", "id", "submitted", "late", "days_late", "earned", "adjustments", "flags"];

pub struct Grades<'a> {
    pub view: &'a View<'a>,
    pub ranking: Vec<Grade<'a>>,
    identical: Vec<Vec<&'a SolverInfo>>,
}

impl<'a> Grades<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, ranking: score::ranking(view), identical: copies::identical(&view.results.solvers) }
    }

    /// In the order of the ranking.
    pub fn final_marks(&self) -> Vec<FinalMark<'a>> {
        let mark = |grade: &Grade<'a>| FinalMark {
            name: &grade.solver.name,
            student: &grade.solver.student,
            share: grade.score().map(|score| score / grade.maximum),
        };
        self.ranking.iter().map(mark).collect()
    }

    fn table(&self) -> Table {
        let Results { suites, cases, solvers, .. } = self.view.results;
        let has_ids =
            solvers.iter().any(|solver| solver.student.id.as_deref().is_some_and(|id| id != &*solver.name));
        let has_entries = solvers.iter().any(|solver| solver.entry.is_some());
        let percent = |credit: f64| Percentage::rounded(credit).to_string();
        let counted_cases = cases.iter().filter(|case| !case.void).count();
        let optional = |text: &Option<String>| Cell::text(text.as_deref().unwrap_or_default());
        let row = |grade: &Grade| {
            let mut row = vec![
                Cell::figure(grade.rank.map(|rank| rank as f64), |rank| rank.to_string()),
                Cell::text(&grade.solver.name),
                Cell::share(
                    grade.score().map(|score| score / grade.maximum),
                    format!("{:.2}", grade.score().unwrap_or_default()),
                ),
                Content::OutOf(grade.counted.count(Verdict::Accepted), counted_cases).into(),
            ];
            row.extend(grade.suites.iter().map(|suite| Cell::figure(suite.credit, percent)));
            row.push(Cell::time(grade.tally.usage.map(|usage| usage.cpu)));
            row.extend(has_ids.then(|| optional(&grade.solver.student.id)));
            row.extend(has_entries.then(|| optional(&grade.solver.entry)));
            row.push(Content::Remark(table_remark(grade)).into());
            row
        };
        let mut columns = vec![Column::text("#"), Column::text("Submission"), Column::figures("Score")];
        columns.push(Column::figures("Accepted").only_in(Medium::Text));
        columns.extend(suites.iter().map(|suite| Column::figures(&suite.name).only_in(Medium::Page)));
        columns.push(Column::figures("CPU"));
        columns.extend(has_ids.then(|| Column::words("Id")));
        columns.extend(has_entries.then(|| Column::text("File")));
        columns.push(Column::text("Remark"));
        Table::new("Scores", columns, self.ranking.iter().map(row))
    }

    /// What the teacher should look at, with those who share a reason on one line.
    fn findings(&self) -> Vec<String> {
        let mut names: BTreeMap<(&str, &str), Vec<&str>> = BTreeMap::new();
        for grade in &self.ranking {
            let flags = grade.solver.student.flags.iter().map(|flag| ("flagged", flag.as_str()));
            for finding in flags.chain(grade.review().map(|reason| ("to review", reason))) {
                names.entry(finding).or_default().push(&grade.solver.name);
            }
        }
        let identical = self
            .identical
            .iter()
            .map(|group| format!("identical submissions: {}", list(group.iter().map(|solver| &solver.name))));
        let others =
            names.into_iter().map(|((kind, what), names)| format!("{kind}: {}: {what}", list(names)));
        identical.chain(others).chain(judge_errors(self.view.results)).collect()
    }

    fn flags_of(&self, grade: &Grade) -> String {
        let group =
            self.identical.iter().find(|group| group[0].student.digest == grade.solver.student.digest);
        let twins = group.map(|group| {
            let others = group.iter().filter(|other| !copies::work_together(grade.solver, other));
            format!("identical to {}", excerpt(&list(others.map(|other| &other.name)), 200))
        });
        twins.into_iter().chain(grade.solver.student.flags.iter().cloned()).collect::<Vec<_>>().join("; ")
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
            let maximum = self.view.results.marking.maximum;
            if maximum != Marking::default().maximum {
                line += &format!(" out of {maximum}");
            }
        }
        let unscored = self.ranking.iter().filter(|grade| grade.mark.is_err()).count();
        if unscored > 0 {
            line += &format!("; {unscored} without a score, to review");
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
        document.say(self.findings().into_iter().chain([self.conclusion()]));
        Ok(document)
    }

    fn summary(&self, _: Detail) -> io::Result<Document> {
        let mut document = self.view.summary_of("grades");
        document.say([self.conclusion()]);
        document.add(self.table());
        document.say(self.findings());
        Ok(document)
    }

    fn page(&self, detail: Detail) -> io::Result<Page> {
        let (view, grades) = (self.view, &self.ranking);
        let mut page = html::results::start(&self.title(), view);
        let scores: Vec<f64> = grades.iter().filter_map(Grade::score).collect();
        if let (Some(best), Some(worst), Some(mean)) = (scores.first(), scores.last(), score::mean(grades)) {
            let median = hundredths(scores[(scores.len() - 1) / 2].midpoint(scores[scores.len() / 2]));
            page.headline(format_args!("{mean:.2}"), "mean score");
            page.headline(format_args!("{median:.2}"), "median score");
            page.headline(format_args!("{worst:.2} – {best:.2}"), "lowest and highest");
            let full = scores.iter().filter(|&&score| score >= view.results.marking.maximum);
            page.headline(full.count(), "with full marks");
        }
        let hidden =
            if view.results.suites.iter().any(|suite| suite.hidden) { ", and the hidden suites" } else { "" };
        page.note([format!(
            "Do not hand this page out: it shows everyone's marks and work{hidden}. \
             For students, use --feedback DIR --feedback-format html."
        )]);
        page.note(self.findings());
        page.document.add(self.table());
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
        let Results { suites, cases, .. } = self.view.results;
        let mut header =
            Vec::from(["submission", "score", "rank", "accepted", "cases", "cpu_ms"].map(String::from));
        header.extend(suites.iter().map(|suite| text(&format!("{} %", suite.name))));
        header.extend(LAST_COLUMNS.map(String::from));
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
            let student = &grade.solver.student;
            let optional = |cell: Option<&str>| text(cell.unwrap_or_default());
            let last: [String; LAST_COLUMNS.len()] = [
                text(&grade.remark(grade.tally)),
                optional(grade.review()),
                optional(grade.solver.entry.as_deref()),
                optional(student.id.as_deref()),
                optional(student.submitted.as_deref()),
                optional(student.lateness.map(|lateness| if lateness.is_late() { "yes" } else { "no" })),
                number(student.lateness.and_then(|lateness| lateness.days)),
                number(grade.earned),
                text(&grade.adjustments()),
                text(&self.flags_of(grade)),
            ];
            row.extend(last);
            row
        };
        csv::write_rows(header, self.ranking.iter().map(row), out)
    }
}

/// A review's reason is too long for a cell, and stands under the table.
fn table_remark(grade: &Grade) -> String {
    let is_told_below = grade.mark.is_err() && grade.solver.build_error.is_some();
    let mut parts = vec![if is_told_below { "to review".to_owned() } else { grade.remark(&grade.counted) }];
    let adjustments = grade.adjustments();
    if adjustments.is_empty() {
        let lateness = grade.solver.student.lateness.filter(|lateness| lateness.is_late());
        parts.extend(lateness.map(|lateness| lateness.to_string()));
    }
    parts.push(adjustments);
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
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
