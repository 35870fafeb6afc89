//! Names that worked on their author's machine, and that a compiler here would not take or find.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::languages::Language;
use super::{BuildError, roles};
use crate::support::files;

/// Compilers go by a file's name: `.CPP` means nothing to gcc, and Go passes over `_a.go` and `a_test.go`.
/// Such a file is copied to a name that they take.
pub fn acceptable_name(folder: &Path, source: &Path) -> Result<PathBuf, BuildError> {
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

/// On Windows and macOS, `#include "queue.h"` finds `Queue.h`, and on Windows a backslash divides folders.
/// Each such name gets a file beside its includer, which includes the real one. `own` lists what is in `folder`.
pub fn forward_includes(folder: &Path, own: &[PathBuf], language: &Language) -> io::Result<()> {
    const MOST_FORWARDED: usize = 1000;
    if own.len() < 2 || language.headers.is_empty() {
        return Ok(());
    }
    let lower = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase().replace('\\', "/"));
    let code = || own.iter().filter(|path| language.is_code(path));
    let by_name: HashMap<String, &PathBuf> =
        code().map(|path| (files::file_name(&lower(path)), path)).collect();
    let mut forwarded = 0;
    for includer in code() {
        for name in String::from_utf8_lossy(&fs::read(folder.join(includer))?).lines().filter_map(included) {
            let wanted = lower(name);
            let real = by_name.get(&files::file_name(&wanted)).filter(|real| lower(real).ends_with(&wanted));
            let stub = folder.join(includer).with_file_name(name);
            if let Some(real) = real.filter(|real| !real.ends_with(name) && forwarded < MOST_FORWARDED)
                && !stub.exists()
            {
                fs::create_dir_all(stub.with_file_name(""))?;
                fs::write(stub, format!("#include \"{}\"\n", folder.join(real).display()))?;
                forwarded += 1;
            }
        }
    }
    Ok(())
}

/// The name in a line `#include "NAME"`, unless it leads out of its folder.
fn included(line: &str) -> Option<&Path> {
    let quoted =
        line.trim_start_matches('\u{feff}').trim().strip_prefix('#')?.trim().strip_prefix("include")?;
    let name = Path::new(quoted.trim().strip_prefix('"')?.split_once('"')?.0);
    name.components().all(|part| matches!(part, Component::Normal(_))).then_some(name)
}

/// Whether one of `sources` spells out `name`.
pub fn is_in_any(name: &str, sources: &[PathBuf]) -> bool {
    sources.iter().any(|path| fs::read(path).is_ok_and(|text| String::from_utf8_lossy(&text).contains(name)))
}
