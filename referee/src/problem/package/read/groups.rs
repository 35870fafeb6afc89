//! Turns folders into groups, and works out what each case is worth, by the rules of either version.

use anyhow::{Context, Result, bail, ensure};

use super::folders::{CaseFiles, Folder, GroupSettings};
use super::metadata::Metadata;
use super::points::SuitePoints;
use super::source::Source;
use crate::problem::package::score::{Award, aggregate};
use crate::store::problem::{Aggregation, Group, VerdictRule};
use crate::support::yaml::{Amount, Scalar};

/// The suite of the cases at the top of a plain folder.
pub const TOP_SUITE: &str = "cases";

pub struct PlacedCase<'a> {
    pub files: &'a CaseFiles,
    pub suite: &'a str,
    /// With what it inherits.
    pub settings: GroupSettings,
    pub award: Award,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rules<'a> {
    Legacy,
    /// The legacy rules, before DOMjudge's are laid over them. A sum may then be above its range.
    Domjudge,
    Current,
    /// A plain folder's suites have these.
    Points(&'a SuitePoints),
}

pub struct Grouping<'a> {
    source: &'a Source,
    pub(super) metadata: &'a Metadata,
    /// Whether the points of a right submission are known before it runs.
    knows_best: bool,
    pub groups: Vec<Group>,
    pub cases: Vec<PlacedCase<'a>>,
}

impl<'a> Grouping<'a> {
    pub fn of(top: &'a Folder, rules: Rules, source: &'a Source, metadata: &'a Metadata) -> Result<Self> {
        let knows_best = metadata.is_scoring && !metadata.validator_gives_scores && rules != Rules::Domjudge;
        let mut grouping = Self { source, metadata, knows_best, groups: Vec::new(), cases: Vec::new() };
        match rules {
            Rules::Legacy | Rules::Domjudge => drop(grouping.add_legacy(top, &GroupSettings::default())?),
            Rules::Current => grouping.add_current(top)?,
            Rules::Points(points) => grouping.add_with_points(top, points).context("referee.yaml: points")?,
        }
        grouping.groups.sort_by(|a, b| a.name.cmp(&b.name));
        if metadata.minimises {
            grouping.groups.iter_mut().for_each(|group| group.most = None);
        }
        Ok(grouping)
    }

    /// Every folder is a group. Gives the most points of this one.
    fn add_legacy(&mut self, folder: &'a Folder, inherited: &GroupSettings) -> Result<f64> {
        let settings = folder.settings.under(inherited);
        let name = self.name_of(folder);
        let mut group = legacy_group(folder, &settings).context(name.clone())?;
        let (least, most) = range(&settings).context(name.clone())?;
        let accepted = settings.accept_score.map_or(1.0, |score| score.0);
        ensure!(accepted.is_finite() && group.reject_score.is_finite(), "{name}: a score must be a number");
        let (award, best_case) = match (self.metadata.is_scoring, self.metadata.validator_gives_scores) {
            (false, _) => (Award::Nothing, 0.0),
            (true, false) => (Award::Fixed(accepted), accepted),
            (true, true) if folder.id == "sample" || group.grader_flags.is_some() => {
                (Award::Given { most: f64::INFINITY }, f64::INFINITY)
            }
            (true, true) => (Award::Given { most }, f64::INFINITY),
        };
        let suite = if folder.id.is_empty() { TOP_SUITE } else { &folder.id };
        self.place(folder, suite, &settings, award);

        let mut bests = vec![best_case; folder.cases.len()];
        for inner in &folder.folders {
            let best = self.add_legacy(inner, &settings)?;
            bests.extend((!group.ignore_sample || inner.id != "sample").then_some(best));
        }
        self.knows_best &= group.grader_flags.is_none();
        let best = if group.grader_flags.is_some() { most } else { aggregate(group.aggregation, &bests) };
        ensure!(
            !self.knows_best || best <= most || folder.id == "sample",
            "{name}: a right submission scores {best}, which is outside the range {least} to {most}"
        );
        group.most = Some(best.min(most)).filter(|most| most.is_finite());
        self.groups.push(group);
        Ok(best.min(most))
    }

    /// The groups are `sample`, `secret`, and the folders in `secret` that have settings.
    fn add_current(&mut self, top: &'a Folder) -> Result<()> {
        let mut whole = Group { ignore_sample: true, ..always_accepted("") };
        for folder in &top.folders {
            let settings = folder.settings.under(&top.settings);
            if folder.id == "sample" {
                let award = if self.metadata.is_scoring { Award::Ignored } else { Award::Nothing };
                let cases = self.add_cases(folder, &folder.id, &settings, award);
                self.groups.push(Group { cases, most: Some(0.0), ..always_accepted(&folder.id) });
            } else {
                whole.most = self.add_secret(folder, &settings)?;
            }
        }
        self.groups.push(whole);
        Ok(())
    }

    fn add_secret(&mut self, secret: &'a Folder, settings: &GroupSettings) -> Result<Option<f64>> {
        let name = self.name_of(secret);
        let mut group = self
            .current_group(&secret.id, &secret.settings, Aggregation::Sum, Some(100.0))
            .context(name.clone())?;
        let most = group.most;
        if secret.folders.iter().all(|folder| folder.settings_file.is_none()) {
            return self.add_with_cases(group, secret, settings).map(|()| most);
        }
        let loose =
            secret.folders.iter().find(|folder| folder.settings_file.is_none()).map(|folder| &folder.id);
        if let Some(loose) =
            loose.or(secret.cases.first().map(|case| &case.id)).filter(|_| self.metadata.is_scoring)
        {
            bail!(
                "{name}: data/secret holds groups, so {loose} must be in a folder with a test_group.yaml too"
            );
        }
        group.cases = secret.cases.len();
        self.place(secret, &secret.id, settings, Award::Nothing);
        let mut bests = Vec::new();
        for folder in &secret.folders {
            let name = self.name_of(folder);
            let inner = self
                .current_group(&folder.id, &folder.settings, Aggregation::PassFail, None)
                .context(name.clone())?;
            ensure!(
                !self.metadata.is_scoring || inner.most.is_some() || most.is_none(),
                "{name}: the group needs a max_score, since data/secret has one"
            );
            bests.push(inner.most.unwrap_or(f64::INFINITY));
            self.add_with_cases(inner, folder, &folder.settings.under(settings))?;
        }
        if self.metadata.is_scoring && group.aggregation != Aggregation::PassFail {
            let (best, most) = (aggregate(group.aggregation, &bests), most.unwrap_or(f64::INFINITY));
            ensure!(
                best <= most,
                "{name}: the groups give {best} points, which is over its max_score of {most}"
            );
            group.most = Some(best).filter(|best| best.is_finite());
        }
        let most = group.most;
        self.groups.push(group);
        Ok(most)
    }

    fn add_with_cases(
        &mut self,
        mut group: Group,
        folder: &'a Folder,
        settings: &GroupSettings,
    ) -> Result<()> {
        ensure!(
            !self.metadata.is_scoring || group.aggregation != Aggregation::PassFail || group.most.is_some(),
            "{}: a pass-fail group needs a max_score",
            self.name_of(folder)
        );
        let award = self.award_in(&group, count_cases(folder));
        group.cases = self.add_cases(folder, &folder.id, settings, award);
        self.groups.push(group);
        Ok(())
    }

    /// What each case earns in a 2025-09 group that has this many.
    pub(super) fn award_in(&self, group: &Group, cases: usize) -> Award {
        match (group.aggregation, group.most) {
            _ if !self.metadata.is_scoring => Award::Nothing,
            (Aggregation::PassFail, _) => Award::Nothing,
            (_, None) => Award::Given { most: f64::INFINITY },
            (Aggregation::Sum, Some(most)) => Award::UpTo(most / cases as f64),
            (_, Some(most)) => Award::UpTo(most),
        }
    }

    /// Adds the folder's own cases to a suite.
    pub(super) fn place(
        &mut self,
        folder: &'a Folder,
        suite: &'a str,
        settings: &GroupSettings,
        award: Award,
    ) {
        self.cases.extend(folder.cases.iter().map(|files| PlacedCase {
            files,
            suite,
            settings: files.settings.under(settings),
            award: files.settings.case_points.map_or(award, Award::UpTo),
        }));
    }

    /// Adds every case below `folder` to one suite, and counts them.
    fn add_cases(
        &mut self,
        folder: &'a Folder,
        suite: &'a str,
        settings: &GroupSettings,
        award: Award,
    ) -> usize {
        self.place(folder, suite, settings, award);
        for inner in &folder.folders {
            self.add_cases(inner, suite, &inner.settings.under(settings), award);
        }
        count_cases(folder)
    }

    pub(super) fn current_group(
        &self,
        id: &str,
        settings: &GroupSettings,
        aggregation: Aggregation,
        most: Option<f64>,
    ) -> Result<Group> {
        let GroupSettings { max_score, score_aggregation, require_pass, .. } = settings;
        let most = match word(max_score).as_deref() {
            None => most,
            Some("unbounded") => None,
            Some(number) => {
                Some(number.parse::<Amount>().map_err(anyhow::Error::msg).context("max_score")?.0)
            }
        };
        let aggregation = match word(score_aggregation).as_deref() {
            None => aggregation,
            Some("sum") => Aggregation::Sum,
            Some("min") => Aggregation::Min,
            Some("pass-fail") => Aggregation::PassFail,
            Some(other) => bail!("score_aggregation: {other:?} is not one of pass-fail, sum, min"),
        };
        let mut requires = Vec::new();
        for name in require_pass.iter().flat_map(|names| &names.0) {
            match self.groups.iter().find(|earlier| earlier.name == *name) {
                Some(earlier) => requires.extend(earlier.requires.iter().chain([name]).cloned()),
                None if name == "sample" => {}
                None => {
                    bail!("require_pass: {name} is not an earlier group, such as sample or secret/group1")
                }
            }
        }
        requires.sort();
        requires.dedup();
        Ok(Group { aggregation, most, requires, ..always_accepted(id) })
    }

    fn name_of(&self, folder: &Folder) -> String {
        let path = || self.source.root.join("data").join(&folder.id);
        self.source.name_of(&folder.settings_file.clone().unwrap_or_else(path))
    }
}

/// A group whose points count whatever its verdicts are.
pub fn always_accepted(id: &str) -> Group {
    Group { name: id.to_owned(), verdict: VerdictRule::AlwaysAccept, ..Group::default() }
}

fn legacy_group(folder: &Folder, settings: &GroupSettings) -> Result<Group> {
    let stop_on_reject = match word(&settings.on_reject).as_deref() {
        None | Some("break") => true,
        Some("continue") => false,
        Some(other) => bail!("on_reject: {other:?} is neither break nor continue"),
    };
    ensure!(
        settings.max_score.is_none()
            && settings.score_aggregation.is_none()
            && settings.require_pass.is_none(),
        "max_score, score_aggregation and require_pass need problem_format_version: 2025-09, and no legacy grading"
    );
    let reject_score = settings.reject_score.map_or(0.0, |score| score.0);
    let mut group = Group {
        name: folder.id.clone(),
        cases: folder.cases.len(),
        stop_on_reject,
        reject_score,
        ..Group::default()
    };
    group.grader_flags = match word(&settings.grading).as_deref() {
        None | Some("default") => None,
        Some("custom") => Some(settings.grader_flags.clone().unwrap_or_default().0),
        Some(other) => bail!("grading: {other:?} is neither default nor custom"),
    };
    for flag in settings.grader_flags.iter().flat_map(|flags| flags.in_lower_case()) {
        match &*flag {
            "ignore_sample" => group.ignore_sample = folder.id.is_empty(),
            _ if group.grader_flags.is_some() => {}
            "worst_error" | "no_errors" => group.verdict = VerdictRule::WorstError,
            "first_error" => group.verdict = VerdictRule::FirstError,
            "always_accept" => group.verdict = VerdictRule::AlwaysAccept,
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Avg,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "accept_if_any_accepted" => group.accept_if_any_accepted = true,
            _ => bail!("grader_flags: {flag:?} is not a flag of the default grader"),
        }
    }
    Ok(group)
}

pub fn range(settings: &GroupSettings) -> Result<(f64, f64)> {
    let Some(words) = &settings.range else { return Ok((f64::NEG_INFINITY, f64::INFINITY)) };
    match words.0.iter().map(|word| word.parse()).collect::<Vec<Result<f64, _>>>()[..] {
        [Ok(least), Ok(most)] if least <= most => Ok((least, most)),
        _ => bail!("range must be two rising numbers, as in `0 100`"),
    }
}

fn word(value: &Option<Scalar<String>>) -> Option<String> {
    value.as_ref().map(|Scalar(word)| word.to_lowercase())
}

fn count_cases(folder: &Folder) -> usize {
    folder.cases.len() + folder.folders.iter().map(count_cases).sum::<usize>()
}
