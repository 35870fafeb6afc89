//! A header that many programs include, and that takes most of their build, is compiled once for all.
//! GCC uses it only where the program comes out the same: where no code or macro before it could change it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use sha2::{Digest, Sha256};

use super::cache::cached;
use super::commands::{Build, OUTPUT_NAME, Place};
use super::{BuildError, build, spelling};
use crate::launch::Launcher;
use crate::launch::sandbox::Scratch;

/// Compiling the header costs as much as this many builds without it, so fewer do not pay for it.
const BUILDS_THAT_PAY: usize = 3;

impl Build<'_> {
    /// The folder that holds the language's header, compiled, if this program includes it and it is ready.
    pub(super) fn precompiled_folder(&self, launcher: &mut Launcher) -> Option<PathBuf> {
        let header = self.language.precompile.as_ref().filter(|_| self.language.uses("{includes}"))?;
        spelling::is_in_any(header, &self.sources_in(&self.staged.folder)).then_some(())?;
        let builds = self.toolchain.builds_with_header.fetch_add(1, Ordering::Relaxed) + 1;
        let recipe = (header, &self.language.build, &self.hints.defines, self.toolchain.identity());
        let folder = cached(Sha256::new_with_prefix(format!("{recipe:?}")), |draft| {
            match builds.is_multiple_of(BUILDS_THAT_PAY) {
                true => self.precompile(header, draft, launcher),
                false => Err(BuildError::machine("it does not pay yet")),
            }
        });
        folder.ok()
    }

    /// By the command that builds programs, since their flags must agree. No file of this program takes part.
    fn precompile(&self, header: &str, draft: &Path, launcher: &mut Launcher) -> Result<(), BuildError> {
        let mut scratch = Scratch::default();
        let folder = scratch.fresh().map_err(BuildError::machine)?;
        let sources = [PathBuf::from("precompiled.h")];
        fs::write(folder.join(&sources[0]), format!("#include <{header}>\n")).map_err(BuildError::machine)?;
        let place = Place {
            folder,
            base: Path::new("."),
            sources: &sources,
            scratch: folder,
            precompiled: None,
            memory_bytes: build::LIMITS.memory_bytes,
        };
        let mut command = self.language.build.clone();
        command.0.push("-c".to_owned());
        if let Some(failure) = self.run(&command, &place, folder, launcher)? {
            return Err(BuildError::machine(failure.log));
        }
        let target = draft.join(format!("{header}.gch"));
        fs::create_dir_all(target.with_file_name(""))
            .and_then(|()| fs::copy(folder.join(OUTPUT_NAME), target))
            .map(drop)
            .map_err(BuildError::machine)
    }
}
