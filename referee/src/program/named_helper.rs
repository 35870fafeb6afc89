//! A helper that the user names with its arguments, such as the referee of a game.

use std::path::Path;

use anyhow::Result;
use sha2::Digest;

use super::build::{LIMITS, OUTPUT_BYTES};
use super::{BuildError, ProgramBuilder, Runnable, Staged};
use crate::launch::Invocation;

impl ProgramBuilder {
    /// `line` is a command line, or else a file or a folder to build and then any arguments.
    pub fn named_helper(&self, line: &str) -> Result<Runnable> {
        let words = shlex::split(line).filter(|_| !Path::new(line).exists()).unwrap_or_default();
        let (origin, args) = match words.split_first() {
            Some((first, args)) if Path::new(first).exists() && which::which(first).is_err() => {
                (&**first, args)
            }
            _ => (line, &[][..]),
        };
        let mut runnable = if Path::new(origin).is_dir() {
            self.helper_in(Path::new(origin))?
        } else {
            self.resolve("helper", origin)?.state.map_err(BuildError::of_helper)?
        };
        runnable.invocation.args.extend_from_slice(args);
        Ok(runnable)
    }

    fn helper_in(&self, folder: &Path) -> Result<Runnable> {
        let invocation = self.helper(folder, LIMITS, OUTPUT_BYTES)?.invocation(folder, &[], &[]);
        let fingerprint = Some(format!("{:.32x}", Staged::verbatim(folder)?.digest()?.finalize()));
        Ok(Runnable {
            invocation: Invocation { folder: None, ..invocation },
            fingerprint,
            ..Runnable::default()
        })
    }
}
