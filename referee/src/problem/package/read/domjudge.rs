//! Where DOMjudge reads a legacy package in its own way: what sources say of themselves, and a group's points.

use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::expectations::{Expectation, Kind, Rule};
use super::folders::{Folder, GroupSettings};
use super::groups::{Grouping, range};
use super::source::{LARGEST_PROGRAM_FILE, ProgramFiles, Source};
use crate::problem::package::score::{Award, aggregate};
use crate::store::problem::{Aggregation, Group};
use crate::support::files;

const RESULTS: &str = "@EXPECTED_RESULTS@:";
const SCORE: &str = "@EXPECTED_SCORE@:";

/// The verdicts that a submission's sources allow, if they allow any besides that of its `folder`.
pub fn expected_results(submission: &Path, folder: Option<Kind>) -> Option<Expectation> {
    let mut kinds = Vec::from_iter(folder);
    let words = marked(submission, RESULTS)?.to_uppercase().replace('_', "-");
    for word in words.split(',').map(str::trim) {
        let kind = match word {
            "CORRECT" | "ACCEPTED" => Kind::Accepted,
            "WRONG-ANSWER" | "NO-OUTPUT" => Kind::Wrong,
            "TIMELIMIT" | "TIME-LIMIT-EXCEEDED" => Kind::TooSlow,
            "RUN-ERROR" | "RUN-TIME-ERROR" | "OUTPUT-LIMIT" | "MEMORY-LIMIT" => Kind::Crashed,
            "COMPILER-ERROR" if word == words && folder.is_none() => return Some(Expectation::BuildError),
            _ => return None,
        };
        kinds.extend((!kinds.contains(&kind)).then_some(kind));
    }
    (kinds.len() > usize::from(folder.is_some())).then_some(Expectation::AnyOf(kinds))
}

pub fn expected_score(submission: &Path) -> Result<Option<Expectation>> {
    let Some(text) = marked(submission, SCORE) else { return Ok(None) };
    let points: f64 = text.parse().ok().with_context(|| format!("{SCORE} {text:?} is not a number"))?;
    Ok(Some(Expectation::Cases(Rule { points: Some((points, points)), ..Rule::default() })))
}

/// The rest of the first line that has `mark`, in a file or in those of a folder, less the end of a comment.
fn marked(path: &Path, mark: &str) -> Option<String> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).find_map(|file| {
        let text = files::read_text(file.path(), LARGEST_PROGRAM_FILE).ok()?;
        let rest = text.split_once(mark)?.1.lines().next()?;
        Some(rest.trim_start().trim_end_matches(|last: char| !last.is_alphanumeric()).to_owned())
    })
}

/// What shows that the package's points are meant as DOMjudge gives them. `.timelimit` does not, as other tools read it.
pub fn sign(source: &Source) -> Option<&'static str> {
    let expects_score =
        || marked(&source.find("submissions")?, SCORE).map(|_| "@EXPECTED_SCORE@ in a submission");
    source.find("domjudge-problem.ini").map(|_| "domjudge-problem.ini").or_else(expects_score)
}

/// The groups without others inside them that set an `accept_score`.
fn subtasks(folder: &Folder) -> Vec<&Folder> {
    let own = (folder.folders.is_empty() && folder.settings.accept_score.is_some()).then_some(folder);
    own.into_iter().chain(folder.folders.iter().flat_map(subtasks)).collect()
}

impl Grouping<'_> {
    /// Whether some group adds up an `accept_score` over several cases, which DOMjudge gives once.
    pub fn scores_differ_on_domjudge(&self, top: &Folder) -> bool {
        let adds_up = |group: &Group| group.aggregation == Aggregation::Sum && group.grader_flags.is_none();
        let has_points = |folder: &Folder| folder.settings.accept_score.is_some_and(|score| score.0 != 0.0);
        subtasks(top).iter().any(|folder| {
            folder.cases.len() > 1
                && has_points(folder)
                && self.groups.iter().any(|group| group.name == folder.id && adds_up(group))
        })
    }

    /// A group with an `accept_score` gives that once, and any other what the validator gives its cases.
    pub fn score_as_domjudge(&mut self, top: &Folder, validators: &[ProgramFiles]) -> Result<()> {
        for case in &mut self.cases {
            if let Award::Fixed(points) = case.award {
                case.award = Award::Unless(points);
            }
        }
        let may_score = validators.iter().any(|own| marked(&own.path, "score.txt").is_some());
        if !self.metadata.minimises && (may_score || !subtasks(top).is_empty()) {
            self.regroup(top, &GroupSettings::default(), may_score)?;
        }
        Ok(())
    }

    /// Gives the most points of the folder.
    fn regroup(&mut self, folder: &Folder, inherited: &GroupSettings, may_score: bool) -> Result<f64> {
        let settings = folder.settings.under(inherited);
        let mut bests = Vec::new();
        for inner in &folder.folders {
            bests.push((&*inner.id, self.regroup(inner, &settings, may_score)?));
        }
        let group =
            self.groups.iter_mut().find(|group| group.name == folder.id).context("a group is missing")?;
        bests.retain(|&(id, _)| !(group.ignore_sample && id == "sample"));
        let of_case = settings.accept_score.map_or(f64::INFINITY, |score| score.0);
        let mut bests: Vec<f64> = bests.into_iter().map(|(_, best)| best).collect();
        bests.extend(folder.cases.iter().map(|_| of_case));
        let once = folder.settings.accept_score.map(|score| score.0);
        let once = once.or((!may_score && settings.accept_score.is_none()).then_some(0.0));
        let best = match once.filter(|_| folder.folders.is_empty()) {
            _ if group.grader_flags.is_some() => f64::INFINITY,
            Some(points) => {
                group.aggregation = Aggregation::PassFail;
                points
            }
            None => aggregate(group.aggregation, &bests),
        };
        let best = best.min(range(&settings)?.1);
        group.most = Some(best).filter(|best| best.is_finite());
        Ok(best)
    }
}
