//! Reads a package, or a plain folder of cases, and refuses what is broken or unsupported before anything runs.

mod cases;
mod checks;
mod contest;
mod domjudge;
mod expectations;
mod folders;
mod glob;
mod gradable;
mod grading;
mod groups;
pub mod kit;
mod metadata;
mod paired;
mod points;
mod polygon;
mod programs;
mod scored;
mod scorer;
mod scoring;
mod source;
mod submissions;
mod unfinished;
mod values;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;

use super::validator::Protocol;
use super::{Case, Suite, digest};
use crate::model;
use crate::program::Hints;
use crate::store::problem::{Grades, Group, PackageInfo};
use cases::CaseReader;
pub use checks::{InputFlags, Subject, ValidatorTest};
pub use expectations::{Bound, Expectation, Expectations, Kind, Rule};
use folders::GroupSettings;
use groups::Grouping;
pub use metadata::PackageLimits;
use metadata::{Metadata, Version};
use polygon::Polygon;
use programs::VALIDATOR_FOLDERS;
pub use scored::Objective;
use scored::ScoredFolder;
use scoring::Scoring;
use source::Source;
pub use source::{DataFile, ProgramFiles};
pub use submissions::{Submission, Submissions};

const MEMORY_BYTES: u64 = 2 << 30;
const OUTPUT_BYTES: u64 = 8 << 20;

/// How a plain folder is judged. A package says this itself.
#[derive(Debug, Default)]
pub struct FolderOptions {
    pub validator: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    pub flags: Vec<String>,
    /// What each suite is worth.
    pub points: Option<Vec<(String, serde_json::Value)>>,
    pub objective: Option<Objective>,
    /// Its cases are being made, so it may lack them or their answers.
    pub is_unfinished: bool,
}

pub struct Package {
    source: Source,
    metadata: Metadata,
    /// Those of the top folder of cases.
    settings: GroupSettings,
    polygon: Option<Polygon>,
    /// Whether groups are graded, and submissions filed, by the legacy rules.
    pub(super) is_legacy: bool,
    pub(super) groups: Vec<Group>,
    /// What the digest has in their place.
    groups_by_format: Option<Vec<Group>>,
    pub(super) validators: Vec<ProgramFiles>,
    pub(super) interactor: Option<ProgramFiles>,
    pub(super) grader: Option<ProgramFiles>,
    pub(super) protocol: Protocol,
    /// Changes whenever the way that answers are judged does.
    pub(super) rules_digest: String,
    pub suites: Vec<Suite>,
    /// For building any solver.
    pub hints: Hints,
    pub warnings: Vec<String>,
    /// Of how it will be judged, where the user did not say.
    pub notes: Vec<String>,
}

impl Package {
    pub fn read(path: &Path, options: &FolderOptions) -> Result<Self> {
        let source = Source::open(path)?;
        let polygon = Polygon::read(&source)?;
        let mut metadata = polygon.as_ref().map_or_else(|| Metadata::read(&source), Polygon::metadata)?;
        metadata.is_unfinished = options.is_unfinished;
        let mut warnings = std::mem::take(&mut metadata.warnings);
        let mut scored = ScoredFolder::of(&source, &mut metadata, options)?;
        let points = options.points.as_deref().filter(|_| !options.is_unfinished);
        scoring::take_points(points, &source, &mut metadata)?;
        let (validators, protocol) = if let Some(scored) = &mut scored {
            warnings.append(&mut scored.warnings);
            (std::mem::take(&mut scored.scorers), scored.protocol)
        } else if metadata.version == Version::PlainFolder {
            metadata.validator_flags.clone_from(&options.flags);
            metadata.is_interactive = options.protocol == Some(Protocol::Interactive);
            let validators = match &options.validator {
                Some(path) => vec![programs::named_program(&source, path)?],
                None if VALIDATOR_FOLDERS.iter().any(|name| source.find(name).is_some()) => {
                    programs::validators(&source, &metadata)?
                }
                None => Vec::new(),
            };
            ensure!(
                !validators.is_empty() || options.protocol.is_none(),
                "--validator-protocol needs --validator"
            );
            warnings.extend(programs::passed_over(
                &source,
                options.validator.as_deref(),
                !validators.is_empty(),
            )?);
            (validators, options.protocol.unwrap_or(Protocol::Icpc))
        } else {
            ensure!(
                options.validator.is_none() && options.protocol.is_none() && options.flags.is_empty(),
                "{} is a package, so the validator settings (flags, or keys in referee.yaml) do not apply: remove them, \
                 and put a validator in its output_validator/ folder or comparison flags in its own YAML files",
                path.display()
            );
            ensure!(
                options.objective.is_none(),
                "{} is a package, so its problem.yaml gives the objective",
                path.display()
            );
            let protocol = if metadata.is_interactive { Protocol::Interactive } else { Protocol::Icpc };
            match &polygon {
                Some(polygon) => (vec![polygon.checker(&source)?], Protocol::Testlib),
                None => (programs::validators(&source, &metadata)?, protocol),
            }
        };
        let interactor = polygon.as_ref().map_or(Ok(None), |polygon| polygon.interactor(&source))?;

        let mut reader = folders::Reader { source: &source, metadata: &metadata, warnings };
        let top = match (&scored, &polygon) {
            (Some(scored), _) => scored.read(&mut reader),
            (_, Some(polygon)) => polygon.folders(&source),
            _ => reader.read_all(),
        };
        let (top, mut warnings) = (top.map_err(|error| ungenerated(&source, error))?, reader.warnings);
        let is_legacy = scoring::is_legacy(&top, &metadata);
        let Scoring { grouping: Grouping { mut groups, mut cases, .. }, by_format, note } =
            Scoring::of(&top, points, &validators, &source, &metadata)?;
        if scored.is_some() {
            groups = scored::award_scores(&mut cases);
        }
        let hints = programs::hints(&source, &metadata)?;
        let needs_grader = groups.iter().any(|group| group.grader_flags.is_some());
        let grader = needs_grader.then(|| programs::grader(&source, &metadata)).transpose()?;
        let digests: Vec<&str> =
            validators.iter().chain(&interactor).chain(&grader).map(|own| &*own.digest).collect();
        let rules_digest = digest::of_rules(&digests, protocol, &metadata.limits, metadata.most_passes);
        let has_validator = !validators.is_empty();
        let suites = CaseReader { source: &source, metadata: &metadata, groups: &groups, has_validator }
            .suites(cases)
            .map_err(|error| ungenerated(&source, error))?;
        // It is no part of the package, and so none of its digest.
        match contest::time_limit(&source, &metadata) {
            Ok(limit) => metadata.limits.time = metadata.limits.time.or(limit),
            Err(error) => warnings.push(format!("{error:#}; it is passed over")),
        }
        let mut package = Self {
            polygon,
            groups_by_format: by_format,
            interactor,
            grader,
            source,
            metadata,
            settings: top.settings.clone(),
            is_legacy,
            groups,
            validators,
            protocol,
            rules_digest,
            suites,
            hints,
            warnings,
            notes: scored.into_iter().flat_map(|scored| scored.notes).chain(note).collect(),
        };
        let no_secrets = package.check_has_secret_cases().err().filter(|_| !options.is_unfinished);
        package.warnings.extend(no_secrets.map(|error| error.to_string()));
        Ok(package)
    }

    pub fn info(&self) -> PackageInfo {
        let folder =
            || Some(self.source.origin.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        PackageInfo {
            name: self.metadata.name.clone().or_else(folder).unwrap_or_default(),
            digest: digest::of_package(
                self.cases(),
                self.groups_by_format.as_ref().unwrap_or(&self.groups),
                &self.rules_digest,
            ),
            grades: Grades::new(),
            minimises: self.metadata.minimises,
            groups: if self.is_scoring() { self.groups.clone() } else { Vec::new() },
        }
    }

    /// Whether the user says how its validator is called, as a package does itself.
    pub(super) fn is_plain_folder(&self) -> bool {
        self.metadata.version == Version::PlainFolder
    }

    pub fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    pub(super) fn most_passes(&self) -> Option<usize> {
        self.metadata.most_passes
    }

    /// Whether an output can be judged with no solver at hand.
    pub(super) fn is_judged_by_output(&self) -> bool {
        !self.metadata.is_interactive && self.most_passes().is_none()
    }

    pub(super) fn says_answers_are_outputs(&self) -> bool {
        self.metadata.answers_are_outputs == Some(true)
    }

    pub(super) fn why_answers_are_no_outputs(&self) -> Option<&'static str> {
        match self.metadata.answers_are_outputs {
            _ if !self.is_judged_by_output() => Some("the validator needs a solver to judge"),
            Some(false) => Some("ans_is_output is false"),
            _ => None,
        }
    }

    pub fn is_scoring(&self) -> bool {
        self.metadata.is_scoring
    }

    /// What a perfect submission scores, if that is known.
    pub fn most_points(&self) -> Option<f64> {
        self.groups.first()?.most
    }

    pub fn limits(&self) -> &PackageLimits {
        &self.metadata.limits
    }

    /// The memory limit of a package that sets none. A plain folder has the referee's own.
    pub fn usual_memory_bytes(&self) -> Option<u64> {
        (self.metadata.version != Version::PlainFolder).then_some(MEMORY_BYTES)
    }

    /// The output limit if none is set, which always leaves room for a right answer.
    pub fn usual_output_bytes(&self) -> u64 {
        self.cases().map(|case| 2 * case.answer.bytes).fold(OUTPUT_BYTES, u64::max)
    }

    /// A warning, if the answer that is expected cannot be printed within this limit.
    pub fn check_output_limit(&self, limit_bytes: u64) -> Option<String> {
        let case = self.cases().find(|case| self.validators.is_empty() && case.answer.bytes > limit_bytes)?;
        let (id, limit) = (&case.id, ByteSize(limit_bytes));
        Some(format!(
            "the answer to {id} is longer than the output limit of {limit} (--output-limit raises it)"
        ))
    }

    /// The files that no output may replace.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.cases().flat_map(|case| [&*case.input.origin, &case.answer.origin])
    }

    /// The suites whose ids hold one of `filters`. Without points, each case that is left weighs the same.
    pub fn select(&self, filters: &[String]) -> Result<Vec<Suite>> {
        let mut suites = model::filter(self.suites.clone(), filters)?;
        for suite in suites.iter_mut().filter(|suite| !self.is_scoring() && suite.weight > 0.0) {
            suite.weight = suite.cases.len() as f64;
        }
        Ok(suites)
    }

    /// The submissions that come with it.
    pub fn submissions(&self) -> Result<Submissions> {
        match &self.polygon {
            Some(polygon) => polygon.submissions(&self.source, &self.hints),
            None => submissions::read(&self.source, &self.metadata, self.is_legacy, &self.hints),
        }
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = &Case> {
        self.suites.iter().flat_map(|suite| &suite.cases)
    }
}

/// A checkout of a package that BAPCtools generates has few of its cases, or none.
fn ungenerated(source: &Source, error: anyhow::Error) -> anyhow::Error {
    match source.find("generators/generators.yaml") {
        Some(file) => anyhow!("{error:#}; if {} has not been run, run `bt generate`", source.name_of(&file)),
        None => error,
    }
}
