//! What tells a program from another version of itself.

use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Runnable;
use super::commands::Build;
use super::languages::Language;
use crate::launch::Invocation;
use crate::support::files;

/// What the folder of helper scripts is called in a fingerprint. Its real name changes with any script, and a
/// tournament must be resumed by a later release too. This is its name in the first release that saved fingerprints.
const HELPERS_IN_FINGERPRINTS: &str = "db47b358133d2997a128b7e23a4685db";

impl Build<'_> {
    /// Of the program in `folder`. Tournaments save it, so the text that it hashes must stay as it is.
    pub(super) fn fingerprint(&self, folder: &Path, invocation: &Invocation) -> String {
        let Language { env, read, out_of_memory, .. } = self.language;
        let Invocation { program, args, folder: start, .. } = invocation;
        let identity = (program, args, start, folder, env, read, out_of_memory, self.toolchain.identity());
        let build = self.digest(&self.helpers.with_file_name(HELPERS_IN_FINGERPRINTS)).finalize();
        let text = format!("{identity:?}")
            .replace(&files::file_name(&self.helpers), HELPERS_IN_FINGERPRINTS)
            .replace(&files::file_name(folder), &format!("{build:.32x}"));
        format!("{:.32x}", Sha256::digest(text))
    }
}

impl Runnable {
    /// A digest of its sources and their build or, if it runs in place, of its command and the files that this names.
    pub fn identity(&self) -> String {
        if let Some(built) = &self.fingerprint {
            return built.clone();
        }
        let invocation = &self.invocation;
        let is_built_in = std::env::current_exe().is_ok_and(|referee| referee == invocation.program);
        let program = if is_built_in { Path::new(env!("CARGO_PKG_VERSION")) } else { &invocation.program };
        let words = [program].into_iter().chain(invocation.args.iter().map(Path::new));
        let words: Vec<_> = words.map(|word| contents_digest(word).ok_or(word.to_string_lossy())).collect();
        format!("{:.32x}", Sha256::digest(serde_json::json!(words).to_string()))
    }
}

fn contents_digest(path: &Path) -> Option<String> {
    let mut digest = Sha256::new();
    io::copy(&mut File::open(path.is_file().then_some(path)?).ok()?, &mut digest).ok()?;
    Some(format!("{:x}", digest.finalize()))
}
