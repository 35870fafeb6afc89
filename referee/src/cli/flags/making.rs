//! The programs that make the cases of a user's own problem. `stress` and `cases generate` share them.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::{LimitFlags, PackageFlags};
use crate::cli::progress;
use crate::cli::settings::Settings;
use crate::problem::package::making::{Equipment, Workshop};
use crate::support::units::Span;
use crate::support::{console, files};

#[derive(clap::Args)]
#[command(next_help_heading = "Your own problem")]
pub struct MakingFlags {
    /// A program that is called with SEED SIZE, and prints one input
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<String>,
    /// A right program, whose output is the answer
    #[arg(long, value_name = "PROGRAM")]
    solution: Option<String>,
    /// The sizes to ask the generator for [default: 1-100, or 1-1000 for stress]
    #[arg(long, value_name = "N|A-B")]
    size: Option<Span>,
    /// A package or a folder whose limits and validators apply
    #[arg(long, value_name = "PATH")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    package: PackageFlags,
}

impl MakingFlags {
    /// The folder or zip that the flag or the settings name.
    pub fn problem(&self, settings: &Settings) -> Option<PathBuf> {
        self.problem.clone().or(settings.problem.clone())
    }

    /// The generator and the solution. A `--solution` alone writes answers, so it then gets no generator.
    pub fn programs(&self, settings: &Settings, needs_generator: bool) -> [Option<String>; 2] {
        let wants_generator = needs_generator || self.solution.is_none() || self.size.is_some();
        let settings = self.that_apply(settings);
        let generator = settings.and_then(|own| own.generator.clone()).filter(|_| wants_generator);
        [self.generator.clone().or(generator), self.solution.clone().or_else(|| settings?.solution.clone())]
    }

    /// One problem's solution must not write the answers of another.
    fn that_apply<'a>(&self, settings: &'a Settings) -> Option<&'a Settings> {
        self.problem.as_ref().and_then(|path| settings.problem_other_than(path)).is_none().then_some(settings)
    }

    pub fn has_size(&self) -> bool {
        self.size.is_some()
    }

    pub fn sizes(&self, settings: &Settings) -> Option<Span> {
        self.size.or_else(|| Some(self.that_apply(settings)?.size?.0))
    }

    /// Reads the problem, which may lack cases and answers or not exist yet, and builds `programs`.
    pub fn workshop(
        &self,
        problem: Option<&Path>,
        [generator, solution]: &[Option<String>; 2],
        limits: &LimitFlags,
        settings: &mut Settings,
        patience: fn(Duration) -> Duration,
        jobs: NonZeroUsize,
    ) -> Result<Workshop<'static>> {
        if problem.is_none() {
            settings.problem = None;
        }
        let path = problem.map_or_else(|| files::cache_folder("no-cases"), |path| Ok(path.to_owned()))?;
        let (problem, builder) = self.package.open_unfinished(&path, limits, settings)?;
        problem.package.note_on_template().inspect(|note| console::note(note));
        let conditions = limits.conditions(settings);
        let equipment = Equipment {
            generator: generator.as_deref(),
            solution: solution.as_deref(),
            builder,
            patience: patience(conditions.time_limit_for(None)),
            conditions,
            jobs,
        };
        let workshop = Workshop::new(problem, equipment, &progress::show)?;
        for why in workshop.skipped_validators() {
            console::warn(format_args!("inputs are not checked by {why}"));
        }
        Ok(workshop)
    }
}
