//! The one plain record of a run. It is what `--json` saves, and all that a report may read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::history::Stamp;
use super::marking::is_default;
use super::merit::Solution;
use super::problem::{PackageInfo, ProblemInfo};
use super::scores::{ScoreGate, Scores};
use super::wire::{self, SavedCase, SavedRecord};
use super::{Comparison, Conditions, Machine, Marking, Part, Student};
use crate::model::{CaseContent, Millis, Record, Tally, Verdict};
use crate::support::exit::Exit;
use crate::support::text::list;

pub const FORMAT: u32 = 1;

/// The results of judging solvers on cases.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    /// The version of this format.
    #[schemars(extend("const" = FORMAT))]
    pub format: u32,
    #[serde(default)]
    pub command: Command,
    /// The problem, unless it is CodinDice.
    #[serde(default, skip_serializing_if = "ProblemInfo::is_codindice", with = "wire::problem")]
    #[schemars(with = "Option<PackageInfo>")]
    pub problem: ProblemInfo,
    /// Whether the run was stopped early. Cases that it did not finish have no result.
    #[serde(default)]
    pub interrupted: bool,
    /// Present if these are only some shards of a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// Under `--history`: when the run was made, and from what.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<Stamp>,
    pub machine: Option<Machine>,
    pub conditions: Option<Conditions>,
    /// Under `grade`: the share of a case's credit that `not-shortest` earns, from 0 to 1.
    #[serde(default)]
    pub partial_credit: f64,
    /// Under `grade`: the marking policy, if there was one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marking: Marking,
    /// Under `grade`: the teacher's own solution, if the policy measures against it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Solution>,
    #[serde(default)]
    pub solvers: Vec<SolverInfo>,
    #[serde(default)]
    pub suites: Vec<SuiteInfo>,
    #[serde(default)]
    #[schemars(with = "Vec<SavedCase>")]
    pub cases: Vec<CaseInfo>,
    /// In the order of `cases`, and within a case in the order of `solvers`.
    #[schemars(with = "Vec<SavedRecord>")]
    pub results: Vec<Record>,
    /// Under `bench`: every time that was taken. `results` then holds the medians.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bench: Option<Bench>,
    /// Under `--max-loss`: how much relative score a later solver may lose to the first, as a share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_loss: Option<f64>,
    /// Under `run`, if cases have scores: the solvers compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Scores>,
    /// Under `--baseline`: what changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    #[default]
    Run,
    Grade,
    Bench,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct SolverInfo {
    pub name: Arc<str>,
    /// The language that it was built from, if it came as source.
    pub language: Option<String>,
    /// What the suites' time limits were multiplied by, for its language.
    pub time_factor: f64,
    /// Why it could not be run at all.
    #[serde(rename = "problem")]
    pub build_error: Option<String>,
    /// What the compiler printed, if the build failed.
    pub build_log: Option<String>,
    /// The file that was run, if it came as source or among other files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// Why the referee could not judge it, and what to do. It then has no score. The student may read this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<String>,
    /// Under `grade`: who handed it in and when, and what the teacher decided.
    #[serde(default, skip_serializing_if = "is_default")]
    pub student: Student,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SuiteInfo {
    pub name: String,
    pub weight: f64,
    pub hidden: bool,
    /// CPU time per case, before a language's factor.
    pub time_limit_ms: Option<Millis>,
}

#[derive(Debug, Clone)]
pub struct CaseInfo {
    pub id: Arc<str>,
    pub suite: Arc<str>,
    pub content: CaseContent,
    /// Under `grade`: whether the case itself is at fault, and so counts for nobody.
    pub void: bool,
}

/// One solver's records, in the order of the cases, and their totals.
pub struct SolverRecords<'a> {
    pub solver: &'a SolverInfo,
    pub records: Vec<&'a Record>,
    pub tally: Tally,
}

impl SuiteInfo {
    /// Its name, and whether it is hidden.
    pub fn label(&self) -> String {
        format!("{}{}", self.name, if self.hidden { " (hidden)" } else { "" })
    }
}

impl<'a> SolverRecords<'a> {
    pub fn new(solver: &'a SolverInfo, records: Vec<&'a Record>) -> Self {
        Self { solver, tally: Tally::of(records.iter().copied()), records }
    }
}

impl Results {
    pub fn by_solver(&self) -> Vec<SolverRecords<'_>> {
        let mut records: HashMap<&str, Vec<&Record>> = HashMap::new();
        for record in &self.results {
            records.entry(&record.solver).or_default().push(record);
        }
        let own = |solver: &SolverInfo| records.remove(&*solver.name).unwrap_or_default();
        self.solvers
            .iter()
            .zip(self.solvers.iter().map(own))
            .map(|(solver, own)| SolverRecords::new(solver, own))
            .collect()
    }

    /// The ids of the cases on which some solver was not accepted, or that an interruption left without a result.
    pub fn failed_cases(&self) -> HashSet<&str> {
        let mut accepted: HashMap<&str, usize> = HashMap::new();
        let mut failed = HashSet::new();
        for record in &self.results {
            if record.verdict == Verdict::Accepted {
                *accepted.entry(&record.case).or_default() += 1;
            } else {
                failed.insert(&*record.case);
            }
        }
        let ids = self.cases.iter().map(|case| &*case.id);
        failed.extend(ids.filter(|id| self.interrupted && accepted.get(id) != Some(&self.solvers.len())));
        failed
    }

    /// Whether the verdict gate or the score gate rules on them.
    pub fn is_gated(&self) -> bool {
        self.command == Command::Run && (self.baseline.is_some() || self.max_loss.is_some())
    }

    /// Why these results cannot pass a gate, whatever they hold.
    pub fn why_incomplete(&self) -> Option<String> {
        if self.interrupted {
            return Some("the run was interrupted".to_owned());
        }
        if let Some(part) = &self.part {
            return Some(format!("this is only shard {}", list(&part.shards)));
        }
        let unjudged = self.results.iter().find(|record| record.verdict == Verdict::JudgeError)?;
        Some(format!("{} could not be judged", unjudged.case))
    }

    /// A fault of the referee's outranks a solver's, since it leaves the run incomplete.
    pub fn exit(&self) -> Exit {
        let is_known = self.known_failures();
        let of_record = |record: &Record| match record.verdict {
            Verdict::JudgeError => Exit::Undecided,
            Verdict::Accepted => Exit::Success,
            _ if self.command == Command::Grade || is_known(record) => Exit::Success,
            _ => Exit::Failure,
        };
        let of_results = match &self.bench {
            Some(bench) => bench.exit(self),
            None => self.results.iter().map(of_record).max().unwrap_or(Exit::Success),
        };
        let has_regression =
            self.command == Command::Run && self.baseline.as_ref().is_some_and(Comparison::has_regression);
        let fails_a_gate = has_regression || self.score_rulings().any(ScoreGate::fails);
        let of_gate = if fails_a_gate { Exit::Failure } else { Exit::Success };
        if self.interrupted { Exit::Interrupted } else { of_results.max(of_gate) }
    }
}
