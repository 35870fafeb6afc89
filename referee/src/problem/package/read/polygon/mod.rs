//! A package from Codeforces' Polygon. Its tests are put into the groups that a 2025-09 package would have.

mod xml;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::checks::{InputFlags, Subject, ValidatorTest};
use super::expectations::{Expectation, Expectations, Kind};
use super::folders::{CaseFiles, Folder, GroupSettings};
use super::metadata::{Metadata, Version, mebibytes, seconds};
use super::programs::with_headers;
use super::source::{Constants, ProgramFiles, Source};
use super::submissions::{Submission, Submissions};
use super::values::WordList;
use super::{Package, cases};
use crate::problem::package::score::Award;
use crate::program::Hints;
use crate::support::files;
use crate::support::yaml::{self, Amount, Scalar};

pub const FILE: &str = "problem.xml";
/// The group of the tests that are in none, where others are.
const UNGROUPED: &str = "other";

pub struct Polygon {
    problem: xml::Problem,
    tests: xml::Testset,
}

impl Polygon {
    /// `None` if the problem is of another kind. One that was converted may still have its `problem.xml`.
    pub fn read(source: &Source) -> Result<Option<Self>> {
        let is_converted = source.find("problem.yaml").or(source.find("data/secret")).is_some();
        let Some(path) = source.find(FILE).filter(|_| !is_converted) else { return Ok(None) };
        source.check_file(&path)?;
        let text = files::read_text(&path, yaml::LARGEST_DOCUMENT)?;
        if !text.contains("<judging") {
            return Ok(None);
        }
        Self::parse(&text).map(Some).with_context(|| source.name_of(&path))
    }

    fn parse(text: &str) -> Result<Self> {
        let mut problem: xml::Problem = quick_xml::de::from_str(text)?;
        let xml::Judging { input_file, output_file, run_count, testsets } = &mut problem.judging;
        for file in [&*input_file, output_file] {
            ensure!(
                matches!(file.as_str(), "" | "stdin" | "stdout"),
                "solutions use the file {file}, but only stdin and stdout are supported"
            );
        }
        ensure!(run_count.is_none_or(|runs| runs == 1), "problems with several runs are not supported");
        let is_for_solutions =
            |file: &&xml::File| file.assets.items.iter().any(|asset| asset.name == "solution");
        if let Some(file) = problem.files.resources.items.iter().find(is_for_solutions) {
            bail!("{} is built with each solution, which is not supported", file.path);
        }
        let tests =
            testsets.drain(..).find(|testset| testset.name == "tests" && !testset.tests.items.is_empty());
        Ok(Self { tests: tests.context("it has no tests in a testset called tests")?, problem })
    }

    pub fn metadata(&self) -> Result<Metadata> {
        let mut metadata = Metadata::usual(Version::Polygon)?;
        let names = &self.problem.names.items;
        let name = names.iter().find(|name| name.language == "english").or(names.first());
        metadata.name = name.map(|name| name.value.clone());
        metadata.answers_are_outputs = Some(true);
        metadata.is_scoring = self.is_scoring();
        metadata.is_interactive = self.problem.assets.interactor.is_some();
        let amount = |number: Option<f64>, unit: f64| number.map(|number| Scalar(Amount(number / unit)));
        metadata.limits.time = seconds("the time limit", amount(self.tests.time_limit, 1e3))?;
        metadata.limits.memory_bytes =
            mebibytes("the memory limit", amount(self.tests.memory_limit, 1048576.0))?;
        Ok(metadata)
    }

    fn is_scoring(&self) -> bool {
        self.tests.tests.items.iter().any(|test| test.points > 0.0)
            || self.tests.groups.items.iter().any(|group| group.points.is_some_and(|points| points > 0.0))
    }

    pub fn checker(&self, source: &Source) -> Result<ProgramFiles> {
        let checker = self.problem.assets.checker.as_ref();
        program(source, checker.with_context(|| format!("{} names no checker", name_of(source)))?)
    }

    pub fn interactor(&self, source: &Source) -> Result<Option<ProgramFiles>> {
        self.problem.assets.interactor.as_ref().map(|own| program(source, own)).transpose()
    }

    pub fn input_validators(&self, source: &Source) -> Vec<Result<ProgramFiles>> {
        self.problem.assets.validators.items.iter().map(|own| program(source, own)).collect()
    }

    /// The tests as folders: `sample`, and `secret` with a folder for each group.
    pub fn folders(&self, source: &Source) -> Result<Folder> {
        let has_groups =
            self.tests.tests.items.iter().any(|test| test.group.is_some() && !self.is_sample(test));
        let (mut sample, mut secret) = (Folder::empty("sample"), Folder::empty("secret"));
        let width = self.tests.tests.items.len().to_string().len().max(2);
        for (number, test) in (1..).zip(&self.tests.tests.items) {
            let folder = match test.group.as_deref().unwrap_or(UNGROUPED) {
                _ if self.is_sample(test) => &mut sample,
                _ if !has_groups => &mut secret,
                group => {
                    let id = folder_id(group);
                    let place =
                        secret.folders.iter().position(|folder| folder.id == id).unwrap_or_else(|| {
                            secret.folders.push(self.folder_of_group(group, source));
                            secret.folders.len() - 1
                        });
                    &mut secret.folders[place]
                }
            };
            let file = |pattern| {
                numbered(source, pattern, number)
                    .context("the package lacks its generated tests: download the full one, for Linux")
            };
            let has_own_points =
                self.is_scoring() && !self.is_sample(test) && !self.is_all_or_nothing(test.group.as_deref());
            folder.cases.push(CaseFiles {
                id: format!("{}/{number:0width$}", folder.id),
                input: file(&self.tests.input_path_pattern)?,
                answer: Some(file(&self.tests.answer_path_pattern)?),
                settings: GroupSettings {
                    case_points: has_own_points.then_some(test.points),
                    input_validator_args: Some(validator_flags(test)),
                    ..GroupSettings::default()
                },
            });
        }
        let loose: f64 = self.tests.tests.items.iter().map(|test| test.points).sum();
        secret.settings.max_score =
            Some(Scalar(if has_groups { "unbounded".to_owned() } else { loose.to_string() }));
        let folders =
            [sample, secret].into_iter().filter(|own| !own.cases.is_empty() || !own.folders.is_empty());
        Ok(Folder { folders: folders.collect(), ..Folder::empty("") })
    }

    /// A sample that bears on points has to stay in its group.
    fn is_sample(&self, test: &xml::Test) -> bool {
        test.is_sample
            && (!self.is_scoring()
                || test.points == 0.0 && test.group.as_deref().is_none_or(|own| self.is_of_samples(own)))
    }

    fn is_of_samples(&self, group: &str) -> bool {
        self.points_of(group) == 0.0 && self.tests_in(group).all(|test| test.is_sample)
    }

    fn group(&self, name: &str) -> Option<&xml::Group> {
        self.tests.groups.items.iter().find(|group| group.name == name)
    }

    fn tests_in(&self, group: &str) -> impl Iterator<Item = &xml::Test> {
        self.tests.tests.items.iter().filter(move |test| test.group.as_deref().unwrap_or(UNGROUPED) == group)
    }

    fn is_all_or_nothing(&self, group: Option<&str>) -> bool {
        group.and_then(|name| self.group(name)).is_some_and(|group| group.points_policy == "complete-group")
    }

    fn points_of(&self, group: &str) -> f64 {
        let own =
            self.group(group).filter(|_| self.is_all_or_nothing(Some(group))).and_then(|group| group.points);
        own.unwrap_or_else(|| self.tests_in(group).map(|test| test.points).sum())
    }

    fn folder_of_group(&self, name: &str, source: &Source) -> Folder {
        let needed = self.group(name).into_iter().flat_map(|group| &group.dependencies.items);
        let id_of =
            |group: &str| if self.is_of_samples(group) { "sample".to_owned() } else { folder_id(group) };
        let aggregation = if self.is_all_or_nothing(Some(name)) { "pass-fail" } else { "sum" };
        let settings = GroupSettings {
            max_score: Some(Scalar(self.points_of(name).to_string())),
            score_aggregation: Some(Scalar(aggregation.to_owned())),
            require_pass: self
                .is_scoring()
                .then(|| WordList(needed.map(|needed| id_of(&needed.group)).collect())),
            ..GroupSettings::default()
        };
        Folder { settings, settings_file: source.find(FILE), ..Folder::empty(&folder_id(name)) }
    }

    pub fn submissions(&self, source: &Source, hints: &Hints) -> Result<Submissions> {
        let mut submissions = Submissions::default();
        for xml::Program { source: file, tag, .. } in &self.problem.assets.solutions.items {
            let Some(expectation) = of_tag(tag) else {
                submissions.passed_over.push(file.path.clone());
                continue;
            };
            let is_python_2 = ["python.2", "python.pypy2"].iter().any(|old| file.language.starts_with(old));
            submissions.filed.push(Submission {
                name: file.path.clone(),
                files: source.program(&inside(source, &file.path)?, &Constants::default())?,
                hints: Hints { language: is_python_2.then(|| "python2".to_owned()), ..hints.clone() },
                expectations: Expectations {
                    each: vec![expectation],
                    bound: None,
                    is_right: matches!(&**tag, "main" | "accepted"),
                },
            });
        }
        Ok(submissions)
    }

    pub fn validator_tests(&self, package: &Package) -> Result<Vec<ValidatorTest>> {
        let (source, mut tests) = (&package.source, Vec::new());
        for xml::Program { testset, .. } in &self.problem.assets.validators.items {
            for (number, test) in (1..).zip(&testset.tests.items) {
                // A package that was made for Windows has its line ends.
                let input = source.data_file(&numbered(source, &testset.input_path_pattern, number)?)?.path;
                let (name, is_valid) = (format!("validator test {number}"), test.verdict == "valid");
                tests.push(ValidatorTest {
                    name,
                    subject: Subject::Input(input, validator_flags(test)),
                    is_valid,
                });
            }
        }
        if let Some(xml::Program { testset, .. }) = &self.problem.assets.checker {
            for (number, test) in
                (1..).zip(&testset.tests.items).filter(|(_, test)| test.verdict != "crashed")
            {
                let data = |pattern| source.data_file(&numbered(source, pattern, number)?);
                let data = [data(&testset.input_path_pattern)?, data(&testset.answer_path_pattern)?];
                let task =
                    cases::task(data, &GroupSettings::default(), Award::Ignored, &package.metadata, true)?;
                let subject =
                    Subject::Output(task.into(), numbered(source, &testset.output_path_pattern, number)?);
                tests.push(ValidatorTest {
                    name: format!("checker test {number}"),
                    subject,
                    is_valid: test.verdict == "ok",
                });
            }
        }
        Ok(tests)
    }
}

fn of_tag(tag: &str) -> Option<Expectation> {
    use Kind::*;
    let only = |kinds: &[Kind]| Expectation::cases(&[&[Accepted], kinds].concat(), kinds);
    Some(match tag {
        "main" | "accepted" => Expectation::accepted(),
        "rejected" => Expectation::AnyOf(vec![Wrong, TooSlow, Crashed]),
        "wrong-answer" | "presentation-error" => only(&[Wrong]),
        "time-limit-exceeded" => only(&[TooSlow]),
        "memory-limit-exceeded" => only(&[Crashed]),
        "time-limit-exceeded-or-memory-limit-exceeded" => only(&[TooSlow, Crashed]),
        "time-limit-exceeded-or-accepted" => Expectation::cases(&[Accepted, TooSlow], &[]),
        _ => return None,
    })
}

fn validator_flags(test: &xml::Test) -> InputFlags {
    let group = test.group.iter().flat_map(|group| ["--group", group]);
    InputFlags::for_all(["--testset", "tests"].into_iter().chain(group).map(str::to_owned).collect())
}

fn folder_id(group: &str) -> String {
    format!("secret/{}", group.replace('/', "-"))
}

fn program(source: &Source, program: &xml::Program) -> Result<ProgramFiles> {
    with_headers(source, &inside(source, &program.source.path)?, &Constants::default())
}

/// The file that a pattern such as `tests/%02d.a` gives for a test's number.
fn numbered(source: &Source, pattern: &str, number: usize) -> Result<PathBuf> {
    let path = pattern.split_once('%').and_then(|(start, rest)| {
        let (width, end) = rest.split_once('d')?;
        let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
        Some(format!("{start}{number:00$}{end}", usize::from(width)))
    });
    inside(
        source,
        &path.with_context(|| format!("{}: {pattern:?} is no pattern for a path", name_of(source)))?,
    )
}

fn inside(source: &Source, path: &str) -> Result<PathBuf> {
    let path = source.root.join(path);
    source.check_inside(&path).map(|()| path)
}

fn name_of(source: &Source) -> String {
    source.name_of(&source.root.join(FILE))
}
