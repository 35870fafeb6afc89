//! Builds a program from its files, under limits, and keeps the result in a cache keyed by content.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::languages::{HELPERS, Language, Words};
use super::layout::{self, Layout, Sources};
use super::staging::Staged;
use super::template::{Placeholders, matching_paths};
use super::{BuildError, Hints, Program, ProgramBuilder, Runnable, Toolchain};
use crate::launch::sandbox::{self, Scratch};
use crate::launch::{Capture, Ending, Invocation, Launcher, Limits};
use crate::support::files;
use crate::support::text::excerpt;

const LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), memory_bytes: 2 << 30 };
const OUTPUT_BYTES: u64 = 4 << 20;
const DISK_BYTES: u64 = 512 << 20;
const LARGEST_BUILT: ByteSize = ByteSize::mib(96);
const LOG_CHARACTERS: usize = 6000;

impl ProgramBuilder {
    /// Never fails: what is wrong with a file, a folder or a zip becomes the program's state.
    pub fn build(&self, name: &str, origin: &Path, launcher: &mut Launcher) -> Program {
        self.build_with(name, origin, &self.hints, launcher)
    }

    pub fn build_with(&self, name: &str, origin: &Path, hints: &Hints, launcher: &mut Launcher) -> Program {
        let (language, mut state) = self.make(origin, hints, launcher);
        // A failed build may be the compiler's fault, and tools that work elsewhere may not in the sandbox.
        let is_in_doubt =
            matches!(state, Err(BuildError::BuildFailed { .. })) || state.is_ok() && self.is_sandboxed();
        if let Some(language) = language.filter(|_| is_in_doubt) {
            state = self.trial(language, launcher).and(state);
        }
        Program::new(name, language, state)
    }

    /// The language, if one could be found, and the outcome.
    pub(super) fn make(
        &self,
        origin: &Path,
        hints: &Hints,
        launcher: &mut Launcher,
    ) -> (Option<&Language>, Result<Runnable, BuildError>) {
        let mut scratch = Scratch::default();
        let mut language = None;
        let mut attempt = || {
            let scratch = scratch
                .fresh()
                .map_err(|error| BuildError::machine(format!("cannot make a temporary folder: {error}")))?;
            let mut staged = Staged::copy(origin, scratch.join("source"), &self.languages)?;
            if !hints.overlays.is_empty() {
                let own = staged.files.iter().find_map(|path| self.languages.of_file(path));
                let own = hints.language.as_ref().or(own.map(|language| &language.name));
                let suits = |language: Option<&String>| language.is_none() || language == own;
                if let Some(overlay) = hints.overlays.iter().find(|overlay| suits(overlay.language.as_ref()))
                {
                    staged.overlay(&overlay.files, &self.languages)?;
                }
            }
            let digest = staged.digest().map_err(BuildError::machine)?;
            match layout::detect(&staged, &self.languages, hints)? {
                Layout::Executable(path) => self.keep_executable(&staged, &path, digest),
                Layout::Source(sources) => {
                    language = Some(sources.language);
                    let toolchain = self.toolchain(sources.language)?;
                    Build { builder: self, hints, sources, toolchain, scratch, helpers: helpers_folder()? }
                        .finish(&staged, digest, launcher)
                }
            }
        };
        let state = attempt();
        (language, state)
    }

    fn keep_executable(&self, staged: &Staged, path: &Path, digest: Sha256) -> Result<Runnable, BuildError> {
        let (fingerprint, folder) = cached(digest, |draft| copy_files(&staged.folder, draft))?;
        let confinement = self.confine(std::slice::from_ref(&folder), &[]);
        let invocation = Invocation { program: folder.join(path), confinement, ..Invocation::default() };
        Ok(Runnable { invocation, fingerprint: Some(fingerprint), out_of_memory: None })
    }
}

struct Build<'a> {
    builder: &'a ProgramBuilder,
    hints: &'a Hints,
    sources: Sources<'a>,
    toolchain: &'a Toolchain,
    scratch: &'a Path,
    helpers: PathBuf,
}

impl Build<'_> {
    fn finish(
        &self,
        staged: &Staged,
        digest: Sha256,
        launcher: &mut Launcher,
    ) -> Result<Runnable, BuildError> {
        let language = self.sources.language;
        // An unconfined compiler may have read anything, so what it built is not reused in the sandbox.
        let Language { build, run, env, read, out_of_memory, .. } = language;
        let recipe = (build, run, env, read, out_of_memory, &self.helpers, self.builder.is_sandboxed());
        let recipe = (recipe, &self.sources.main, &self.hints.defines);
        let digest = digest.chain_update(format!("{recipe:?}")).chain_update(self.toolchain.identity());
        let (fingerprint, folder) = cached(digest, |draft| {
            self.compile(&staged.folder, launcher)?;
            check_size(&staged.folder)?;
            copy_files(&staged.folder, draft)
        })?;
        let invocation = self.invocation(&language.run, &folder, &folder)?;
        Ok(Runnable {
            invocation,
            fingerprint: Some(fingerprint),
            out_of_memory: language.out_of_memory.clone(),
        })
    }

    fn compile(&self, staged: &Path, launcher: &mut Launcher) -> Result<(), BuildError> {
        let build = &self.sources.language.build;
        if build.0.is_empty() {
            return Ok(());
        }
        // Relative paths keep the compiler's messages short, and `./` keeps a name from being read as a flag.
        let mut invocation = self.invocation(build, staged, Path::new("."))?;
        invocation.confinement =
            invocation.confinement.map(|confined| confined.writing_in(self.scratch.to_owned(), DISK_BYTES));
        invocation.folder = Some(staged.join(&self.sources.root));
        invocation.stderr_to_stdout = true;
        let built = launcher.capture(&invocation, LIMITS, &[], OUTPUT_BYTES).map_err(BuildError::machine)?;
        if built.ending == Ending::SUCCESS {
            return Ok(());
        }
        let log = excerpt(String::from_utf8_lossy(&built.stdout).trim_end(), LOG_CHARACTERS);
        Err(BuildError::BuildFailed {
            reason: format!("the build failed: {} {}", build.0[0], built.ending),
            log,
        })
    }

    /// `folder` holds the program's files, and the command names its sources from `base`.
    fn invocation(&self, command: &Words, folder: &Path, base: &Path) -> Result<Invocation, BuildError> {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let placeholders = Placeholders {
            values: vec![
                ("folder", text(&folder.join(&self.sources.root))),
                ("main", self.sources.main.as_ref().map(|main| text(&base.join(main))).unwrap_or_default()),
                ("helpers", text(&self.helpers)),
                ("scratch", text(self.scratch)),
                ("memory_mib", (self.builder.memory_bytes >> 20).to_string()),
            ],
            lists: vec![
                ("{sources}", self.sources.files.iter().map(|file| text(&base.join(file))).collect()),
                ("{defines}", self.hints.defines.iter().map(|name| format!("-D{name}")).collect()),
            ],
        };
        let mut words = placeholders.fill(command).into_iter();
        let first = words.next().unwrap_or_default();
        let program = match (self.toolchain.path_of(&first), &matching_paths(&first)[..]) {
            (Some(tool), _) => tool.to_owned(),
            (None, [built]) => built.clone(),
            (None, built) => {
                let reason = format!("the build made {} programs instead of one", built.len());
                return Err(BuildError::BuildFailed { reason, log: String::new() });
            }
        };
        let confinement =
            self.builder.confine(&[folder.to_owned(), self.helpers.clone()], &self.toolchain.readable);
        let usual_path = std::env::var("PATH").ok().filter(|_| confinement.is_none());
        let path =
            ("PATH".to_owned(), self.toolchain.search_path(usual_path.as_deref().unwrap_or(sandbox::PATH)));
        let env = [path].into_iter().chain(self.sources.language.env.iter().cloned()).collect();
        Ok(Invocation { program, args: words.collect(), env, confinement, ..Invocation::default() })
    }
}

fn helpers_folder() -> Result<PathBuf, BuildError> {
    let write = |draft: &Path| HELPERS.iter().try_for_each(|(name, text)| fs::write(draft.join(name), text));
    let digest = Sha256::new_with_prefix(format!("{HELPERS:?}"));
    Ok(cached(digest, |draft| write(draft).map_err(cannot_cache))?.1)
}

/// The key and the cache's folder for `digest`. If it is new, `fill` fills a draft that is then renamed
/// into place, so a folder that exists is always complete.
fn cached(
    digest: Sha256,
    fill: impl FnOnce(&Path) -> Result<(), BuildError>,
) -> Result<(String, PathBuf), BuildError> {
    let key = format!("{:.32x}", digest.finalize());
    let builds = files::cache_folder("builds").map_err(BuildError::machine)?;
    let folder = builds.join(&key);
    if !folder.is_dir() {
        let draft = tempfile::tempdir_in(&builds).map_err(cannot_cache)?;
        fill(draft.path())?;
        // Losing a race to an equal build is no error.
        fs::rename(draft.path(), &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(cannot_cache(error)) })?;
    }
    Ok((key, folder))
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

/// Every copy may be run, since a confined linker cannot mark its output as executable.
fn copy_files(from: &Path, to: &Path) -> Result<(), BuildError> {
    let copy = |entry: walkdir::Result<walkdir::DirEntry>| -> io::Result<()> {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &target)?;
            fs::set_permissions(target, Permissions::from_mode(0o755))?;
        }
        Ok(())
    };
    WalkDir::new(from).into_iter().try_for_each(copy).map_err(cannot_cache)
}

fn cannot_cache(error: io::Error) -> BuildError {
    BuildError::machine(format!("cannot write to the cache: {error}"))
}
