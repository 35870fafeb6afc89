//! What the pages of a run, a class and a benchmark share. They show everything, hidden suites included.

use std::io;

use askama::Template;

use super::{GridSource, Page, ShortNames, scores};
use crate::model::{Tally, Verdict};
use crate::report::document::Medium;
use crate::report::{Detail, View, changes, run};
use crate::store::{Command, Results, Shard, SolverInfo, SolverRecords};
use crate::support::text::{count, list, printable, printable_lines};
use crate::support::units;

/// Solvers that could not be run at all.
#[derive(Template)]
#[template(path = "unrunnable.html")]
pub struct Unrunnable<'a> {
    pub solvers: Vec<&'a SolverInfo>,
}

/// A page that says how the results were had.
pub fn start(title: &str, View { results, presenter, records, .. }: &View) -> Page {
    let mut page = Page::new(presenter.subject(), title);
    page.names = ShortNames::of(results.solvers.iter().map(|solver| &*solver.name));
    page.setting.extend(results.problem.own_name().map(printable));
    let mut limits: Vec<_> = results.suites.iter().filter_map(|suite| Some(suite.time_limit_ms?.0)).collect();
    limits.sort();
    limits.dedup();
    if !limits.is_empty() {
        page.setting.push(format!("time limit {}", list(limits.into_iter().map(units::time))));
    }
    if let Some(conditions) = &results.conditions {
        page.setting.push(format!("memory limit {}", units::memory(conditions.memory_limit_bytes >> 10)));
        page.setting.extend(conditions.strict.then(|| "strict".to_owned()));
        page.setting.extend(conditions.sandbox.then(|| "in the sandbox".to_owned()));
    }
    results.machine.iter().for_each(|machine| page.ran_on(machine));
    page.note(results.interrupted.then_some("The run was interrupted, so some cases have no result."));
    page.note(results.part.as_ref().and_then(|part| Shard::caveat(&part.shards)));
    page.note(presenter.caveat(records));
    page
}

/// Adds the changes from the baseline, and the grid of all results with `solvers` in this order.
pub fn finish(
    mut page: Page,
    View { results, presenter, .. }: &View,
    solvers: &[&SolverRecords],
    detail: Detail,
) -> io::Result<Page> {
    if let Some(comparison) = &results.baseline {
        page.find([changes::conclusion(results, comparison)]);
        page.document.add_all(changes::table(comparison, detail, Medium::Page));
    }
    let unrunnable: Vec<_> = results.solvers.iter().filter(|solver| solver.build_error.is_some()).collect();
    if !unrunnable.is_empty() {
        page.add_widget(&Unrunnable { solvers: unrunnable })?;
    }
    if !results.cases.is_empty() {
        let cases: Vec<_> = results.cases.iter().collect();
        let changes = results.baseline.as_ref().map_or(&[][..], |comparison| &comparison.changes);
        let mut source = GridSource::new(&cases, solvers, changes);
        source.is_ranked = results.command == Command::Grade;
        page.add_widget(&presenter.grid_for_staff(&source)?)?;
    }
    Ok(page)
}

pub fn run_page(view: &View) -> io::Result<Page> {
    let mut page = start(&who_on_what(view.results), view);
    if let [only] = &view.solvers[..]
        && let Some(points) = view.presenter.points("", &only.records)
    {
        page.headline(points, "in total");
    }
    let tally = Tally::of(&view.results.results);
    page.headline(format_args!("{} / {}", tally.count(Verdict::Accepted), tally.total()), "accepted");
    page.headline(tally.total() - tally.count(Verdict::Accepted), "not accepted");
    if let Some(usage) = tally.usage {
        page.headline(units::time(usage.cpu), "CPU time in all");
        page.headline(units::memory(usage.peak_kib), "peak memory");
    }
    scores::add(&mut page, view.results)?;
    page.document.add_all(run::points(view));
    let chosen =
        |solver: &SolverInfo| Some(printable(&format!("{} ran {}", solver.name, run::chosen_file(solver)?)));
    page.setting.extend(view.results.solvers.iter().filter_map(chosen));
    page.document.add(run::totals("Solver", view));
    Ok(page)
}

pub(super) fn who_on_what(results: &Results) -> String {
    let who = match &results.solvers[..] {
        [solver] => solver.name.to_string(),
        solvers => count(solvers.len(), "solver"),
    };
    format!("{who} on {}", count(results.cases.len(), "case"))
}
