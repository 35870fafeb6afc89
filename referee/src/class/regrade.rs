//! Whose marks have moved since an earlier grading, and on which cases.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, ensure};

use super::mark::hundredths;
use super::names::comparable;
use super::score::{self, Grade};
use crate::model::{Record, Verdict};
use crate::report::View;
use crate::report::document::{Cell, Column, Content, Table};
use crate::store::{CaseChange, Command, EarlierMark, Results};
use crate::support::text::{count, excerpt, list};

const SHOWN_CHARACTERS: usize = 300;

/// Fails unless `earlier` can be compared with a class.
pub fn check(earlier: &Results) -> Result<()> {
    ensure!(earlier.command == Command::Grade, "it does not hold the results of `referee grade`");
    Ok(())
}

/// What each submission of `now` had in `earlier`, in their order.
pub fn earlier_marks(earlier: &View, now: &View) -> Vec<EarlierMark> {
    let (old_grades, new_grades) = (score::ranking(earlier), score::ranking(now));
    let (old_grades, new_grades) = (by_name(&old_grades), by_name(&new_grades));
    let mark = |name: String| match old_grades.get(&name).zip(new_grades.get(&name)) {
        Some((old, new)) => EarlierMark {
            was_graded: true,
            score: old.score(),
            cases: if old.score() == new.score() { Vec::new() } else { changes(old, new) },
            merits: merit_points(old),
        },
        None => EarlierMark::default(),
    };
    now.results.solvers.iter().map(|solver| mark(comparable(&solver.name))).collect()
}

/// Those in `earlier` who are not in `now`.
pub fn missing<'a, 'b>(earlier: &'a Results, now: impl Iterator<Item = &'b str>) -> Vec<&'a str> {
    let present: HashSet<String> = now.map(comparable).collect();
    earlier
        .solvers
        .iter()
        .map(|solver| &*solver.name)
        .filter(|name| !present.contains(&comparable(name)))
        .collect()
}

fn by_name<'g, 'a>(grades: &'g [Grade<'a>]) -> HashMap<String, &'g Grade<'a>> {
    grades.iter().map(|grade| (comparable(&grade.solver.name), grade)).collect()
}

fn merit_points(grade: &Grade) -> BTreeMap<String, f64> {
    let known = grade.merits.iter().filter_map(|merit| Some((merit.kind.name(), merit.points().ok()?)));
    known.map(|(name, points)| (name.to_owned(), hundredths(points))).collect()
}

/// The cases that now earn something else. One way to fail is as good as another.
fn changes(old: &Grade, new: &Grade) -> Vec<CaseChange> {
    let worth = |record: &Record| {
        let earns = matches!(record.verdict, Verdict::Accepted | Verdict::NotShortest | Verdict::JudgeError);
        earns.then_some((record.verdict, record.score))
    };
    let change = |was: Option<&Record>, now: Option<&Record>| {
        let case = now.or(was).filter(|_| was.map(worth) != now.map(worth))?.case.clone();
        Some(CaseChange {
            case,
            was: was.map(|record| record.verdict),
            now: now.map(|record| record.verdict),
        })
    };
    let mut left: HashMap<_, _> = old.counted_records().map(|record| (&record.case, record)).collect();
    let mut changes: Vec<_> =
        new.counted_records().filter_map(|now| change(left.remove(&now.case), Some(now))).collect();
    changes.extend(old.counted_records().filter_map(|was| change(left.remove(&was.case), None)));
    changes
}

/// Each grade that was compared with a baseline, and has another mark than it had there.
fn moved<'g, 'a>(grades: &'g [Grade<'a>]) -> impl Iterator<Item = (&'g Grade<'a>, &'a EarlierMark)> {
    let compared = grades.iter().filter_map(|grade| Some((grade, grade.solver.student.earlier.as_ref()?)));
    compared.filter(|(grade, earlier)| earlier.was_graded && earlier.score != grade.score())
}

pub(super) fn table(grades: &[Grade]) -> Option<Table> {
    let score = |score: Option<f64>| Cell::figure(score, |score| format!("{score:.2}"));
    let row = |(grade, earlier): (&Grade, &EarlierMark)| {
        let merits = merit_points(grade).into_iter().filter_map(|(name, now)| {
            let was = earlier.merits.get(&name).filter(|&&was| was != now)?;
            Some(format!("{name} ({was} points, now {now})"))
        });
        let cause = match &*list(merits.chain(earlier.cases.iter().map(in_words))) {
            "" => "none: the policy, its lateness or its review changed".to_owned(),
            causes => excerpt(causes, SHOWN_CHARACTERS),
        };
        [
            Cell::text(&grade.solver.name),
            score(earlier.score),
            score(grade.score()),
            Content::Remark(cause).into(),
        ]
    };
    let columns =
        [Column::text("Changed"), Column::figures("Was"), Column::figures("Now"), Column::text("Cases")];
    moved(grades).next().map(|_| Table::new("Changed marks", columns, moved(grades).map(row)))
}

fn in_words(CaseChange { case, was, now }: &CaseChange) -> String {
    match (was, now) {
        (None, Some(now)) => format!("{case} (new, {now})"),
        (_, None) => format!("{case} (no longer counts)"),
        (Some(was), Some(now)) if was == now => format!("{case} (other points)"),
        (Some(was), Some(now)) => format!("{case} ({was}, now {now})"),
    }
}

/// `None` without a baseline.
pub(super) fn summary(grades: &[Grade]) -> Option<String> {
    let is_new =
        |grade: &&Grade| grade.solver.student.earlier.as_ref().is_some_and(|earlier| !earlier.was_graded);
    if !grades.is_empty() && grades.iter().all(|grade| is_new(&grade)) {
        return Some("no mark was compared: the baseline has none of these submissions".to_owned());
    }
    let new = list(grades.iter().filter(is_new).map(|grade| &grade.solver.name));
    let new = if new.is_empty() { new } else { format!("; not in it: {}", excerpt(&new, SHOWN_CHARACTERS)) };
    let is_compared = grades.iter().any(|grade| grade.solver.student.earlier.is_some());
    is_compared.then(|| format!("{} changed since the baseline{new}", count(moved(grades).count(), "mark")))
}
