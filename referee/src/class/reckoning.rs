//! How a score was reached, step by step, with every figure that a student needs to work it out again.

use super::assessment::Assessment;
use super::mark::hundredths;
use super::merit::Merit;
use super::score::{Grade, SuiteGrade};
use crate::model::Verdict;
use crate::support::text::{count, list};
use crate::support::units::Percentage;

pub struct Line {
    pub what: String,
    /// `30 of 50`.
    pub points: String,
    /// Where the points come from. Empty if `what` says it all.
    pub working: String,
}

impl Line {
    pub fn new(what: String, points: f64, most: f64, working: String) -> Self {
        Self { what, points: format!("{} of {}", hundredths(points), hundredths(most)), working }
    }
}

/// The points of each suite and each merit, and then each change to their sum.
pub fn of(grade: &Grade) -> Vec<Line> {
    let scored: Vec<&SuiteGrade> = grade.suites.iter().filter(|graded| graded.worth > 0.0).collect();
    let weights: f64 = scored.iter().map(|graded| graded.suite.weight).sum();
    let line = |graded: &&SuiteGrade| {
        let rule = if graded.is_all_or_nothing { " (all or nothing)" } else { "" };
        let mut working = credit(graded, grade.partial_credit);
        if scored.len() > 1 {
            let [weight, weights] = [graded.suite.weight, weights].map(without_float_noise);
            working += &format!(
                " Its weight is {weight} of {weights}, so it is worth {}.",
                hundredths(graded.worth)
            );
        }
        Line::new(format!("{}{rule}", graded.suite.name), graded.points(), graded.worth, working)
    };
    let mut combining = grade.own_rule.clone().unwrap_or_default();
    if !grade.merits.is_empty() && !scored.is_empty() {
        let worth = hundredths(scored.iter().map(|graded| graded.worth).sum());
        let merits = list(grade.merits.iter().map(|merit| merit.kind.name())).replace(", ", " and ");
        combining +=
            &format!(" The cases are worth {worth} in all, and the points for {merits} are added to theirs.");
    }
    let parts = scored.iter().map(line).chain(grade.merits.iter().map(Merit::line));
    concluded(parts.collect(), grade, combining.trim_start())
}

/// The `parts` of what was earned, their sum with how they are `combined`, and then each change to that.
pub fn concluded(mut parts: Vec<Line>, assessment: &Assessment, combined: &str) -> Vec<Line> {
    let Ok(mark) = &assessment.mark else { return Vec::new() };
    let total = |what: &str, points, working: &str| {
        Line::new(what.to_owned(), points, assessment.maximum, working.to_owned())
    };
    match assessment.earned {
        Some(earned)
            if parts.len() > 1 || parts.iter().any(|only| only.points != total("", earned, "").points) =>
        {
            parts.push(total("together", earned, combined))
        }
        Some(_) => {}
        None => parts.clear(),
    }
    parts.extend(mark.steps.iter().map(|step| total(&step.what, step.points, "")));
    parts
}

/// What a student is told of `number` void cases, unless there are none.
pub fn void_note(number: usize) -> Option<String> {
    let (verb, pronoun) = if number == 1 { ("is", "it counts") } else { ("are", "they count") };
    (number > 0)
        .then(|| format!("{} {verb} faulty, and so void: {pronoun} for nobody.", count(number, "case")))
}

/// How a suite's verdicts become its share of credit.
fn credit(graded: &SuiteGrade, partial_credit: f64) -> String {
    let share = Percentage::rounded(graded.credit.unwrap_or_default());
    let [accepted, longer] =
        [Verdict::Accepted, Verdict::NotShortest].map(|verdict| graded.tally().count(verdict));
    let mut text = format!("{accepted} of {} accepted", count(graded.counted.len(), "case"));
    if let Some(rule) = &graded.own_rule {
        return format!("{text}. {rule} That gives {share}.");
    }
    if graded.is_all_or_nothing && graded.credit < Some(1.0) {
        return text + ", and only all of them earn anything.";
    }
    if longer > 0 {
        text += &format!(", and {longer} not-shortest at {} credit", Percentage(partial_credit));
    }
    format!("{text}: {share}.")
}

/// So that 0.1 and 0.2 add up to 0.3.
fn without_float_noise(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}
