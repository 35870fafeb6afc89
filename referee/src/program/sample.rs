//! Tries a language's tools on its sample, so that broken tools are not mistaken for a broken program.

use std::fs;
use std::time::Duration;

use super::languages::Language;
use super::roles::Roles;
use super::{BuildError, Hints, ProgramBuilder, layout, temporary_folder};
use crate::launch::{Ending, Launcher, Limits};

impl ProgramBuilder {
    /// Whether the language's sample builds and runs here. It is tried once, and passes if there is none.
    pub fn check_tools(&self, language: &Language, launcher: &mut Launcher) -> Result<(), BuildError> {
        self.toolchain(language)?;
        let outcome =
            self.findings(language)?.sample.get_or_init(|| match self.run_sample(language, launcher) {
                // A table that changes the extensions may leave a sample that is no longer of this language.
                Ok(()) | Err(BuildError::Unclear(_)) => Ok(()),
                Err(fault @ BuildError::Machine(_)) => Err(fault),
                Err(error) => {
                    let first_line = error.build_log().and_then(|log| log.lines().next());
                    let detail = first_line.map(|line| format!(": {line}")).unwrap_or_default();
                    let remedy = language.remedy();
                    Err(BuildError::Machine(format!(
                        "{} fails here even on its sample: {error}{detail}{remedy}",
                        language.name
                    )))
                }
            });
        outcome.clone()
    }

    fn run_sample(&self, language: &Language, launcher: &mut Launcher) -> Result<(), BuildError> {
        let folder = temporary_folder()?;
        for (name, text) in &language.sample {
            fs::write(folder.path().join(name), text).map_err(BuildError::machine)?;
        }
        let hints = Hints { language: Some(language.name.clone()), ..Hints::default() };
        let staged = self.stage(folder.path())?;
        let mut candidates =
            layout::projects(&staged, &self.languages, &Roles::new(&staged, &self.languages), |_| true);
        if candidates.is_empty() {
            candidates = layout::search(&staged, &self.languages, &hints)?.candidates;
        }
        let runnable =
            self.make(&staged, &candidates[0], language, &hints, launcher)?.swap_remove(0).runnable;
        let limits = Limits { time: Some(Duration::from_secs(10)), memory_bytes: self.memory_bytes };
        let run = launcher.capture(&runnable.invocation, limits, &[], 4096).map_err(BuildError::machine)?;
        match run.ending {
            Ending::SUCCESS => Ok(()),
            ending => Err(BuildError::BuildFailed { reason: format!("it {ending}"), log: run.stderr_tail }),
        }
    }
}
