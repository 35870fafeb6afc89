//! How solvers are run and judged, and how long the reference may search.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Result, ensure};
use reference_solver::codindice::{Budget, command};

use super::{NamedProgram, ParamFlags, ProgramFlags};
use crate::cli::settings::Settings;
use crate::model::{Millis, Suite};
use crate::problem::codindice::CodinDice;
use crate::problem::codindice::judge::Reading;
use crate::program::{Program, ProgramBuilder};
use crate::store::{Conditions, Input};
use crate::support::interrupt;
use crate::support::units::{MemorySize, TimeSpan};
use crate::support::yaml::{Scalar, Switch};

const REFERENCE: &str = "reference";
const TIME_LIMIT: Duration = Duration::from_secs(2);
const OUTPUT_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// CPU time per case [default: the suite's or the package's, or else 2s]
    #[arg(long, value_name = "TIME")]
    time_limit: Option<TimeSpan>,
    /// What a solver may print on one case [default: 1MiB, or what the problem needs]
    #[arg(long, value_name = "SIZE")]
    output_limit: Option<MemorySize>,
    #[command(flatten)]
    pub programs: ProgramFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct JudgingFlags {
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    /// What solvers get on stdin [default: text]
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        hide_possible_values = true,
        value_name = "text|yaml",
        help_heading = "Answers"
    )]
    input: Option<Input>,
    /// Refuse CRLF, lower case, extra spaces and blank lines, as CodinGame does
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true, value_name = "BOOL", help_heading = "Answers")]
    strict: Option<bool>,
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// How long the reference may search a board before it is undecided
    #[arg(long, value_name = "TIME", default_value = "30s")]
    search_limit: TimeSpan,
}

impl LimitFlags {
    /// The limit for every case, if anything sets one.
    pub fn time_limit(&self, settings: &Settings) -> Option<Duration> {
        self.time_limit.or(settings.time_limit.map(|limit| limit.0)).map(|limit| limit.0)
    }

    pub fn conditions(&self, settings: &Settings) -> Conditions {
        let output_limit = self.output_limit.or(settings.output_limit.map(|limit| limit.0));
        Conditions {
            time_limit_ms: self.time_limit.map(|limit| Millis(limit.0)),
            default_time_limit_ms: Millis(
                settings.time_limit.map_or(TIME_LIMIT, |Scalar(TimeSpan(limit))| limit),
            ),
            memory_limit_bytes: self.programs.memory_bytes(settings),
            output_limit_bytes: output_limit.map_or(OUTPUT_BYTES, |size| size.0),
            input: Input::Text,
            strict: false,
            sandbox: self.programs.sandbox(),
        }
    }
}

impl JudgingFlags {
    pub fn conditions(&self, settings: &Settings) -> Conditions {
        Conditions {
            input: self.input.or(settings.input).unwrap_or(Input::Text),
            strict: self.strict.or(settings.strict.map(|Scalar(Switch(strict))| strict)).unwrap_or(false),
            ..self.limits.conditions(settings)
        }
    }

    pub fn codindice(&self, settings: &Settings, jobs: NonZeroUsize) -> CodinDice {
        let Conditions { input, strict, .. } = self.conditions(settings);
        let reading = if strict { Reading::Strict } else { Reading::Lenient };
        CodinDice { input, reading, search: self.search.budget(jobs) }
    }

    /// As [`ParamFlags::solvers`] and [`JudgingFlags::build`], for a command without variants.
    pub fn solvers<T>(
        &self,
        arguments: &[String],
        settings: &Settings,
        suites: &[Suite<T>],
    ) -> Result<Vec<Program>> {
        self.build(&named_solvers(arguments, settings), settings, suites)
    }

    pub fn build<T>(
        &self,
        solvers: &[NamedProgram],
        settings: &Settings,
        suites: &[Suite<T>],
    ) -> Result<Vec<Program>> {
        let case_files = suites.iter().filter_map(|suite| suite.path.clone());
        self.build_with(&self.limits.programs.builder(settings, case_files)?, solvers, settings)
    }

    pub fn build_with(
        &self,
        builder: &ProgramBuilder,
        solvers: &[NamedProgram],
        settings: &Settings,
    ) -> Result<Vec<Program>> {
        let flags = &self.limits.programs;
        let input = if self.conditions(settings).input == Input::Yaml { "yaml" } else { "text" };
        let memory = flags.memory_bytes(settings).max(command::LEAST_MEMORY.as_u64()).to_string();
        // The run's own time limit is the one that counts, and its jobs have the other cores.
        let solve =
            ["solve", "--input", input, "--time-limit", "1day", "--threads", "1", "--memory-limit", &memory]
                .map(String::from);
        NamedProgram::build_all(solvers, settings, builder, |name| {
            ensure!(
                name != REFERENCE || settings.problem.is_none(),
                "name a solver: the reference solves only CodinDice (`referee verify` runs a package's own submissions)"
            );
            Ok((name == REFERENCE).then(|| solve.to_vec()))
        })
    }
}

impl ParamFlags {
    /// The variants of the solvers that `arguments` name.
    pub fn solvers(&self, arguments: &[String], settings: &Settings) -> Result<Vec<NamedProgram>> {
        self.variants(named_solvers(arguments, settings), |argument| argument == REFERENCE)
    }
}

/// The solvers that `arguments` name or, with none, those of the settings, or else the reference.
fn named_solvers(arguments: &[String], settings: &Settings) -> Vec<NamedProgram> {
    let mut words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    if words.is_empty() {
        words.extend(settings.solvers().iter().map(|(name, _)| name.as_str()));
    }
    if words.is_empty() {
        words.push(REFERENCE);
    }
    words.into_iter().map(|word| NamedProgram::new(word, settings.solvers())).collect()
}

impl SearchFlags {
    /// The budget of each of `jobs` searches that may run at once. They share the memory of two.
    pub fn budget(&self, jobs: NonZeroUsize) -> Budget {
        let mut budget = Budget::default();
        budget.time = Some(self.search_limit.0);
        budget.memory_bytes = budget.memory_bytes.min(2 * budget.memory_bytes / jobs.get().min(16));
        budget.stop = Some(interrupt::flag());
        budget
    }
}
