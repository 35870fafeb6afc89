//! What `grade` and `report` make of an earlier grading of the same class.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::flags::MarkFlags;
use crate::class::{Class, Gradebook, regrade};
use crate::problem;
use crate::store::{Results, Student};
use crate::support::console;
use crate::support::text::{excerpt, list};

const SHOWN_CHARACTERS: usize = 500;

pub fn read_baseline(path: &Path) -> Result<Results> {
    let earlier = Results::read(path)?;
    regrade::check(&earlier).with_context(|| format!("{} cannot be the baseline", path.display()))?;
    Ok(earlier)
}

/// Gives each of `results` what it had in `earlier`. Only a whole class can be said to lack somebody.
pub fn compare(results: &mut Results, earlier: &Results, is_whole: bool) {
    let marks = regrade::earlier_marks(&problem::view(earlier), &problem::view(results));
    results.solvers.iter_mut().zip(marks).for_each(|(solver, mark)| solver.student.earlier = Some(mark));
    let missing = regrade::missing(earlier, results.solvers.iter().map(|solver| &*solver.name));
    if is_whole && !missing.is_empty() {
        let missing = excerpt(&list(missing), SHOWN_CHARACTERS);
        console::note(format_args!("in the baseline, but not here: {missing}"));
    }
}

/// Fails if `earlier` has `folder` for a student, and none of the `class` that it was read as.
pub fn check_is_a_class(folder: &Path, class: &Class, earlier: &Results) -> Result<()> {
    let is_known = |class: &Class| regrade::missing(earlier, class.names()).len() < earlier.solvers.len();
    ensure!(
        is_known(class) || !is_known(&Class::of_one(folder)?),
        "the baseline has {} as one student's work, and not as a class: pass --single",
        folder.display()
    );
    Ok(())
}

/// For marks against the class's best. Fails if an earlier grading has left a trace of somebody outside `class`.
pub fn check_nobody_is_missing(
    class: &[(&str, &Student)],
    baseline: Option<&Results>,
    marks: &MarkFlags,
    gradebook: Option<&Gradebook>,
) -> Result<()> {
    let names = || class.iter().map(|&(name, _)| name);
    let traces = [
        ("the baseline also has", baseline.map(|earlier| list(regrade::missing(earlier, names())))),
        ("the folder of feedback also has", Some(list(marks.feedback_of_others(names())))),
        ("the gradebook also has marks for", gradebook.map(|book| book.others_with_marks(class).join("; "))),
    ];
    for (trace, missing) in traces {
        if let Some(missing) = missing.filter(|missing| !missing.is_empty()) {
            bail!(
                "marking.quality is against the class's best, and this is only a part of the class: {trace} {}. \
                 Grade all of the class together, which reuses its results, or pass --allow-missing if those no \
                 longer count",
                excerpt(&missing, SHOWN_CHARACTERS)
            );
        }
    }
    Ok(())
}
