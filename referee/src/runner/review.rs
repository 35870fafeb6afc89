//! Decides which submissions a person must look at, because a failure may not be their author's.

use std::collections::HashSet;

use crate::launch;
use crate::model::{Advice, Record, Verdict};
use crate::program::{BuildError, Program, Runnable};
use crate::store::{Results, SolverInfo};
use crate::support::text::list;

/// The same whatever happened, since a program that has seen a hidden case chooses what it prints.
const ON_A_HIDDEN_CASE: &str = "it failed on a hidden case in a way that may not be its own fault, such as a \
    missing library: the teacher's report shows what it printed";

const STANDS: &str = "its score stands, but";

/// What may have kept a program from being judged on one case, and what to do.
pub(super) enum Concern {
    /// It gets no score.
    Review(String),
    /// Only its own words speak of a cause, so it keeps its score and the teacher is told.
    Flag(String),
}

pub(super) fn concern(program: &Program, record: &Record) -> Option<Concern> {
    let runnable = match (&program.state, record.verdict) {
        (Err(error), _) => return of_build(error).map(Concern::Review),
        (_, Verdict::Accepted | Verdict::Skipped) => return None,
        (_, Verdict::BuildError) => {
            return Some(Concern::Review(format!("{}{}", record.message, Advice::CHECK_EXECUTABLE)));
        }
        (Ok(runnable), _) => runnable,
    };
    of_failure(runnable, record.verdict == Verdict::Crash, &record.stderr)
}

/// For a failure that is not on a case, such as a forfeit. Only a solver's first concern of each kind is kept.
pub fn annotate_failure(solver: &mut SolverInfo, runnable: &Runnable, has_crashed: bool, stderr: &str) {
    match solver.review.is_none().then(|| of_failure(runnable, has_crashed, stderr)).flatten() {
        Some(Concern::Review(reason)) => solver.review = Some(reason),
        Some(Concern::Flag(flag)) if !solver.student.flags.iter().any(|own| own.starts_with(STANDS)) => {
            solver.student.flags.push(flag);
        }
        _ => {}
    }
}

fn of_failure(runnable: &Runnable, has_crashed: bool, stderr: &str) -> Option<Concern> {
    // A shell goes on after a command has failed, but complains.
    if let Some(reason) = under_inherited_limits().filter(|_| has_crashed || !stderr.is_empty()) {
        return Some(Concern::Review(reason));
    }
    let found = runnable.signs.find(stderr)?;
    Some(if found.is_from_interpreter && !has_crashed || has_crashed && !found.is_in_own_words {
        Concern::Review(found.to_string())
    } else {
        Concern::Flag(format!("{STANDS} {found}"))
    })
}

/// Why a person must look at a build that failed.
pub fn of_build(error: &BuildError) -> Option<String> {
    error.review().or_else(under_inherited_limits)
}

fn under_inherited_limits() -> Option<String> {
    let flags = list(launch::inherited_limits().into_iter().map(|(flag, _)| format!("`ulimit {flag}`")));
    (!flags.is_empty()).then(|| {
        format!("it failed under this machine's {flags}, which may be the cause{}", Advice::LIFT_LIMITS)
    })
}

/// Gives each solver of `results` its reason for review, or its flag. `programs` are those solvers, in order.
pub fn annotate(results: &mut Results, programs: &[Program]) {
    let hidden = results.suites.iter().filter(|suite| suite.hidden);
    let hidden: HashSet<&str> = hidden.map(|suite| &*suite.name).collect();
    let concerns: Vec<_> = (programs.iter().zip(results.by_solver()))
        .map(|(program, solver)| gravest(program, &solver.records, &hidden))
        .collect();
    for (solver, concern) in results.solvers.iter_mut().zip(concerns) {
        match concern {
            Some(Concern::Review(reason)) => solver.review = Some(reason),
            Some(Concern::Flag(flag)) => solver.student.flags.push(flag),
            None => {}
        }
    }
}

fn gravest(program: &Program, records: &[&Record], hidden_suites: &HashSet<&str>) -> Option<Concern> {
    if let Err(error) = &program.state {
        return of_build(error).map(Concern::Review);
    }
    let (mut on_hidden, mut flag) = (None, None);
    for record in records {
        match concern(program, record) {
            Some(Concern::Review(_)) if hidden_suites.contains(record.suite()) => {
                on_hidden = Some(Concern::Review(ON_A_HIDDEN_CASE.to_owned()));
            }
            review @ Some(Concern::Review(_)) => return review,
            other => flag = flag.or(other),
        }
    }
    on_hidden.or(flag)
}
