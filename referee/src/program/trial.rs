//! Tries a language's tools on its sample, so that broken tools are not mistaken for a broken program.

use std::fs;
use std::time::Duration;

use super::languages::Language;
use super::{Unfit, Workshop};
use crate::launch::{Ending, Launcher, Limits};

impl Workshop {
    /// Whether the language's sample builds and runs here. It is tried once, and passes if there is none.
    pub fn trial(&self, language: &Language, launcher: &mut Launcher) -> Result<(), Unfit> {
        self.toolchain(language)?;
        let outcome =
            self.findings(language)?.trial.get_or_init(|| match self.run_sample(language, launcher) {
                // A table that changes the extensions may leave a sample that is no longer of this language.
                Ok(()) | Err(Unfit::Unclear(_)) => Ok(()),
                Err(fault @ Unfit::Machine(_)) => Err(fault),
                Err(unfit) => {
                    let first_line = unfit.build_log().and_then(|log| log.lines().next());
                    let detail = first_line.map(|line| format!(": {line}")).unwrap_or_default();
                    let remedy = language.remedy();
                    Err(Unfit::Machine(format!(
                        "{} fails here even on its sample: {unfit}{detail}{remedy}",
                        language.name
                    )))
                }
            });
        outcome.clone()
    }

    fn run_sample(&self, language: &Language, launcher: &mut Launcher) -> Result<(), Unfit> {
        let folder = tempfile::tempdir().map_err(Unfit::machine)?;
        for (name, text) in &language.sample {
            fs::write(folder.path().join(name), text).map_err(Unfit::machine)?;
        }
        let runnable = self.make(folder.path(), launcher).1?;
        let limits = Limits { time: Some(Duration::from_secs(10)), memory_bytes: self.memory_bytes };
        let run = launcher.capture(&runnable.invocation, limits, &[], 4096).map_err(Unfit::machine)?;
        match run.ending {
            Ending::SUCCESS => Ok(()),
            ending => Err(Unfit::BuildFailed { reason: format!("it {ending}"), log: run.stderr_tail }),
        }
    }
}
