//! A program as a line of text, for another program to start or for the user to paste.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use sha2::{Digest, Sha256};

use super::cache::{cached, copy_files};
use super::{BuildError, Runnable};
use crate::launch::Invocation;

impl Runnable {
    /// Some callers split such a line at each space, and others as a shell does. So one that would need quotes, or a
    /// folder to start in, is put into a script in the cache. All of its runs share one copy of its files.
    pub fn command_line(&self) -> Result<String, BuildError> {
        let Invocation { own_files, folder, .. } = &self.invocation;
        let line = shell_line(&self.invocation);
        if line == words(&self.invocation).join(" ") && own_files.is_none() && folder.is_none() {
            return Ok(line);
        }
        let enter = match (own_files, folder.as_deref().unwrap_or(Path::new("."))) {
            (Some(_), start) => format!(r#"cd "${{0%/*}}"/files/{}"#, quoted(&start.to_string_lossy())),
            (None, start) => format!("cd {}", quoted(&start.to_string_lossy())),
        };
        let script = format!("#!/bin/sh\n{enter} && exec {line}\n");
        let origin = own_files.as_deref().unwrap_or(Path::new("")).as_os_str().as_encoded_bytes();
        let home = cached(Sha256::new_with_prefix(&script).chain_update(origin), |draft| {
            own_files.iter().try_for_each(|files| copy_files(files, &draft.join("files")))?;
            fs::write(draft.join("start"), &script)
                .and_then(|()| fs::set_permissions(draft.join("start"), Permissions::from_mode(0o755)))
                .map_err(BuildError::machine)
        })?;
        Ok(quoted(&home.join("start").to_string_lossy()))
    }
}

/// For a shell, in the folder where the program starts.
pub fn shell_line(invocation: &Invocation) -> String {
    shell_words(words(invocation))
}

pub fn shell_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// The program has its whole path, so it can do with the caller's `PATH`, which would fill the line.
fn words(Invocation { program, args, env, .. }: &Invocation) -> Vec<String> {
    let variables = env.iter().filter(|(name, _)| name != "PATH");
    let mut words: Vec<String> = variables.map(|(name, value)| format!("{name}={value}")).collect();
    if !words.is_empty() {
        words.insert(0, "env".to_owned());
    }
    words.push(program.to_string_lossy().into_owned());
    words.extend_from_slice(args);
    words
}

/// shlex also quotes `=`, which matters only in a line's first word.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "+,-./:=@_".contains(c));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.to_owned(), Into::into)
}
