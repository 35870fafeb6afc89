//! From the share of the credit that was earned to the mark, in steps that a student can follow.

use crate::model::Advice;
use crate::store::{Decision, Lateness, Marking, Student};
use crate::support::units::{Percentage, round_half_up};

pub struct Mark {
    /// To two decimals, so that marks that look equal rank as equal.
    pub points: f64,
    /// What changed the points that the suites earned, in order.
    pub steps: Vec<Step>,
}

/// What goes back for one submission, however it was judged.
#[derive(Clone, Copy)]
pub struct FinalMark<'a> {
    pub name: &'a str,
    pub student: &'a Student,
    /// Of the maximum, from 0 to 1. `None` while it waits for the teacher.
    pub share: Option<f64>,
}

pub struct Step {
    pub what: String,
    /// The points after it.
    pub points: f64,
}

pub fn hundredths(points: f64) -> f64 {
    round_half_up(points * 100.0) / 100.0
}

impl Mark {
    /// `earned` is the suites' points, or why there are none. An error says why there is no mark.
    pub fn reach(earned: Result<f64, String>, marking: &Marking, student: &Student) -> Result<Self, String> {
        let decision = student.decision.as_ref();
        if let Some(Decision { mark: Some(points), reason, .. }) = decision {
            return Ok(Self::of(0.0).then(format!("set by the teacher ({reason})"), *points));
        }
        let mut mark = Self::of(earned?);
        if let Some(Decision { days_late: Some(days), reason, .. }) = decision {
            let (lateness, points) = (Lateness { days: Some(*days) }, mark.points);
            mark = mark.then(format!("counted as {lateness} by the teacher ({reason})"), points);
        }
        if let Some(lateness) = student.counted_lateness().filter(|lateness| lateness.is_late())
            && marking.penalises_lateness()
        {
            let penalty = late_penalty(lateness, marking)?;
            let points = mark.points * (1.0 - penalty);
            mark = mark.then(format!("{lateness}, less {}", Percentage(penalty)), points);
        }
        if let Some(Decision { adjust: Some(change), reason, .. }) = decision {
            let points = (mark.points + change).min(marking.maximum).max(0.0);
            mark = mark.then(format!("adjusted by {change:+} ({reason})"), points);
        }
        Ok(mark)
    }

    fn of(points: f64) -> Self {
        Self { points: hundredths(points), steps: Vec::new() }
    }

    fn then(mut self, what: String, points: f64) -> Self {
        self.points = hundredths(points);
        self.steps.push(Step { what, points: self.points });
        self
    }
}

fn late_penalty(lateness: Lateness, marking: &Marking) -> Result<f64, String> {
    if lateness.days.is_none() && marking.late_penalty_per_day > 0.0 {
        return Err(format!(
            "it is late, and the download does not say by how many days{}",
            Advice::SET_DAYS_LATE
        ));
    }
    let days = lateness.days.unwrap_or_default() as f64;
    Ok((marking.late_penalty + days * marking.late_penalty_per_day).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_half_goes_up_when_a_mark_is_scaled() {
        for cents in 0..=2000_u32 {
            let share = f64::from(cents) / 100.0 / 20.0;
            assert_eq!(hundredths(share * 50.0), f64::from((cents * 5).div_ceil(2)) / 100.0, "{cents}");
        }
        assert_eq!(hundredths(11.77499), 11.77);
    }
}
