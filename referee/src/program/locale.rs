//! Programs ask for the locale `en_US` by name, and a small system does not have it. There they get a stand-in:
//! `C.UTF-8`, with American numbers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::cache::{cached, copy_files};
use super::{BuildError, spelling};
use crate::launch::Invocation;

const NAME: &str = "en_US";
const BASES: [&str; 2] = ["/usr/lib/locale/C.utf8", "/usr/lib/locale/C.UTF-8"];

static STAND_IN: LazyLock<Result<Option<PathBuf>, BuildError>> = LazyLock::new(|| {
    let installed = Command::new("locale").arg("-a").output().map(|output| output.stdout).unwrap_or_default();
    let is_installed = String::from_utf8_lossy(&installed).lines().any(|name| name == "en_US.utf8");
    let base = BASES.map(Path::new).into_iter().find(|base| base.is_dir() && !is_installed);
    base.map(stand_in_from).transpose()
});

/// Only a program whose `sources` name the locale gets it, since `LOCPATH` hides the locales that are installed.
pub fn provide(invocation: &mut Invocation, sources: &[PathBuf]) -> Result<(), BuildError> {
    if spelling::is_in_any(NAME, sources)
        && let Some(folder) = STAND_IN.clone()?
    {
        invocation.env.push(("LOCPATH".to_owned(), folder.to_string_lossy().into_owned()));
        invocation.confinement =
            invocation.confinement.take().map(|confined| confined.also_reading([folder]));
    }
    Ok(())
}

fn stand_in_from(base: &Path) -> Result<PathBuf, BuildError> {
    let version = base.metadata().and_then(|metadata| metadata.modified()).ok();
    cached(Sha256::new_with_prefix(format!("{NAME} {base:?} {version:?}")), |draft| {
        copy_files(base, &draft.join(NAME))?;
        fs::write(draft.join(NAME).join("LC_NUMERIC"), american_numbers()).map_err(BuildError::machine)
    })
}

/// glibc's file: a magic number, a count, that many offsets, and the values, of which the wide ones are aligned.
fn american_numbers() -> Vec<u8> {
    const MAGIC: u32 = 0x2003_1114;
    let wide = |letter: char| u32::from(letter).to_ne_bytes();
    let (point, separator, grouping) = (b".\0", b",\0", b"\x03\x03\0\0");
    let values: [&[u8]; 6] = [point, separator, grouping, &wide('.'), &wide(','), b"UTF-8\0"];
    let mut header = vec![MAGIC, values.len() as u32];
    let mut offset = 4 * (header.len() + values.len());
    for value in values {
        header.push(offset as u32);
        offset += value.len();
    }
    header.into_iter().flat_map(u32::to_ne_bytes).chain(values.concat()).collect()
}
