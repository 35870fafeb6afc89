//! How a package's results look in reports. The terminal and the page show the same panels of text.

mod panels;
mod rule;

use std::io;
use std::path::Path;

use serde::Serialize;

use super::score::Scoresheet;
use crate::model::{Record, Verdict};
use crate::report::html::{Grid, GridSource, Replayer, Subject};
use crate::report::{CsvColumn, Measure, Points, Presenter, Scale, scores};
use crate::store::CaseInfo;
use crate::store::problem::{Aggregation, Group, PackageInfo};
use panels::Panel;

impl Presenter for PackageInfo {
    fn subject(&self) -> &'static Subject {
        &Subject {
            name: "Problem",
            styles: &[include_str!("page/panels.css")],
            scripts: &[include_str!("page/main.js")],
        }
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn inputs(&self) -> &'static str {
        "inputs"
    }

    fn evidence(&self, record: &Record) -> String {
        panels::as_text(&panels::open(record))
    }

    fn evidence_for_staff(&self, record: &Record) -> String {
        panels::as_text(&panels::for_staff(record))
    }

    fn points(&self, group: &str, records: &[&Record]) -> Option<Points> {
        let outcome = Scoresheet::new(&self.groups, &self.grades, records).outcome(group)?;
        let most = self.groups.iter().find(|own| own.name == group)?.most;
        let is_flattered = self.is_flattered_by_failure(group, records, outcome.verdict);
        (outcome.verdict != Verdict::JudgeError && !is_flattered)
            .then_some(Points { earned: outcome.points, most })
    }

    fn rule(&self, group: &str, records: &[&Record]) -> Option<String> {
        rule::of(group, &self.groups, &Scoresheet::new(&self.groups, &self.grades, records))
    }

    fn legend(&self, _: &[&Record]) -> Option<&'static str> {
        None
    }

    fn caveat(&self, records: &[&Record]) -> Option<String> {
        let mut own = records.to_vec();
        own.retain(|record| record.solver == records[0].solver);
        let sheet = Scoresheet::new(&self.groups, &self.grades, &own);
        let is_unasked =
            |group: &Group| sheet.question(group).is_some() && sheet.outcome(&group.name).is_none();
        self.groups.iter().any(is_unasked).then(|| {
            "some points are missing, since the package's grader has not seen all of these cases in one run".to_owned()
        })
    }

    fn failure_size(&self, _: &Record) -> Option<usize> {
        None
    }

    fn measure(&self) -> Option<Measure> {
        let scores_cases = |group: &Group| {
            group.cases > 0 && group.name != "sample" && group.aggregation != Aggregation::PassFail
        };
        self.groups.iter().any(scores_cases).then_some(Measure { header: "Score", of: total_score })
    }

    fn scale(&self) -> Option<Scale> {
        None
    }

    fn csv_columns(&self) -> &'static [CsvColumn] {
        &[]
    }

    fn grid(&self, source: &GridSource) -> io::Result<Grid> {
        Grid::new::<Panels<false>>(self, source)
    }

    fn grid_for_staff(&self, source: &GridSource) -> io::Result<Grid> {
        Grid::new::<Panels<true>>(self, source)
    }
}

impl PackageInfo {
    /// Whether the 0 that a failure counts for would look better than a score.
    fn is_flattered_by_failure(&self, group: &str, records: &[&Record], verdict: Verdict) -> bool {
        let inside = || records.iter().filter(|record| Path::new(record.suite()).starts_with(group));
        let is_free = |record: &&Record| {
            record.verdict != Verdict::Accepted
                && self.groups.iter().any(|own| own.name == record.suite() && own.reject_score == 0.0)
        };
        match self.minimises {
            true => verdict != Verdict::Accepted || inside().any(is_free),
            false => {
                self.groups.first().is_some_and(|whole| whole.most.is_none())
                    && inside().any(is_free)
                    && inside().any(|record| record.score.is_some_and(|score| score < 0.0))
            }
        }
    }
}

/// There is none unless every one of `records` has a score.
fn total_score(records: &[&Record]) -> String {
    let total: Option<f64> = records.iter().map(|record| record.earned()).sum();
    total.filter(|_| !records.is_empty()).map_or("-".to_owned(), scores::score)
}

#[derive(Default, Serialize)]
struct Panels<const IS_FOR_STAFF: bool> {}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Story {
    panels: Vec<Panel>,
}

#[derive(Serialize)]
struct NoFigures {}

impl<'a, const IS_FOR_STAFF: bool> Replayer<'a> for Panels<IS_FOR_STAFF> {
    type Figures = NoFigures;
    type Replay = Story;

    const ORDERS: &'static [(&'static str, &'static str)] = &[];

    fn figures<'r>(_: &CaseInfo, _: impl Iterator<Item = &'r Record>) -> NoFigures {
        NoFigures {}
    }

    fn replay(&mut self, _: &'a CaseInfo, record: &'a Record) -> io::Result<Option<Story>> {
        let mut panels = if IS_FOR_STAFF { panels::for_staff(record) } else { panels::open(record) };
        panels.extend(record.score.and_then(|points| panels::of_text("Points", &points.to_string())));
        Ok(Some(Story { panels }))
    }

    fn bytes(&self) -> usize {
        0
    }
}
