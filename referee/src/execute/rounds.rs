//! A benchmark: rounds in which every solver runs every case, one run at a time.
//! The solvers take a case back to back, and take turns to go first, so that drift and order cancel.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use reference_solver::codindice::Budget;

use super::CaseRunner;
use crate::case::{Case, Suite};
use crate::program::Program;
use crate::results::bench::{Bench, Clock, Figures, Method, Series, Stop, Timing};
use crate::results::{Command, Conditions, Millis, Record, Results, Verdict};
use crate::support::console;
use crate::support::interrupt;

/// Made even if they overrun the budget, since fewer give no useful interval.
const FEWEST_ROUNDS: usize = 3;
const STARTUP_RUNS: usize = 3;
/// The puzzle's example, which takes one roll.
const TRIVIAL_BOARD: &str = "2\n0 0 WEST\n2 0 TOP\n";

pub struct Rounds<'a> {
    pub programs: &'a [Program],
    pub suites: &'a [Suite],
    pub conditions: &'a Conditions,
    pub search: Budget,
    pub method: Method,
    /// When to stop, if the intervals are not tight by then.
    pub budget: Duration,
}

/// A solver, and the latest record of each case. Once it has failed it runs no more.
struct Entrant<'a> {
    program: &'a Program,
    records: Vec<Option<Record>>,
    has_failed: bool,
}

struct Contest<'a> {
    examiner: CaseRunner<'a>,
    cases: Vec<(&'a Case, Option<Duration>)>,
    entrants: Vec<Entrant<'a>>,
    bench: Bench,
    progress: ProgressBar,
}

impl Rounds<'_> {
    pub fn run(&self) -> Results {
        let mut contest = Contest::new(self);
        let started = Instant::now();
        let stop = (0..).find_map(|round| {
            if contest.play(round).is_none() {
                return Some(Stop::Interrupted);
            }
            if round >= self.method.warmup {
                contest.keep_times();
            }
            contest.reason_to_stop(started.elapsed() >= self.budget)
        });
        contest.bench.stop = stop.unwrap_or(Stop::Interrupted);
        contest.time_startups();
        contest.rank();
        if contest.bench.rounds == 0 {
            contest.bench.timings.clear();
        }
        let solvers = self.programs.iter().map(Into::into).collect();
        Results {
            interrupted: interrupt::requested(),
            results: contest.records(),
            bench: Some(contest.bench),
            ..Results::new(Command::Bench, self.conditions, solvers, self.suites)
        }
    }
}

impl<'a> Contest<'a> {
    fn new(rounds: &Rounds<'a>) -> Self {
        let cases: Vec<_> = rounds
            .suites
            .iter()
            .flat_map(|suite| suite.cases.iter().map(|case| (case, suite.time_limit)))
            .collect();
        let series = |(case, _): &(&Case, _)| Series {
            case: case.id.clone(),
            wall_ms: Vec::new(),
            cpu_ms: Vec::new(),
            peak_kib: 0,
        };
        let timing = |program: &Program| Timing {
            solver: program.name.clone(),
            startup_ms: None,
            series: cases.iter().map(series).collect(),
        };
        let entrant = |program| Entrant { program, records: vec![None; cases.len()], has_failed: false };
        Self {
            examiner: CaseRunner::new(rounds.conditions, rounds.search.clone()),
            entrants: rounds.programs.iter().map(entrant).collect(),
            bench: Bench {
                method: rounds.method.clone(),
                rounds: 0,
                stop: Stop::Interrupted,
                standings: Vec::new(),
                timings: rounds.programs.iter().map(timing).collect(),
            },
            progress: console::progress("timing", cases.len()),
            cases,
        }
    }

    /// `None` if the user interrupted.
    fn play(&mut self, round: usize) -> Option<()> {
        self.progress.set_message(match round.checked_sub(self.bench.method.warmup) {
            Some(timed) => format!("round {}", timed + 1),
            None => "warm-up".to_owned(),
        });
        let count = self.entrants.len();
        for (index, &(case, limit)) in self.cases.iter().enumerate() {
            self.progress.set_position(index as u64);
            for turn in 0..count {
                let entrant = &mut self.entrants[(round + index + turn) % count];
                if entrant.has_failed {
                    continue;
                }
                let record = self.examiner.examine(entrant.program, case, limit)?;
                if record.verdict != Verdict::Accepted {
                    entrant.has_failed = true;
                    self.bench.timings.retain(|timing| timing.solver != record.solver);
                }
                entrant.records[index] = Some(record);
            }
        }
        Some(())
    }

    /// Only whole rounds are kept, so that every time has its pair.
    fn keep_times(&mut self) {
        self.bench.rounds += 1;
        let right = self.entrants.iter().filter(|entrant| !entrant.has_failed);
        for (entrant, timing) in right.zip(&mut self.bench.timings) {
            for (record, series) in entrant.records.iter().flatten().zip(&mut timing.series) {
                series.wall_ms.extend(record.wall_ms);
                series.cpu_ms.extend(record.cpu_ms);
                series.peak_kib = series.peak_kib.max(record.peak_kib.unwrap_or(0));
            }
        }
    }

    fn reason_to_stop(&mut self, is_over_budget: bool) -> Option<Stop> {
        let Bench { method, rounds, timings, .. } = &self.bench;
        let (rounds, has_gate) = (*rounds, method.max_slowdown.is_some());
        if timings.is_empty() || (has_gate && (timings.len() < 2 || self.entrants[0].has_failed)) {
            return Some(Stop::Failed);
        }
        if let Some(runs) = method.runs {
            return (rounds >= runs).then_some(Stop::Runs);
        }
        if method.plan().looks_after(rounds) {
            self.rank();
            if self.bench.is_decided() {
                return Some(Stop::Decided);
            }
            if self.bench.is_tight() {
                return Some(Stop::Tight);
            }
        }
        (is_over_budget && rounds >= FEWEST_ROUNDS).then_some(Stop::Budget)
    }

    fn rank(&mut self) {
        if let Some(first) = self.entrants.first() {
            self.bench.rank(&first.program.name);
        }
    }

    /// The board is not one of the cases, so a wrong answer to it only leaves the start-up time unknown.
    fn time_startups(&mut self) {
        let Ok(puzzle) = TRIVIAL_BOARD.parse() else { return };
        let case = Case::standalone("start-up", puzzle);
        let clock = self.bench.method.clock;
        let right = self.entrants.iter().filter(|entrant| !entrant.has_failed);
        for (entrant, timing) in right.zip(&mut self.bench.timings) {
            let time = |_| -> Option<Millis> {
                let record = self.examiner.examine(entrant.program, &case, None)?;
                let time = if clock == Clock::Wall { record.wall_ms } else { record.cpu_ms };
                time.filter(|_| record.verdict == Verdict::Accepted)
            };
            timing.startup_ms = (0..STARTUP_RUNS).map_while(time).min();
        }
    }

    /// A timed solver's records carry its median times, and any other's those of its last run.
    fn records(&mut self) -> Vec<Record> {
        let mut records = Vec::new();
        for (index, (case, _)) in self.cases.iter().enumerate() {
            for entrant in &mut self.entrants {
                let name = &entrant.program.name;
                let timing = self.bench.timings.iter().find(|timing| timing.solver == *name);
                records.extend(match (entrant.records[index].take(), timing) {
                    (Some(record), Some(timing)) => {
                        Some(record.with_usage(Figures::of(&timing.series[index..=index], Clock::Wall).usage))
                    }
                    (None, _) if entrant.has_failed => {
                        Some(Record::new(name, &case.id, Verdict::Skipped, "not run, after a failure"))
                    }
                    (record, _) => record,
                });
            }
        }
        records
    }
}
