//! The verdict gate: what changed since earlier results. A failure that they already had is excused.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CaseInfo, Results, SolverInfo};
use crate::model::{Evidence, Judgement, Record, Verdict};
use crate::support::files;
use crate::support::text::{excerpt, list};

/// A solver and a case.
type Pair = (Arc<str>, Arc<str>);

/// Earlier verdicts, lined up with the run that they are to be compared with.
pub struct Baseline {
    file: String,
    /// Each with its points, if the problem gives any.
    verdicts: HashMap<Pair, (Verdict, Option<f64>)>,
    gone: Vec<Change>,
}

/// How results differ from a baseline.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Comparison {
    pub file: String,
    /// Every result but those that were accepted both times with the same points, the worst kind first.
    pub changes: Vec<Change>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub kind: ChangeKind,
    pub case: Arc<str>,
    pub solver: Arc<str>,
    pub was: Option<Verdict>,
    pub now: Option<Verdict>,
    /// For an accepted answer whose points changed: those before and now, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<[String; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    /// It was accepted, and no longer is or earns worse points. This fails the gate.
    Broke,
    /// It is not in the baseline, and is not accepted. This fails the gate.
    NewFailure,
    Fixed,
    /// It was accepted, and now earns better points.
    Improved,
    New,
    /// It is in the baseline, and not in this run.
    Gone,
    KnownFailure,
}

impl Baseline {
    /// Solvers are matched by name, unless each side has just one. A case whose content has changed is new.
    pub fn read(path: &Path, solvers: &[Arc<str>], cases: &[CaseInfo]) -> Result<Self> {
        let (file, earlier) = (files::name_of(path), Results::read(path)?);
        let renamed = solvers.first().filter(|_| solvers.len() == 1 && earlier.solvers.len() == 1);
        let contents: HashMap<&str, _> = cases.iter().map(|case| (&*case.id, &case.content)).collect();
        let is_kept =
            |old: &&CaseInfo| contents.get(&*old.id).is_some_and(|new| new.agrees_with(&old.content));
        let kept: HashSet<&str> = earlier.cases.iter().filter(is_kept).map(|case| &*case.id).collect();
        let names: HashSet<&Arc<str>> = solvers.iter().collect();

        let (mut verdicts, mut gone) = (HashMap::new(), Vec::new());
        // A judge-error says nothing about the solver, so it excuses nothing.
        for record in earlier.results.iter().filter(|record| record.verdict != Verdict::JudgeError) {
            let (solver, case) = (renamed.unwrap_or(&record.solver).clone(), record.case.clone());
            if names.contains(&solver) && kept.contains(&*case) {
                verdicts.insert((solver, case), (record.verdict, record.score));
            } else {
                gone.push(Change {
                    kind: ChangeKind::Gone,
                    case,
                    solver,
                    was: Some(record.verdict),
                    now: None,
                    points: None,
                });
            }
        }
        ensure!(
            !verdicts.is_empty(),
            "the baseline {file} matches nothing in this run: it has {}",
            describe(&earlier)
        );
        Ok(Self { file, verdicts, gone })
    }

    /// For a run that leaves cases out on purpose.
    pub fn overlook_what_is_gone(&mut self) {
        self.gone.clear();
    }

    pub fn excuses(&self, record: &Record) -> bool {
        let was = self.verdicts.get(&(record.solver.clone(), record.case.clone()));
        was.is_some_and(|(was, _)| *was != Verdict::Accepted)
            && !matches!(record.verdict, Verdict::Accepted | Verdict::JudgeError)
    }

    pub fn compare(&self, results: &Results) -> Comparison {
        let changes =
            results.results.iter().filter_map(|record| self.change_in(record, results.problem.minimises()));
        let mut changes: Vec<Change> = changes.chain(self.gone.iter().cloned()).collect();
        changes.sort();
        Comparison { file: self.file.clone(), changes }
    }

    fn change_in(
        &self,
        Record { solver, case, verdict, score, .. }: &Record,
        minimises: bool,
    ) -> Option<Change> {
        let (was, old_score) = self.verdicts.get(&(solver.clone(), case.clone())).copied().unzip();
        let scores = old_score.flatten().zip(*score).filter(|(old, new)| old != new);
        let is_worse = scores.map(|(old, new)| if minimises { new > old } else { new < old });
        let in_words = |score: f64| format!("{score} {}", if score == 1.0 { "point" } else { "points" });
        let points = scores.map(|(old, new)| [old, new].map(in_words));
        let kind = match (was, verdict) {
            _ if is_worse == Some(true) => ChangeKind::Broke,
            (Some(Verdict::Accepted), Verdict::Accepted) if is_worse == Some(false) => ChangeKind::Improved,
            (_, Verdict::JudgeError) | (Some(Verdict::Accepted), Verdict::Accepted) => return None,
            (Some(Verdict::Accepted), _) => ChangeKind::Broke,
            (Some(_), Verdict::Accepted) => ChangeKind::Fixed,
            (Some(_), _) => ChangeKind::KnownFailure,
            (None, Verdict::Accepted) => ChangeKind::New,
            (None, _) => ChangeKind::NewFailure,
        };
        Some(Change { kind, case: case.clone(), solver: solver.clone(), was, now: Some(*verdict), points })
    }
}

fn describe(results: &Results) -> String {
    if results.results.is_empty() {
        return "no results".to_owned();
    }
    let solvers = list(results.solvers.iter().map(|solver| &solver.name));
    let cases = list(results.cases.iter().take(10).map(|case| &case.id));
    format!("results of {} on cases such as {}", excerpt(&solvers, 100), excerpt(&cases, 100))
}

impl Comparison {
    pub fn has_regression(&self) -> bool {
        self.changes.iter().any(|change| matches!(change.kind, ChangeKind::Broke | ChangeKind::NewFailure))
    }

    /// Orders the changes that several files had. What was gone from one of them, another may have run.
    pub(super) fn tidy(&mut self, records: &[Record]) {
        self.changes.sort();
        self.changes.dedup();
        let is_new = |change: &&Change| change.was.is_none();
        let mut matched: HashSet<(&str, &str)> = records.iter().map(|r| (&*r.solver, &*r.case)).collect();
        for change in self.changes.iter().filter(is_new) {
            matched.remove(&(&*change.solver, &*change.case));
        }
        let is_kept =
            |change: &&Change| change.now.is_some() || !matched.contains(&(&*change.solver, &*change.case));
        self.changes = self.changes.iter().filter(is_kept).cloned().collect();
    }
}

impl Results {
    /// The verdicts and points alone, which stay the same from one run of a solver to the next.
    pub fn as_baseline(&self) -> Self {
        let verdict_alone = |record: &Record| {
            let judgement =
                Judgement { score: record.score, ..Judgement::<Evidence>::new(record.verdict, "") };
            Record::new(&record.solver, &record.case, judgement)
        };
        Self {
            machine: None,
            baseline: None,
            scores: None,
            max_loss: None,
            solvers: self
                .solvers
                .iter()
                .map(|solver| SolverInfo { build_log: None, ..solver.clone() })
                .collect(),
            results: self.results.iter().map(verdict_alone).collect(),
            ..self.clone()
        }
    }

    /// Whether `path` holds a baseline that these results would not change.
    pub fn match_baseline(&self, path: &Path) -> bool {
        let text = |results: &Self| serde_json::to_string(&results.as_baseline()).ok();
        path.is_file() && Self::read(path).is_ok_and(|saved| text(&saved) == text(self))
    }

    /// A test for whether a record is a failure that the baseline, or a gate's old solver, already had.
    pub fn known_failures(&self) -> impl Fn(&Record) -> bool {
        let changes = self.baseline.iter().flat_map(|comparison| &comparison.changes);
        let known: HashSet<(&str, &str)> = changes
            .filter(|change| change.kind == ChangeKind::KnownFailure)
            .map(|change| (&*change.solver, &*change.case))
            .collect();
        let is_left_out = |record: &Record| {
            let is_old = self.solvers.first().is_some_and(|old| old.name == record.solver);
            (is_old || record.verdict != Verdict::BuildError)
                && self.bench.as_ref().is_some_and(|bench| bench.left_out.contains(&record.case))
        };
        let excused = self.excused_by_score_gate();
        move |record| {
            known.contains(&(&*record.solver, &*record.case))
                || is_left_out(record)
                || excused.contains(&*record.case)
        }
    }
}
