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
    let (ratio, rounds, allowance) = match &solver.student.speed {
        _ if !is_timed(records.iter().copied()) => {
            return merit(None, Ok(0.0), "Yours did not pass them all.");
        }
        None => return merit(None, Err(format!("it has not been timed yet{}", Advice::RESUME)), ""),
        Some(Speed::Failed(why)) => return merit(None, Err(format!("{why}{}", Advice::TIME_AGAIN)), ""),
        Some(Speed::Measured { ratio, rounds, allowance }) => (*ratio, *rounds, *allowance),
    };
    let mut outcome =
        format!("Yours took {} over {}", Kind::Speed.show(ratio.estimate), count(rounds, "round"));
    if allowance != 1.0 {
        outcome += &format!(", after dividing by {allowance:.2} for its language");
    }
    let [_, most] = rule.credits(ratio);
    let credit = match (doubt(rule, ratio), rule.if_unsure) {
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

/// `None` if `ratio` surely lies within one step.
pub fn doubt(rule: &SpeedRule, ratio: Interval) -> Option<String> {
    let [least, most] = rule.credits(ratio).map(Percentage);
    let [low, high] = [ratio.low, ratio.high].map(|end| Kind::Speed.show(end.unwrap_or(ratio.estimate)));
    let bias = Percentage(rule.bias());
    (least != most).then(|| {
        format!(
            "its time of {low} to {high} comes within {bias} of a step, so load could decide whether \
             its speed earns {least} or {most}"
        )
    })
}

pub fn describe(rule: &SpeedRule) -> String {
    let steps = rule.steps.iter().map(|step| format!("{} within {}x", Percentage(step.credit), step.within));
    format!(
        "A program that passes every case that counts is compared with the teacher's solution, by its total {} on \
         them. It earns {}, and otherwise nothing.",
        rule.clock.name(),
        list(steps)
    )
}
