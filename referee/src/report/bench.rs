//! The report of a benchmark: its tables, and in plain words what they show and how far to trust them.

use std::ops::Range;
use std::time::Duration;

use super::document::{Cell, Column, Document, Medium, Table};
use super::growth::Growths;
use super::{Detail, View};
use crate::model::Verdict;
use crate::store::bench::{Bench, Clock, Figures, Gate, Interval, SlowCase, Standing, StopReason, Timing};
use crate::store::{CaseInfo, Results, SolverRecords};
use crate::support::text::{count, excerpt, list};
use crate::support::units::{self, Percentage};

/// A longer benchmark gets a row per suite instead of a row per case.
const MOST_CASE_ROWS: usize = 20;
const NAMED_SLOW_CASES: usize = 5;
/// Trimming copes with twice this share of outliers.
const TOLERATED_OUTLIERS: f64 = 0.1;

const BLIND_SPOTS: &str = "a count of instructions does not see cache misses, mispredicted branches, time in the kernel, \
                           waiting, or what threads gain.";

pub fn terminal(view: &View, bench: &Bench, detail: Detail) -> Document {
    let mut document = Document::default();
    let is_known = view.results.known_failures();
    document.add_all(tables(view, bench, detail));
    document.add_all(view.explanations(|record| detail == Detail::Full || !is_known(record), true, detail));
    document.say(caveats(bench).chain(findings(view, bench)));
    document
}

pub fn tables(view: &View, bench: &Bench, detail: Detail) -> Vec<Table> {
    let growth = || Growths::of(view, bench)?.table(bench);
    let tables = || [Some(times(view.results, bench, detail)), growth(), Some(standings(bench))];
    if bench.standings.is_empty() { Vec::new() } else { tables().into_iter().flatten().collect() }
}

pub fn times(results: &Results, bench: &Bench, detail: Detail) -> Table {
    let cases: Vec<&CaseInfo> = bench.timed_cases(results).collect();
    let by_case = detail == Detail::Full || cases.len() <= MOST_CASE_ROWS;
    let compares = bench.timings.len() > 1;
    let clock = bench.method.clock;
    // A page's rows can be sorted, so there each has its label.
    let first = |medium| Column::text(if by_case { "Case" } else { "Suite" }).only_in(medium);
    let mut columns = vec![first(Medium::Page), first(Medium::Text)];
    columns.extend(compares.then(|| Column::text("Solver")));
    columns.extend(
        ["Median", "Spread", if clock == Clock::Wall { "CPU" } else { "Wall" }, "Memory"]
            .map(Column::figures),
    );
    columns.extend(compares.then(|| Column::figures("Ratio")));
    let mut rows = Vec::new();
    for (label, cases) in groups(&cases, by_case) {
        for (place, timing) in bench.timings.iter().enumerate() {
            let series = &timing.series[cases.clone()];
            let Figures { usage, median, spread } = Figures::of(series, clock);
            let other = if clock == Clock::Wall { usage.cpu } else { usage.wall };
            let ratio =
                bench.method.ratio(series, &bench.timings[0].series[cases.clone()]).filter(|_| place > 0);
            let mut row = vec![Cell::text(label), Cell::text(if place == 0 { label } else { "" })];
            row.extend(compares.then(|| Cell::text(&timing.solver)));
            row.extend([
                Cell::figure(Some(median), |median| amount(clock, median)),
                Cell::figure(Some(spread), |spread| format!("±{:.0}%", spread * 100.0)),
                Cell::time(Some(other)),
                Cell::memory(Some(usage.peak_kib)),
            ]);
            let ratio = ratio.map_or(Cell::text(""), |ratio| Cell::figure(Some(ratio.estimate), factor));
            row.extend(compares.then_some(ratio));
            rows.push(row);
        }
    }
    Table::new("Times", columns, rows)
}

/// Each case, or else each suite, and where it stands among the cases.
fn groups<'a>(cases: &'a [&CaseInfo], by_case: bool) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    let mut start = 0;
    cases.chunk_by(move |a, b| !by_case && a.suite == b.suite).map(move |cases| {
        start += cases.len();
        (if by_case { &*cases[0].id } else { &*cases[0].suite }, start - cases.len()..start)
    })
}

pub fn standings(bench: &Bench) -> Table {
    let (clock, show) = (bench.method.clock, |value| amount(bench.method.clock, value));
    let row = |standing @ Standing { solver, ratio, .. }: &Standing| {
        [
            Cell::text(solver),
            Cell::figure(Some(standing.cost().estimate), show),
            range_cell(Some(standing.cost()), show),
            Cell::figure(Some(ratio.map_or(1.0, |ratio| ratio.estimate)), factor),
            range_cell(*ratio, factor),
        ]
    };
    let cost = if clock == Clock::Instructions { "Instructions" } else { "Time per case" };
    let figures = [cost, "95% interval", "Ratio", "95% interval"].map(Column::figures);
    let columns = [Column::text("Solver")].into_iter().chain(figures).take(if bench.standings.len() > 1 {
        5
    } else {
        3
    });
    Table::new("Standings", columns, bench.standings.iter().map(row))
}

/// A time in milliseconds, or a count of instructions.
pub fn amount(clock: Clock, value: f64) -> String {
    if clock != Clock::Instructions {
        return units::time(Duration::from_micros((value * 1000.0).round() as u64));
    }
    let (unit, suffix) =
        [(1e9, "G"), (1e6, "M")].into_iter().find(|&(unit, _)| value >= unit).unwrap_or((1e3, "k"));
    format!(
        "{:.decimals$}{suffix}",
        value / unit,
        decimals = 3 - (value / unit).log10().clamp(0.0, 3.0) as usize
    )
}

pub fn range(interval: Interval, show: impl Fn(f64) -> String) -> String {
    interval
        .low
        .zip(interval.high)
        .map_or("-".to_owned(), |(low, high)| format!("{} to {}", show(low), show(high)))
}

/// It sorts by its lower end.
pub fn range_cell(interval: Option<Interval>, show: impl Fn(f64) -> String) -> Cell {
    interval.map_or(Cell::text(""), |interval| Cell::figure(interval.low, |_| range(interval, show)))
}

pub fn factor(ratio: f64) -> String {
    format!("{ratio:.decimals$}×", decimals = if ratio < 0.1 { 4 } else { 2 })
}

/// How the times were had, and what should make a reader wary of them.
pub fn caveats(bench: &Bench) -> impl Iterator<Item = String> {
    [method(bench)]
        .into_iter()
        .chain(warnings(bench).into_iter().map(|warning| format!("Warning: {warning}")))
}

pub fn method(bench: &Bench) -> String {
    let until = match bench.stop {
        StopReason::Runs => String::new(),
        StopReason::Tight => {
            format!(", until the estimate was within {}", Percentage(bench.method.precision))
        }
        StopReason::Decided => ", until the gate was sure".to_owned(),
        StopReason::Budget => ", until time ran out (--budget gives more)".to_owned(),
        StopReason::Failed => ", until a wrong answer ended the benchmark".to_owned(),
        StopReason::Interrupted => ", until it was interrupted".to_owned(),
    };
    format!("Measured {} over {}{until}.", bench.method.clock.name(), count(bench.rounds, "round"))
}

pub fn warnings(bench: &Bench) -> Vec<String> {
    let clock = bench.method.clock;
    let mut warnings = Vec::from_iter((clock == Clock::Instructions).then(|| BLIND_SPOTS.to_owned()));
    for timing @ Timing { solver, startup_ms, series } in &bench.timings {
        let ruled = timing.cases_ruled_by_startup(clock);
        if let Some(startup) = startup_ms.filter(|_| 2 * ruled > series.len()) {
            warnings.push(format!(
                "start-up ({}) is most of the time of {solver} on {ruled} of {}; harder cases would measure its search.",
                units::time(startup.0),
                count(series.len(), "case")
            ));
        }
        let outliers = timing.outlier_share(clock);
        if outliers > TOLERATED_OUTLIERS {
            warnings.push(format!(
                "{:.0}% of the runs of {solver} were outliers, at over {} times their median: the machine is busy, or the solver erratic.{}",
                outliers * 100.0,
                Timing::OUTLIER_FACTOR,
                if clock == Clock::Wall { " --clock cpu is steadier." } else { "" }
            ));
        }
    }
    warnings
}

/// A sentence for each solver that failed, for each comparison, and for each ruling of the gate.
pub fn findings(view: &View, bench: &Bench) -> Vec<String> {
    let unranked = |SolverRecords { solver, records, .. }: &SolverRecords| {
        let failure = records.iter().find(|record| record.verdict.is_failure() && bench.blames(record))?;
        Some(format!("{} is not ranked: {} on {}.", solver.name, failure.verdict, failure.case))
    };
    let mut findings: Vec<String> = view.solvers.iter().filter_map(unranked).collect();
    findings.extend(left_out(view.results, bench));
    for standing in &bench.standings {
        findings.extend(comparison(standing, bench).into_iter().chain(ruling(standing, bench)));
    }
    let fails_the_gate = |SolverRecords { solver, records, .. }: &SolverRecords| {
        let failure = records.iter().find(|record| record.verdict.is_failure() && bench.blames(record));
        let failure = failure.or(records.iter().find(|record| record.verdict == Verdict::BuildError))?;
        Some(format!("Speed gate failed: {} gets {} on {}.", solver.name, failure.verdict, failure.case))
    };
    let gated = view.solvers.iter().skip(1).filter(|_| bench.method.max_slowdown.is_some());
    let is_untimed = bench.stop == StopReason::Interrupted && bench.standings.is_empty();
    findings.extend(gated.filter_map(|solver| {
        fails_the_gate(solver).or_else(|| is_untimed.then(|| undecided(&solver.solver.name)))
    }));
    findings
}

fn left_out(results: &Results, bench: &Bench) -> Option<String> {
    let first = &results.solvers.first().filter(|_| !bench.left_out.is_empty())?.name;
    let (cases, names) = (count(bench.left_out.len(), "case"), excerpt(&list(&bench.left_out), 300));
    let rest = if bench.timed_cases(results).next().is_none() {
        " That is every case, so nothing was timed."
    } else {
        ""
    };
    Some(format!("Left out {cases} that {first} does not get right: {names}.{rest}"))
}

pub fn comparison(Standing { solver, ratio, .. }: &Standing, bench: &Bench) -> Option<String> {
    let (ratio, first) = ((*ratio)?, &bench.standings.first()?.solver);
    let measured = if bench.method.clock == Clock::Instructions { "instructions" } else { "time" };
    let figures =
        format!("{} its {measured} (95% interval: {})", factor(ratio.estimate), range(ratio, factor));
    Some(match ratio.margin() {
        None => format!("One round cannot tell {solver} from {first}: it says nothing about noise."),
        _ if ratio.is_above(1.0) => format!("{solver} is slower than {first}: it takes {figures}."),
        _ if ratio.is_below(1.0) => format!("{solver} is faster than {first}: it takes {figures}."),
        _ => format!("The difference between {solver} and {first} is within noise: it takes {figures}."),
    })
}

pub fn ruling(
    standing @ Standing { solver, gate, slowdown, .. }: &Standing,
    bench: &Bench,
) -> Option<String> {
    let limit = Percentage(bench.method.max_slowdown?);
    Some(match (*gate)? {
        Gate::TooSlow => {
            let places = where_too_slow(standing, 1.0 + limit.0, bench.timings.first()?.series.len());
            format!("Speed gate failed: {solver} is more than {limit} slower.{places}")
        }
        _ if bench.stop == StopReason::Interrupted => undecided(solver),
        Gate::Passed => format!("Speed gate passed: {solver} is not more than {limit} slower."),
        Gate::Unsure => {
            let suspect = slowdown.iter().flat_map(|slowdown| &slowdown.cases).next().map(time_on);
            let suspect = suspect.map(|time| format!(" It seems to take {time}.")).unwrap_or_default();
            format!(
                "Speed gate passed, but it cannot tell whether {solver} is more than {limit} slower.{suspect}"
            )
        }
    })
}

fn undecided(solver: &str) -> String {
    format!("Speed gate is undecided on {solver}: the benchmark was interrupted.")
}

/// A sentence on the total and the single cases that are surely over `limit`, if any are.
fn where_too_slow(Standing { slowdown, .. }: &Standing, limit: f64, cases: usize) -> String {
    let Some(slowdown) = slowdown.as_ref().filter(|_| cases > 1) else { return String::new() };
    let (total, slow) = (slowdown.total, Vec::from_iter(slowdown.cases_surely_over(limit)));
    let in_total =
        format!("{} the total time (95% interval: {})", factor(total.estimate), range(total, factor));
    let mut places = Vec::from_iter(total.is_above(limit).then_some(in_total));
    places.extend(slow.iter().copied().take(NAMED_SLOW_CASES).map(time_on));
    if slow.len() > NAMED_SLOW_CASES {
        places.push(format!("and too long on {}", count(slow.len() - NAMED_SLOW_CASES, "more case")));
    }
    if places.is_empty() {
        return String::new();
    }
    // With a slow total and no case that is surely slow, the likeliest one is still the place to look.
    let likeliest = slowdown.cases.first().filter(|_| slow.is_empty());
    places.extend(likeliest.map(|case| format!("and probably {}", time_on(case))));
    format!(" It takes {}.", list(places))
}

fn time_on(SlowCase { case, ratio }: &SlowCase) -> String {
    format!("{} the time on {case}", factor(ratio.estimate))
}
