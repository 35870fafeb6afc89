//! The teacher's own solution, against which `grade` measures quality and speed.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{JudgingFlags, NamedProgram};
use crate::cli::settings::Settings;
use crate::model::{Record, Suite, Tally, Verdict};
use crate::program::{Program, ProgramBuilder};
use crate::runner::{Harness, Matrix, Policy, Problem, ResultCache, Valgrind};
use crate::store::Marking;
use crate::store::bench::Clock;
use crate::store::merit::{Solution, SpeedRule};
use crate::support::console;
use crate::support::units::{self, Percentage};

/// No student's name has a slash.
const NAME: &str = "/solution";
/// A shorter run is mostly start-up.
const LEAST_TIME_PER_CASE: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct SolutionFlag {
    /// Your own program, against which the marking policy measures quality and speed
    #[arg(long, value_name = "PROGRAM")]
    solution: Option<String>,
}

pub struct TeachersSolution {
    name: String,
    pub program: Program,
}

impl SolutionFlag {
    /// `None` if `marking` needs none. Fails if it could not be measured as `marking` asks.
    pub fn named(
        &self,
        marking: &Marking,
        settings: &Settings,
        is_sandboxed: bool,
    ) -> Result<Option<NamedProgram>> {
        if !marking.needs_solution() {
            ensure!(
                self.solution.is_none(),
                "--solution has no effect unless referee.yaml has marking.speed, or marking.quality against it"
            );
            return Ok(None);
        }
        if marking.speed.as_ref().is_some_and(|speed| speed.clock == Clock::Instructions) {
            ensure!(
                !is_sandboxed,
                "referee.yaml: instructions cannot be counted in the sandbox: set marking.speed.clock to cpu or, on \
                 a machine that holds nothing of value, pass --sandbox off"
            );
            Valgrind::find()?;
        }
        let word = self.solution.as_ref().or(settings.solution.as_ref()).context(
            "the marking policy measures against your own program: name it with --solution, or with `solution` in \
             referee.yaml",
        )?;
        Ok(Some(NamedProgram { name: NAME.to_owned(), ..NamedProgram::new(word, settings.solvers()) }))
    }
}

impl TeachersSolution {
    /// `--entry` is for the students' files, and nobody tries this program's other files.
    pub fn build(
        named: NamedProgram,
        judging: &JudgingFlags,
        builder: &mut ProgramBuilder,
        settings: &Settings,
    ) -> Result<Self> {
        let for_students = (builder.hints.entry.take(), std::mem::take(&mut builder.keeps_candidates));
        let built = judging.build_with(builder, std::slice::from_ref(&named), settings);
        (builder.hints.entry, builder.keeps_candidates) = for_students;
        Ok(Self { program: built.context("the solution")?.remove(0), name: named.argument })
    }

    /// Runs it as a submission is run. It must pass every case that counts.
    pub fn judge<P: Problem>(
        &self,
        harness: &Harness<P>,
        suites: &[Suite<P::Content>],
        marking: &Marking,
        is_fresh: bool,
        jobs: NonZeroUsize,
    ) -> Result<Solution> {
        let (Self { name, program }, mut cache) = (self, ResultCache::open()?);
        if let Err(error) = &program.state {
            bail!("the solution {name} cannot be run: {error}; `referee run` on it shows more");
        }
        if !is_fresh {
            cache.load(harness, std::slice::from_ref(program), suites);
        }
        let policy = Policy { voids_faulty_cases: true, memory: Some(&cache), ..Policy::default() };
        let results = Matrix { harness, programs: vec![program], suites, jobs, policy }.run();
        ensure!(!results.interrupted, "interrupted");
        let counted = results.counted_cases();
        let records: Vec<&Record> =
            results.results.iter().filter(|own| counted.contains(&*own.case)).collect();
        if let Some(Record { case, verdict, message, .. }) =
            records.iter().find(|own| own.verdict != Verdict::Accepted)
        {
            cache.forget(program);
            bail!("the solution {name} must pass every case, but on {case} it gets {verdict}: {message}");
        }
        let cpu = Tally::of(records.iter().copied()).usage.unwrap_or_default().cpu;
        let per_case = cpu.div_f64(records.len().max(1) as f64);
        marking.speed.iter().filter_map(|rule| start_up_warning(rule, per_case)).for_each(console::warn);
        let scores = records.iter().filter_map(|record| Some((record.case.clone(), record.earned()?)));
        Ok(Solution { name: name.clone(), scores: scores.collect(), varies: false })
    }
}

/// `None` if start-up is a small part of the `per_case` that the solution takes.
fn start_up_warning(rule: &SpeedRule, per_case: Duration) -> Option<String> {
    let (time, margin) = (units::time(per_case), rule.margin(per_case));
    let start = format!(
        "the solution takes only {time} for a case, so marks for speed may go by how fast a language starts"
    );
    if margin > rule.least_margin() {
        let margin = Percentage(margin);
        return Some(format!(
            "{start}, and a time within about {margin} of a step is not sure: use larger cases, or `clock: instructions`"
        ));
    }
    (per_case < LEAST_TIME_PER_CASE).then(|| format!("{start}: use larger cases"))
}
