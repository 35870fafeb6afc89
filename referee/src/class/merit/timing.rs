//! Times each submission in a benchmark of its own against the solution, so that load falls on both alike.
//! No time is ever taken from the cache, or from the runs that were judged side by side.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::speed;
use crate::model::{Record, Suite, Verdict};
use crate::program::Program;
use crate::runner::{Harness, Problem, Progress, Rounds, Valgrind, pool};
use crate::stats::interval::{self, Plan};
use crate::store::Results;
use crate::store::bench::{Clock, Interval, Method, Series};
use crate::store::merit::{IfUnsure, Speed, SpeedRule};
use crate::support::interrupt;

/// After so many rounds in all, the timing stops if more would change nothing.
const LOOKS: &[usize] = &[4, 8, 16, 32];
/// Counts hardly vary, and each is slow to take.
const LOOKS_AT_COUNTS: &[usize] = &[2, 4, 8];

pub struct Timekeeper<'a, P: Problem> {
    pub harness: &'a Harness<'a, P>,
    pub solution: &'a Program,
    pub rule: &'a SpeedRule,
    pub jobs: NonZeroUsize,
}

impl<P: Problem> Timekeeper<'_, P> {
    /// Gives a speed to those of `results` who may earn marks for it. `programs` are its solvers, in order.
    pub fn time(&self, results: &mut Results, programs: &[&Program], mut suites: Vec<Suite<P::Content>>) {
        let counted = results.counted_cases();
        suites.iter_mut().for_each(|suite| suite.cases.retain(|case| counted.contains(&*case.id)));
        let class = results.by_solver();
        let is_timed = |&place: &usize| {
            let records = class[place].records.iter().copied().filter(|own| counted.contains(&*own.case));
            !counted.is_empty() && class[place].solver.review.is_none() && speed::is_timed(records)
        };
        let places: Vec<usize> = (0..class.len()).filter(is_timed).collect();

        let progress = Progress::start(self.harness.listener, "timing", places.len());
        let jobs = if self.rule.clock == Clock::Instructions { self.jobs } else { NonZeroUsize::MIN };
        let measure = |_: &mut (), &place: &usize| {
            progress.step(self.measure(programs[place], &suites).unwrap_or_else(Speed::Failed))
        };
        let speeds = pool::map(&places, jobs, || (), measure).filter(|_| !interrupt::requested());
        results.interrupted |= speeds.is_none();
        for (place, speed) in places.into_iter().zip(speeds.into_iter().flatten()) {
            let student = &mut results.solvers[place].student;
            if let (Speed::Measured { ratio, margin: Some(margin), .. }, IfUnsure::Higher) =
                (&speed, self.rule.if_unsure)
            {
                student
                    .flags
                    .extend(speed::doubt(self.rule, *ratio, *margin).map(|why| why + "; it has the higher"));
            }
            student.speed = Some(speed);
        }
    }

    fn measure(&self, program: &Program, suites: &[Suite<P::Content>]) -> Result<Speed, String> {
        let looks = if self.rule.clock == Clock::Instructions { LOOKS_AT_COUNTS } else { LOOKS };
        let allowance = program.time_factor / self.solution.time_factor;
        let (mut logs, mut ratio, mut margin) = (Vec::new(), None, self.rule.least_margin());
        for &rounds in looks {
            let [base, own] = self.take_turns(program, suites, rounds - logs.len())?;
            margin = margin.max(self.rule.margin(cpu_per_case(&base)));
            let more = Series::log_ratios_of_totals(&own, &base, self.rule.clock);
            logs.extend(more.into_iter().map(|log| log - allowance.ln()));
            let risk = interval::RISK / looks.len() as f64;
            ratio = interval::estimate_at(risk, [logs.clone()], Plan::Fixed).map(Interval::from);
            if ratio.is_some_and(|ratio| self.rule.is_settled(ratio, margin)) {
                break;
            }
        }
        Ok(Speed::Measured {
            ratio: ratio.ok_or("it could not be timed")?,
            rounds: logs.len(),
            allowance,
            margin: Some(margin),
        })
    }

    /// The solution's times on each case in so many `runs`, and those of `program`.
    fn take_turns(
        &self,
        program: &Program,
        suites: &[Suite<P::Content>],
        runs: usize,
    ) -> Result<[Vec<Series>; 2], String> {
        let clock = self.rule.clock;
        let rounds = Rounds {
            harness: &Harness::new(self.harness.problem, self.harness.conditions.clone(), &|_| ()),
            programs: vec![self.solution, program],
            suites,
            method: Method { clock, warmup: 0, runs: Some(runs), precision: 0.0, max_slowdown: None },
            budget: Duration::MAX,
        };
        let results = match clock {
            Clock::Instructions => rounds.count(&Valgrind::find().map_err(|error| error.to_string())?),
            _ => rounds.run(),
        };
        match results.bench.as_ref().map(|bench| &bench.timings[..]) {
            Some([base, own]) => Ok([base, own].map(|timing| timing.series.clone())),
            _ => Err(self.why_untimed(results.results.iter().find(|record| record.verdict.is_failure()))),
        }
    }

    /// It names no case and quotes nothing, since the student reads it.
    fn why_untimed(&self, failure: Option<&Record>) -> String {
        let Some(Record { solver, verdict, .. }) = failure else { return "it could not be timed".to_owned() };
        let who = if *solver == self.solution.name { "the teacher's solution" } else { "it" };
        match verdict {
            Verdict::JudgeError if self.rule.clock == Clock::Instructions => {
                format!("{who} passed every case, but its instructions could not be counted")
            }
            _ => format!("{who} passed every case, but not when it was run again to be timed ({verdict})"),
        }
    }
}

fn cpu_per_case(cases: &[Series]) -> Duration {
    let times = Vec::from_iter(cases.iter().flat_map(|series| &series.cpu_ms).map(|time| time.0));
    times.iter().sum::<Duration>().div_f64(times.len().max(1) as f64)
}
