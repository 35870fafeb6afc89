//! Builds one candidate, under limits, and makes the commands that run it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::cache::{cached, copy_files};
use super::diagnosis::{Cause, Signs};
use super::languages::{Language, Words};
use super::layout::{Candidate, is_named};
use super::staging::Staged;
use super::template::{Placeholders, matching_paths};
use super::{BuildError, Hints, ProgramBuilder, Runnable, Toolchain, roles};
use crate::launch::sandbox::{self, Scratch};
use crate::launch::{Capture, Ending, Invocation, Launcher, Limits};
use crate::support::files;
use crate::support::text::excerpt;

const LIMITS: Limits = Limits { time: Some(Duration::from_secs(60)), memory_bytes: 2 << 30 };
const OUTPUT_BYTES: u64 = 4 << 20;
const DISK_BYTES: u64 = 512 << 20;
const LARGEST_BUILT: ByteSize = ByteSize::mib(96);
const LOG_CHARACTERS: usize = 6000;
/// What the built-in commands call their output.
const OUTPUT_NAME: &str = "program";
const MOST_WAYS_TO_RUN: usize = 4;

pub struct Build<'a> {
    pub builder: &'a ProgramBuilder,
    pub staged: &'a Staged,
    pub candidate: &'a Candidate<'a>,
    pub language: &'a Language,
    pub hints: &'a Hints,
    pub toolchain: &'a Toolchain,
    pub helpers: PathBuf,
}

/// Where a command runs, and on what.
struct Place<'a> {
    /// Holds the program's files.
    folder: &'a Path,
    /// The way to that folder, as the command should write it.
    base: &'a Path,
    sources: &'a [PathBuf],
    scratch: &'a Path,
    memory_bytes: u64,
}

/// A command of the build that did not succeed.
struct Failure {
    tool: String,
    ending: Ending,
    log: String,
}

impl Build<'_> {
    /// Each way to run what was built, with the name of what it runs.
    pub fn finish(&self, launcher: &mut Launcher) -> Result<Vec<(String, Runnable)>, BuildError> {
        let Language { build, after_build, build_with_libraries, env, read, .. } = self.language;
        let mut digest = self.staged.digest()?;
        if !build.0.is_empty() {
            // An unconfined compiler may have read anything, so what it built is not reused in the sandbox.
            let recipe = (build, after_build, build_with_libraries, env, read, self.builder.is_sandboxed());
            let inputs =
                (&self.helpers, &self.candidate.entry, &self.hints.defines, self.toolchain.identity());
            digest.update(format!("{recipe:?} {inputs:?}"));
        }
        let folder = cached(digest, |draft| match build.0.is_empty() {
            true => copy_files(&self.staged.folder, draft),
            false => self.build_into(draft, launcher),
        })?;
        self.ways_to_run(&folder)
    }

    /// If every set of sources fails, the first failure is the one to show.
    fn build_into(&self, draft: &Path, launcher: &mut Launcher) -> Result<(), BuildError> {
        let mut scratch = Scratch::default();
        let mut attempt = |command: &Words, sources: &[PathBuf]| {
            let scratch = scratch.fresh().map_err(BuildError::machine)?;
            self.attempt(command, sources, scratch, draft, launcher)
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
        let signs = Signs::of(Some(self.language), self.builder.is_sandboxed());
        let lacks_library =
            signs.find(&failure.log).is_some_and(|found| found.cause == Cause::MissingLibrary);
        let fetching = &self.language.build_with_libraries;
        if lacks_library && !fetching.0.is_empty() && !self.builder.is_sandboxed() {
            let Some(second) = attempt(fetching, &[])? else { return Ok(()) };
            failure = second;
        }
        let Failure { tool, ending, log } = failure;
        let reason = format!("the build failed: {tool} {ending}");
        let obstacle = signs.find(&log);
        let log = excerpt(log.trim_end(), LOG_CHARACTERS);
        Err(match obstacle {
            Some(obstacle) => {
                BuildError::Obstructed { reason: format!("the build failed, as {obstacle}"), log }
            }
            None if ending == Ending::Signalled(libc::SIGKILL) => BuildError::Obstructed {
                reason: format!(
                    "{reason}, probably as this machine ran out of memory: make room and try again"
                ),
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
        scratch: &Path,
        draft: &Path,
        launcher: &mut Launcher,
    ) -> Result<Option<Failure>, BuildError> {
        let (folder, root) = (scratch.join("source"), self.root());
        copy_files(&self.staged.folder, &folder)?;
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
            memory_bytes: LIMITS.memory_bytes,
        };
        for command in [command, &self.language.after_build].into_iter().filter(|words| !words.0.is_empty()) {
            let mut invocation = self.invocations(command, &place)?.swap_remove(0);
            invocation.confinement =
                invocation.confinement.map(|confined| confined.writing_in(scratch.to_owned(), DISK_BYTES));
            invocation.folder = Some(folder.join(&root));
            invocation.stderr_to_stdout = true;
            let built =
                launcher.capture(&invocation, LIMITS, &[], OUTPUT_BYTES).map_err(BuildError::machine)?;
            if built.ending != Ending::SUCCESS {
                let log = String::from_utf8_lossy(&built.stdout).into_owned();
                return Ok(Some(Failure { tool: command.0[0].clone(), ending: built.ending, log }));
            }
        }
        check_size(&folder)?;
        copy_files(&folder, draft).map(|()| None)
    }

    /// The folder to build in: the manifest's, or else the top, unless a folder there is in the output's way.
    fn root(&self) -> PathBuf {
        if self.is_project() {
            self.candidate.entry.with_file_name("")
        } else if !self.language.build.0.is_empty() && self.staged.folder.join(OUTPUT_NAME).is_dir() {
            ".build".into()
        } else {
            PathBuf::new()
        }
    }

    fn is_project(&self) -> bool {
        let name = self.candidate.entry.file_name().unwrap_or_default();
        self.language.manifest.as_ref().is_some_and(|manifest| name.eq_ignore_ascii_case(manifest))
    }

    fn ways_to_run(&self, folder: &Path) -> Result<Vec<(String, Runnable)>, BuildError> {
        let (language, entry) = (self.language, &self.candidate.entry);
        let has_modules = self.staged.files.len() > 1 && !language.run_with_modules.0.is_empty();
        let command = if has_modules { &language.run_with_modules } else { &language.run };
        let sources = self.candidate.source_sets.first().map_or(&[][..], Vec::as_slice);
        let place = Place {
            folder,
            base: folder,
            sources,
            scratch: Path::new(""),
            memory_bytes: self.builder.memory_bytes,
        };
        let mut invocations = self.invocations(command, &place)?;
        if let Some(named) = &self.hints.entry
            && invocations.iter().any(|invocation| is_named(&invocation.program, named))
        {
            invocations.retain(|invocation| is_named(&invocation.program, named));
        }
        let is_one_of_several = invocations.len() > 1;
        if is_one_of_several && !self.builder.keeps_candidates {
            let reason = format!(
                "the build made {} programs instead of one: name one with --entry",
                invocations.len()
            );
            return Err(BuildError::BuildFailed { reason, log: String::new() });
        }
        let mut ways = Vec::new();
        for start in self.starting_folders() {
            for invocation in &invocations {
                let name = match is_one_of_several {
                    true => format!("{} ({})", entry.display(), roles::stem(&invocation.program)),
                    false => entry.display().to_string(),
                };
                let Invocation { program, args, .. } = invocation;
                let Language { env, read, out_of_memory, .. } = language;
                let identity =
                    (program, args, &start, folder, env, read, out_of_memory, self.toolchain.identity());
                let own_files = start.as_ref().map(|_| folder.to_owned());
                let runnable = Runnable {
                    fingerprint: Some(format!("{:.32x}", Sha256::digest(format!("{identity:?}")))),
                    invocation: Invocation { own_files, folder: start.clone(), ..invocation.clone() },
                    out_of_memory: out_of_memory.clone(),
                    signs: Signs::of(Some(language), self.builder.is_sandboxed()),
                };
                ways.push((name, runnable));
            }
        }
        Ok(ways.into_iter().take(MOST_WAYS_TO_RUN).collect())
    }

    /// Where its author may have started it, the likeliest first. `None` if it has no files to look for.
    fn starting_folders(&self) -> Vec<Option<PathBuf>> {
        let entry = &self.candidate.entry;
        let is_compiled = |path: &Path| {
            let is_code = self.language.owns(path) || self.language.headers.contains(&files::extension(path));
            is_code && !self.language.build.0.is_empty()
        };
        let others: Vec<&PathBuf> =
            self.staged.files.iter().filter(|path| *path != entry && !is_compiled(path)).collect();
        if others.is_empty() {
            return vec![None];
        }
        // A folder is worth starting in if it holds a file that the one inside it does not.
        let mut folders: Vec<(&Path, usize)> = entry
            .ancestors()
            .skip(1)
            .map(|folder| (folder, others.iter().filter(|path| path.starts_with(folder)).count()))
            .filter(|&(_, held)| held > 0)
            .collect();
        folders.dedup_by_key(|&mut (_, held)| held);
        let top = self.staged.top();
        let mut folders: Vec<&Path> = folders.into_iter().map(|(folder, _)| folder).collect();
        folders.extend(Some(top).filter(|top| !folders.contains(top)));
        folders.into_iter().map(|folder| Some(folder.to_owned())).collect()
    }

    /// One for each program that the command's first word matches, and so at least one.
    fn invocations(&self, command: &Words, place: &Place) -> Result<Vec<Invocation>, BuildError> {
        let placeholders = self.placeholders(place);
        let words = placeholders.fill(command);
        let (first, args) = words.split_first().ok_or_else(|| BuildError::machine("a command is empty"))?;
        let programs =
            self.toolchain.path_of(first).map_or_else(|| matching_paths(first), |tool| vec![tool.to_owned()]);
        if programs.is_empty() {
            return Err(BuildError::BuildFailed {
                reason: "the build made no program".to_owned(),
                log: String::new(),
            });
        }
        let confinement =
            self.builder.confine(&[place.folder.to_owned(), self.helpers.clone()], &self.toolchain.readable);
        let usual_path = std::env::var("PATH").ok().filter(|_| confinement.is_none());
        let path = self.toolchain.search_path(usual_path.as_deref().unwrap_or(sandbox::PATH));
        let own = self.language.env.iter().map(|(name, value)| (name.clone(), placeholders.fill_in(value)));
        let env = [("PATH".to_owned(), path)].into_iter().chain(own).collect();
        let shared = Invocation { args: args.to_vec(), env, confinement, ..Invocation::default() };
        Ok(programs.into_iter().map(|program| Invocation { program, ..shared.clone() }).collect())
    }

    fn placeholders(&self, &Place { folder, base, sources, scratch, memory_bytes }: &Place) -> Placeholders {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let own = |path: &Path| text(&base.join(path));
        let (entry, all) = (&self.candidate.entry, &self.staged.files);
        let is_header = |path: &&PathBuf| self.language.headers.contains(&files::extension(path));
        let headers = all.iter().filter(is_header).flat_map(|path| path.ancestors().skip(1));
        let resources = all
            .iter()
            .flat_map(|path| path.ancestors().skip(1))
            .filter(|folder| folder.ends_with("resources"));
        let roots = entry.ancestors().skip(1).chain(resources.collect::<BTreeSet<_>>());
        let jars = all.iter().filter(|path| files::extension(path) == "jar");
        // The rest is for the runtime's own code, stacks and young objects.
        let heap_bytes = memory_bytes / 4 * 3;
        let temporary = if self.builder.is_sandboxed() { ".".into() } else { std::env::temp_dir() };
        Placeholders {
            values: vec![
                ("folder", text(&folder.join(self.root()))),
                ("main", own(sources.first().unwrap_or(entry))),
                ("roots", roots.map(own).collect::<Vec<_>>().join(":")),
                ("jars", jars.map(|jar| own(jar)).collect::<Vec<_>>().join(":")),
                ("helpers", text(&self.helpers)),
                ("home", text(&self.toolchain.home)),
                ("scratch", text(scratch)),
                ("temp", text(&temporary)),
                ("memory_mib", (memory_bytes >> 20).to_string()),
                ("heap_mib", (heap_bytes >> 20).to_string()),
                ("heap_hex", format!("{heap_bytes:x}")),
            ],
            lists: vec![
                ("{sources}", sources.iter().map(|source| own(source)).collect()),
                ("{defines}", self.hints.defines.iter().map(|name| format!("-D{name}")).collect()),
                // After the system's own folders, so that a `time.h` of the program's hides nothing.
                (
                    "{includes}",
                    headers
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .map(|folder| format!("-idirafter{}", own(folder)))
                        .collect(),
                ),
            ],
        }
    }
}

/// Compilers go by a file's name: `.CPP` means nothing to gcc, and Go passes over `_a.go` and `a_test.go`.
/// Such a file is copied to a name that they take.
fn acceptable_name(folder: &Path, source: &Path) -> Result<PathBuf, BuildError> {
    let (stem, extension) = (roles::stem(source), files::extension(source));
    let stem = match extension.as_str() {
        "go" if stem.starts_with('_') || stem.ends_with("_test") => format!("go{stem}_"),
        // `.C` is C++ to gcc.
        "c" => return Ok(source.to_owned()),
        _ => stem,
    };
    let name = source.with_file_name(format!("{stem}.{extension}"));
    if !folder.join(&name).exists() {
        fs::copy(folder.join(source), folder.join(&name)).map_err(BuildError::machine)?;
    }
    Ok(name)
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
