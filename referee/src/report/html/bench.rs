//! The page of a benchmark: what it found, the ratios with their intervals, and time against the size of a case.
//! Its sentences and tables are those of the terminal.

use std::io;

use super::chart::{Axis, IntervalChart, IntervalRow, Line, LineChart, Point};
use super::{Page, ShortNames, results};
use crate::report::bench::{self as words, factor};
use crate::report::growth::Growths;
use crate::report::{Detail, View};
use crate::store::bench::{Bench, Growth, Interval, Standing};
use crate::support::units::Percentage;

const MOST_SIZE_TICKS: usize = 5;
const MOST_HEADLINES: usize = 4;
/// A larger benchmark gets a row per suite instead of a row per case.
const MOST_ROWS: usize = 2000;

pub fn page(view: &View, bench: &Bench) -> io::Result<Page> {
    let mut page = results::start(&format!("Benchmark of {}", results::who_on_what(view.results)), view);
    headline_the_fastest(bench, &mut page);
    page.find(words::findings(view, bench).into_iter().chain([words::method(bench)]));
    page.note(words::warnings(bench).iter().map(|warning| format!("Warning: {warning}")));
    ratios(bench, &page.names).iter().try_for_each(|chart| page.add_widget(chart))?;
    growth(view, bench, &page.names).iter().try_for_each(|chart| page.add_widget(chart))?;
    if !bench.standings.is_empty() {
        let detail = if view.records.len() <= MOST_ROWS { Detail::Full } else { Detail::Fitting };
        page.document.add_all([words::standings(bench), words::times(view.results, bench, detail)]);
    }
    Ok(page)
}

fn headline_the_fastest(bench: &Bench, page: &mut Page) {
    let mut ranked: Vec<&Standing> = bench.standings.iter().collect();
    ranked.sort_by(|one, other| one.cost().estimate.total_cmp(&other.cost().estimate));
    for (rank, standing) in (1..=MOST_HEADLINES).zip(&ranked) {
        let place = if ranked.len() > 1 { format!(" (#{rank} of {})", ranked.len()) } else { String::new() };
        let label = format!("per case, {}{place}", page.names.get(&standing.solver));
        page.headline(words::amount(bench.method.clock, standing.cost().estimate), &label);
    }
}

fn ratios(bench: &Bench, names: &ShortNames) -> Option<IntervalChart> {
    let first = &bench.standings.first()?.solver;
    let ratios: Vec<(&str, Interval)> =
        bench.standings.iter().filter_map(|standing| Some((&*standing.solver, standing.ratio?))).collect();
    let slowdown = bench.method.max_slowdown.filter(|_| bench.rulings().next().is_some());
    let values = ratios.iter().flat_map(|(_, ratio)| [ratio.low, Some(ratio.estimate), ratio.high]);
    let values = values.chain([Some(1.0), slowdown.map(|slowdown| 1.0 + slowdown)]).flatten();
    let axis = Axis::covering(values.map(f64::ln), 0.2);
    let row = |&(solver, ratio): &(&str, Interval)| IntervalRow {
        name: names.get(solver),
        estimate: axis.tick(ratio.estimate.ln(), factor(ratio.estimate)),
        ends: ratio.low.zip(ratio.high).map(|(low, high)| [low, high].map(|end| axis.place(end.ln()))),
        range: words::range(ratio, factor),
    };
    (!ratios.is_empty()).then(|| IntervalChart {
        title: "Ratios",
        subtitle: format!("To the time of {}, with 95% intervals. Left is faster.", names.get(first)),
        par: axis.tick(0.0, "1×"),
        limit: slowdown.map(|slowdown| axis.tick(slowdown.ln_1p(), format!("gate {}", Percentage(slowdown)))),
        rows: ratios.iter().map(row).collect(),
    })
}

fn growth(view: &View, bench: &Bench, names: &ShortNames) -> Option<LineChart> {
    let growths = Growths::of(view, bench).filter(|growths| !growths.each.is_empty())?;
    let scale = growths.scale.as_ref();
    // Either way, the fitted growth is about a straight line.
    let width = |size: usize| if scale.is_some() { size as f64 } else { (size as f64).log10() };
    let show = |time| words::amount(bench.method.clock, time);
    let across = Axis::covering(growths.sizes().map(width), if scale.is_some() { 1.0 } else { 0.1 });
    let times = growths.each.iter().flat_map(|growth| growth.by_size.values());
    let up = Axis::covering(times.map(|time| time.log10()), 1.0).reversed();
    let line = |(solver, growth): (&str, &Growth)| {
        let units = scale.map(|scale| format!(" {}", scale.units)).unwrap_or_default();
        let point = |(&size, &time): (&usize, &f64)| Point {
            x: across.place(width(size)),
            y: up.place(time.log10()),
            label: format!("{} at {}{units}", show(time), growths.show(size)),
        };
        let remark = |trend| match scale {
            Some(scale) => format!("{trend} per {}", scale.unit),
            None => format!("exponent: {trend}"),
        };
        Line {
            name: names.get(solver),
            remark: growths.trend(growth).map(remark).unwrap_or_default(),
            points: growth.by_size.iter().map(point).collect(),
        }
    };
    let ticks = growths.sizes().map(|size| across.tick(width(size), growths.show(size)));
    let sparseness = if scale.is_some() { 1 } else { growths.sizes().count().div_ceil(MOST_SIZE_TICKS) };
    Some(LineChart {
        title: format!("Time against {}", scale.map_or("input size", |scale| scale.units)),
        subtitle: format!(
            "Median {}, as a geometric mean over cases, on a log scale.",
            bench.method.clock.name()
        ),
        x_label: scale.map_or("input", |scale| scale.units),
        x_ticks: ticks.step_by(sparseness).collect(),
        y_ticks: up.round_numbers().map(|time| up.tick(time.log10(), show(time))).collect(),
        lines: bench.timings.iter().map(|timing| &*timing.solver).zip(&growths.each).map(line).collect(),
    })
}
