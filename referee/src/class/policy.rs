//! The marking policy, as the teacher writes it under `marking:` in `referee.yaml`.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use jiff::civil::{Date, DateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::leaderboard;
use super::merit::policy::{QualityPolicy, SpeedPolicy};
use super::names::comparable;
use super::roster::student_of_row;
use super::{Gradebook, Submission};
use crate::store::{Decision, Lateness, Marking, SolverInfo};
use crate::support::text::{excerpt, list};
use crate::support::units::{Bare, Percentage};
use crate::support::yaml::{Amount, Count, Entries, Scalar};

/// Each student knows one alias, and could try shorter secrets against it.
const SHORTEST_SECRET: usize = 16;

/// How `grade` turns verdicts into marks.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a marking policy, with keys such as `maximum` and `students`")]
pub struct Policy {
    /// The mark for passing everything; 100 unless it is set.
    #[serde(alias = "Maximum", alias = "MAXIMUM")]
    maximum: Option<Scalar<Amount>>,
    /// The credit for an answer that is legal but not shortest, such as 50%.
    #[serde(alias = "partial-credit", alias = "PARTIAL_CREDIT")]
    partial_credit: Option<Scalar<Share>>,
    /// The suites that earn nothing unless they earn everything.
    #[serde(alias = "all-or-nothing", alias = "ALL_OR_NOTHING")]
    all_or_nothing: Option<Vec<String>>,
    /// The deadline, by the platform's clock, such as 2026-10-05 23:59.
    #[serde(alias = "Due", alias = "DUE")]
    due: Option<Scalar<Deadline>>,
    /// The share of its mark that late work loses, such as 10%.
    #[serde(alias = "late-penalty", alias = "LATE_PENALTY")]
    late_penalty: Option<Scalar<Share>>,
    /// The further share that it loses for each day or part of one.
    #[serde(alias = "late-penalty-per-day", alias = "LATE_PENALTY_PER_DAY")]
    late_penalty_per_day: Option<Scalar<Share>>,
    /// Marks for scores, each relative to the best known for its case.
    #[serde(alias = "Quality", alias = "QUALITY", default, deserialize_with = "even_if_empty")]
    quality: Option<QualityPolicy>,
    /// Marks for time against the teacher's own solution.
    #[serde(alias = "Speed", alias = "SPEED", default, deserialize_with = "even_if_empty")]
    speed: Option<SpeedPolicy>,
    /// A text that nobody can guess, from which each student's alias on a leaderboard is made.
    #[serde(alias = "alias-secret", alias = "ALIAS_SECRET")]
    alias_secret: Option<String>,
    /// Overrides, by a student's name or id in the reports.
    #[serde(alias = "Students", alias = "STUDENTS")]
    students: Option<Entries<Override>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an override, with keys such as `mark` and `reason`")]
struct Override {
    /// The mark, whatever was earned.
    #[serde(alias = "Mark", alias = "MARK")]
    mark: Option<Scalar<Amount>>,
    /// Points to add or, with a minus sign, to take away.
    #[serde(alias = "Adjust", alias = "ADJUST")]
    adjust: Option<Scalar<Adjustment>>,
    /// The days that count for the late penalty; 0 waives it.
    #[serde(alias = "days-late", alias = "DAYS_LATE")]
    days_late: Option<Scalar<Count>>,
    /// The file to run, as a path inside the submission.
    #[serde(alias = "Entry", alias = "ENTRY")]
    entry: Option<String>,
    /// Why the mark is changed. The student reads this.
    #[serde(alias = "Reason", alias = "REASON")]
    reason: Option<String>,
}

#[derive(Clone, Copy, JsonSchema)]
#[schemars(inline, extend("type" = ["string", "number"]))]
pub(super) struct Share(pub f64);

#[derive(Clone, Copy, JsonSchema)]
#[schemars(inline)]
struct Adjustment(f64);

/// The last second at which work is on time.
#[derive(Clone, Copy, JsonSchema)]
#[schemars(inline, with = "String")]
struct Deadline(DateTime);

impl Policy {
    pub fn partial_credit(&self) -> f64 {
        share(self.partial_credit)
    }

    /// The rules for the whole class. `suites` are all that there are, unless they were filtered.
    pub fn rules(&self, suites: Option<&[&str]>) -> Result<Marking> {
        let speed = self.speed.as_ref().map(SpeedPolicy::rule).transpose()?;
        let marking = Marking {
            maximum: self.maximum(),
            all_or_nothing: self.all_or_nothing.clone().unwrap_or_default(),
            late_penalty: share(self.late_penalty),
            late_penalty_per_day: share(self.late_penalty_per_day),
            quality: self.quality.as_ref().map(|quality| quality.rule(speed.as_ref())),
            speed,
        };
        marking.check()?;
        ensure!(
            self.alias_secret.as_ref().is_none_or(|secret| secret.chars().count() >= SHORTEST_SECRET),
            "marking.alias_secret needs {SHORTEST_SECRET} characters or more that nobody can guess, such as \
             `openssl rand -hex 16` prints"
        );
        if let Some(suites) = suites {
            for name in &marking.all_or_nothing {
                ensure!(
                    suites.iter().any(|suite| suite.eq_ignore_ascii_case(name)),
                    "marking.all_or_nothing names {name}, but the suites are {}",
                    list(suites)
                );
            }
        }
        Ok(marking)
    }

    pub fn has_aliases(&self) -> bool {
        self.alias_secret.is_some()
    }

    pub fn give_aliases(&self, class: &mut [SolverInfo]) {
        for SolverInfo { name, student, .. } in class {
            student.alias =
                self.alias_secret.as_ref().map(|secret| leaderboard::alias(secret, name, student));
        }
    }

    /// Gives each submission its lateness, where its time is known, and its override. In a whole class, a misspelt
    /// name is an error, or its student would get the wrong mark in silence.
    pub fn apply(
        &self,
        submissions: &mut [Submission],
        gradebook: Option<&Gradebook>,
        is_whole: bool,
    ) -> Result<()> {
        if let Some(Scalar(Deadline(due))) = self.due {
            for student in submissions.iter_mut().map(|submission| &mut submission.student) {
                if let Some(Ok(time)) = student.submitted.as_deref().map(DateTime::from_str) {
                    let seconds = time.duration_since(due).as_secs();
                    student.lateness = Some(Lateness::of_seconds(seconds.try_into().unwrap_or(0)));
                }
            }
        }
        let mut overridden = vec![false; submissions.len()];
        for (name, wanted) in self.students.iter().flat_map(|students| &students.0) {
            let context = || format!("marking.students.{name}");
            let Some(index) = find(name, submissions, gradebook).with_context(context)? else {
                let names = excerpt(&list(submissions.iter().map(|submission| &submission.name)), 500);
                ensure!(!is_whole, "{}: no submission has this name or id; they are {names}", context());
                continue;
            };
            let submission = &mut submissions[index];
            ensure!(!overridden[index], "marking.students has two overrides for {}", submission.name);
            overridden[index] = true;
            submission.student.decision = wanted.decision(self.maximum()).with_context(context)?;
            submission.entry.clone_from(&wanted.entry);
        }
        Ok(())
    }

    fn maximum(&self) -> f64 {
        self.maximum.map_or(Marking::default().maximum, |Scalar(Amount(maximum))| maximum)
    }
}

/// A key with nothing under it is read as `{}`, and not as if it were absent.
fn even_if_empty<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

fn share(written: Option<Scalar<Share>>) -> f64 {
    written.map_or(0.0, |Scalar(Share(share))| share)
}

fn find(name: &str, submissions: &[Submission], gradebook: Option<&Gradebook>) -> Result<Option<usize>> {
    let wanted = comparable(name);
    let has_id = |own: &Submission| own.student.id.as_deref().is_some_and(|id| comparable(id) == wanted);
    let has_name = |own: &Submission| {
        [&*own.name, student_of_row(&own.name, &own.student)].iter().any(|name| comparable(name) == wanted)
    };
    let is_meant = |&index: &usize| has_id(&submissions[index]) || has_name(&submissions[index]);
    let found: Vec<usize> = (0..submissions.len()).filter(is_meant).collect();
    match found[..] {
        [index] => {
            let own = &submissions[index];
            match gradebook
                .filter(|_| !has_name(own))
                .and_then(|book| book.other_holder_of_id(&own.name, &own.student))
            {
                Some(other) => bail!("it is the id of both {} and {other}: use the row's name", own.name),
                None => Ok(Some(index)),
            }
        }
        [] => Ok(None),
        _ => bail!("it could mean any of {}", list(found.iter().map(|&index| &submissions[index].name))),
    }
}

impl Override {
    /// `None` if it leaves the mark alone.
    fn decision(&self, maximum: f64) -> Result<Option<Decision>> {
        let mark = self.mark.map(|Scalar(Amount(mark))| mark);
        let adjust = self.adjust.map(|Scalar(Adjustment(points))| points);
        let days_late = self.days_late.map(|Scalar(Count(days))| days as u64);
        if mark.is_none() && adjust.is_none() && days_late.is_none() {
            ensure!(self.entry.is_some(), "it needs one of mark, adjust, days_late and entry");
            return Ok(None);
        }
        ensure!(
            mark.is_none() || adjust.is_none() && days_late.is_none(),
            "`mark` is final, so it cannot go with `adjust` or `days_late`"
        );
        ensure!(mark.is_none_or(|mark| mark <= maximum), "its mark is above the maximum of {maximum}");
        let reason = self.reason.as_deref().map(str::trim).filter(|reason| !reason.is_empty());
        let reason = reason.context("a change of mark needs a `reason`, which the student will read")?;
        Ok(Some(Decision { mark, adjust, days_late, reason: reason.to_owned() }))
    }
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // As a penalty, 1 is as likely to mean 1% as everything.
        if text == "1" {
            return Err("write 1% or 100%".to_owned());
        }
        Percentage::parser(Bare::Share)(text).map(|share| Self(share.0))
    }
}

impl FromStr for Adjustment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let points = text.parse().ok().filter(|points: &f64| points.is_finite());
        points.map(Self).ok_or_else(|| format!("{text:?} is not a number of points, such as 2 or -0.5"))
    }
}

impl FromStr for Deadline {
    type Err = String;

    /// A deadline lasts to the end of the day or the minute that it names.
    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |text: &str| DateTime::strptime("%Y-%m-%d %H:%M:%S", text.replace('T', " "));
        let time = match text.matches(':').count() {
            0 => Date::strptime("%Y-%m-%d", text).map(|date| date.at(23, 59, 59, 0)),
            1 => parse(&format!("{text}:59")),
            _ => parse(text),
        };
        time.map(Self)
            .map_err(|_| format!("{text:?} is not a date or a time with no zone, such as 2026-10-05 23:59"))
    }
}
