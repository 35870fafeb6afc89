//! The programs that take part in judging, such as a validator: how they are built, and where they run.

use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use sha2::Digest;
use tempfile::NamedTempFile;

use super::build::{DISK_BYTES, LIMITS, LOG_CHARACTERS, OUTPUT_BYTES};
use super::cache::{cached, copy_files};
use super::{BuildError, Hints, Program, ProgramBuilder, Staged};
use crate::launch::sandbox::Scratch;
use crate::launch::{Captured, Ending, Invocation, LaunchError, Launcher, Limits, Spool};
use crate::support::exit::RefereeFault;
use crate::support::text::excerpt;

/// A contest's tools build dozens of libraries first.
const BUILD_TIME: Duration = Duration::from_secs(15 * 60);

/// It is confined whenever solvers are.
pub struct Helper {
    invocation: Invocation,
    pub limits: Limits,
    /// What it may print, and what it may write to disk.
    pub output_bytes: u64,
}

/// What a worker thread needs to run helpers, one at a time. Making a file or a folder can cost half as much as
/// starting a program, so each is used again.
#[derive(Default)]
pub struct HelperRunner {
    pub launcher: Launcher,
    scratch: Scratch,
    file: Option<NamedTempFile>,
}

impl ProgramBuilder {
    /// Builds a file or a folder as any program is built, or by its own `build` and `run` scripts.
    pub fn helper(&self, origin: &Path, limits: Limits, output_bytes: u64) -> Result<Helper> {
        let invocation = if ["build", "run"].iter().any(|script| origin.join(script).is_file()) {
            self.build_by_scripts(origin)
        } else {
            let hints = Hints { build_time: Some(BUILD_TIME), ..Hints::default() };
            let program = self.build_with("helper", origin, &hints, &mut Launcher::default());
            program.state.map(|runnable| runnable.invocation)
        };
        Helper::new(invocation, limits, output_bytes)
    }

    fn build_by_scripts(&self, origin: &Path) -> Result<Invocation, BuildError> {
        let staged = Staged::verbatim(origin)?;
        // An unconfined script may have read anything, so what it built is not reused in the sandbox.
        let digest = staged.digest()?.chain_update(format!("scripts {}", self.is_sandboxed()));
        let folder = cached(digest, |draft| {
            let mut scratch = Scratch::default();
            let work = scratch.fresh().map_err(BuildError::machine)?;
            copy_files(&staged.folder, work)?;
            if work.join("build").is_file() {
                self.run_build_script(work)?;
            }
            if !work.join("run").is_file() {
                let reason = "its build script left no file called run".to_owned();
                return Err(BuildError::BuildFailed { reason, log: String::new() });
            }
            copy_files(work, draft)
        })?;
        Ok(self.script(&folder, "run"))
    }

    fn run_build_script(&self, work: &Path) -> Result<(), BuildError> {
        let invocation = Invocation { stderr_to_stdout: true, ..self.script(work, "build") };
        let built = Launcher::default()
            .capture(&working_in(invocation, work, DISK_BYTES), LIMITS, &[], OUTPUT_BYTES)
            .map_err(BuildError::machine)?;
        if built.ending == Ending::SUCCESS {
            return Ok(());
        }
        let log = excerpt(&String::from_utf8_lossy(&built.stdout), LOG_CHARACTERS);
        Err(BuildError::BuildFailed { reason: format!("its build script {}", built.ending), log })
    }

    /// The shell starts it, so that it needs no `#!` line.
    fn script(&self, folder: &Path, name: &str) -> Invocation {
        let args =
            ["-c", r#"exec "$0" "$@""#, &folder.join(name).to_string_lossy()].map(String::from).to_vec();
        let confinement = self.confine(&[folder.to_owned()], &[]);
        Invocation { program: "/bin/sh".into(), args, confinement, ..Invocation::default() }
    }
}

impl Helper {
    /// A program that was named as a solver is.
    pub fn of(program: &Program, limits: Limits, output_bytes: u64) -> Result<Self> {
        let invocation = program.state.as_ref().map(|runnable| runnable.invocation.clone());
        Self::new(invocation.map_err(BuildError::clone), limits, output_bytes)
    }

    fn new(invocation: Result<Invocation, BuildError>, limits: Limits, output_bytes: u64) -> Result<Self> {
        Ok(Self { invocation: invocation.map_err(BuildError::of_helper)?, limits, output_bytes })
    }

    /// One call, which starts where a solver would.
    pub fn run(
        &self,
        runner: &mut HelperRunner,
        arguments: &[String],
        input: Spool,
    ) -> Result<Captured<Spool>, LaunchError> {
        let mut invocation = self.invocation.clone();
        invocation.args.extend_from_slice(arguments);
        runner.launcher.stream(&invocation, self.limits, input, self.output_bytes)
    }

    /// Changes when it is built in another way.
    pub fn fingerprint(&self) -> String {
        format!("{:?}", (&self.invocation.program, &self.invocation.args))
    }

    /// One call, which works in `folder`. Its arguments are `paths`, which it may read, and then `words`.
    pub fn invocation(&self, folder: &Path, paths: &[PathBuf], words: &[String]) -> Invocation {
        let mut invocation = Invocation { own_files: None, ..self.invocation.clone() };
        invocation.args.extend(paths.iter().map(|path| path.to_string_lossy().into_owned()));
        invocation.args.extend_from_slice(words);
        invocation.confinement = invocation.confinement.map(|confined| confined.also_reading(paths.to_vec()));
        working_in(invocation, folder, self.output_bytes)
    }
}

impl BuildError {
    /// Nothing can be judged without a helper, so this ends the command.
    pub(super) fn of_helper(self) -> anyhow::Error {
        match self {
            Self::Machine(why) => anyhow!(RefereeFault(why)),
            error => anyhow!("{error}\n{}", error.build_log().unwrap_or_default()),
        }
    }
}

impl HelperRunner {
    /// An empty folder for the next call, which takes the place of the last one's.
    pub fn new_folder(&mut self) -> io::Result<PathBuf> {
        self.scratch.empty().map(Path::to_owned)
    }

    /// A file that holds `content`, which takes the place of the last one's.
    pub fn file_with(&mut self, mut content: impl Read) -> io::Result<PathBuf> {
        let untouched = self.file.take().filter(|file| file.reopen().is_ok());
        let mut file = untouched.map_or_else(NamedTempFile::new, Ok)?;
        file.rewind()?;
        let length = io::copy(&mut content, &mut file)?;
        file.as_file().set_len(length)?;
        Ok(self.file.insert(file).path().to_owned())
    }
}

fn working_in(invocation: Invocation, folder: &Path, disk_bytes: u64) -> Invocation {
    let confinement =
        invocation.confinement.map(|confined| confined.writing_in(folder.to_owned(), disk_bytes));
    Invocation { folder: Some(folder.to_owned()), confinement, ..invocation }
}
