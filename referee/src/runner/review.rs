//! Decides which submissions a person must look at, because a failure may not be their author's.

use std::collections::HashSet;

use crate::model::{Record, Verdict};
use crate::program::{Doubt, Program};
use crate::store::Results;

/// The same whatever happened, since a program that has seen a hidden case chooses what it prints.
const ON_A_HIDDEN_CASE: &str = "it failed on a hidden case in a way that may not be its own fault, such as a \
    missing library: the teacher's report shows what it printed";

/// What kept `program` from being judged on one case, and what to do.
pub fn obstacle(program: &Program, record: &Record) -> Option<String> {
    match (&program.state, record.verdict) {
        (Err(error), _) => error.review(),
        (_, Verdict::Accepted | Verdict::Skipped) => None,
        (_, Verdict::BuildError) => Some(format!(
            "{}; check that it was built for this system, and that programs may run from the cache (REFEREE_CACHE names another folder)",
            record.message
        )),
        (Ok(runnable), _) => runnable.signs.find(&record.stderr).map(|obstacle| obstacle.to_string()),
    }
}

/// For each of `programs`, which are the solvers of `results`, why it gets no score.
pub fn reasons(programs: &[Program], results: &Results) -> Vec<Option<String>> {
    let hidden = results.suites.iter().filter(|suite| suite.hidden);
    let hidden: HashSet<&str> = hidden.map(|suite| &*suite.name).collect();
    (programs.iter().zip(results.by_solver()))
        .map(|(program, solver)| {
            reason(program, solver.records.iter().map(|&record| (record, hidden.contains(record.suite()))))
        })
        .collect()
}

/// Each record comes with whether its case is hidden.
fn reason<'a>(
    program: &Program,
    records: impl Iterator<Item = (&'a Record, bool)> + Clone,
) -> Option<String> {
    if let Some(reason) = program.state.as_ref().err().and_then(|error| error.review()) {
        return Some(reason);
    }
    let on = |hidden: bool| {
        records.clone().filter(move |&(_, is_hidden)| is_hidden == hidden).map(|(record, _)| record)
    };
    let is_accepted = |(record, _): (&Record, bool)| record.verdict == Verdict::Accepted;
    let is_void = |(record, _): (&Record, bool)| record.verdict == Verdict::JudgeError;
    let doubt = program.doubt.as_ref().and_then(|doubt| {
        let (is_settled, detail) = match doubt {
            Doubt::Tie(_) | Doubt::Unused(_) => {
                (records.clone().any(is_accepted), ", and no case was solved")
            }
            Doubt::Rival { .. } => {
                (records.clone().all(|own| is_accepted(own) || is_void(own)), ", and some cases failed")
            }
            Doubt::SideFileWon { .. } => (false, ""),
        };
        (!is_settled).then(|| {
            format!("{doubt}{detail}: set this student's `entry` in referee.yaml, or mark it by hand")
        })
    });
    on(false).find_map(|record| obstacle(program, record)).or(doubt).or_else(|| {
        on(true).find_map(|record| obstacle(program, record)).map(|_| ON_A_HIDDEN_CASE.to_owned())
    })
}
