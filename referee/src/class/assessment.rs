//! A submission's mark and rank, whether cases or games earned it.

use super::mark::{FinalMark, Mark, hundredths};
use crate::store::{Marking, SolverInfo};

pub struct Assessment<'a> {
    pub solver: &'a SolverInfo,
    /// From 1, and shared by equal scores. Submissions without a score have no rank.
    pub rank: Option<usize>,
    /// What it earned, before any penalty or override.
    pub earned: Option<f64>,
    /// The mark, or why there is none, which is nobody's zero. Feedback leaves out the advice that a reason ends in.
    pub mark: Result<Mark, String>,
    pub maximum: f64,
}

impl<'a> Assessment<'a> {
    /// `earned` is its points, or why there are none.
    pub fn new(solver: &'a SolverInfo, earned: Result<f64, String>, marking: &Marking) -> Self {
        Self {
            solver,
            rank: None,
            earned: earned.as_ref().ok().copied().map(hundredths),
            mark: Mark::reach(earned, marking, &solver.student),
            maximum: marking.maximum,
        }
    }

    pub fn score(&self) -> Option<f64> {
        self.mark.as_ref().ok().map(|mark| mark.points)
    }

    /// Why a person must look at it.
    pub fn review(&self) -> Option<&str> {
        self.mark.as_ref().err().map(String::as_str)
    }

    /// The penalties and overrides, in a line.
    pub fn adjustments(&self) -> String {
        let steps = self.mark.iter().flat_map(|mark| &mark.steps);
        steps.map(|step| step.what.as_str()).collect::<Vec<_>>().join("; ")
    }

    pub fn final_mark(&self) -> FinalMark<'a> {
        let share = self.score().map(|score| score / self.maximum);
        FinalMark { name: &self.solver.name, student: &self.solver.student, share }
    }
}

/// Gives each its rank. They come best first.
pub fn give_ranks<'a: 'b, 'b>(assessments: impl Iterator<Item = &'b mut Assessment<'a>>) {
    let mut above = (None, 0);
    for (place, assessment) in (1..).zip(assessments) {
        if assessment.score() != above.0 {
            above = (assessment.score(), place);
        }
        assessment.rank = assessment.score().map(|_| above.1);
    }
}

/// The mean of the scores that there are, rounded as they are.
pub fn mean(assessments: &[&Assessment]) -> Option<f64> {
    let scores: Vec<f64> = assessments.iter().filter_map(|assessment| assessment.score()).collect();
    (!scores.is_empty()).then(|| hundredths(scores.iter().sum::<f64>() / scores.len() as f64))
}
