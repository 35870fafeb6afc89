//! A multi-pass problem: the validator may answer with a new input, on which the solver runs again from the start.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::read::DataFile;
use super::{PackageProblem, Task};
use crate::model::{Details, Judgement, Usage, Verdict};
use crate::program::HelperRunner;
use crate::runner::{Attempt, Contestant, NoAttempt};

pub const NEXT_INPUT: &str = "nextpass.in";

impl PackageProblem {
    /// The attempt is that of the last pass. Limits hold for each pass, so its usage is the most that one took.
    pub(super) fn attempt_in_passes(
        &self,
        runner: &mut HelperRunner,
        case: &Task,
        solver: &mut Contestant,
        most_passes: usize,
    ) -> Result<Attempt<Details>, NoAttempt> {
        let (feedback, next_input) = (runner.new_folder()?, tempfile::NamedTempFile::new()?);
        let mut case = Task { shared_feedback: Some(feedback.clone()), ..case.clone() };
        let (mut pass, mut most) = (1, Usage::default());
        loop {
            let mut attempt = self.attempt_once(runner, &case, solver)?;
            let Usage { wall, cpu, peak_kib } = attempt.usage;
            most = Usage {
                wall: most.wall.max(wall),
                cpu: most.cpu.max(cpu),
                peak_kib: most.peak_kib.max(peak_kib),
            };
            attempt.usage = most;
            if attempt.judgement.verdict != Verdict::Accepted {
                attempt.judgement.message.insert_str(0, &format!("pass {pass}: "));
                return Ok(attempt);
            }
            let Some(asked) = case.next_input() else { return Ok(attempt) };
            if pass == most_passes {
                let message =
                    format!("the validator asked for more than the {most_passes} of validation_passes");
                let judgement = Judgement::with(Verdict::JudgeError, message, attempt.judgement.evidence);
                return Ok(Attempt { judgement, ..attempt });
            }
            io::copy(&mut fs::File::open(asked)?, &mut fs::File::create(&next_input)?)?;
            clear_ruling(&feedback)?;
            case.input = DataFile { path: next_input.path().to_owned(), ..case.input };
            pass += 1;
        }
    }
}

impl Task {
    /// What the validator has written for another pass, if the problem has passes.
    pub(super) fn next_input(&self) -> Option<PathBuf> {
        let path = self.shared_feedback.as_ref()?.join(NEXT_INPUT);
        path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()).then_some(path)
    }
}

/// The validator's other files stay, since they are all that it can remember.
fn clear_ruling(feedback: &Path) -> io::Result<()> {
    let files = [NEXT_INPUT, "score.txt", "score_multiplier.txt"].map(|name| feedback.join(name));
    files.iter().filter(|file| file.is_file()).try_for_each(fs::remove_file)
}
