//! The page of a benchmark: what it found, the ratios with their intervals, and time against the number of dice.
//! Its sentences and tables are those of the terminal.

use std::collections::BTreeSet;
use std::time::Duration;

use super::chart::{Axis, IntervalChart, IntervalRow, Line, LineChart, Point};
use super::frame::Frame;
use super::table::Table;
use crate::report::bench::{self as words, factor};
use crate::report::timing::Detail;
use crate::results::Results;
use crate::results::bench::{Bench, Growth, Interval, Standing};
use crate::support::text::printable;
use crate::support::units::{self, Percentage};

const MOST_HEADLINES: usize = 4;
/// A larger benchmark gets a row per suite instead of a row per case.
const MOST_ROWS: usize = 2000;

pub fn introduce(frame: &mut Frame, results: &Results, bench: &Bench) {
    for Standing { solver, time_ms, .. } in bench.standings.iter().take(MOST_HEADLINES) {
        frame.headline(words::time(time_ms.estimate), &format!("per case, {solver}"));
    }
    frame.find(words::findings(results, bench).into_iter().chain([words::method(bench)]));
    frame.note(words::warnings(bench).iter().map(|warning| format!("Warning: {warning}")));
}

pub fn tables(results: &Results, bench: &Bench) -> Vec<Table> {
    if bench.standings.is_empty() {
        return Vec::new();
    }
    let detail = if results.results.len() <= MOST_ROWS { Detail::Full } else { Detail::Fitting };
    vec![
        Table::of_sheet("Standings", &words::standings(bench)),
        Table::of_sheet("Times", &words::times(results, bench, detail)),
    ]
}

pub fn ratios(bench: &Bench) -> Option<IntervalChart> {
    let first = &bench.standings.first()?.solver;
    let ratios: Vec<(&str, Interval)> =
        bench.standings.iter().filter_map(|standing| Some((&*standing.solver, standing.ratio?))).collect();
    let slowdown = bench.method.max_slowdown.filter(|_| bench.rulings().next().is_some());
    let values = ratios.iter().flat_map(|(_, ratio)| [ratio.low, Some(ratio.estimate), ratio.high]);
    let values = values.chain([Some(1.0), slowdown.map(|slowdown| 1.0 + slowdown)]).flatten();
    let axis = Axis::covering(values.map(f64::ln), 0.2);
    let row = |&(solver, ratio): &(&str, Interval)| IntervalRow {
        name: printable(solver),
        estimate: axis.tick(ratio.estimate.ln(), factor(ratio.estimate)),
        ends: ratio.low.zip(ratio.high).map(|(low, high)| [low, high].map(|end| axis.place(end.ln()))),
        range: words::range(ratio, factor),
    };
    (!ratios.is_empty()).then(|| IntervalChart {
        title: "Ratios",
        subtitle: printable(&format!("To the time of {first}, with 95% intervals. Left is faster.")),
        par: axis.tick(0.0, "1×"),
        limit: slowdown.map(|slowdown| axis.tick(slowdown.ln_1p(), format!("gate {}", Percentage(slowdown)))),
        rows: ratios.iter().map(row).collect(),
    })
}

pub fn growth(results: &Results, bench: &Bench) -> Option<LineChart> {
    let clock = bench.method.clock;
    let growths: Vec<Growth> =
        bench.timings.iter().map(|timing| timing.growth(&results.cases, clock)).collect();
    let dice: BTreeSet<usize> = growths.first()?.by_dice.keys().copied().collect();
    let height = |time: &Duration| (time.as_secs_f64() * 1000.0).log10();
    let across = Axis::covering(dice.iter().map(|&dice| dice as f64), 1.0);
    let up =
        Axis::covering(growths.iter().flat_map(|growth| growth.by_dice.values()).map(height), 1.0).reversed();
    let line = |(solver, growth): (&str, &Growth)| {
        let point = |(&dice, time): (&usize, &Duration)| Point {
            x: across.place(dice as f64),
            y: up.place(height(time)),
            label: format!("{} at {dice} dice", units::time(*time)),
        };
        Line {
            name: printable(solver),
            remark: growth.per_die.map(|per_die| format!("{} per die", factor(per_die))).unwrap_or_default(),
            points: growth.by_dice.iter().map(point).collect(),
        }
    };
    Some(LineChart {
        title: "Time against dice",
        subtitle: format!("Median {}, as a geometric mean over cases, on a log scale.", clock.name()),
        x_label: "dice",
        x_ticks: dice.iter().map(|&dice| across.tick(dice as f64, dice)).collect(),
        y_ticks: up.round_numbers().map(|time| up.tick(time.log10(), words::time(time))).collect(),
        lines: bench.timings.iter().map(|timing| &*timing.solver).zip(&growths).map(line).collect(),
    })
}
