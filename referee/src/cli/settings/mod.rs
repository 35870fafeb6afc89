//! `referee.yaml`: a project's own defaults, read from the working folder. Flags win over it.

mod duel;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::class::Policy;
use crate::problem::package::{Objective, Protocol};
use crate::program::Hints;
use crate::program::languages::LanguageEntry;
use crate::store::Input;
use crate::support::files;
use crate::support::units::{MemorySize, Percentage, Span, TimeSpan};
use crate::support::yaml::{self, Count, Entries, Scalar, Switch};
use duel::DuelSettings;

pub const FILE_NAMES: [&str; 2] = ["referee.yaml", "referee.yml"];
const FORMAT: usize = 1;
pub const LARGEST_FILE: ByteSize = ByteSize::kib(64);

/// A project's own defaults, in `referee.yaml`. Flags win over them.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "settings, with keys such as `solvers` and `cases`")]
pub struct Settings {
    #[serde(alias = "Format", alias = "FORMAT")]
    #[schemars(extend("const" = FORMAT))]
    format: Option<Scalar<Count>>,
    /// Short names for solver arguments.
    #[serde(alias = "Solvers", alias = "SOLVERS")]
    pub solvers: Option<Entries<String>>,
    /// An ICPC package, or a folder of `NAME.in` and `NAME.ans` files, to judge in place of CodinDice.
    #[serde(alias = "Problem", alias = "PROBLEM")]
    pub problem: Option<PathBuf>,
    /// For a plain folder: the program that judges an answer.
    #[serde(alias = "Validator", alias = "VALIDATOR")]
    pub validator: Option<PathBuf>,
    #[serde(alias = "validator-protocol", alias = "VALIDATOR_PROTOCOL")]
    pub validator_protocol: Option<Protocol>,
    /// For a plain folder: flags for the comparison or the validator.
    #[serde(alias = "validator-flags", alias = "VALIDATOR_FLAGS")]
    pub validator_flags: Option<String>,
    /// For a plain folder whose validator gives scores: which way is better.
    #[serde(alias = "Objective", alias = "OBJECTIVE")]
    pub objective: Option<Objective>,
    /// For `stress` and `cases generate`: the program that prints an input.
    #[serde(alias = "Generator", alias = "GENERATOR")]
    pub generator: Option<String>,
    /// For `stress` and `cases generate`: a right program.
    #[serde(alias = "Solution", alias = "SOLUTION")]
    pub solution: Option<String>,
    /// The sizes to ask the generator for, such as `1-1000`.
    #[serde(alias = "Size", alias = "SIZE")]
    pub size: Option<Scalar<Span>>,
    /// For a plain folder: each suite's points, or its `max_score`, `score_aggregation` and `require_pass`.
    #[serde(alias = "Points", alias = "POINTS")]
    pub points: Option<Entries<serde_json::Value>>,
    /// For `verify`: solutions that every case must accept.
    #[serde(alias = "Right", alias = "RIGHT")]
    pub right: Option<Vec<String>>,
    /// For `verify`: solutions that some case must catch.
    #[serde(alias = "Wrong", alias = "WRONG")]
    pub wrong: Option<Vec<String>>,
    /// What the problem adds to every solver's build.
    #[serde(skip)]
    pub hints: Hints,
    /// Suite files, folders of them, or built-in suites.
    #[serde(alias = "Cases", alias = "CASES")]
    pub cases: Option<Vec<PathBuf>>,
    /// Results saved by `--json`, whose failures `run` excuses.
    #[serde(alias = "Baseline", alias = "BASELINE")]
    pub baseline: Option<PathBuf>,
    /// How much relative score a later solver may lose to the first, when `run` compares scores.
    #[serde(alias = "max-loss", alias = "MAX_LOSS")]
    pub max_loss: Option<Scalar<Percentage>>,
    /// The folder to which `run` and `bench` add their results.
    #[serde(alias = "History", alias = "HISTORY")]
    pub history: Option<PathBuf>,
    /// The folder in which `run` saves what each solver prints.
    #[serde(alias = "keep-output", alias = "KEEP_OUTPUT")]
    pub keep_output: Option<PathBuf>,
    /// CPU time per case, for suites that set none.
    #[serde(alias = "time-limit", alias = "TIME_LIMIT")]
    pub time_limit: Option<Scalar<TimeSpan>>,
    #[serde(alias = "memory-limit", alias = "MEMORY_LIMIT")]
    pub memory_limit: Option<Scalar<MemorySize>>,
    #[serde(alias = "output-limit", alias = "OUTPUT_LIMIT")]
    pub output_limit: Option<Scalar<MemorySize>>,
    #[serde(alias = "Input", alias = "INPUT")]
    pub input: Option<Input>,
    /// Whether answers are compared as CodinGame compares them.
    #[serde(alias = "Strict", alias = "STRICT")]
    pub strict: Option<Scalar<Switch>>,
    /// Languages to add, and changes to the built-in ones.
    #[serde(alias = "Languages", alias = "LANGUAGES")]
    pub languages: Option<Entries<LanguageEntry>>,
    /// How `grade` turns verdicts into marks.
    #[serde(default, alias = "Marking", alias = "MARKING")]
    pub marking: Policy,
    #[serde(alias = "Duel", alias = "DUEL")]
    duel: Option<DuelSettings>,
}

impl Settings {
    pub fn load() -> Result<Self> {
        let found: Vec<&Path> = FILE_NAMES.map(Path::new).into_iter().filter(|path| path.exists()).collect();
        ensure!(found.len() < 2, "there is both a referee.yaml and a referee.yml here: keep one");
        let Some(path) = found.first() else { return Ok(Self::default()) };
        let settings: Option<Self> =
            yaml::parse(&files::read_text(path, LARGEST_FILE)?).with_context(|| files::name_of(path))?;
        let settings = settings.unwrap_or_default();
        if let Some(Scalar(Count(format))) = settings.format {
            files::check_format(format, FORMAT).with_context(|| files::name_of(path))?;
        }
        Ok(settings)
    }

    /// The suites that the flags name or, if they name none, the project's own.
    pub fn cases_unless<'a>(&'a self, flags: &'a [PathBuf]) -> &'a [PathBuf] {
        self.cases.as_deref().filter(|_| flags.is_empty()).unwrap_or(flags)
    }

    pub fn duel(&self) -> &DuelSettings {
        self.duel.as_ref().unwrap_or(DuelSettings::NONE)
    }

    /// The file's own problem, if it names one and that is not `path`.
    pub fn problem_other_than(&self, path: &Path) -> Option<&PathBuf> {
        self.problem.as_ref().filter(|own| own.canonicalize().ok() != path.canonicalize().ok())
    }

    /// For a command that is given another problem, whose answers the file's validator cannot judge.
    /// It gives the keys that are then without effect.
    pub fn forget_problem(&mut self) -> Vec<&'static str> {
        if self.problem.take().is_some() {
            (self.generator, self.solution, self.size) = Default::default();
        }
        (self.points, self.right, self.wrong) = Default::default();
        let keys = [
            self.validator.take().map(|_| "validator"),
            self.validator_protocol.take().map(|_| "validator_protocol"),
            self.validator_flags.take().map(|_| "validator_flags"),
            self.objective.take().map(|_| "objective"),
        ];
        keys.into_iter().flatten().collect()
    }

    /// Where the answers and the validator of `problem` lie.
    pub fn problem_paths(&self) -> impl Iterator<Item = PathBuf> {
        self.problem.iter().chain(&self.validator).cloned()
    }

    /// The short names and the arguments that they stand for.
    pub fn solvers(&self) -> &[(String, String)] {
        self.solvers.as_ref().map_or(&[], |solvers| &solvers.0)
    }
}
