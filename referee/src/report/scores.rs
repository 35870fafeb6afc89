//! Scores compared: the standings, their breakdown, and in plain words whether a difference is real.

use super::document::{Cell, Column, Medium, Table};
use super::html::address;
use crate::model::Record;
use crate::store::Results;
use crate::store::bench::Interval;
use crate::store::scores::{Difference, ScoreGate, ScoreStanding, ScoredCase, Scores, Slice, slices};
use crate::support::text::count;
use crate::support::units::Percentage;

/// More than this do not fit side by side in 80 columns.
const SOLVERS_PER_BREAKDOWN: usize = 4;
/// A difference that would take more cases to find is as good as none.
const MOST_CASES_TO_ASK_FOR: usize = 1_000_000;
/// From here on, one interval that is wrong by chance is to be expected now and then.
const MANY_PAIRS: usize = 5;

/// From 2 decimals for a large score to 6 for a small one, and no more than it needs.
pub fn score(value: f64) -> String {
    let unit = 10f64.powi(6 - value.abs().log10().clamp(0.0, 4.0) as i32);
    if value.fract() == 0.0 { value } else { (value * unit).round() / unit }.to_string()
}

pub fn relative(percent: Option<f64>) -> Cell {
    Cell::figure(percent, |percent| format!("{percent:.2}%"))
}

/// Percentage points, with a sign, and with a third decimal if they are few.
pub fn gain(points: f64) -> String {
    format!("{points:+.decimals$}", decimals = if points != 0.0 && points.abs() < 0.1 { 3 } else { 2 })
}

pub fn range(interval: Interval) -> String {
    super::bench::range(interval, gain)
}

/// The standings, if there are several solvers, and the breakdown.
pub fn tables(results: &Results, medium: Medium) -> Vec<Table> {
    let Some(scores) = results.scores.as_ref().filter(|scores| scores.cases > 0) else { return Vec::new() };
    let (cases, places) = (results.scored_cases(), Vec::from_iter(0..results.solvers.len()));
    let slices = slices(&cases);
    let width = if medium == Medium::Text { SOLVERS_PER_BREAKDOWN } else { places.len() };
    let breakdowns =
        places.chunks(width).filter(|_| !slices.is_empty()).map(|some| breakdown(results, &slices, some));
    (places.len() > 1).then(|| standings(scores)).into_iter().chain(breakdowns).collect()
}

fn standings(scores: &Scores) -> Table {
    let number = |count: usize| Cell::number(count as f64);
    let row = |standing: &ScoreStanding| {
        let difference = standing.difference.map(|difference| difference.mean);
        [
            Cell::text(&standing.solver),
            Cell::figure(standing.mean_score, score),
            relative(Some(standing.relative)),
            number(standing.failures),
            number(standing.bests),
            number(standing.unique_bests),
            Cell::figure(difference.map(|mean| mean.estimate), gain),
            super::bench::range_cell(difference, gain),
        ]
    };
    let figures = ["Relative", "Failures", "Bests", "Unique", "Gain", "95% interval"].map(Column::figures);
    let columns = [Column::text("Solver"), Column::figures("Mean score").only_in(Medium::Page)];
    let subtitle =
        "A relative score is a percentage of the best on that case. The gain is over the first solver.";
    Table {
        subtitle,
        ..Table::new("Scores", columns.into_iter().chain(figures), scores.standings.iter().map(row))
    }
}

/// One solver is its own best, so it is shown by its mean score.
fn breakdown(results: &Results, slices: &[Slice], places: &[usize]) -> Table {
    let is_alone = results.solvers.len() == 1;
    let row = |Slice { name, values, cases }: &Slice| {
        let mut row = vec![Cell::text(format!("{name} = {values}")), Cell::number(cases.len() as f64)];
        for &place in places {
            let own = ScoreStanding::of(place, &results.solvers[place].name, cases);
            match is_alone {
                true => row.extend([Cell::figure(own.mean_score, score), Cell::number(own.failures as f64)]),
                false => row.push(relative(Some(own.relative))),
            }
        }
        row
    };
    let mut columns = vec![Column::text("Data"), Column::figures("Cases")];
    match is_alone {
        true => columns.extend(["Mean score", "Failures"].map(Column::figures)),
        false => columns
            .extend(places.iter().map(|&place| Column::figures(&results.solvers[place].name).wrapping())),
    }
    Table::new("Breakdown", columns, slices.iter().map(row))
}

/// Every case's scores, each a link to its result.
pub fn by_case(results: &Results) -> Table {
    let cell = |case: &ScoredCase, (place, record): (usize, &Record)| {
        let cell = match record.earned() {
            Some(earned) if case.records.len() == 1 => Cell::figure(Some(earned), score),
            Some(earned) => Cell::figure(Some(case.relative(place)), |percent| {
                format!("{} ({percent:.1}%)", score(earned))
            }),
            None => Cell::figure(Some(0.0), |_| record.verdict.to_string()).toned(record.verdict),
        };
        cell.linked(address::result(&record.solver, &record.case))
    };
    let row = |case: &ScoredCase| {
        let cells = case.records.iter().enumerate().map(|own| cell(case, own));
        Vec::from_iter([Cell::text(&case.records[0].case)].into_iter().chain(cells))
    };
    let names = results.solvers.iter().map(|solver| Column::figures(&solver.name));
    Table::new(
        "Scores by case",
        [Column::text("Case")].into_iter().chain(names),
        results.scored_cases().iter().map(row),
    )
}

/// A sentence for each comparison with the first solver, and for each ruling of the gate.
pub fn findings(results: &Results) -> Vec<String> {
    let Some(Scores { cases, standings }) = &results.scores else { return Vec::new() };
    let compared = |standing: &ScoreStanding| {
        Some(comparison(&standing.solver, &standings[0].solver, standing.difference?, *cases))
    };
    let mut findings: Vec<String> = standings.iter().filter_map(compared).collect();
    let (pairs, unjudged) = (findings.len(), results.unjudged_cases());
    if pairs > 0 && unjudged > 0 {
        findings.push(format!(
            "That leaves out {} on which some solver was not judged.",
            count(unjudged, "case")
        ));
    }
    if pairs >= MANY_PAIRS {
        findings
            .push("Among so many solvers one may win by luck: confirm the winner on other cases.".to_owned());
    }
    findings.extend(standings.iter().filter_map(|standing| ruling(results, standing)));
    findings
}

/// Better, worse, or not yet known.
pub fn comparison(
    solver: &str,
    other: &str,
    Difference { mean, more_cases }: Difference,
    cases: usize,
) -> String {
    let figures = format!(
        "{} points of relative score on {} (95% interval: {})",
        gain(mean.estimate),
        count(cases, "case"),
        range(mean)
    );
    let unknown = format!("It is not yet known how {solver} compares with {other}");
    match more_cases {
        _ if mean.is_above(0.0) => format!("{solver} is better than {other}: {figures}."),
        _ if mean.is_below(0.0) => format!("{solver} is worse than {other}: {figures}."),
        _ if mean.low.is_none() => {
            format!("{unknown}: one case says nothing about luck, so it needs more cases.")
        }
        _ if mean.low == mean.high => format!("{solver} scores the same as {other} on all {cases} cases."),
        Some(more @ ..=MOST_CASES_TO_ASK_FOR) => {
            format!("{unknown}: {figures}. It needs about {} more cases.", rounded_up(more))
        }
        _ => format!("{unknown}: {figures}. The difference is too small for more cases to find."),
    }
}

/// To two figures, and to tens at least.
fn rounded_up(number: usize) -> usize {
    number.next_multiple_of(10usize.pow(number.max(1).ilog10().saturating_sub(1).max(1)))
}

pub fn ruling(results: &Results, ScoreStanding { solver, gate, .. }: &ScoreStanding) -> Option<String> {
    let (limit, first) = (Percentage(results.max_loss?), &results.solvers.first()?.name);
    Some(match (*gate)? {
        ScoreGate::Passed => format!("Score gate passed: {solver} does not lose more than {limit}."),
        ScoreGate::Unsure => {
            format!("Score gate passed, but it cannot tell whether {solver} loses more than {limit}.")
        }
        ScoreGate::Undecided => {
            let why = results.why_incomplete().unwrap_or_else(|| match results.unjudged_cases() {
                0 => format!("{first} has no score to compare with"),
                _ => "some cases were skipped".to_owned(),
            });
            format!("Score gate is undecided on {solver}: {why}.")
        }
        ScoreGate::TooMuchLoss => format!("Score gate failed: {solver} loses more than {limit}."),
        ScoreGate::Broke => {
            let Record { verdict, case, .. } = results.first_breakage(solver)?;
            format!("Score gate failed: {solver} gets {verdict} on {case}, which {first} gets right.")
        }
    })
}
