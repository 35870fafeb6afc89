//! A suite that grows by a case at a time. New cases are appended as text, so its comments stay.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use reference_solver::codindice::Puzzle;

use super::{Case, Suite, suite_file};
use crate::model::split_id;
use crate::support::files::{self, Destination};
use crate::support::text::DistinctNames;

pub struct Regressions(PathBuf);

impl Regressions {
    /// Fails now if a case could not be added later.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(path != "-", "the regression suite must be a file");
        let regressions = Self(path.to_owned());
        let (text, suite) = regressions.read()?;
        regressions.extended(text, &suite, "trial", &Puzzle::random(2, 0, 0)?, None)?;
        Ok(regressions)
    }

    /// Adds the board, unless it is there already, and gives its case's id.
    pub fn add(&self, name: &str, puzzle: &Puzzle, optimal: Option<usize>) -> Result<String> {
        let (text, suite) = self.read()?;
        if let Some(known) = suite.cases.iter().find(|case| case.puzzle == *puzzle) {
            return Ok(known.id.to_string());
        }
        let (text, id) = self.extended(text, &suite, name, puzzle, optimal)?;
        suite_file::write(&text, &Destination::File(self.0.clone()))?;
        Ok(id)
    }

    fn read(&self) -> Result<(String, Suite)> {
        let text = match self.0.exists() {
            true => files::read_text(&self.0, suite_file::LARGEST_FILE)?,
            false => suite_file::to_yaml("Boards that `referee stress` found.", &[]),
        };
        let suite = suite_file::parse(&suite_file::suite_name(&self.0), &text)
            .with_context(|| files::name_of(&self.0))?;
        Ok((text, suite))
    }

    fn extended(
        &self,
        text: String,
        suite: &Suite,
        name: &str,
        puzzle: &Puzzle,
        optimal: Option<usize>,
    ) -> Result<(String, String)> {
        let mut taken = DistinctNames::default();
        for case in &suite.cases {
            taken.claim(split_id(&case.id).1);
        }
        let case = Case::new(&suite.name, &taken.claim(name), puzzle.clone(), optimal);
        let text = format!("{}\n{}", text.trim_end(), suite_file::case_to_yaml(&case));
        ensure!(
            suite_file::parse(&suite.name, &text)
                .is_ok_and(|grown| grown.cases.len() == suite.cases.len() + 1),
            "cannot add to {}: it must end with its list of cases, indented by two spaces (--save names another file)",
            self.0.display()
        );
        Ok((text, case.id.to_string()))
    }
}
