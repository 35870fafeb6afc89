//! Marks for speed: the step in which a submission's time lies, as a multiple of the solution's.

use super::{Kind, Merit};
use crate::model::{Advice, Record, Verdict};
use crate::store::SolverInfo;
use crate::store::bench::Interval;
use crate::store::merit::{IfUnsure, Speed, SpeedRule};
use crate::support::text::{count, list};
use crate::support::units::Percentage;

/// Otherwise it would pay to give up on the slow cases.
pub fn is_timed<'a>(counted: impl IntoIterator<Item = &'a Record>) -> bool {
    counted.into_iter().all(|record| record.verdict == Verdict::Accepted)
}

pub fn merit(rule: &SpeedRule, maximum: f64, solver: &SolverInfo, records: &[&Record]) -> Merit {
    let merit = |figure, credit, outcome: &str| Merit {
        kind: Kind::Speed,
        worth: maximum * rule.weight,
        figure,
        credit,
        working: format!("{} {outcome}", describe(rule)),
    };
    let (ratio, rounds, allowance, margin) = match &solver.student.speed {
        _ if !is_timed(records.iter().copied()) => {
            return merit(None, Ok(0.0), "Yours did not pass them all.");
        }
        None => return merit(None, Err(format!("it has not been timed yet{}", Advice::RESUME)), ""),
        Some(Speed::Failed(why)) => return merit(None, Err(format!("{why}{}", Advice::TIME_AGAIN)), ""),
        Some(Speed::Measured { ratio, rounds, allowance, margin }) => {
            (*ratio, *rounds, *allowance, margin.unwrap_or(rule.least_margin()))
        }
    };
    let mut outcome =
        format!("Yours took {} over {}", Kind::Speed.show(ratio.estimate), count(rounds, "round"));
    if allowance != 1.0 {
        outcome += &format!(", after dividing by {allowance:.2} for its language");
    }
    let [_, most] = rule.credits(ratio, margin);
    let credit = match (doubt(rule, ratio, margin), rule.if_unsure) {
        (Some(doubt), IfUnsure::Review) => Err(format!("{doubt}{}", Advice::SETTLE_SPEED)),
        (Some(_), IfUnsure::Higher) => {
            outcome += &format!(
                ". That is too near a step to be sure, so it earns the higher {}.",
                Percentage(most)
            );
            Ok(most)
        }
        (None, _) => {
            outcome += &format!(", which earns {}.", Percentage(most));
            Ok(most)
        }
    };
    merit(Some(ratio.estimate), credit, &outcome)
}

/// `None` if `ratio` surely lies within one step. A student without a score reads only this, so it gives the steps.
pub fn doubt(rule: &SpeedRule, ratio: Interval, margin: f64) -> Option<String> {
    let [least, most] = rule.credits(ratio, margin).map(Percentage);
    let [low, high] = [ratio.low, ratio.high].map(|end| Kind::Speed.show(end.unwrap_or(ratio.estimate)));
    let cause = if margin > rule.least_margin() { " on cases this short" } else { "" };
    (least != most).then(|| {
        format!(
            "its time of {low} to {high} that of the teacher's solution can be off by {}{cause}, and speed earns {}, \
             so it is not sure whether it earns {least} or {most}",
            Percentage(margin),
            steps(rule)
        )
    })
}

pub fn describe(rule: &SpeedRule) -> String {
    format!(
        "A program that passes every case that counts is compared with the teacher's solution, by its total {} on \
         them. It earns {}.",
        rule.clock.name(),
        steps(rule)
    )
}

fn steps(rule: &SpeedRule) -> String {
    let steps = rule.steps.iter().map(|step| format!("{} within {}x", Percentage(step.credit), step.within));
    format!("{}, and otherwise nothing", list(steps))
}
