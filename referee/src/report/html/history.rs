//! The page of a history: score and time over the runs, and the table of them.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use super::chart::{Axis, Line, LineChart, Point};
use super::{Page, ShortNames, Subject};
use crate::report::Detail;
use crate::report::history::{HistoryView, Row};
use crate::support::text::printable;
use crate::support::units;

const SUBJECT: Subject = Subject::plain("History");
const MOST_RUN_TICKS: usize = 10;

/// A figure of each row, and how a chart shows it.
struct Curve {
    title: &'static str,
    subtitle: &'static str,
    height: fn(&Row) -> Option<f64>,
    least_span: f64,
    ticks: fn(&Axis) -> Vec<f64>,
    show: fn(f64) -> String,
}

const SCORE: Curve = Curve {
    title: "Score over the runs",
    subtitle: "The mean relative score, against the best of all runs.",
    height: |row| row.figure(|showing| Some(showing.relative)),
    least_span: 0.5,
    ticks: |axis| axis.even_steps().filter(|percent| (0.0..=100.0).contains(percent)).collect(),
    show: |percent| format!("{}%", (percent * 100.0).round() / 100.0),
};

const TIME: Curve = Curve {
    title: "Time over the runs",
    subtitle: "The mean per case, on a log scale.",
    height: |row| Some(row.entry.time?.as_secs_f64().max(1e-6).log10()),
    least_span: 0.8,
    ticks: |axis| axis.round_numbers().map(f64::log10).collect(),
    show: |height| units::time(Duration::try_from_secs_f64(10f64.powf(height)).unwrap_or_default()),
};

pub fn page(view: &HistoryView, detail: Detail) -> io::Result<Page> {
    let mut page = Page::new(&SUBJECT, &view.title());
    page.names = ShortNames::of(solvers(view));
    page.headline_count(view.history.runs().len(), "run");
    let scored = view.rows.iter().filter_map(|row| Some((row, row.showing.as_ref()?.relative)));
    if let Some((row, relative)) = scored.max_by(|one, other| one.1.total_cmp(&other.1)) {
        page.headline(format!("{relative:.2}%"), &format!("the best relative score, in run {}", row.label()));
    }
    page.find(view.findings());
    page.note(view.caveats().into_iter().chain(view.skipped()));
    for curve in [SCORE, TIME] {
        curve.chart(view, &page.names).iter().try_for_each(|chart| page.add_widget(chart))?;
    }
    page.document.add(view.table(detail));
    Ok(page)
}

/// Each once, in the order in which they first ran.
fn solvers<'a>(view: &'a HistoryView) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    view.rows.iter().map(|row| &*row.entry.solver).filter(|name| seen.insert(*name)).collect()
}

impl Curve {
    fn chart(&self, view: &HistoryView, names: &ShortNames) -> Option<LineChart> {
        let rows: Vec<(&Row, f64)> =
            view.rows.iter().filter_map(|row| Some((row, (self.height)(row)?))).collect();
        let runs = view.history.runs().len();
        let across = Axis::covering([1.0, runs as f64], 1.0);
        let up = Axis::covering(rows.iter().map(|(_, height)| *height), self.least_span).reversed();
        let point = |&(row, height): &(&Row, f64)| {
            let note = row.run.stamp.note.as_ref().map(|note| format!(" ({})", printable(note)));
            let label = format!("{} in run {}{}", (self.show)(height), row.label(), note.unwrap_or_default());
            Point { x: across.place(row.number as f64), y: up.place(height), label }
        };
        let line = |name: String, is_on: &dyn Fn(&Row) -> bool| Line {
            name,
            remark: String::new(),
            points: rows.iter().filter(|(row, _)| is_on(row)).map(point).collect(),
        };
        // Runs of one solver each are versions of one program, whatever its file was called.
        let lines = match solvers(view) {
            all if all.len() > 1 && view.rows.len() == runs => vec![line("the solver".to_owned(), &|_| true)],
            all => all
                .into_iter()
                .map(|solver| line(names.get(solver), &|row| *row.entry.solver == *solver))
                .collect(),
        };
        let firsts = view.rows.chunk_by(|one, other| one.number == other.number).map(|rows| &rows[0]);
        (!rows.is_empty()).then(|| LineChart {
            title: self.title.to_owned(),
            subtitle: self.subtitle.to_owned(),
            x_label: "run",
            x_ticks: firsts
                .step_by(runs.div_ceil(MOST_RUN_TICKS))
                .map(|row| across.tick(row.number as f64, row.label()))
                .collect(),
            y_ticks: (self.ticks)(&up)
                .into_iter()
                .map(|height| up.tick(height, (self.show)(height)))
                .collect(),
            lines,
        })
    }
}
