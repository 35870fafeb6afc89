//! Which problem is judged, if it is not CodinDice.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::programs::resolve_all;
use super::{LimitFlags, SelectionFlags};
use crate::cli::outputs::Outputs;
use crate::cli::progress;
use crate::cli::settings::{self, Settings};
use crate::problem::package::verify::NamedSolutions;
use crate::problem::package::{FolderOptions, Objective, Package, PackageProblem, Protocol, Trials};
use crate::program::ProgramBuilder;
use crate::store::Input;
use crate::support::text::list;
use crate::support::units::{self, MemorySize, TimeSpan};
use crate::support::yaml::{Scalar, Switch};
use crate::support::{console, interrupt};

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemFlags {
    /// Judge this problem, and not CodinDice: an ICPC package, a folder of NAME.in and NAME.ans files, or a contest's tools
    #[arg(long, value_name = "PATH", conflicts_with_all = ["cases", "input", "strict"])]
    problem: Option<PathBuf>,
    #[command(flatten)]
    package: PackageFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct PackageFlags {
    /// For a plain folder: the program that judges an answer [default: compare the tokens]
    #[arg(long, value_name = "PATH")]
    validator: Option<PathBuf>,
    /// How that program is called: icpc, testlib, interactive, atcoder or atcoder-tester [default: icpc]
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true)]
    validator_protocol: Option<Protocol>,
    /// For a plain folder: flags for the comparison or the validator, as in 'float_tolerance 1e-6'
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    validator_flags: Option<String>,
    /// For a plain folder: its validator gives scores, and this way is better
    #[arg(long, value_name = "max|min", ignore_case = true, hide_possible_values = true)]
    objective: Option<Objective>,
}

impl ProblemFlags {
    /// `None` for CodinDice. The problem's limits and hints go into `settings`, so that flags still win over them.
    pub fn open(
        &self,
        selection: &SelectionFlags,
        limits: &LimitFlags,
        settings: &mut Settings,
        outputs: Outputs,
        jobs: NonZeroUsize,
    ) -> Result<Option<PackageProblem>> {
        if !selection.cases.is_empty() {
            settings.forget_problem();
        }
        let Some(path) = self.problem.clone().or(settings.problem.clone()) else {
            let FolderOptions { validator, protocol, flags, objective, .. } = self.package.options(settings);
            ensure!(
                settings.points.is_none(),
                "`points` in referee.yaml needs --problem: CodinDice's suites have weights"
            );
            ensure!(objective.is_none(), "--objective needs --problem: CodinDice has no scores");
            ensure!(
                validator.is_none() && protocol.is_none() && flags.is_empty(),
                "the validator settings need --problem"
            );
            return Ok(None);
        };
        ensure!(
            self.problem.is_some() || settings.cases.is_none(),
            "referee.yaml has both `problem` and `cases`, which is for CodinDice: keep one"
        );
        let (problem, builder) = self.package.open(&path, limits, settings, outputs)?;
        limits.infer_time_limit(&problem, &builder, settings, jobs)?;
        Ok(Some(problem))
    }
}

impl LimitFlags {
    /// Unless something sets a time limit, `settings` gets the one that the package's submissions call for.
    pub fn infer_time_limit(
        &self,
        problem: &PackageProblem,
        builder: &ProgramBuilder,
        settings: &mut Settings,
        jobs: NonZeroUsize,
    ) -> Result<()> {
        let trials = Trials {
            problem,
            builder,
            conditions: self.conditions(settings),
            jobs,
            listener: &progress::show,
        };
        if self.time_limit(settings).is_none()
            && let Some(limit) = trials.inferred_time_limit()?
        {
            let shown = units::time(limit);
            console::note(format_args!("the time limit is {shown}, inferred from the package's submissions"));
            settings.time_limit = Some(Scalar(TimeSpan(limit)));
        }
        Ok(())
    }
}

impl PackageFlags {
    /// Reads the package, checks that no output would replace a case, and builds its validators.
    pub fn open(
        &self,
        path: &Path,
        limits: &LimitFlags,
        settings: &mut Settings,
        outputs: Outputs,
    ) -> Result<(PackageProblem, ProgramBuilder)> {
        self.read(path, limits, settings, outputs, false)
    }

    /// As [`Self::open`], for a problem whose cases are being made.
    pub fn open_unfinished(
        &self,
        path: &Path,
        limits: &LimitFlags,
        settings: &mut Settings,
    ) -> Result<(PackageProblem, ProgramBuilder)> {
        self.read(path, limits, settings, Outputs::default(), true)
    }

    fn read(
        &self,
        path: &Path,
        limits: &LimitFlags,
        settings: &mut Settings,
        outputs: Outputs,
        is_unfinished: bool,
    ) -> Result<(PackageProblem, ProgramBuilder)> {
        // Caught before a zip is unpacked, so that Ctrl-C leaves none of it behind.
        interrupt::catch()?;
        let other = settings.problem_other_than(path).cloned();
        if let Some(other) = other.as_ref().filter(|_| settings.points.is_some()) {
            console::warn(format_args!(
                "referee.yaml gives points to {} alone, so {} is judged without them",
                other.display(),
                path.display()
            ));
        }
        let forgotten = other.map(|other| (other, settings.forget_problem()));
        let options = FolderOptions { is_unfinished, ..self.options(settings) };
        let package = Package::read(path, &options)?;
        if let Some((other, keys)) = forgotten
            && !package.has_validator()
            && (keys.contains(&"validator") || !keys.is_empty() && options.flags.is_empty())
        {
            let flags = list(keys.iter().map(|key| format!("--{}", key.replace('_', "-"))));
            console::warn(format_args!(
                "referee.yaml sets {} for {} alone, so {} is judged without, and right answers may fail: pass {flags} \
                 if it needs the same",
                list(&keys),
                other.display(),
                path.display()
            ));
        }
        warn_of_unread_settings(path, settings);
        outputs
            .reading(package.files())
            .reading([path, &path.join(".timelimit")])
            .reading(&options.validator)
            .check()?;

        let own = package.limits();
        let size = |bytes| Scalar(MemorySize(bytes));
        settings.problem = Some(path.to_owned());
        settings.validator = options.validator;
        settings.time_limit = own.time.map(|time| Scalar(TimeSpan(time))).or(settings.time_limit);
        settings.memory_limit =
            own.memory_bytes.map(size).or(settings.memory_limit).or(package.usual_memory_bytes().map(size));
        settings.output_limit =
            own.output_bytes.map(size).or(settings.output_limit).or(Some(size(package.usual_output_bytes())));
        settings.hints = package.hints.clone();
        package.notes.iter().for_each(console::note);
        let too_long = package.check_output_limit(limits.conditions(settings).output_limit_bytes);
        package.warnings.iter().chain(&too_long).for_each(console::warn);

        let builder = limits.programs.builder(settings, [])?;
        Ok((PackageProblem::build(package, &builder)?, builder))
    }

    /// The programs that a problem is to be verified with. No built-in name stands for one.
    pub fn solutions(
        right: &[String],
        wrong: &[String],
        settings: &Settings,
        builder: &ProgramBuilder,
    ) -> Result<NamedSolutions> {
        let resolve = |arguments| resolve_all(arguments, settings, builder, |_| Ok(None));
        Ok(NamedSolutions { right: resolve(right)?, wrong: resolve(wrong)? })
    }

    fn options(&self, settings: &Settings) -> FolderOptions {
        let flags = self.validator_flags.as_ref().or(settings.validator_flags.as_ref());
        FolderOptions {
            validator: self.validator.clone().or(settings.validator.clone()),
            points: settings.points.clone().map(|points| points.0),
            protocol: self.validator_protocol.or(settings.validator_protocol),
            objective: self.objective.or(settings.objective),
            flags: flags.iter().flat_map(|flags| flags.split_whitespace()).map(str::to_owned).collect(),
            is_unfinished: false,
        }
    }
}

fn warn_of_unread_settings(problem: &Path, settings: &Settings) {
    if settings.strict.is_some_and(|Scalar(Switch(strict))| strict) || settings.input == Some(Input::Yaml) {
        console::warn(
            "`strict` and `input` in referee.yaml are for CodinDice, and change nothing in this problem",
        );
    }
    let is_working_folder = problem.canonicalize().ok() == Path::new(".").canonicalize().ok();
    for file in settings::FILE_NAMES.map(|name| problem.join(name)) {
        if !is_working_folder && file.is_file() {
            console::warn(format_args!(
                "{} is passed over: settings are read from the working folder alone",
                file.display()
            ));
        }
    }
}
