//! What tells a program from another version of itself.

use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Runnable;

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
