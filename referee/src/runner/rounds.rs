//! A benchmark: rounds in which every solver runs every case, one run at a time.
//! The solvers take a case back to back, and take turns to go first, so that drift and order cancel.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::instructions::{Counter, Valgrind};
use super::{CaseRunner, Harness, Problem, Progress};
use crate::model::{Case, Millis, Record, Suite, Verdict};
use crate::program::Program;
use crate::store::bench::{Bench, Clock, Figures, Method, Series, StopReason, Timing};
use crate::store::{Command, Results};
use crate::support::interrupt;

/// Made even if they overrun the budget, since fewer give no useful interval.
const FEWEST_ROUNDS: usize = 3;
const STARTUP_RUNS: usize = 3;

pub struct Rounds<'a, P: Problem> {
    pub harness: &'a Harness<'a, P>,
    pub programs: Vec<&'a Program>,
    pub suites: &'a [Suite<P::Content>],
    pub method: Method,
    /// When to stop, if the intervals are not tight by then.
    pub budget: Duration,
}

/// A solver, and the latest record of each case. Once it has failed it runs no more.
struct Contender<'a> {
    program: &'a Program,
    records: Vec<Option<Record>>,
    /// The latest count of each case.
    instructions: Vec<Option<u64>>,
    has_failed: bool,
}

struct Contest<'a, P: Problem> {
    runner: CaseRunner<'a, P>,
    counter: Option<Counter<'a, P>>,
    cases: Vec<(&'a Case<P::Content>, Option<Duration>)>,
    contenders: Vec<Contender<'a>>,
    bench: Bench,
    progress: Progress<'a>,
}

impl<P: Problem> Rounds<'_, P> {
    pub fn run(&self) -> Results {
        self.run_with(None)
    }

    /// For `--clock instructions`.
    pub fn count(&self, valgrind: &Valgrind) -> Results {
        self.run_with(Some(valgrind))
    }

    fn run_with(&self, valgrind: Option<&Valgrind>) -> Results {
        let relaxed = Valgrind::harness(self.harness);
        let mut contest = Contest::new(self, valgrind.map(|valgrind| valgrind.counter(&relaxed)));
        let started = Instant::now();
        let stop = (0..).find_map(|round| {
            if contest.play(round).is_none() {
                return Some(StopReason::Interrupted);
            }
            if round >= self.method.warmup {
                contest.keep_times();
            }
            contest.reason_to_stop(started.elapsed() >= self.budget)
        });
        let trivial = self.harness.problem.trivial_case().filter(|_| valgrind.is_none());
        trivial.inspect(|case| contest.time_startups(case));
        contest.bench.stop = stop.filter(|_| !interrupt::requested()).unwrap_or(StopReason::Interrupted);
        if contest.bench.rounds == 0 || contest.is_all_left_out() {
            contest.bench.timings.clear();
        }
        contest.rank();
        Results {
            results: contest.records(),
            bench: Some(contest.bench),
            command: Command::Bench,
            ..self.harness.results(self.programs.iter().copied(), self.suites)
        }
    }
}

impl<'a, P: Problem> Contest<'a, P> {
    fn new(rounds: &Rounds<'a, P>, counter: Option<Counter<'a, P>>) -> Self {
        let cases: Vec<_> = rounds
            .suites
            .iter()
            .flat_map(|suite| suite.cases.iter().map(|case| (case, suite.time_limit)))
            .collect();
        let series = |(case, _): &(&Case<_>, _)| Series {
            case: case.id.clone(),
            wall_ms: Vec::new(),
            cpu_ms: Vec::new(),
            peak_kib: 0,
            instructions: Vec::new(),
        };
        let timing = |program: &Program| Timing {
            solver: program.name.clone(),
            startup_ms: None,
            series: cases.iter().map(series).collect(),
        };
        let contender = |program| Contender {
            program,
            records: vec![None; cases.len()],
            instructions: vec![None; cases.len()],
            has_failed: false,
        };
        Self {
            runner: rounds.harness.case_runner(),
            counter,
            contenders: rounds.programs.iter().copied().map(contender).collect(),
            bench: Bench {
                method: rounds.method.clone(),
                rounds: 0,
                stop: StopReason::Budget,
                input_bytes: cases
                    .iter()
                    .filter_map(|(case, _)| {
                        Some((case.id.clone(), rounds.harness.problem.input_bytes(case)?))
                    })
                    .collect(),
                left_out: BTreeSet::new(),
                standings: Vec::new(),
                timings: rounds.programs.iter().copied().map(timing).collect(),
            },
            progress: Progress::start(rounds.harness.listener, "timing", cases.len()),
            cases,
        }
    }

    /// `None` if the user interrupted.
    fn play(&mut self, round: usize) -> Option<()> {
        self.progress.rewind();
        self.progress.status(match round.checked_sub(self.bench.method.warmup) {
            Some(timed) => format!("round {}", timed + 1),
            None => "warm-up".to_owned(),
        });
        for index in 0..self.cases.len() {
            if !self.bench.left_out.contains(&self.cases[index].0.id) {
                self.run_case(round, index)?;
                self.settle_failures(index);
            }
            self.progress.step(());
        }
        Some(())
    }

    fn run_case(&mut self, round: usize, index: usize) -> Option<()> {
        let ((case, limit), count) = (self.cases[index], self.contenders.len());
        for turn in 0..count {
            let contender = &mut self.contenders[(round + index + turn) % count];
            if contender.has_failed {
                continue;
            }
            let mut record = self.runner.run(contender.program, case, limit)?;
            let is_timed = record.verdict == Verdict::Accepted && round >= self.bench.method.warmup;
            if let Some(counter) = self.counter.as_mut().filter(|_| is_timed) {
                match counter.count(contender.program, case, limit)? {
                    Ok(instructions) => contender.instructions[index] = Some(instructions),
                    Err(failure) => record = failure,
                }
            }
            contender.records[index] = Some(record);
        }
        Some(())
    }

    /// The gate leaves out a case that the old solver gets wrong. On any other, a wrong solver drops out.
    fn settle_failures(&mut self, index: usize) {
        let is_wrong = |contender: &Contender| {
            contender.records[index].as_ref().is_some_and(|record| record.verdict != Verdict::Accepted)
        };
        if self.bench.method.max_slowdown.is_some() && self.contenders.first().is_some_and(is_wrong) {
            let id = &self.cases[index].0.id;
            self.bench
                .timings
                .iter_mut()
                .for_each(|timing| timing.series.retain(|series| series.case != *id));
            self.bench.left_out.insert(id.clone());
            return;
        }
        for contender in self.contenders.iter_mut().filter(|contender| is_wrong(contender)) {
            contender.has_failed = true;
            self.bench.timings.retain(|timing| timing.solver != contender.program.name);
        }
    }

    fn is_all_left_out(&self) -> bool {
        self.bench.left_out.len() == self.cases.len()
    }

    /// Only whole rounds are kept, so that every time has its pair.
    fn keep_times(&mut self) {
        let Bench { rounds, left_out, timings, .. } = &mut self.bench;
        *rounds += 1;
        for (contender, timing) in
            self.contenders.iter().filter(|contender| !contender.has_failed).zip(timings)
        {
            let runs = contender.records.iter().flatten().zip(&contender.instructions);
            for ((record, instructions), series) in
                runs.filter(|(record, _)| !left_out.contains(&record.case)).zip(&mut timing.series)
            {
                series.wall_ms.extend(record.wall_ms);
                series.cpu_ms.extend(record.cpu_ms);
                series.instructions.extend(instructions);
                series.peak_kib = series.peak_kib.max(record.peak_kib.unwrap_or(0));
            }
        }
    }

    fn reason_to_stop(&mut self, is_over_budget: bool) -> Option<StopReason> {
        let Bench { method, rounds, timings, .. } = &self.bench;
        let (rounds, has_gate) = (*rounds, method.max_slowdown.is_some());
        if timings.is_empty() || (has_gate && timings.len() < 2) || self.is_all_left_out() {
            return Some(StopReason::Failed);
        }
        if let Some(runs) = method.runs {
            return (rounds >= runs).then_some(StopReason::Runs);
        }
        if method.plan().looks_after(rounds) {
            self.rank();
            if self.bench.is_decided() {
                return Some(StopReason::Decided);
            }
            if self.bench.is_tight() {
                return Some(StopReason::Tight);
            }
        }
        (is_over_budget && rounds >= FEWEST_ROUNDS).then_some(StopReason::Budget)
    }

    fn rank(&mut self) {
        if let Some(first) = self.contenders.first() {
            self.bench.rank(&first.program.name);
        }
    }

    /// This case is not one of the cases, so a wrong answer to it only leaves the start-up time unknown.
    fn time_startups(&mut self, case: &Case<P::Content>) {
        let clock = self.bench.method.clock;
        let right = self.contenders.iter().filter(|contender| !contender.has_failed);
        for (contender, timing) in right.zip(&mut self.bench.timings) {
            let time = |_| -> Option<Millis> {
                let record = self.runner.run(contender.program, case, None)?;
                let time = if clock == Clock::Wall { record.wall_ms } else { record.cpu_ms };
                time.filter(|_| record.verdict == Verdict::Accepted)
            };
            timing.startup_ms = (0..STARTUP_RUNS).map_while(time).min();
        }
    }

    /// A timed solver's records carry its median times, and any other's those of its last run.
    fn records(&mut self) -> Vec<Record> {
        let mut records = Vec::new();
        let mut timed = 0..;
        for (index, (case, _)) in self.cases.iter().enumerate() {
            let place = if self.bench.left_out.contains(&case.id) { None } else { timed.next() };
            for contender in &mut self.contenders {
                let name = &contender.program.name;
                let timing = self.bench.timings.iter().find(|timing| timing.solver == *name);
                records.extend(match (contender.records[index].take(), timing.zip(place)) {
                    (Some(record), Some((timing, place))) => {
                        Some(record.with_usage(Figures::of(&timing.series[place..=place], Clock::Wall).usage))
                    }
                    (None, _) if contender.has_failed => {
                        Some(Record::unjudged(name, case, Verdict::Skipped, "not run, after a failure"))
                    }
                    (record, _) => record,
                });
            }
        }
        records
    }
}
