//! Reads users' text files within a limit, and writes files whole or not at all.

use std::fmt;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;
use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::NamedTempFile;

use super::exit::RefereeFault;
use super::text::DistinctNames;

/// Reads UTF-8 or, after a byte-order mark, UTF-16.
pub fn read_text(path: &Path, limit: ByteSize) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read(path, limit)?).0.into_owned())
}

/// As [`read_text`], for a stream.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(source)
}

/// Opens a file, or stdin for `-`.
pub fn open(path: &Path) -> io::Result<File> {
    if path == "-" { Ok(io::stdin().as_fd().try_clone_to_owned()?.into()) } else { File::open(path) }
}

pub fn read(path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let source = open(path)?;
        let too_large = || anyhow!("it is over the limit of {limit}");
        ensure!(path.metadata().map_or(0, |metadata| metadata.len()) <= limit.as_u64(), too_large());
        let mut bytes = Vec::new();
        source.take(limit.as_u64() + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit.as_u64(), too_large());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", name_of(path)))
}

/// Refuses a stored file that a later referee wrote.
pub fn check_format<N: PartialEq + fmt::Display>(found: N, known: N) -> Result<()> {
    ensure!(found == known, "format {found} is unknown to this referee, which reads format {known}");
    Ok(())
}

/// What to call an input in a message.
pub fn name_of(path: &Path) -> String {
    if path == "-" { "stdin".to_owned() } else { path.display().to_string() }
}

/// The last part of a path, as text.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// An absolute path without links, even if its end does not exist yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            resolved = resolved.canonicalize().unwrap_or(resolved);
        }
    }
    Ok(resolved)
}

/// Whether `path` is `folder` or inside it, by any of their names.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    resolved(path).is_ok_and(|path| resolved(folder).is_ok_and(|folder| path.starts_with(folder)))
}

/// Whether a file or folder is something that editors, archivers and build tools leave lying about.
pub fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 6] = ["__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini", "venv"];
    const ENDINGS: [&str; 7] = ["~", ".swp", ".swo", ".bak", ".orig", ".tmp", ":zone.identifier"];
    let name = name.to_lowercase();
    let is_readme =
        ["readme", "readme.md", "readme.txt", "readme.rst", "readme.pdf"].contains(&name.as_str());
    is_readme
        || name.starts_with('.')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// A file name, without extension, for each of `names`: safe on any system, and never the same twice.
pub fn safe_stems<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    const MOST_BYTES: usize = 200;
    let mut taken = DistinctNames::default();
    let stem = |name: &str| {
        let safe = name[..name.floor_char_boundary(MOST_BYTES)]
            .replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        taken.claim(&safe)
    };
    names.into_iter().map(stem).collect()
}

/// As [`safe_stems`], for names such as `./solver`, which must not make a hidden file or lead to another folder.
pub fn visible_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let visible = |name: &'a str| {
        Some(name.trim_start_matches(['.', '/']).trim_end_matches('/')).filter(|rest| !rest.is_empty())
    };
    safe_stems(names.into_iter().map(|name| visible(name).unwrap_or("solver")))
}

/// As [`safe_stems`], where each slash leads into a folder.
pub fn safe_paths<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<PathBuf> {
    let mut taken = DistinctNames::default();
    let safe = |part: &str| {
        if part.trim_matches('.').is_empty() { "_".to_owned() } else { safe_stems([part]).concat() }
    };
    names
        .into_iter()
        .map(|name| taken.claim(&Vec::from_iter(name.split('/').map(safe)).join("/")).into())
        .collect()
}

/// Makes a folder for output, and fails now if files could not be written there later.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let prepared = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    prepared.map(drop).with_context(|| format!("cannot write into the folder {}", folder.display()))
}

/// As [`prepare_folder`], but it makes nothing.
pub fn check_folder(folder: &Path) -> Result<()> {
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(".".as_ref());
    tempfile::tempfile_in(nearest)
        .map(drop)
        .with_context(|| format!("cannot write into the folder {}", folder.display()))
}

/// The referee's cache, which can be deleted at any time between runs.
pub fn cache_root() -> Option<PathBuf> {
    let set = |variable| std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user_cache = || set("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
    set("REFEREE_CACHE").or_else(|| Some(user_cache()?.join("dice-referee")))
}

pub fn cache_folder(name: &str) -> Result<PathBuf> {
    let folder = cache_root()
        .context("there is no home folder for the cache: set REFEREE_CACHE to a folder")?
        .join(name);
    fs::create_dir_all(&folder).and_then(|()| folder.canonicalize()).with_context(|| {
        format!("cannot keep a cache in {} (REFEREE_CACHE names another folder)", folder.display())
    })
}

/// Where output goes: a file, or stdout for `-`.
#[derive(Debug, Clone, PartialEq)]
pub enum Destination {
    Stdout,
    File(PathBuf),
}

impl From<&std::ffi::OsStr> for Destination {
    fn from(text: &std::ffi::OsStr) -> Self {
        if text == "-" { Self::Stdout } else { Self::File(text.into()) }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stdout => f.write_str("stdout"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Destination {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Stdout => None,
            Self::File(path) => Some(path),
        }
    }

    /// Its path, if what is written there can be read back.
    pub fn regular_file(&self) -> Option<&Path> {
        self.path().filter(|path| !is_stream(path))
    }

    /// Fails now, before the work, if writing would fail after it.
    pub fn check(&self) -> Result<()> {
        let Self::File(path) = self else { return Ok(()) };
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            bail!("cannot write {self}: it names a folder");
        }
        if !is_stream(path) {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(folder.is_none_or(Path::is_dir), "cannot write {self}: its folder does not exist");
            // The error would otherwise name the temporary file.
            Draft::of(path).map_err(|error| anyhow!("cannot write {self}: {}", error.kind()))?;
        }
        Ok(())
    }

    /// A reader that has gone, as after `| head`, is no error.
    pub fn write(&self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = match self {
            Self::Stdout => write_buffered(io::stdout().lock(), render),
            Self::File(path) if is_stream(path) => {
                File::options().append(true).open(path).and_then(|stream| write_buffered(stream, render))
            }
            Self::File(path) => Draft::of(path).and_then(|draft| draft.publish(render)),
        };
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.with_context(|| RefereeFault(format!("cannot write {self}"))),
        }
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }
}

pub fn print(text: &str) -> Result<()> {
    Destination::Stdout.write_text(text)
}

fn write_buffered(out: impl Write, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    render(&mut out)?;
    out.flush()
}

/// A device, a pipe or an open descriptor, which must be written to and never replaced.
fn is_stream(path: &Path) -> bool {
    let is_descriptor = path.starts_with("/dev/fd") || path == "/dev/stdout" || path == "/dev/stderr";
    is_descriptor || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// A file beside its target, which takes the target's place once it is complete.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    fn of(path: &Path) -> io::Result<Self> {
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let permissions =
            fs::metadata(&target).map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        let file =
            tempfile::Builder::new().prefix(".referee-").permissions(permissions).tempfile_in(folder)?;
        Ok(Self { file, target })
    }

    fn publish(self, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        write_buffered(self.file.as_file(), render)?;
        self.file.as_file().sync_data()?;
        self.file.persist(self.target)?;
        Ok(())
    }
}
