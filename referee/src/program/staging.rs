//! Copies a program's files, from a file, a folder or a zip, into a private folder and within limits.
//! Links are never followed, so a submission cannot bring in anything that is not its own.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use bytesize::ByteSize;
use rustix::io::Errno;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::BuildError;
use super::languages::Languages;
use crate::support::files;

const LARGEST_TOTAL: ByteSize = ByteSize::mib(64);
const LARGEST_SOURCE: ByteSize = ByteSize::mib(8);
const MOST_FILES: usize = 2000;
/// All of the names go on a compiler's command line.
const NAME_BYTES: usize = 64 << 10;
const DEEPEST_FOLDER: usize = 32;

pub struct Staged {
    pub folder: PathBuf,
    /// Relative to `folder`, in order.
    pub files: Vec<PathBuf>,
    bytes_left: u64,
    name_bytes: usize,
}

/// Inside a submission, build output is clutter too.
fn is_left_out(path: &Path) -> bool {
    let is_build_output =
        |folder: &Path| folder.iter().any(|name| name == "target" || name == "obj" || name == "CMakeFiles");
    path.iter().any(|name| files::is_clutter(&name.to_string_lossy()))
        || path.parent().is_some_and(is_build_output)
}

impl Staged {
    pub fn copy(origin: &Path, folder: PathBuf, languages: &Languages) -> Result<Self, BuildError> {
        let mut staged =
            Self { folder, files: Vec::new(), bytes_left: LARGEST_TOTAL.as_u64(), name_bytes: 0 };
        let found = if origin.is_dir() { list_folder(origin)? } else { vec![file_name(origin)] };
        let base = if origin.is_dir() { origin } else { origin.parent().unwrap_or(origin) };
        let is_source = |path: &Path| languages.of_file(path).is_some();
        let zips: Vec<_> = found.iter().filter(|path| files::extension(path) == "zip").collect();
        match zips[..] {
            // Course platforms hand out each student's upload inside a folder.
            [zip] if !found.iter().any(|path| is_source(path)) => staged.unzip(&base.join(zip))?,
            _ => {
                for path in &found {
                    staged.add(path, open(&base.join(path))?)?;
                }
            }
        }
        staged.files.sort();
        for source in staged.files.iter().filter(|path| is_source(path)) {
            staged.normalise(source)?;
        }
        Ok(staged)
    }

    pub fn digest(&self) -> io::Result<Sha256> {
        let mut digest = Sha256::new();
        for path in &self.files {
            let mut file = File::open(self.folder.join(path))?;
            digest.update(format!("{path:?} {}\n", file.metadata()?.len()));
            io::copy(&mut file, &mut digest)?;
        }
        Ok(digest)
    }

    fn unzip(&mut self, zip: &Path) -> Result<(), BuildError> {
        let damaged = |error: zip::result::ZipError| {
            BuildError::Unclear(format!("the zip cannot be read, and may be cut short or encrypted: {error}"))
        };
        let file = open(zip)?;
        if file.metadata().map_err(BuildError::machine)?.len() > LARGEST_TOTAL.as_u64() {
            return Err(too_large());
        }
        let mut archive = zip::ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(damaged)?;
            // Some Windows tools write backslashes.
            let path = PathBuf::from(entry.name().replace('\\', "/"));
            let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(BuildError::Unclear(format!(
                    "the zip has a path that leads out of its folder: {}",
                    path.display()
                )));
            }
            if entry.is_file() && !is_left_out(&path) {
                self.add(&path, entry)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, content: impl Read) -> Result<(), BuildError> {
        self.name_bytes += path.as_os_str().len();
        if self.files.len() == MOST_FILES
            || self.name_bytes > NAME_BYTES
            || path.iter().count() > DEEPEST_FOLDER
        {
            return Err(too_large());
        }
        // Names end up in commands, which are text.
        let path = PathBuf::from(&*path.to_string_lossy());
        let target = self.folder.join(&path);
        let copy = || {
            fs::create_dir_all(target.parent().unwrap_or(&self.folder))?;
            io::copy(&mut content.take(self.bytes_left + 1), &mut File::create_new(&target)?)
        };
        let copied = copy().map_err(|error| unreadable(&path, &error))?;
        self.bytes_left = self.bytes_left.checked_sub(copied).ok_or_else(too_large)?;
        self.files.push(path);
        Ok(())
    }

    /// Compilers and shells stumble over byte-order marks, UTF-16 and CRLF.
    fn normalise(&self, source: &Path) -> Result<(), BuildError> {
        let path = self.folder.join(source);
        if path.metadata().map_err(BuildError::machine)?.len() > LARGEST_SOURCE.as_u64() {
            let source = source.display();
            return Err(BuildError::Unclear(format!(
                "{source} is over the limit of {LARGEST_SOURCE} for a source file"
            )));
        }
        let text = files::read_text(&path, LARGEST_SOURCE).map_err(BuildError::machine)?;
        fs::write(&path, text.replace("\r\n", "\n")).map_err(BuildError::machine)
    }
}

fn list_folder(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let relative = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let mut found = Vec::new();
    for entry in WalkDir::new(folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !is_left_out(&relative(entry.path())))
    {
        let entry = entry.map_err(|error| {
            let path = relative(error.path().unwrap_or(folder));
            unreadable(&path, &error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
        })?;
        if entry.file_type().is_file() {
            found.push(relative(entry.path()));
        }
        if found.len() > MOST_FILES {
            return Err(too_large());
        }
    }
    Ok(found)
}

fn open(path: &Path) -> Result<File, BuildError> {
    if !path.is_file() {
        return Err(BuildError::Unclear("it is not a file or a folder".to_owned()));
    }
    File::open(path).map_err(|error| unreadable(&file_name(path), &error))
}

fn file_name(path: &Path) -> PathBuf {
    path.file_name().unwrap_or_default().into()
}

fn unreadable(path: &Path, error: &io::Error) -> BuildError {
    const SHORTAGES: [Errno; 7] =
        [Errno::NOSPC, Errno::DQUOT, Errno::FBIG, Errno::MFILE, Errno::NFILE, Errno::NOMEM, Errno::IO];
    let message = format!("cannot copy {}: {error}", Path::new(".").join(path).display());
    let is_shortage = Errno::from_io_error(error).is_some_and(|errno| SHORTAGES.contains(&errno));
    if is_shortage { BuildError::Machine(message) } else { BuildError::Unclear(message) }
}

fn too_large() -> BuildError {
    BuildError::Unclear(format!(
        "it is over the limit of {LARGEST_TOTAL}, {MOST_FILES} files, {DEEPEST_FOLDER} folders deep or 64 KiB of names"
    ))
}
