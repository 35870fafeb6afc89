//! Which of a submission's files gets the mark, where several could be the program. Each is judged as a solver of
//! its own, and then:
//!
//! 1. The file that the names choose stands, unless another scores more.
//! 2. Otherwise, if exactly one passes any case, it stands with a flag, unless it is a test, a tool or a leftover.
//! 3. Otherwise the row needs review.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::score;
use crate::model::{Advice, Case, Record, Suite, Verdict};
use crate::program::{Likelihood, Program};
use crate::report::View;
use crate::runner::{Harness, Problem, Recall, ResultCache};
use crate::store::{Results, SolverInfo};
use crate::support::text::list;

/// The candidates of a whole class.
pub struct Trial {
    /// Each submission's are side by side, the likeliest first, and that one has the student's name.
    pub programs: Vec<Program>,
    submissions: Vec<Candidates>,
    /// For the name of each program that has a rival, its submission.
    owners: HashMap<Arc<str>, usize>,
    has_hidden_cases: bool,
}

struct Candidates {
    programs: Range<usize>,
    /// Whether the others may matter: the names do not choose, or their choice may have dropped a point.
    is_open: AtomicBool,
}

/// The cache, and in front of it the runs that a trial does not need.
pub struct Shortcuts<'a>(pub &'a Trial, pub &'a ResultCache);

/// How one candidate did.
struct Showing<'a> {
    file: &'a str,
    likelihood: Likelihood,
    /// Or why it has none.
    score: Result<f64, &'a str>,
    passes_a_case: bool,
}

#[derive(Debug, PartialEq)]
pub enum Ruling {
    Stands { index: usize, flag: Option<String> },
    Review(String),
}

impl Trial {
    pub fn new<T>(likeliest: Vec<Program>, suites: &[Suite<T>]) -> Self {
        let (mut programs, mut submissions, mut owners) = (Vec::new(), Vec::new(), HashMap::new());
        for mut first in likeliest {
            let (start, student, others) =
                (programs.len(), first.name.clone(), std::mem::take(&mut first.alternatives));
            let is_tied = others.first().is_some_and(|second| second.likelihood == first.likelihood);
            programs.push(first);
            for (index, other) in others.into_iter().enumerate() {
                // No student's name has a slash.
                let name: Arc<str> = format!("{student}/{index}").into();
                owners.extend([&student, &name].map(|name| (name.clone(), submissions.len())));
                programs.push(Program { name, ..other });
            }
            submissions.push(Candidates { programs: start..programs.len(), is_open: is_tied.into() });
        }
        Self { programs, submissions, owners, has_hidden_cases: suites.iter().any(|suite| suite.hidden) }
    }

    /// Students read what open cases print. So all of those end before any program has seen a hidden case, of which
    /// it could leave a trace for itself or for a friend.
    pub fn round<T>(&self, program: &Program, suite: &Suite<T>) -> u8 {
        let is_alternative = self.submission_of(program).is_some_and(|(_, is_first)| !is_first);
        2 * u8::from(suite.hidden) + u8::from(is_alternative)
    }

    /// Also tells whether `program` is the first of them.
    fn submission_of(&self, program: &Program) -> Option<(&Candidates, bool)> {
        let submission = &self.submissions[*self.owners.get(&program.name)?];
        Some((submission, self.programs[submission.programs.start].name == program.name))
    }

    /// The ruling on each submission. `view` is of all candidates' results.
    pub fn rulings(&self, view: &View) -> Vec<Ruling> {
        let is_in_doubt =
            !self.owners.is_empty() || self.programs.iter().any(|program| program.doubt.is_some());
        let grades = if is_in_doubt && !view.results.interrupted { score::ranking(view) } else { Vec::new() };
        let grades: HashMap<&str, _> = grades.iter().map(|grade| (&*grade.solver.name, grade)).collect();
        let ruling = |Candidates { programs, .. }: &Candidates| {
            let programs = &self.programs[programs.clone()];
            let showings = programs.iter().filter_map(|program| {
                let grade = grades.get(&*program.name)?;
                Some(Showing {
                    file: program.entry.as_deref().unwrap_or_default(),
                    likelihood: program.likelihood,
                    score: grade.earned.ok_or(grade.review().unwrap_or_default()),
                    passes_a_case: grade.counted.count(Verdict::Accepted) > 0
                        || grade.earned.is_some_and(|earned| earned > 0.0),
                })
            });
            let showings: Vec<Showing> = showings.collect();
            rule(&showings, programs[0].doubt.as_deref(), view.results.marking.maximum)
        };
        self.submissions.iter().map(ruling).collect()
    }

    /// Leaves one solver for each submission in `results`, under the student's name, and gives their programs.
    pub fn settle(&self, results: &mut Results, rulings: Vec<Ruling>) -> Vec<&Program> {
        let mut programs = Vec::new();
        let mut students: HashMap<Arc<str>, Arc<str>> = HashMap::new();
        let mut candidates = std::mem::take(&mut results.solvers).into_iter();
        for (submission, ruling) in self.submissions.iter().zip(rulings) {
            let mut own: Vec<SolverInfo> = candidates.by_ref().take(submission.programs.len()).collect();
            let student = own[0].name.clone();
            let chosen = if let Ruling::Stands { index, .. } = ruling { index } else { 0 };
            programs.push(&self.programs[submission.programs.start + chosen]);
            let mut solver = match ruling {
                Ruling::Review(reason) => SolverInfo { review: Some(reason), ..own.swap_remove(0) },
                Ruling::Stands { index, flag } => {
                    own[index].student.flags.extend(flag);
                    own.swap_remove(index)
                }
            };
            students.insert(std::mem::replace(&mut solver.name, student.clone()), student);
            results.solvers.push(solver);
        }
        results.results.retain_mut(|record| {
            students.get(&record.solver).inspect(|&student| record.solver = student.clone()).is_some()
        });
        programs
    }
}

impl<P: Problem> Recall<P> for Shortcuts<'_> {
    fn recall_or(
        &self,
        harness: &Harness<P>,
        program: &Program,
        suite: &Suite<P::Content>,
        case: &Case<P::Content>,
        run: &mut dyn FnMut() -> Option<Record>,
    ) -> Option<Record> {
        let Self(trial, cache) = self;
        let Some((Candidates { is_open, .. }, is_first)) = trial.submission_of(program) else {
            return cache.recall_or(harness, program, suite, case, run);
        };
        let has_first_finished = suite.hidden || !trial.has_hidden_cases;
        if !is_first && has_first_finished && !is_open.load(Ordering::Relaxed) {
            return Some(Record::unjudged(&program.name, case, Verdict::Skipped, ""));
        }
        let record = cache.recall_or(harness, program, suite, case, run)?;
        // An accepted answer may still have fewer points than another.
        let may_be_beaten = record.verdict != Verdict::Accepted || record.score.is_some();
        is_open.fetch_or(is_first && may_be_beaten, Ordering::Relaxed);
        Some(record)
    }
}

/// `showings` are in the order of their names. `doubt` tells of a file that could not be tried.
fn rule(showings: &[Showing], doubt: Option<&str>, maximum: f64) -> Ruling {
    let [first, others @ ..] = showings else { return Ruling::Stands { index: 0, flag: None } };
    let review = |why: &str| Ruling::Review(format!("{why} ({}){}", scores(showings), Advice::SET_ENTRY));
    let names_choose = others.first().is_none_or(|second| second.likelihood != first.likelihood);
    let has_full_marks = |showing: &Showing| showing.score.is_ok_and(|score| score >= maximum - 0.005);
    // One without a score has its own reason for review.
    if names_choose && (has_full_marks(first) || first.score.is_err()) {
        return Ruling::Stands { index: 0, flag: None };
    }
    let unjudged = showings.iter().filter(|showing| showing.likelihood.is_plausible());
    if let Some((file, why)) =
        unjudged.filter_map(|showing| Some((showing.file, showing.score.err()?))).next()
    {
        return Ruling::Review(format!("the program may be {file} ({}), where {why}", scores(showings)));
    }
    let is_beaten = others.iter().any(|other| other.score.ok() > first.score.ok());
    let passing: Vec<usize> = (0..showings.len()).filter(|&index| showings[index].passes_a_case).collect();
    match (doubt, &passing[..]) {
        (Some(doubt), []) => Ruling::Review(format!("{doubt}, and no case was solved{}", Advice::SET_ENTRY)),
        _ if names_choose && !is_beaten => Ruling::Stands {
            index: 0,
            flag: doubt.map(|doubt| format!("{} was marked, but {doubt}", first.file)),
        },
        (_, &[index]) if showings[index].likelihood.is_side_file() => {
            review("only a file that looks like a test, a tool or a leftover passes any case")
        }
        (_, &[index]) => {
            let file = showings[index].file;
            let flag =
                format!("{file} was marked, as the only file that passes any case ({})", scores(showings));
            Ruling::Stands { index, flag: Some(flag) }
        }
        _ if names_choose => {
            review(&format!("the names choose {}, but another file scores more", first.file))
        }
        _ => review("several files could be the program"),
    }
}

fn scores(showings: &[Showing]) -> String {
    list(showings.iter().map(|Showing { file, score, .. }| match score {
        Ok(score) => format!("{file} scores {score}"),
        Err(_) => format!("{file} has no score"),
    }))
}

#[cfg(test)]
mod tests {
    use super::Likelihood::{Library, Main, OtherName, Tool};
    use super::*;

    /// The index that stands, with `!` for a flag, or `review`. A score of -1 is none.
    fn ruling(files: &[(Likelihood, i32)], doubt: Option<&str>) -> String {
        let showing = |&(likelihood, score): &(Likelihood, i32)| Showing {
            file: "file",
            likelihood,
            score: Some(f64::from(score)).filter(|score| *score >= 0.0).ok_or("why"),
            passes_a_case: score > 0,
        };
        match rule(&files.iter().map(showing).collect::<Vec<_>>(), doubt, 100.0) {
            Ruling::Stands { index, flag } => format!("{index}{}", flag.map_or("", |_| "!")),
            Ruling::Review(_) => "review".to_owned(),
        }
    }

    #[test]
    fn the_named_file_stands_unless_another_scores_more() {
        for (files, expected) in [
            ([(Main, 100), (OtherName, -1)], "0"),
            ([(Main, 40), (OtherName, 40)], "0"),
            ([(Main, 0), (OtherName, 0)], "0"),
            ([(Main, 40), (Library, -1)], "0"),
            ([(Main, -1), (OtherName, 100)], "0"),
            ([(Main, 0), (OtherName, 30)], "1!"),
            ([(Main, 40), (OtherName, 100)], "review"),
            ([(Main, 40), (OtherName, -1)], "review"),
            ([(Main, 0), (Tool, 100)], "review"),
            ([(OtherName, 100), (OtherName, 0)], "0!"),
            ([(OtherName, 100), (OtherName, 40)], "review"),
            ([(OtherName, 0), (OtherName, 0)], "review"),
        ] {
            assert_eq!(ruling(&files, None), expected, "{files:?}");
        }
    }

    #[test]
    fn a_file_that_could_not_be_tried_matters_unless_the_marks_are_full() {
        assert_eq!([0, 40, 100].map(|score| ruling(&[(Main, score)], Some("doubt"))), ["review", "0!", "0"]);
    }
}
