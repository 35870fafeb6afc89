//! The one plain record of a run. It is what `--json` saves, and all that a report may read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::bench::Bench;
use super::marking::is_default;
use super::problem::{PackageInfo, ProblemInfo};
use super::wire::{self, SavedCase, SavedRecord};
use super::{Comparison, Conditions, Machine, Marking, Part, Student};
use crate::model::{CaseContent, Millis, Record, Tally, Verdict};
use crate::support::exit::Exit;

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
    pub machine: Option<Machine>,
    pub conditions: Option<Conditions>,
    /// Under `grade`: the share of a case's credit that `not-shortest` earns, from 0 to 1.
    #[serde(default)]
    pub partial_credit: f64,
    /// Under `grade`: the marking policy, if there was one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marking: Marking,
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
        let lost_points =
            self.baseline.iter().flat_map(|gate| &gate.changes).any(|change| change.points.is_some());
        let of_gate = if lost_points { Exit::Failure } else { Exit::Success };
        if self.interrupted { Exit::Interrupted } else { of_results.max(of_gate) }
    }
}
