//! The report of a benchmark: its tables, and in plain words what they show and how far to trust them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::time::Duration;

use super::explain;
use super::sheet::Sheet;
use super::timing::{self, Detail};
use crate::case::split_id;
use crate::results::bench::{Bench, Clock, Figures, Gate, Growth, Interval, Standing, Stop, Timing};
use crate::results::{Results, SolverRecords};
use crate::support::text::count;
use crate::support::units::{self, Percentage};

/// A longer benchmark gets a row per suite instead of a row per case.
const MOST_CASE_ROWS: usize = 20;
/// Trimming copes with twice this share of outliers.
const TOLERATED_OUTLIERS: f64 = 0.1;

pub fn render(results: &Results, bench: &Bench, detail: Detail) -> String {
    let mut parts: Vec<String> = sheets(results, bench, detail).iter().map(Sheet::for_terminal).collect();
    parts.extend(results.by_solver().iter().flat_map(|solver| timing::explanations(solver, true, detail)));
    let lines = caveats(bench).chain(findings(results, bench));
    parts.push(lines.map(|line| explain::paragraph(&line)).collect());
    parts.join("\n")
}

pub fn sheets(results: &Results, bench: &Bench, detail: Detail) -> Vec<Sheet> {
    if bench.standings.is_empty() {
        return Vec::new();
    }
    [Some(times(results, bench, detail)), growth(results, bench), Some(standings(bench))]
        .into_iter()
        .flatten()
        .collect()
}

pub fn times(results: &Results, bench: &Bench, detail: Detail) -> Sheet {
    let by_case = detail == Detail::Full || results.cases.len() <= MOST_CASE_ROWS;
    let compares = bench.timings.len() > 1;
    let clock = bench.method.clock;
    let mut headers = vec![if by_case { "Case" } else { "Suite" }];
    headers.extend(compares.then_some("Solver"));
    headers.extend(["Median", "Spread", if clock == Clock::Wall { "CPU" } else { "Wall" }, "Memory"]);
    headers.extend(compares.then_some("Ratio"));
    let mut sheet = Sheet::new(&headers, 1 + usize::from(compares)..headers.len());
    for (label, cases) in groups(results, by_case) {
        for (place, timing) in bench.timings.iter().enumerate() {
            let series = &timing.series[cases.clone()];
            let Figures { usage, spread } = Figures::of(series, clock);
            let (median, other) =
                if clock == Clock::Wall { (usage.wall, usage.cpu) } else { (usage.cpu, usage.wall) };
            let ratio =
                bench.method.ratio(series, &bench.timings[0].series[cases.clone()]).filter(|_| place > 0);
            let mut row = vec![if place == 0 { label } else { "" }.to_owned()];
            row.extend(compares.then(|| timing.solver.to_string()));
            row.extend([units::time(median), format!("±{:.0}%", spread * 100.0), units::time(other)]);
            row.push(units::memory(usage.peak_kib));
            row.extend(compares.then(|| ratio.map_or(String::new(), |ratio| factor(ratio.estimate))));
            sheet.push(row);
        }
    }
    sheet
}

/// Each case, or else each suite, and where it stands among the cases.
fn groups(results: &Results, by_case: bool) -> impl Iterator<Item = (&str, Range<usize>)> {
    let mut start = 0;
    results.cases.chunk_by(move |a, b| !by_case && split_id(&a.id).0 == split_id(&b.id).0).map(move |cases| {
        start += cases.len();
        (if by_case { &*cases[0].id } else { split_id(&cases[0].id).0 }, start - cases.len()..start)
    })
}

fn growth(results: &Results, bench: &Bench) -> Option<Sheet> {
    let growths: Vec<Growth> =
        bench.timings.iter().map(|timing| timing.growth(&results.cases, bench.method.clock)).collect();
    let factors: Vec<String> =
        growths.iter().map(|growth| growth.per_die.map(factor)).collect::<Option<_>>()?;
    let names = bench.timings.iter().map(|timing| &*timing.solver);
    let mut sheet = Sheet::new(["Dice"].into_iter().chain(names), 1..1 + factors.len());
    for dice in results.cases.iter().map(|case| case.dice.len()).collect::<BTreeSet<_>>() {
        let times = growths.iter().filter_map(|growth| growth.by_dice.get(&dice).copied().map(units::time));
        sheet.push([dice.to_string()].into_iter().chain(times));
    }
    sheet.push(["per die".to_owned()].into_iter().chain(factors));
    Some(sheet)
}

pub fn standings(bench: &Bench) -> Sheet {
    let columns = if bench.standings.len() > 1 { 5 } else { 3 };
    let headers = ["Solver", "Time per case", "95% interval", "Ratio", "95% interval"];
    let mut sheet = Sheet::new(&headers[..columns], 1..columns);
    for Standing { solver, time_ms, ratio, .. } in &bench.standings {
        let mut row = vec![solver.to_string(), time(time_ms.estimate), range(*time_ms, time)];
        row.extend(
            ratio
                .map_or([factor(1.0), String::new()], |ratio| [factor(ratio.estimate), range(ratio, factor)]),
        );
        sheet.push(row.into_iter().take(columns));
    }
    sheet
}

pub fn time(milliseconds: f64) -> String {
    units::time(Duration::from_micros((milliseconds * 1000.0).round() as u64))
}

pub fn range(interval: Interval, show: impl Fn(f64) -> String) -> String {
    interval
        .low
        .zip(interval.high)
        .map_or("-".to_owned(), |(low, high)| format!("{} to {}", show(low), show(high)))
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
        Stop::Runs => String::new(),
        Stop::Tight => format!(", until the estimate was within {}", Percentage(bench.method.precision)),
        Stop::Decided => ", until the gate was sure".to_owned(),
        Stop::Budget => ", until time ran out (--budget gives more)".to_owned(),
        Stop::Failed => ", until a wrong answer ended the benchmark".to_owned(),
        Stop::Interrupted => ", until it was interrupted".to_owned(),
    };
    format!("Measured {} over {}{until}.", bench.method.clock.name(), count(bench.rounds, "round"))
}

pub fn warnings(bench: &Bench) -> Vec<String> {
    let clock = bench.method.clock;
    let mut warnings = Vec::new();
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
pub fn findings(results: &Results, bench: &Bench) -> Vec<String> {
    let unranked = |SolverRecords { solver, records }: &SolverRecords| {
        let failure = records.iter().find(|record| record.verdict.is_failure())?;
        Some(format!("{} is not ranked: {} on {}.", solver.name, failure.verdict, failure.case))
    };
    let mut findings: Vec<String> = results.by_solver().iter().filter_map(unranked).collect();
    for standing in &bench.standings {
        findings.extend(comparison(standing, bench).into_iter().chain(ruling(standing, bench)));
    }
    findings
}

pub fn comparison(Standing { solver, ratio, .. }: &Standing, bench: &Bench) -> Option<String> {
    let (ratio, first) = ((*ratio)?, &bench.standings.first()?.solver);
    let figures = format!("{} its time (95% interval: {})", factor(ratio.estimate), range(ratio, factor));
    Some(match ratio.margin() {
        None => format!("One round cannot tell {solver} from {first}: it says nothing about noise."),
        _ if ratio.is_above(1.0) => format!("{solver} is slower than {first}: it takes {figures}."),
        _ if ratio.is_below(1.0) => format!("{solver} is faster than {first}: it takes {figures}."),
        _ => format!("The difference between {solver} and {first} is within noise: it takes {figures}."),
    })
}

pub fn ruling(Standing { solver, gate, .. }: &Standing, bench: &Bench) -> Option<String> {
    let limit = Percentage(bench.method.max_slowdown?);
    Some(match (*gate)? {
        Gate::Passed => format!("Speed gate passed: {solver} is not more than {limit} slower."),
        Gate::Unsure => {
            format!("Speed gate passed, but it cannot tell whether {solver} is more than {limit} slower.")
        }
        Gate::TooSlow => format!("Speed gate failed: {solver} is more than {limit} slower."),
    })
}
