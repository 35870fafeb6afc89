//! Points: what one case earns, and how groups add up. It needs only what results keep.

use std::collections::HashMap;

use sha2::{Digest, Sha256};

use crate::model::{Record, Verdict};
use crate::store::problem::{Aggregation, Grades, Group, Outcome, VerdictRule};

/// What an accepted case earns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Award {
    /// It has no points of its own, and the validator may give none.
    Nothing,
    /// It has no points, whatever the validator gives.
    Ignored,
    Fixed(f64),
    /// This much, unless the validator gives another score.
    Unless(f64),
    /// What the validator gives, which it must.
    Given {
        most: f64,
    },
    /// This much, unless the validator gives less.
    UpTo(f64),
}

/// What a validator wrote in `score.txt` or `score_multiplier.txt`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GivenScore {
    Points(f64),
    Share(f64),
}

impl Award {
    /// The error says what the validator did wrong.
    pub fn points(self, given: Option<GivenScore>) -> Result<Option<f64>, String> {
        match (self, given) {
            (Self::Ignored, _) | (Self::Nothing, None) => Ok(None),
            (Self::Fixed(points) | Self::Unless(points) | Self::UpTo(points), None)
            | (Self::Unless(_), Some(GivenScore::Points(points))) => Ok(Some(points)),
            (Self::Nothing, Some(_)) => {
                Err("gave a score to a case that takes none (a plain folder has scores with --objective)"
                    .to_owned())
            }
            (Self::Fixed(_) | Self::Unless(_), Some(_)) => {
                Err("gave a score to a case that takes none".to_owned())
            }
            (Self::Given { .. }, None | Some(GivenScore::Share(_))) => {
                Err("wrote no score.txt, and gave no other score".to_owned())
            }
            (Self::UpTo(most), Some(GivenScore::Share(share @ 0.0..=1.0))) => Ok(Some(most * share)),
            (Self::UpTo(_), Some(GivenScore::Share(_))) => Err("gave a multiplier outside 0 to 1".to_owned()),
            (Self::UpTo(_), Some(GivenScore::Points(..0.0))) => Err("gave a score below 0".to_owned()),
            (Self::UpTo(most) | Self::Given { most }, Some(GivenScore::Points(points))) => {
                let is_within = rounded(points) <= rounded(most);
                is_within
                    .then_some(Some(points))
                    .ok_or(format!("gave a score above the case's {}", rounded(most)))
            }
        }
    }
}

/// What a package's own grader is asked about a group.
pub struct Question<'a> {
    pub flags: &'a [String],
    /// A verdict and a score for each part.
    pub lines: String,
}

impl Question<'_> {
    pub fn key(&self) -> String {
        format!("{:.32x}", Sha256::digest(format!("{}\n{}", self.flags.join(" "), self.lines)))
    }
}

/// One solver's records, sorted into a package's groups.
pub struct Scoresheet<'a> {
    groups: &'a [Group],
    grades: &'a Grades,
    by_suite: HashMap<&'a str, Vec<&'a Record>>,
}

impl<'a> Scoresheet<'a> {
    pub fn new(groups: &'a [Group], grades: &'a Grades, records: &[&'a Record]) -> Self {
        let mut by_suite: HashMap<_, Vec<_>> = HashMap::new();
        for &record in records {
            by_suite.entry(record.suite()).or_default().push(record);
        }
        Self { groups, grades, by_suite }
    }

    /// `None` if there is no such group, if one of its cases has no record, or if its grader was not asked.
    /// The whole is called `""`.
    pub fn outcome(&self, name: &str) -> Option<Outcome> {
        let group = self.groups.iter().find(|group| group.name == name)?;
        let parts = self.parts_that_count(group)?;
        let mut errors =
            parts.iter().map(|part| part.verdict).filter(|&verdict| verdict != Verdict::Accepted);
        if group.grader_flags.is_some() && errors.clone().all(|verdict| verdict != Verdict::JudgeError) {
            return self.grades.get(&self.question(group)?.key()).copied();
        }
        let verdict = match group.verdict {
            _ if errors.clone().any(|verdict| verdict == Verdict::JudgeError) => Some(Verdict::JudgeError),
            _ if group.accept_if_any_accepted && errors.clone().count() < parts.len() => None,
            VerdictRule::AlwaysAccept => None,
            VerdictRule::FirstError => errors.next(),
            VerdictRule::WorstError => errors.min_by_key(|&verdict| mildness(verdict)),
        };
        let needed: Option<Vec<bool>> =
            group.requires.iter().map(|other| self.is_all_accepted(other)).collect();
        let points = match group.aggregation {
            _ if verdict == Some(Verdict::JudgeError) || needed?.contains(&false) => 0.0,
            Aggregation::PassFail => {
                group.most.filter(|_| self.is_all_accepted(name) == Some(true)).unwrap_or(0.0)
            }
            aggregation => aggregate(aggregation, &parts.iter().map(|part| part.points).collect::<Vec<_>>()),
        };
        let verdict = if group.is_exceeded_by(points) { Some(Verdict::JudgeError) } else { verdict };
        Some(Outcome { verdict: verdict.unwrap_or(Verdict::Accepted), points })
    }

    /// `None` if the group has no grader of its own, or if one of its parts was not judged.
    pub fn question<'g>(&self, group: &'g Group) -> Option<Question<'g>> {
        let line = |Outcome { verdict, points }: Outcome| {
            let verdict = match verdict {
                Verdict::JudgeError => return None,
                Verdict::Accepted => "AC",
                Verdict::TimeLimit => "TLE",
                Verdict::Crash | Verdict::MemoryLimit | Verdict::OutputLimit | Verdict::BuildError => "RTE",
                _ => "WA",
            };
            Some(format!("{verdict} {points}\n"))
        };
        let flags = group.grader_flags.as_ref()?;
        Some(Question {
            flags,
            lines: self.parts_that_count(group)?.into_iter().map(line).collect::<Option<_>>()?,
        })
    }

    /// The case or inner group whose rejection keeps all later ones of `group` from counting.
    pub fn stop_in(&self, group: &Group) -> Option<&'a str> {
        let (name, last) = self.named_parts(group)?.pop()?;
        (group.stop_on_reject && last.verdict != Verdict::Accepted).then_some(name)
    }

    fn parts_that_count(&self, group: &Group) -> Option<Vec<Outcome>> {
        Some(self.named_parts(group)?.into_iter().map(|(_, part)| part).collect())
    }

    /// The group's own cases and the groups inside it, in order, up to where it stops.
    fn named_parts(&self, group: &Group) -> Option<Vec<(&'a str, Outcome)>> {
        let mut parts = Vec::new();
        for &record in self.records_of(group)? {
            let points =
                record.score.filter(|_| record.verdict == Verdict::Accepted).unwrap_or(group.reject_score);
            parts.push((&*record.case, Outcome { verdict: record.verdict, points }));
        }
        for inner in self.groups.iter().filter(|inner| parent_of(&inner.name) == Some(&group.name)) {
            // A grader is given the samples too, and reads that flag itself.
            if !(group.ignore_sample && inner.name == "sample" && group.grader_flags.is_none()) {
                parts.push((&inner.name, self.outcome(&inner.name)?));
            }
        }
        parts.sort_by_key(|(name, _)| *name);
        let stop =
            parts.iter().position(|(_, part)| group.stop_on_reject && part.verdict != Verdict::Accepted);
        parts.truncate(stop.map_or(parts.len(), |stop| stop + 1));
        Some(parts)
    }

    fn records_of(&self, group: &Group) -> Option<&[&'a Record]> {
        let records = self.by_suite.get(&*group.name).map_or(&[][..], Vec::as_slice);
        (records.len() == group.cases).then_some(records)
    }

    /// `None` if that is not known.
    pub fn is_all_accepted(&self, name: &str) -> Option<bool> {
        let mut is_all_accepted = true;
        for group in
            self.groups.iter().filter(|group| group.name == name || parent_of(&group.name) == Some(name))
        {
            for record in self.records_of(group)? {
                is_all_accepted &=
                    (record.verdict != Verdict::JudgeError).then_some(record.verdict)? == Verdict::Accepted;
            }
        }
        Some(is_all_accepted)
    }
}

pub fn aggregate(aggregation: Aggregation, points: &[f64]) -> f64 {
    let each = points.iter().copied();
    rounded(match aggregation {
        _ if points.is_empty() => 0.0,
        Aggregation::Sum => each.sum(),
        Aggregation::Avg => each.sum::<f64>() / points.len() as f64,
        Aggregation::Min | Aggregation::PassFail => each.fold(f64::INFINITY, f64::min),
        Aggregation::Max => each.fold(f64::NEG_INFINITY, f64::max),
    })
}

/// So that three thirds make a whole.
fn rounded(points: f64) -> f64 {
    (points * 1e6).round() / 1e6
}

pub fn parent_of(name: &str) -> Option<&str> {
    (!name.is_empty()).then(|| name.rsplit_once('/').map_or("", |(parent, _)| parent))
}

/// The format's order of errors, the worst first.
fn mildness(verdict: Verdict) -> u8 {
    match verdict {
        Verdict::Crash | Verdict::BuildError => 0,
        Verdict::MemoryLimit => 1,
        Verdict::TimeLimit => 2,
        Verdict::OutputLimit => 3,
        Verdict::Skipped => 5,
        _ => 4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Case, Evidence, Judgement};

    /// The outcome of one group, whose cases are a digit for accepted with those points, `w` or `t`.
    fn outcome(group: Group, cases: &str) -> Option<(Verdict, f64)> {
        let record = |(index, letter): (usize, char)| {
            let verdict = match letter {
                'w' => Verdict::WrongAnswer,
                't' => Verdict::TimeLimit,
                _ => Verdict::Accepted,
            };
            let judgement = Judgement {
                score: letter.to_digit(10).map(f64::from),
                ..Judgement::<Evidence>::new(verdict, "")
            };
            Record::of(&"solver".into(), &Case::with_id(&format!("secret/{index}"), ()), judgement)
        };
        let records: Vec<Record> = cases.chars().enumerate().map(record).collect();
        let groups = [Group { name: "secret".to_owned(), cases: 3, ..group }];
        let outcome = Scoresheet::new(&groups, &Grades::new(), &records.iter().collect::<Vec<_>>())
            .outcome("secret")?;
        Some((outcome.verdict, outcome.points))
    }

    #[test]
    fn a_group_takes_its_worst_error_unless_it_stopped_before_that() {
        assert_eq!(outcome(Group::default(), "1wt"), Some((Verdict::TimeLimit, 1.0)));
        let stops = Group { stop_on_reject: true, ..Group::default() };
        assert_eq!(outcome(stops, "1w5"), Some((Verdict::WrongAnswer, 1.0)));
        let first = Group { verdict: VerdictRule::FirstError, ..Group::default() };
        assert_eq!(outcome(first, "1wt"), Some((Verdict::WrongAnswer, 1.0)));
    }

    #[test]
    fn points_add_up_as_the_group_says() {
        let points =
            [Aggregation::Sum, Aggregation::Avg, Aggregation::Min, Aggregation::Max].map(|aggregation| {
                let group = Group {
                    aggregation,
                    accept_if_any_accepted: true,
                    reject_score: 1.0,
                    ..Group::default()
                };
                outcome(group, "3w5").unwrap().1
            });
        assert_eq!(points, [9.0, 3.0, 1.0, 5.0]);
    }

    #[test]
    fn a_missing_case_or_too_many_points_leave_no_score() {
        assert_eq!(outcome(Group::default(), "11"), None);
        assert_eq!(
            outcome(Group { most: Some(2.0), ..Group::default() }, "111").unwrap().0,
            Verdict::JudgeError
        );
    }
}
