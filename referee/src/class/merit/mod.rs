//! The parts of a mark that verdicts do not earn: the quality of the answers, and the speed of the program.

pub(super) mod policy;
mod quality;
mod speed;
mod timing;

use std::collections::HashSet;

use super::reckoning::Line;
use super::score::Grade;
use crate::model::Record;
use crate::report::csv::rounded;
use crate::report::document::{Cell, Column, Content, Table};
use crate::store::{Marking, ProblemInfo, Results, SolverInfo};
use crate::support::units::Percentage;
use quality::BestKnown;
pub use timing::Timekeeper;

pub struct Merit {
    pub kind: Kind,
    /// The points that all of its credit is worth.
    pub worth: f64,
    /// The relative score in percent, or the time as a multiple of the solution's.
    pub figure: Option<f64>,
    /// From 0 to 1, or why that is not known. The student may read this.
    pub credit: Result<f64, String>,
    /// How the credit was reached, for the student.
    pub working: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Quality,
    Speed,
}

/// Gives each submission of a class its merits.
pub struct Assessor<'a> {
    results: &'a Results,
    counted: HashSet<&'a str>,
    best_known: Option<BestKnown<'a>>,
}

impl<'a> Assessor<'a> {
    pub fn new(results: &'a Results) -> Self {
        let best_known = results.marking.quality.as_ref().map(|rule| BestKnown::of(results, rule));
        Self { results, counted: results.counted_cases(), best_known }
    }

    /// `unjudged` is why its cases have earned no points, if they have not.
    pub fn merits(&self, solver: &SolverInfo, records: &[&Record], unjudged: Option<&String>) -> Vec<Merit> {
        let marking = &self.results.marking;
        if let Some(why) = unjudged {
            let unknown = |kind| Merit {
                kind,
                worth: 0.0,
                figure: None,
                credit: Err(why.clone()),
                working: String::new(),
            };
            return Kind::all_in(marking).map(unknown).collect();
        }
        let counted =
            || Vec::from_iter(records.iter().copied().filter(|own| self.counted.contains(&*own.case)));
        let quality = self.best_known.as_ref().map(|best| best.merit(&counted()));
        let speed =
            marking.speed.as_ref().map(|rule| speed::merit(rule, marking.maximum, solver, &counted()));
        quality.into_iter().chain(speed).collect()
    }
}

impl Merit {
    pub fn points(&self) -> Result<f64, String> {
        self.credit.clone().map(|credit| credit * self.worth)
    }

    pub(super) fn line(&self) -> Line {
        Line::new(
            self.kind.name().to_owned(),
            self.points().unwrap_or_default(),
            self.worth,
            self.working.clone(),
        )
    }

    pub fn cell(&self) -> Cell {
        Cell::figure(self.figure, |figure| self.kind.show(figure))
    }

    pub fn csv_cell(&self) -> String {
        rounded(self.figure)
    }
}

impl Kind {
    /// Those that `marking` gives marks for, in the order of a submission's merits.
    pub fn all_in(marking: &Marking) -> impl Iterator<Item = Self> {
        let (quality, speed) = (marking.quality.is_some(), marking.speed.is_some());
        [quality.then_some(Self::Quality), speed.then_some(Self::Speed)].into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Quality => "quality",
            Self::Speed => "speed",
        }
    }

    pub fn column(self) -> Column {
        Column::figures(match self {
            Self::Quality => "Relative",
            Self::Speed => "Time",
        })
    }

    pub fn csv_column(self) -> &'static str {
        match self {
            Self::Quality => "relative",
            Self::Speed => "time_ratio",
        }
    }

    pub fn show(self, figure: f64) -> String {
        match self {
            Self::Quality => format!("{figure:.2}%"),
            Self::Speed => format!("{figure:.2}x"),
        }
    }
}

/// A sentence on each merit that `marking` gives marks for. Students may read them.
pub fn rules(marking: &Marking, problem: &ProblemInfo) -> Vec<String> {
    let quality =
        marking.quality.iter().map(|rule| (Kind::Quality, rule.weight, quality::describe(rule, problem)));
    let speed = marking.speed.iter().map(|rule| (Kind::Speed, rule.weight, speed::describe(rule)));
    let sentence = |(kind, weight, rule): (Kind, f64, String)| {
        format!("Marks for {} make up {} of the score. {rule}", kind.name(), Percentage(weight))
    };
    quality.chain(speed).map(sentence).collect()
}

/// Which cases cost each submission marks for quality. `None` if none did.
pub(super) fn shortfalls(results: &Results, grades: &[Grade]) -> Option<Table> {
    let Assessor { counted, best_known, .. } = Assessor::new(results);
    let row = |grade: &Grade| {
        let merit = grade.merit(Kind::Quality).filter(|merit| merit.figure.is_some())?;
        let records = Vec::from_iter(grade.counted_records().filter(|own| counted.contains(&*own.case)));
        let cases = best_known.as_ref()?.shortfalls(&records)?;
        Some([Cell::text(&grade.solver.name), merit.cell(), Content::Remark(cases).into()])
    };
    let columns = [Column::text("Submission"), Kind::Quality.column(), Column::text("Cases")];
    let table = Table::new("Quality by case", columns, grades.iter().filter_map(row));
    let subtitle = "The cases that fall short of the best known, the worst first.";
    (!table.rows.is_empty()).then_some(Table { subtitle, ..table })
}

/// What the teacher is told of how the merits were measured.
pub fn findings(results: &Results) -> Vec<String> {
    let solution = results.solution.as_ref();
    let name = format!("the solution {}", solution.map_or("", |solution| &solution.name));
    let quality = results.marking.quality.iter().map(|rule| {
        format!("Relative is the score against {}", quality::rival(rule, &name, results.solvers.len()))
    });
    let speed =
        results.marking.speed.iter().map(|rule| format!("Time is {} against {name}", rule.clock.name()));
    let varies = solution.filter(|solution| solution.varies).map(|_| {
        format!(
            "{name} scored differently in the merged files, so its best counts: use these marks, not theirs"
        )
    });
    let is_against_class = results.marking.needs_class();
    let only_these = (is_against_class && results.part.is_none()).then(|| {
        "these marks hold only if that is the whole class: grade latecomers together with it, never apart"
            .to_owned()
    });
    let has_mark = |own: &SolverInfo| own.student.decision.as_ref().is_some_and(|own| own.mark.is_some());
    let may_move =
        is_against_class && results.solvers.iter().any(|own| own.review.is_some() && !has_mark(own));
    let may_move = may_move.then(|| {
        "a row to review may turn out to have a best score, which would lower others' marks".to_owned()
    });
    quality.chain(only_these).chain(speed).chain(varies).chain(may_move).collect()
}
