//! Chooses the rules by which a problem's cases are grouped and scored.

use anyhow::{Result, ensure};

use super::domjudge;
use super::folders::Folder;
use super::groups::{Grouping, Rules};
use super::metadata::{Metadata, Version};
use super::points::SuitePoints;
use super::source::{ProgramFiles, Source};
use crate::store::problem::Group;

pub struct Scoring<'a> {
    pub grouping: Grouping<'a>,
    /// The groups by the format's own rules, if DOMjudge's were laid over them. Digests are of these.
    pub by_format: Option<Vec<Group>>,
    /// Which of two judges' rules were used, where they differ.
    pub note: Option<String>,
}

pub fn is_legacy(top: &Folder, metadata: &Metadata) -> bool {
    match metadata.version {
        Version::PlainFolder | Version::Legacy => true,
        Version::Current | Version::Polygon => top.uses_legacy_grading(),
    }
}

/// Makes a plain folder one that scores, if it is given `points`.
pub fn take_points(points: Option<&SuitePoints>, source: &Source, metadata: &mut Metadata) -> Result<()> {
    if points.is_some() {
        ensure!(
            metadata.version == Version::PlainFolder,
            "{} is a package, whose own groups give the points: remove `points` from referee.yaml",
            source.origin.display()
        );
        ensure!(
            !metadata.is_scoring,
            "the validator gives each case its score: remove `points` from referee.yaml"
        );
        metadata.is_scoring = true;
    }
    Ok(())
}

impl<'a> Scoring<'a> {
    pub fn of(
        top: &'a Folder,
        points: Option<&SuitePoints>,
        validators: &[ProgramFiles],
        source: &'a Source,
        metadata: &'a Metadata,
    ) -> Result<Self> {
        let has_dialects = metadata.version == Version::Legacy && metadata.is_scoring;
        let sign = has_dialects.then(|| domjudge::sign(source)).flatten();
        let rules = match (points, sign) {
            (Some(points), _) => Rules::Points(points),
            (_, Some(_)) => Rules::Domjudge,
            _ if is_legacy(top, metadata) => Rules::Legacy,
            _ => Rules::Current,
        };
        let mut grouping = Grouping::of(top, rules, source, metadata)?;
        let Some(sign) = sign else {
            let is_in_doubt = has_dialects
                && source.find(".timelimit").is_some()
                && grouping.scores_differ_on_domjudge(top);
            let note = "each case earns its group's accept_score, as the format says: to give that once for a group, as \
                        DOMjudge does, add a file domjudge-problem.ini";
            return Ok(Self { grouping, by_format: None, note: is_in_doubt.then(|| note.to_owned()) });
        };
        let by_format = grouping.groups.clone();
        grouping.score_as_domjudge(top, validators)?;
        let note = (grouping.groups != by_format)
            .then(|| format!("points are given as on DOMjudge, because of {sign}"));
        Ok(Self { grouping, by_format: Some(by_format), note })
    }
}
