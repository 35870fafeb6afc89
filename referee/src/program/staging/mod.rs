//! Copies a program's files, from a file, a folder or archives, into a private folder and within limits.
//! Links are never followed, so a submission cannot bring in anything that is not its own.

mod notebook;
mod uploads;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use encoding_rs::{Encoding, UTF_8};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::BuildError;
use super::languages::{Language, Languages};
use crate::support::archive::{self, Links, UnpackError, UnpackLimits, Unpacker, cannot_copy};
use crate::support::files;
pub(super) use uploads::source_name;
use uploads::{Converted, convert_uploads};

const LIMITS: UnpackLimits = UnpackLimits { bytes: ByteSize::mib(64), files: 2000, links: Links::LeftOut };
const LARGEST_SOURCE: ByteSize = ByteSize::mib(8);
/// All of the names go on a compiler's command line.
const NAME_BYTES: usize = 64 << 10;
const DEEPEST_ARCHIVE: usize = 4;
const BUILD_OUTPUT: [&str; 8] = [
    "obj/Debug",
    "obj/Release",
    "obj/x64",
    "CMakeFiles",
    "cmake-build-debug",
    "cmake-build-release",
    "site-packages",
    "dist-newstyle",
];

/// These tools build into a folder `target` beside them. Any other of that name may be the author's package.
const TARGET_MAKERS: [&str; 3] = ["Cargo.toml", "pom.xml", "build.sbt"];
/// The large parts of such a folder, which must be known by their paths alone so that they count toward no limit.
const IN_TARGET: [&str; 6] = ["debug", "release", "doc", "classes", "streams", "criterion"];

/// A private copy of a program's files, which is removed with this value.
pub struct Staged {
    pub folder: PathBuf,
    /// Relative to `folder`, in order.
    pub files: Vec<PathBuf>,
    /// Those of `files` that are not its author's.
    pub overlaid: Vec<PathBuf>,
    /// Those of `files` that were a notebook or a `.txt` file, if there are ordinary sources too.
    pub converted: Vec<PathBuf>,
    /// Whether one of `files` was a notebook.
    pub has_notebook: bool,
    _work: TempDir,
}

pub fn temporary_folder() -> Result<TempDir, BuildError> {
    tempfile::tempdir()
        .map_err(|error| BuildError::machine(format!("cannot make a temporary folder: {error}")))
}

/// Inside a submission, build output is clutter too.
fn is_left_out(path: &Path) -> bool {
    let is_build_output =
        |folder: &Path| folder.ancestors().any(|above| BUILD_OUTPUT.iter().any(|own| above.ends_with(own)));
    path.iter().any(|name| files::is_clutter(&name.to_string_lossy()))
        || path.parent().is_some_and(|folder| is_build_output(folder) || is_built_into_target(folder))
}

fn is_built_into_target(folder: &Path) -> bool {
    let mut inside = folder.iter().skip_while(|name| *name != "target");
    inside.any(|name| IN_TARGET.iter().any(|own| name == *own))
}

/// Removes what is left of each `target` folder that a build tool made.
fn drop_targets(unpacker: &mut Unpacker) -> Result<(), BuildError> {
    let makers = unpacker.files.iter().filter(|path| TARGET_MAKERS.iter().any(|name| path.ends_with(name)));
    for target in makers.map(|maker| maker.with_file_name("target")).collect::<Vec<_>>() {
        if unpacker.folder.join(&target).is_dir() {
            unpacker.files.retain(|path| !path.starts_with(&target));
            fs::remove_dir_all(unpacker.folder.join(target)).map_err(BuildError::machine)?;
        }
    }
    Ok(())
}

impl Staged {
    pub(super) fn copy(origin: &Path, languages: &Languages) -> Result<Self, BuildError> {
        let work = temporary_folder()?;
        let mut unpacker = Unpacker::new(work.path().join("source"), LIMITS).leaving_out(is_left_out);
        let is_source = |path: &PathBuf| languages.of_file(path).is_some_and(|language| !language.auxiliary);
        let (base, mut found) = list(origin)?;
        // Beside sources, an archive is the program's data or an older copy of it.
        let has_sources = found.iter().any(is_source);
        let archives: Vec<PathBuf> =
            found.extract_if(.., |path| !has_sources && archive::is_archive(path)).collect();
        for path in &found {
            add(&mut unpacker, base, path)?;
        }
        for path in &archives {
            let is_alone = archives.len() == 1 && found.is_empty();
            unpacker.unpack(&base.join(path), if is_alone { Path::new("") } else { path })?;
        }
        for _ in 1..DEEPEST_ARCHIVE {
            if !unpacker.files.iter().any(is_source) {
                unpack_inner_archives(&mut unpacker)?;
            }
        }
        drop_targets(&mut unpacker)?;
        let has_sources = unpacker.files.iter().any(is_source);
        let Converted { files, has_notebook, refusal } =
            convert_uploads(&mut unpacker, languages, has_sources).map_err(BuildError::machine)?;
        if let Some(why) =
            refusal.filter(|_| !unpacker.files.iter().any(|path| languages.of_file(path).is_some()))
        {
            return Err(BuildError::Unclear(why));
        }
        let converted = if has_sources { files } else { Vec::new() };
        let mut staged = Self { converted, has_notebook, ..Self::empty(unpacker.folder, work) };
        staged.take_in(unpacker.files, languages)?;
        Ok(staged)
    }

    /// The files as they are, for a program whose own scripts build it.
    pub(super) fn verbatim(origin: &Path) -> Result<Self, BuildError> {
        let work = temporary_folder()?;
        let mut unpacker = Unpacker::new(work.path().join("source"), LIMITS);
        let (base, mut files) = list(origin)?;
        files.sort();
        files.iter().try_for_each(|path| add(&mut unpacker, base, path))?;
        Ok(Self { files: unpacker.files, ..Self::empty(unpacker.folder, work) })
    }

    fn empty(folder: PathBuf, work: TempDir) -> Self {
        let (files, overlaid, converted) = Default::default();
        Self { folder, files, overlaid, converted, has_notebook: false, _work: work }
    }

    /// Adds the files of `origin`, in the place of any with the same name.
    pub(super) fn overlay(&mut self, origin: &Path, languages: &Languages) -> Result<(), BuildError> {
        let (base, found) = list(origin)?;
        let mut unpacker = Unpacker::new(self.folder.clone(), LIMITS);
        for path in &found {
            for replaced in self.files.extract_if(.., |own| own == path) {
                fs::remove_file(self.folder.join(replaced)).map_err(BuildError::machine)?;
            }
            add(&mut unpacker, base, path)?;
        }
        self.overlaid = found;
        self.take_in(unpacker.files, languages)
    }

    pub(super) fn digest(&self) -> Result<Sha256, BuildError> {
        let mut digest = Sha256::new();
        let mut add = |path: &PathBuf| {
            let mut file = File::open(self.folder.join(path))?;
            digest.update(format!("{path:?} {}\n", file.metadata()?.len()));
            io::copy(&mut file, &mut digest).map(drop)
        };
        self.files.iter().try_for_each(&mut add).map_err(BuildError::machine)?;
        Ok(digest)
    }

    /// The deepest folder that holds every file.
    pub(super) fn top(&self) -> &Path {
        let (Some(first), Some(last)) = (self.files.first(), self.files.last()) else { return Path::new("") };
        first.ancestors().skip(1).find(|folder| last.starts_with(folder)).unwrap_or(Path::new(""))
    }

    fn take_in(&mut self, files: Vec<PathBuf>, languages: &Languages) -> Result<(), BuildError> {
        if files.iter().map(|path| path.as_os_str().len()).sum::<usize>() > NAME_BYTES {
            return Err(BuildError::Unclear("it is over the limit of 64 KiB of file names".to_owned()));
        }
        for path in &files {
            if let Some(language) = languages.of_source_or_header(path) {
                self.normalise(path, language)?;
            }
        }
        self.files.extend(files);
        self.files.sort();
        Ok(())
    }

    /// Few compilers read UTF-16. Any other source keeps its encoding, which it may declare itself.
    fn normalise(&self, source: &Path, language: &Language) -> Result<(), BuildError> {
        let path = self.folder.join(source);
        if path.metadata().map_err(BuildError::machine)?.len() > LARGEST_SOURCE.as_u64() {
            let source = source.display();
            return Err(BuildError::Unclear(format!(
                "{source} is over the limit of {LARGEST_SOURCE} for a source file"
            )));
        }
        let bytes = fs::read(&path).map_err(BuildError::machine)?;
        let mut text = match Encoding::for_bom(&bytes) {
            Some((encoding, _)) if encoding != UTF_8 || language.unix_text => {
                encoding.decode(&bytes).0.as_bytes().to_vec()
            }
            _ if language.unix_text && bytes.contains(&b'\r') => bytes,
            _ => return Ok(()),
        };
        if language.unix_text {
            let lines =
                text.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
            text = lines.collect::<Vec<_>>().join(&b'\n');
        }
        fs::write(&path, text).map_err(BuildError::machine)
    }
}

/// Each archive gives way to a folder of its own name.
fn unpack_inner_archives(unpacker: &mut Unpacker) -> Result<(), BuildError> {
    let archives: Vec<PathBuf> = unpacker.files.extract_if(.., |path| archive::is_archive(path)).collect();
    for path in archives {
        let aside = unpacker.folder.with_file_name("archive");
        fs::rename(unpacker.folder.join(&path), &aside).map_err(BuildError::machine)?;
        unpacker.unpack(&aside, &path)?;
    }
    Ok(())
}

/// The files of a folder, or a file itself, and the folder that their paths start from.
fn list(origin: &Path) -> Result<(&Path, Vec<PathBuf>), BuildError> {
    if origin.is_file() {
        return Ok((origin.parent().unwrap_or(origin), vec![origin.file_name().unwrap_or_default().into()]));
    }
    if !origin.is_dir() {
        return Err(BuildError::Unclear("it is not a file or a folder".to_owned()));
    }
    let relative = |path: &Path| path.strip_prefix(origin).unwrap_or(path).to_owned();
    let mut found = Vec::new();
    let entries = WalkDir::new(origin).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| !is_left_out(&relative(entry.path()))) {
        let entry = entry.map_err(|error| {
            let path = relative(error.path().unwrap_or(origin));
            cannot_copy(&path, &error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
        })?;
        if entry.file_type().is_file() {
            found.push(relative(entry.path()));
        }
        if found.len() > LIMITS.files {
            return Err(UnpackError::TooLarge(LIMITS).into());
        }
    }
    Ok((origin, found))
}

fn add(unpacker: &mut Unpacker, base: &Path, path: &Path) -> Result<(), UnpackError> {
    let file = File::open(base.join(path)).map_err(|error| cannot_copy(path, &error))?;
    // Names end up in commands, which are text.
    unpacker.add(Path::new(&*path.to_string_lossy()), file, false)
}

impl From<UnpackError> for BuildError {
    fn from(error: UnpackError) -> Self {
        match error {
            UnpackError::Shortage(why) => Self::Machine(why),
            UnpackError::TooLarge(_) | UnpackError::Unusable(_) => Self::Unclear(error.to_string()),
        }
    }
}
