//! Sources in the forms that people upload them in: a notebook, or a name that ends in `.txt`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::{LIMITS, notebook};
use crate::program::languages::Languages;
use crate::support::archive::Unpacker;
use crate::support::files;

#[derive(Default)]
pub struct Converted {
    /// By their new names.
    pub files: Vec<PathBuf>,
    pub has_notebook: bool,
    /// Why a notebook was left as it is.
    pub refusal: Option<String>,
}

/// `a.py` for `a.ipynb` and `a.py.txt`.
pub fn source_name(path: &Path) -> Option<PathBuf> {
    match &*files::extension(path) {
        "ipynb" => Some(path.with_extension("py")),
        "txt" => Some(path.with_extension("")),
        _ => None,
    }
}

/// Gives each file its [`source_name`], unless that is taken.
pub fn convert_uploads(
    unpacker: &mut Unpacker,
    languages: &Languages,
    has_sources: bool,
) -> io::Result<Converted> {
    let mut converted = Converted::default();
    for path in &mut unpacker.files {
        let Some(name) = source_name(path) else { continue };
        let (old, new) = (unpacker.folder.join(&path), unpacker.folder.join(&name));
        // Beside real sources, a compiled language's text may be notes that would break their build.
        let is_source =
            languages.of_source_or_header(&name).is_some_and(|own| !(has_sources && own.is_compiled()));
        if new.exists() || !is_source {
            continue;
        }
        if files::extension(path) == "ipynb" {
            match notebook::script_of(&files::read_text(&old, LIMITS.bytes).unwrap_or_default()) {
                Ok(script) => fs::write(&old, script)?,
                Err(why) => {
                    converted.refusal = Some(format!("the notebook {} {why}", path.display()));
                    continue;
                }
            }
            converted.has_notebook = true;
        }
        fs::rename(old, new)?;
        converted.files.push(name.clone());
        *path = name;
    }
    Ok(converted)
}
