//! Fills in a language's commands for one candidate: where they start, what they may read, and their words.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sha2::Sha256;

use super::diagnosis::Signs;
use super::languages::{Language, Words};
use super::layout::{Candidate, is_named};
use super::roles::{Likelihood, Role};
use super::template::{Placeholders, matching_paths};
use super::{BuildError, Hints, ProgramBuilder, Runnable, Staged, Toolchain, locale, roles};
use crate::launch::{Invocation, sandbox};
use crate::support::files;

/// Where projects keep the modules and the data that their programs look for.
const SEARCHED_FOLDERS: [&str; 3] = ["resources", "src", "lib"];
/// What the built-in commands call their output.
pub(super) const OUTPUT_NAME: &str = "program";
const MOST_PRODUCTS: usize = 8;

/// One candidate, with all that its build depends on.
pub struct Build<'a> {
    pub builder: &'a ProgramBuilder,
    pub staged: &'a Staged,
    pub staged_digest: Sha256,
    pub candidate: &'a Candidate<'a>,
    pub language: &'a Language,
    pub hints: &'a Hints,
    pub toolchain: &'a Toolchain,
    pub helpers: PathBuf,
}

/// A program that a build made. A project may make several.
pub struct Product {
    pub name: String,
    pub likelihood: Likelihood,
    pub runnable: Runnable,
}

/// Where a command runs, and on what.
pub struct Place<'a> {
    /// Holds the program's files.
    pub folder: &'a Path,
    /// The way to that folder, as the command should write it.
    pub base: &'a Path,
    pub sources: &'a [PathBuf],
    pub scratch: &'a Path,
    /// Holds a header that is compiled already.
    pub precompiled: Option<&'a Path>,
    pub memory_bytes: u64,
}

impl Build<'_> {
    /// The folder to build in: the manifest's, or else the top, unless a folder there is in the output's way.
    pub(super) fn root(&self) -> PathBuf {
        if self.is_project() {
            self.candidate.entry.with_file_name("")
        } else if self.language.is_compiled() && self.staged.folder.join(OUTPUT_NAME).is_dir() {
            ".build".into()
        } else {
            PathBuf::new()
        }
    }

    fn is_project(&self) -> bool {
        let name = self.candidate.entry.file_name().unwrap_or_default();
        self.language.manifest.as_ref().is_some_and(|manifest| name.eq_ignore_ascii_case(manifest))
    }

    /// What was built into `folder`, the likeliest first.
    pub(super) fn products(&self, folder: &Path) -> Result<Vec<Product>, BuildError> {
        let (language, entry) = (self.language, &self.candidate.entry);
        let has_modules = self.staged.files.len() > 1 && !language.run_with_modules.0.is_empty();
        let command = if has_modules { &language.run_with_modules } else { &language.run };
        let sources = self.candidate.source_sets.first().map_or(&[][..], Vec::as_slice);
        let place = Place {
            folder,
            base: folder,
            sources,
            scratch: Path::new(""),
            precompiled: None,
            memory_bytes: self.builder.memory_bytes,
        };
        let mut invocations = self.invocations(command, &place)?;
        if let Some(named) = &self.hints.entry
            && invocations.iter().any(|invocation| is_named(&invocation.program, named))
        {
            invocations.retain(|invocation| is_named(&invocation.program, named));
        }
        let by_name = |invocation: &Invocation| {
            let name = PathBuf::from(roles::stem(&invocation.program));
            Likelihood::by_name(&name, Role::of(&name))
        };
        invocations.sort_by_key(by_name);
        invocations.truncate(MOST_PRODUCTS);
        let (is_one_of_several, likeliest) = (invocations.len() > 1, by_name(&invocations[0]));
        let product = |invocation: Invocation| {
            let likelihood = match by_name(&invocation) {
                // Whatever a Cargo project calls its one program, the project is what its author handed in.
                own if own == likeliest && !(language.auxiliary && own.is_side_file()) => {
                    self.candidate.likelihood
                }
                own => own.max(self.candidate.likelihood),
            };
            let name = match is_one_of_several || likelihood != self.candidate.likelihood {
                true => format!("{} ({})", entry.display(), roles::stem(&invocation.program)),
                false => entry.display().to_string(),
            };
            Ok(Product { name, likelihood, runnable: self.runnable(folder, invocation)? })
        };
        invocations.into_iter().map(product).collect()
    }

    fn runnable(&self, folder: &Path, mut invocation: Invocation) -> Result<Runnable, BuildError> {
        let (entry, sources) = (&self.candidate.entry, self.sources_in(folder));
        let is_compiled = |path: &Path| self.language.is_code(path) && self.language.is_compiled();
        if self.staged.files.iter().any(|path| path != entry && !is_compiled(path)) {
            invocation.own_files = Some(folder.to_owned());
            invocation.folder = Some(entry.with_file_name(""));
        }
        locale::provide(&mut invocation, &sources)?;
        let signs = Signs::of(Some(self.language), self.builder.is_sandboxed(), sources);
        Ok(Runnable {
            fingerprint: Some(self.fingerprint(folder, &invocation)),
            invocation,
            out_of_memory: self.language.out_of_memory.clone(),
            signs: if self.staged.has_notebook { signs.of_notebook() } else { signs },
        })
    }

    /// The author's sources and headers, in a copy of the staged folder.
    pub(super) fn sources_in(&self, folder: &Path) -> Vec<PathBuf> {
        let sources = self.staged.files.iter().filter(|path| self.builder.is_source(path));
        sources.map(|path| folder.join(path)).collect()
    }

    /// One for each program that the command's first word matches, and so at least one.
    pub(super) fn invocations(&self, command: &Words, place: &Place) -> Result<Vec<Invocation>, BuildError> {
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
        let own = [place.folder, &self.helpers].into_iter().chain(place.precompiled).map(Path::to_owned);
        let confinement = self.builder.confine(&Vec::from_iter(own), &self.toolchain.readable);
        let usual_path = std::env::var("PATH").ok().filter(|_| confinement.is_none());
        let path = self.toolchain.search_path(usual_path.as_deref().unwrap_or(sandbox::PATH));
        let own = self.language.env.iter().map(|(name, value)| (name.clone(), placeholders.fill_in(value)));
        let env = [("PATH".to_owned(), path)].into_iter().chain(own).collect();
        let shared = Invocation { args: args.to_vec(), env, confinement, ..Invocation::default() };
        Ok(programs.into_iter().map(|program| Invocation { program, ..shared.clone() }).collect())
    }

    fn placeholders(&self, place: &Place) -> Placeholders {
        let &Place { folder, base, sources, scratch, precompiled, memory_bytes } = place;
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let own = |path: &Path| text(&base.join(path));
        let (entry, all) = (&self.candidate.entry, &self.staged.files);
        let is_header = |path: &&PathBuf| self.language.is_header(path);
        let headers = all.iter().filter(is_header).flat_map(|path| path.ancestors().skip(1));
        let resources = all
            .iter()
            .flat_map(|path| path.ancestors().skip(1))
            .filter(|folder| SEARCHED_FOLDERS.iter().any(|name| folder.ends_with(name)));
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
                        .chain(precompiled.map(|folder| format!("-I{}", text(folder))))
                        .collect(),
                ),
            ],
        }
    }
}
