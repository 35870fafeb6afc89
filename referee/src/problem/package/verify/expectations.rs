//! Holds one solution's records against what is expected of it.

use crate::model::{Record, Verdict};
use crate::problem::package::read::{Expectation, Kind, Rule};
use crate::problem::package::trial::{Trial, Trials};
use crate::problem::package::{Package, PackageProblem};

pub struct Surprise {
    pub words: String,
    /// The result that shows it.
    pub record: Option<Record>,
}

impl Trials<'_> {
    pub(super) fn surprises(&self, trial: &Trial) -> Vec<Surprise> {
        surprises(self.problem, &trial.expectations.each, &trial.records())
    }
}

fn surprises(problem: &PackageProblem, expectations: &[Expectation], records: &[&Record]) -> Vec<Surprise> {
    let package = &problem.package;
    let first_with = |verdict| records.iter().copied().find(|record| record.verdict == verdict);
    let must_not_build = expectations.iter().any(|own| matches!(own, Expectation::BuildError));
    if let Some(record) = first_with(Verdict::JudgeError) {
        return vec![Surprise::at(record, "it could not be judged")];
    }
    match first_with(Verdict::BuildError) {
        Some(_) if must_not_build => return Vec::new(),
        Some(record) => return vec![Surprise::at(record, "it does not build")],
        None => {}
    }
    let Some(whole) = problem.outcome("", records) else { return vec![Surprise::new("it has no result")] };
    if whole.verdict == Verdict::JudgeError {
        return vec![Surprise::new("a group's score is above its range")];
    }
    let expected_overall = |kind: Kind| {
        let words = format!("expected {kind}, but it got {}", whole.verdict);
        let record = first_with(whole.verdict).filter(|_| whole.verdict != Verdict::Accepted).cloned();
        (Kind::of(whole.verdict) != Some(kind)).then_some(Surprise { words, record })
    };
    let check = |expectation: &Expectation| match expectation {
        Expectation::Cases(rule) => broken(rule, problem, records)
            .or_else(|| rule.accepts_only().then(|| expected_overall(Kind::Accepted))?),
        Expectation::Overall(kind) => expected_overall(*kind),
        Expectation::AnyOf(kinds) => {
            let mut failures = records.iter().filter(|record| record.verdict.is_failure());
            let is_allowed = |verdict| Kind::of(verdict).is_some_and(|kind| kinds.contains(&kind));
            let record = failures.clone().next().copied();
            let got = record.map_or(Verdict::Accepted, |record| record.verdict);
            let words = format!("expected {}, but it got {got}", either(kinds));
            (!is_allowed(got) && !failures.any(|record| is_allowed(record.verdict)))
                .then(|| Surprise { words, record: record.cloned() })
        }
        Expectation::Caught => uncaught(package, records),
        Expectation::Partial => expected_overall(Kind::Accepted).or_else(|| {
            let is_best = !package.is_scoring() || package.most_points() == Some(whole.points);
            is_best.then(|| Surprise::new("expected part of the points, but it got them all"))
        }),
        Expectation::BuildError => Some(Surprise::new("expected a build-error, but it builds")),
    };
    expectations.iter().filter_map(check).collect()
}

/// The first failure that would cost marks.
pub fn catching<'a>(package: &Package, records: &[&'a Record]) -> Option<&'a Record> {
    let has_weight = |record: &Record| {
        package.suites.iter().any(|suite| suite.name == *record.suite && suite.weight > 0.0)
    };
    let is_required = |record: &Record| {
        package.groups.iter().any(|group| group.requires.iter().any(|own| **own == *record.suite))
    };
    let has_failed = |record: &Record| Kind::of(record.verdict).is_some_and(|kind| kind != Kind::Accepted);
    records.iter().copied().find(|record| has_failed(record) && (has_weight(record) || is_required(record)))
}

fn uncaught(package: &Package, records: &[&Record]) -> Option<Surprise> {
    match records.iter().find(|record| record.verdict.is_failure()) {
        _ if catching(package, records).is_some() => None,
        Some(record) => Some(Surprise::at(record, "only cases that give no marks catch it")),
        None => Some(Surprise::new("no case catches it (`referee stress` can look for one)")),
    }
}

fn broken(rule: &Rule, problem: &PackageProblem, all: &[&Record]) -> Option<Surprise> {
    let Rule { scope, permitted, required, points, message, .. } = rule;
    let records: Vec<&Record> = all.iter().copied().filter(|record| rule.covers(&record.case)).collect();
    let place = scope.as_ref().map_or(String::new(), |scope| format!(" in {}", scope.text));
    if records.is_empty() {
        return Some(Surprise::new(format!(
            "submissions.yaml expects something{place}, where there is no case"
        )));
    }
    let is_among =
        |record: &Record, kinds: &[Kind]| Kind::of(record.verdict).map(|kind| kinds.contains(&kind));
    if let Some(kinds) = permitted
        && let Some(record) = records.iter().find(|record| is_among(record, kinds) == Some(false))
    {
        return Some(Surprise::at(
            record,
            format!("expected only {}{place}, but it got {}", either(kinds), record.verdict),
        ));
    }
    if let Some(kinds) = required
        && !records.iter().any(|record| is_among(record, kinds) == Some(true))
    {
        return Some(Surprise::new(format!("expected {}{place}, but no case got that", either(kinds))));
    }
    let says = |record: &&Record, text: &str| {
        record.evidence.details().is_some_and(|details| details.judge_message.contains(text))
    };
    if let Some(text) = message.as_ref().filter(|text| !records.iter().any(|record| says(record, text))) {
        return Some(Surprise::new(format!(
            "expected the validator to say {text:?}{place}, but it never did"
        )));
    }
    let (least, most) = (*points)?;
    // Of groups inside each other, the pattern means the outermost.
    let is_meant = |name: &str| match scope {
        Some(scope) => {
            scope.covers(name) && !name.rsplit_once('/').is_some_and(|(parent, _)| scope.covers(parent))
        }
        None => name.is_empty(),
    };
    let groups = problem.package.groups.iter().filter(|group| is_meant(&group.name));
    let of_groups = groups.filter_map(|group| Some(problem.outcome(&group.name, all)?.points));
    let of_cases =
        records.iter().filter(|record| is_meant(&record.case)).map(|record| record.score.unwrap_or(0.0));
    let wrong = of_groups.chain(of_cases).find(|points| !(least - 1e-6..=most + 1e-6).contains(points))?;
    let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
    Some(Surprise::new(format!("expected {wanted} points{place}, but it got {wrong}")))
}

fn either(kinds: &[Kind]) -> String {
    kinds.iter().map(Kind::to_string).collect::<Vec<_>>().join(" or ")
}

impl Surprise {
    fn new(words: impl ToString) -> Self {
        Self { words: words.to_string(), record: None }
    }

    fn at(record: &Record, words: impl ToString) -> Self {
        Self { record: Some(record.clone()), ..Self::new(words) }
    }
}
