//! What the page of a run adds when its cases have scores.

use std::io;

use super::chart::{Axis, IntervalChart, IntervalRow};
use super::{Page, ShortNames};
use crate::report::document::Medium;
use crate::report::scores::{self as words, gain};
use crate::store::Results;
use crate::store::bench::Interval;
use crate::store::scores::Scores;
use crate::support::units::Percentage;

/// A larger run shows its scores only in the grid.
const MOST_SCORES: usize = 10_000;

pub fn add(page: &mut Page, results: &Results) -> io::Result<()> {
    let Some(scores) = &results.scores else { return Ok(()) };
    page.find(words::findings(results));
    gains(scores, results.max_loss, &page.names).iter().try_for_each(|chart| page.add_widget(chart))?;
    page.document.add_all(words::tables(results, Medium::Page));
    if scores.cases > 0 && results.results.len() <= MOST_SCORES {
        page.document.add(words::by_case(results));
    }
    Ok(())
}

fn gains(
    Scores { standings, .. }: &Scores,
    max_loss: Option<f64>,
    names: &ShortNames,
) -> Option<IntervalChart> {
    let gains: Vec<(&str, Interval)> = standings
        .iter()
        .filter_map(|standing| Some((&*standing.solver, standing.difference?.mean)))
        .collect();
    let values = gains.iter().flat_map(|(_, mean)| [mean.low, Some(mean.estimate), mean.high]);
    let axis = Axis::covering(values.chain([Some(0.0), max_loss.map(|loss| -100.0 * loss)]).flatten(), 0.1);
    let row = |&(solver, mean): &(&str, Interval)| IntervalRow {
        name: names.get(solver),
        estimate: axis.tick(mean.estimate, gain(mean.estimate)),
        ends: mean.low.zip(mean.high).map(|(low, high)| [low, high].map(|end| axis.place(end))),
        range: words::range(mean),
    };
    (!gains.is_empty()).then(|| IntervalChart {
        title: "Gains",
        subtitle: format!(
            "In relative score over {}, with 95% intervals. Right is better.",
            names.get(&standings[0].solver)
        ),
        par: axis.tick(0.0, "0"),
        limit: max_loss.map(|loss| axis.tick(-100.0 * loss, format!("gate {}", Percentage(loss)))),
        rows: gains.iter().map(row).collect(),
    })
}
