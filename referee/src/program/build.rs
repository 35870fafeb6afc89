//! Builds one candidate, under limits.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::BuildError;
use super::cache::{cached, copy_files};
use super::commands::{Build, Place, Product};
use super::diagnosis::{Cause, Signs};
use super::languages::{Language, Words};
use super::spelling::{acceptable_name, forward_includes};
use crate::launch::sandbox::Scratch;
use crate::launch::{Ending, Launcher, Limits};
use crate::model::Advice;
use crate::support::text::excerpt;

pub(super) const LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), memory_bytes: 2 << 30 };
pub(super) const OUTPUT_BYTES: u64 = 4 << 20;
pub(super) const DISK_BYTES: u64 = 512 << 20;
const LARGEST_BUILT: ByteSize = ByteSize::mib(96);
pub(super) const LOG_CHARACTERS: usize = 6000;

pub(super) struct FailedCommand {
    tool: String,
    ending: Ending,
    pub log: String,
}

impl Build<'_> {
    pub fn finish(&self, launcher: &mut Launcher) -> Result<Vec<Product>, BuildError> {
        let folder = cached(self.digest(&self.helpers), |draft| match self.language.is_compiled() {
            true => self.build_into(draft, launcher),
            false => copy_files(&self.staged.folder, draft),
        })?;
        self.products(&folder)
    }

    /// Of all that the build depends on, were the helper scripts in `helpers`.
    pub(super) fn digest(&self, helpers: &Path) -> Sha256 {
        let Language { build, after_build, retry_build, build_with_libraries, env, read, .. } = self.language;
        let mut digest = self.staged_digest.clone();
        if self.language.is_compiled() {
            // An unconfined compiler may have read anything, so what it built is not reused in the sandbox.
            let recipe = (
                build,
                after_build,
                retry_build,
                build_with_libraries,
                env,
                read,
                self.builder.is_sandboxed(),
            );
            let inputs = (helpers, &self.candidate.entry, &self.hints.defines, self.toolchain.identity());
            digest.update(format!("{recipe:?} {inputs:?}"));
        }
        digest
    }

    /// If every set of sources fails, the first failure is the one to show.
    fn build_into(&self, draft: &Path, launcher: &mut Launcher) -> Result<(), BuildError> {
        let (mut scratch, precompiled) = (Scratch::default(), self.precompiled_folder(launcher));
        let mut attempt = |command: &Words, sources: &[PathBuf]| {
            let scratch = scratch.fresh().map_err(BuildError::machine)?;
            self.attempt(command, sources, precompiled.as_deref(), scratch, draft, launcher)
        };
        let mut failures = Vec::new();
        for sources in &self.candidate.source_sets {
            let Some(failure) = attempt(&self.language.build, sources)? else { return Ok(()) };
            let is_worth_another_try = matches!(failure.ending, Ending::Exited(_));
            failures.push(failure);
            if !is_worth_another_try {
                break;
            }
        }
        let Some(mut failure) = failures.into_iter().next() else { return Ok(()) };
        let retry = &self.language.retry_build;
        if matches!(failure.ending, Ending::Exited(_))
            && !retry.0.is_empty()
            && attempt(retry, &self.candidate.source_sets[0])?.is_none()
        {
            return Ok(());
        }
        let signs =
            Signs::of(Some(self.language), self.builder.is_sandboxed(), self.sources_in(&self.staged.folder));
        let lacks_library =
            signs.find(&failure.log).is_some_and(|found| found.cause == Cause::MissingLibrary);
        let fetching = &self.language.build_with_libraries;
        if lacks_library && !fetching.0.is_empty() && !self.builder.is_sandboxed() {
            let Some(second) = attempt(fetching, &[])? else { return Ok(()) };
            failure = second;
        }
        let FailedCommand { tool, ending, log } = failure;
        let reason = format!("the build failed: {tool} {ending}");
        // A compiler quotes the lines that it stumbles on.
        let obstacle = signs.find(&log).filter(|found| !found.is_in_own_words);
        let log = excerpt(log.trim_end(), LOG_CHARACTERS);
        Err(match obstacle {
            Some(obstacle) => {
                BuildError::Obstructed { reason: format!("the build failed and, {obstacle}"), log }
            }
            None if ending == Ending::Signalled(libc::SIGKILL) => BuildError::Obstructed {
                reason: format!("{reason}, probably as this machine ran out of memory{}", Advice::MAKE_ROOM),
                log,
            },
            None => BuildError::BuildFailed { reason, log },
        })
    }

    /// Builds in `scratch`, and on success copies all that is there to `draft`.
    fn attempt(
        &self,
        command: &Words,
        sources: &[PathBuf],
        precompiled: Option<&Path>,
        scratch: &Path,
        draft: &Path,
        launcher: &mut Launcher,
    ) -> Result<Option<FailedCommand>, BuildError> {
        let (folder, root) = (scratch.join("source"), self.root());
        copy_files(&self.staged.folder, &folder)?;
        forward_includes(&folder, &self.staged.files, self.language).map_err(BuildError::machine)?;
        fs::create_dir_all(folder.join(&root)).map_err(BuildError::machine)?;
        let sources =
            sources.iter().map(|source| acceptable_name(&folder, source)).collect::<Result<Vec<_>, _>>()?;
        // Relative paths keep the compiler's messages short, and `./` keeps a name from being read as a flag.
        let base: PathBuf = [".".as_ref()].into_iter().chain(root.iter().map(|_| Path::new(".."))).collect();
        let place = Place {
            folder: &folder,
            base: &base,
            sources: &sources,
            scratch,
            precompiled,
            memory_bytes: LIMITS.memory_bytes,
        };
        for command in [command, &self.language.after_build].into_iter().filter(|words| !words.0.is_empty()) {
            if let Some(failure) = self.run(command, &place, &folder.join(&root), launcher)? {
                return Ok(Some(failure));
            }
        }
        check_size(&folder)?;
        copy_files(&folder, draft).map(|()| None)
    }

    /// Runs one command of a build, in the folder `start`.
    pub(super) fn run(
        &self,
        command: &Words,
        place: &Place,
        start: &Path,
        launcher: &mut Launcher,
    ) -> Result<Option<FailedCommand>, BuildError> {
        let mut invocation = self.invocations(command, place)?.swap_remove(0);
        invocation.confinement =
            invocation.confinement.map(|confined| confined.writing_in(place.scratch.to_owned(), DISK_BYTES));
        invocation.folder = Some(start.to_owned());
        invocation.stderr_to_stdout = true;
        let limits = Limits { time: self.hints.build_time.or(LIMITS.time), ..LIMITS };
        let built = launcher.capture(&invocation, limits, &[], OUTPUT_BYTES).map_err(BuildError::machine)?;
        Ok((built.ending != Ending::SUCCESS).then(|| FailedCommand {
            tool: self.language.tools().next().unwrap_or(&command.0[0]).to_owned(),
            ending: built.ending,
            log: String::from_utf8_lossy(&built.stdout).into_owned(),
        }))
    }
}

/// What is built stays in the cache, on the teacher's disk.
fn check_size(folder: &Path) -> Result<(), BuildError> {
    let sizes = WalkDir::new(folder).into_iter().flatten().flat_map(|entry| entry.metadata());
    if sizes.fold(0, |total: u64, metadata| total.saturating_add(metadata.len())) > LARGEST_BUILT.as_u64() {
        let reason = format!("the build left more than {LARGEST_BUILT} of files");
        return Err(BuildError::BuildFailed { reason, log: String::new() });
    }
    Ok(())
}
