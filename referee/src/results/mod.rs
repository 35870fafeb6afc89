//! The one plain record of a run. It is what `--json` saves, and all that a report may read.

mod baseline;
pub mod bench;
pub mod duel;
mod merge;
mod part;
mod record;
mod rerun;
mod saved;
pub mod score;
mod setting;
mod shard;

use std::collections::HashMap;
use std::sync::Arc;

use reference_solver::codindice::Die;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use crate::model::{Tally, Verdict};
pub use baseline::{Baseline, ChangeKind, Comparison};
pub use merge::merge;
pub use part::Part;
pub use record::{Millis, Position, Record};
pub use saved::Saved;
pub use setting::{Conditions, Input, Machine};
pub use shard::Shard;

use self::bench::Bench;
use crate::case::{self, Suite};
use crate::support::exit::Exit;

pub const FORMAT: u32 = 1;

/// The results of judging solvers on CodinDice cases.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Results {
    /// The version of this format.
    #[schemars(extend("const" = FORMAT))]
    pub format: u32,
    #[serde(default)]
    pub command: Command,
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
    #[serde(default)]
    pub solvers: Vec<SolverInfo>,
    #[serde(default)]
    pub suites: Vec<SuiteInfo>,
    #[serde(default)]
    pub cases: Vec<CaseInfo>,
    /// In the order of `cases`, and within a case in the order of `solvers`.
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

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct SolverInfo {
    pub name: Arc<str>,
    /// The language that it was built from, if it came as source.
    pub language: Option<String>,
    /// What the suites' time limits were multiplied by, for its language.
    pub time_factor: f64,
    /// Why it could not be run at all.
    pub problem: Option<String>,
    /// What the compiler printed, if the build failed.
    pub build_log: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SuiteInfo {
    pub name: String,
    pub weight: f64,
    pub hidden: bool,
    /// CPU time per case, before a language's factor.
    pub time_limit_ms: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CaseInfo {
    pub id: Arc<str>,
    /// Empty if the board is not known.
    #[serde(default, with = "case::dice")]
    #[schemars(with = "Vec<case::dice::DieEntry>")]
    pub dice: Vec<Die>,
    /// Under `grade`: whether the case itself is at fault, and so counts for nobody.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub void: bool,
}

/// One solver's records, in the order of the cases.
pub struct SolverRecords<'a> {
    pub solver: &'a SolverInfo,
    pub records: Vec<&'a Record>,
}

impl CaseInfo {
    pub fn all_in(suites: &[Suite]) -> Vec<Self> {
        let cases = suites.iter().flat_map(|suite| &suite.cases);
        cases
            .map(|case| Self { id: case.id.clone(), dice: case.puzzle.dice().to_vec(), void: false })
            .collect()
    }
}

impl Results {
    /// The frame of a run, with no results yet.
    pub fn new(
        command: Command,
        conditions: &Conditions,
        solvers: Vec<SolverInfo>,
        suites: &[Suite],
    ) -> Self {
        let suite_info = |suite: &Suite| SuiteInfo {
            name: suite.name.clone(),
            weight: suite.weight,
            hidden: suite.hidden,
            time_limit_ms: Some(Millis(conditions.time_limit_for(suite.time_limit))),
        };
        Self {
            format: FORMAT,
            command,
            machine: Some(Machine::this_one()),
            conditions: Some(conditions.clone()),
            solvers,
            suites: suites.iter().map(suite_info).collect(),
            cases: CaseInfo::all_in(suites),
            ..Self::default()
        }
    }

    pub fn by_solver(&self) -> Vec<SolverRecords<'_>> {
        let mut records: HashMap<&str, Vec<&Record>> = HashMap::new();
        for record in &self.results {
            records.entry(&record.solver).or_default().push(record);
        }
        let take = |solver: &'_ SolverInfo| records.remove(&*solver.name).unwrap_or_default();
        self.solvers
            .iter()
            .zip(self.solvers.iter().map(take))
            .map(|(solver, records)| SolverRecords { solver, records })
            .collect()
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
        if self.interrupted { Exit::Interrupted } else { of_results }
    }
}
