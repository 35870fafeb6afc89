//! Whether a problem can give fair marks.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::metadata::Version;
use super::{Package, ungenerated};
use crate::problem::package::Suite;
use crate::store::Marking;
use crate::support::text::list;

impl Package {
    /// A folder of cases is read to any depth, and only its names say what is hidden.
    pub(in crate::problem::package) fn check_gradable(
        &self,
        selected: &[Suite],
        marking: &Marking,
        submissions: &Path,
    ) -> Result<Option<String>> {
        self.check_has_secret_cases().context("marks would rest on the samples, which students have")?;
        self.check_points_make_marks(selected, marking)?;
        let submissions =
            submissions.canonicalize().with_context(|| format!("cannot read {}", submissions.display()))?;
        if let Some(file) = self.files().find(|file| file.starts_with(&submissions)) {
            bail!(
                "{} is among the submissions, and would be a case: keep the two folders apart",
                file.display()
            );
        }
        let shown = selected.iter().filter(|suite| !suite.hidden && suite.weight > 0.0);
        let shown = list(shown.map(|suite| &suite.name));
        Ok((!shown.is_empty()).then(|| {
            format!(
                "feedback will show the inputs and answers of {shown}: a folder called secret is withheld"
            )
        }))
    }

    pub(in crate::problem::package) fn check_has_secret_cases(&self) -> Result<()> {
        let is_secret = |suite: &Suite| suite.name.starts_with("secret");
        if self.metadata.version == Version::PlainFolder || self.suites.iter().any(is_secret) {
            return Ok(());
        }
        Err(ungenerated(&self.source, anyhow!("{} has no case in data/secret", self.source.origin.display())))
    }

    /// A scoring problem's points become a mark only as a share of its best score, or of the best known.
    fn check_points_make_marks(&self, selected: &[Suite], marking: &Marking) -> Result<()> {
        if !self.is_scoring() {
            return Ok(());
        }
        ensure!(
            marking.quality.is_some() || self.most_points().is_some_and(|most| most > 0.0),
            "the problem has no best score to grade against: to mark against the best known, put \
             `marking: {{ quality: {{ against: class }} }}` in referee.yaml, or `solution` or `both` in place of `class`{}",
            match self.metadata.minimises || self.is_plain_folder() {
                true => "",
                false => "; or give the problem a `range` or a `max_score`",
            }
        );
        ensure!(
            marking.quality.is_none() || self.has_validator(),
            "referee.yaml: marking.quality needs a validator that scores each answer, and here all right answers score alike"
        );
        ensure!(
            selected.iter().map(|suite| suite.cases.len()).sum::<usize>() == self.cases().count(),
            "a scoring problem is graded on all of its cases, so --filter cannot leave any out"
        );
        ensure!(
            marking.all_or_nothing.is_empty(),
            "referee.yaml: all_or_nothing is not for a problem that scores its own groups"
        );
        Ok(())
    }
}
