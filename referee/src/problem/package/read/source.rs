//! A package's files, in a folder or unpacked from a zip. A link may not leave the package's git
//! repository or, if it is in none, the package.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bytesize::ByteSize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::problem::package::digest::spell_file_name;
use crate::support::archive::{self, Links, UnpackError, Unpacker};
use crate::support::exit::RefereeFault;
use crate::support::{files, yaml};

const MOST_ENTRIES: usize = 200_000;
const DEEPEST_FOLDER: usize = 16;
const LONGEST_LINK: u64 = 255;
const ZIP_LIMITS: archive::UnpackLimits =
    archive::UnpackLimits { bytes: ByteSize::gib(1), files: MOST_ENTRIES, links: Links::Copied };
const LARGEST_SETTINGS: ByteSize = ByteSize::kib(256);
pub const LARGEST_PROGRAM_FILE: ByteSize = ByteSize::mib(32);

pub struct Source {
    /// As the user named it.
    pub origin: PathBuf,
    pub root: PathBuf,
    /// What links may reach: contests keep shared files beside their problems.
    reach: PathBuf,
    /// The format ignores names that start with a dash. A plain folder may have `-5.in`.
    is_package: bool,
    /// For what is unpacked or copied.
    temporary: Arc<TempDir>,
    copies: Arc<AtomicUsize>,
    /// Links can make a small folder seem endless.
    entries_seen: AtomicUsize,
}

pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    pub is_folder: bool,
}

/// A private copy of a program's file or folder.
pub struct ProgramFiles {
    /// What to call it in a message.
    pub name: String,
    pub path: PathBuf,
    pub digest: String,
}

/// A case's input or answer.
#[derive(Debug, Clone)]
pub struct DataFile {
    pub origin: PathBuf,
    /// `origin`, or a clean copy of it.
    pub path: PathBuf,
    pub bytes: u64,
    pub digest: String,
}

/// Values for the `{{name}}` in programs and settings.
#[derive(Default)]
pub struct Constants(pub Vec<(String, String)>);

impl Source {
    pub fn open(origin: &Path) -> Result<Self> {
        let name = origin.display();
        let real = origin.canonicalize().with_context(|| format!("cannot read {name}"))?;
        let temporary = tempfile::Builder::new()
            .prefix("referee-")
            .permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .tempdir()
            .context(RefereeFault("cannot make a temporary folder".to_owned()))?;
        let is_folder = real.is_dir();
        let root = if is_folder {
            real
        } else if archive::is_archive(origin) || files::extension(origin) == "kpp" {
            unpack(&real, temporary.path().canonicalize()?.join("package"))
                .with_context(|| name.to_string())?
        } else {
            bail!("{name} is neither a folder nor a zip: name the problem's folder");
        };
        let (copies, entries_seen) = Default::default();
        let is_package = root.join("problem.yaml").exists();
        let repository = root.ancestors().find(|folder| is_folder && folder.join(".git").exists());
        Ok(Self {
            origin: origin.to_owned(),
            reach: repository.unwrap_or(&root).to_owned(),
            root,
            is_package,
            temporary: temporary.into(),
            copies,
            entries_seen,
        })
    }

    /// Reads another folder, and keeps its copies with this one's.
    pub fn elsewhere(&self, folder: &Path) -> Self {
        let (temporary, copies) = (self.temporary.clone(), self.copies.clone());
        Self {
            origin: folder.to_owned(),
            root: folder.to_owned(),
            reach: folder.to_owned(),
            is_package: false,
            temporary,
            copies,
            entries_seen: 0.into(),
        }
    }

    /// What to call one of its files in a message.
    pub fn name_of(&self, path: &Path) -> String {
        path.strip_prefix(&self.root)
            .map_or(path.to_owned(), |own| self.origin.join(own))
            .display()
            .to_string()
    }

    /// `path`, if there is anything there, even a broken link.
    pub fn find(&self, path: impl AsRef<Path>) -> Option<PathBuf> {
        Some(self.root.join(path)).filter(|path| path.symlink_metadata().is_ok())
    }

    /// What is in a folder, in the format's order, less what the format ignores.
    pub fn entries(&self, folder: &Path) -> Result<Vec<Entry>> {
        let name = self.name_of(folder);
        self.check_inside(folder)?;
        let depth = folder.strip_prefix(&self.root).map_or(0, |own| own.iter().count());
        ensure!(
            depth <= DEEPEST_FOLDER,
            "{name} is over {DEEPEST_FOLDER} folders deep, or in a circle of links"
        );
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).with_context(|| format!("cannot read {name}"))? {
            let seen = self.entries_seen.fetch_add(1, Ordering::Relaxed);
            ensure!(
                seen < MOST_ENTRIES,
                "{} is over the limit of {MOST_ENTRIES} files",
                self.origin.display()
            );
            let entry = entry.with_context(|| format!("cannot read {name}"))?;
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let is_ignored = files::is_clutter(&name) || self.is_package && name.starts_with('-');
            if !is_ignored {
                let path = self.behind_written_links(path)?;
                entries.push(Entry { name, is_folder: path.is_dir(), path });
            }
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(entries)
    }

    /// Where there are no links, as on Windows, git writes each as a file that holds only the path of its target.
    fn behind_written_links(&self, mut path: PathBuf) -> Result<PathBuf> {
        for _ in 0..DEEPEST_FOLDER {
            let Some(written) = written_link(&path) else { return Ok(path) };
            let target = path.with_file_name(&written);
            if self.check_inside(&target).is_err() {
                let is_case = matches!(&*files::extension(&path), "in" | "ans") && written.starts_with("../");
                let name = self.name_of(&path);
                ensure!(
                    !is_case,
                    "{name} stands for a link to {written}, which is missing or leaves the problem's folder"
                );
                return Ok(path);
            }
            path = target;
        }
        bail!("{} is in a circle of links", self.name_of(&path))
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        self.check_file(path)?;
        files::read_text(path, LARGEST_SETTINGS)
    }

    /// An empty file gives the defaults.
    pub fn yaml<T: DeserializeOwned + Default>(&self, path: &Path, constants: &Constants) -> Result<T> {
        let parsed: Result<Option<T>> = yaml::parse(&constants.fill(&self.text(path)?));
        Ok(parsed.with_context(|| self.name_of(path))?.unwrap_or_default())
    }

    /// Text with a byte-order mark or with CRLF or CR line ends is read from a clean copy.
    pub fn data_file(&self, path: &Path) -> Result<DataFile> {
        self.check_file(path)?;
        let read = || -> io::Result<DataFile> {
            let (original, is_clean) = DataFile::read(path.to_owned(), File::open(path)?)?;
            if is_clean {
                return Ok(original);
            }
            let copy = self.new_path();
            let text =
                encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
            copy_with_line_feeds(BufReader::new(text), File::create(&copy)?)?;
            Ok(DataFile { origin: path.to_owned(), ..DataFile::read(copy.clone(), File::open(copy)?)?.0 })
        };
        read().with_context(|| format!("cannot read {}", self.name_of(path)))
    }

    /// One file serves every case that lacks an answer.
    pub fn empty_file(&self) -> Result<DataFile> {
        let path = self.temporary.path().join("empty");
        File::options().append(true).create(true).open(&path)?;
        Ok(DataFile::read(path, io::empty())?.0)
    }

    /// A copy of a program's file or folder, with no links and with the constants filled in.
    pub fn program(&self, path: &Path, constants: &Constants) -> Result<ProgramFiles> {
        let (folder, mut digest) = (self.new_path(), Sha256::new());
        fs::create_dir(&folder)?;
        let copy = folder.join(path.file_name().unwrap_or_default());
        self.copy(path, &copy, constants, &mut digest)?;
        Ok(ProgramFiles {
            name: self.name_of(path),
            path: copy,
            digest: format!("{:.32x}", digest.finalize()),
        })
    }

    fn copy(&self, from: &Path, to: &Path, constants: &Constants, digest: &mut Sha256) -> Result<()> {
        digest.update(spell_file_name(&files::file_name(to)));
        if from.is_dir() {
            fs::create_dir(to)?;
            let copy = |entry: &Entry| self.copy(&entry.path, &to.join(&entry.name), constants, digest);
            return self.entries(from)?.iter().try_for_each(copy);
        }
        self.check_file(from)?;
        let bytes = files::read(from, LARGEST_PROGRAM_FILE)?;
        let bytes = str::from_utf8(&bytes).map(|text| constants.fill(text).into_bytes()).unwrap_or(bytes);
        digest.update(Sha256::digest(&bytes));
        fs::write(to, bytes)?;
        Ok(fs::set_permissions(to, from.metadata()?.permissions())?)
    }

    fn new_path(&self) -> PathBuf {
        self.temporary.path().join(self.copies.fetch_add(1, Ordering::Relaxed).to_string())
    }

    pub fn check_inside(&self, path: &Path) -> Result<()> {
        let real = path.canonicalize().with_context(|| format!("cannot read {}", self.name_of(path)))?;
        let is_within = real.strip_prefix(&self.reach).is_ok_and(|rest| !rest.starts_with(".git"));
        let place = if self.reach == self.root { "folder" } else { "git repository" };
        ensure!(is_within, "{} is a link that leaves the problem's {place}", self.name_of(path));
        Ok(())
    }

    pub fn check_file(&self, path: &Path) -> Result<()> {
        if !path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
            self.check_inside(path)?;
            ensure!(path.is_file(), "{} is not a plain file", self.name_of(path));
        }
        Ok(())
    }
}

/// The text of a file, if it is just the relative path of another of its kind, with no line end.
fn written_link(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() <= LONGEST_LINK)?;
    let text = fs::read_to_string(path).ok()?;
    let target = Path::new(&text);
    let is_path = !text.contains(char::is_control) && target.is_relative() && text.contains(['/', '.']);
    (is_path && target.extension() == path.extension() && Some(target.as_os_str()) != path.file_name())
        .then_some(text)
}

/// The top of what was in the archive: a lone folder in it is the package itself.
fn unpack(archive: &Path, folder: PathBuf) -> Result<PathBuf> {
    // A zip says how large it is, which spares unpacking a gigabyte to find out.
    let stated =
        File::open(archive).ok().and_then(|file| zip::ZipArchive::new(file).ok()?.decompressed_size());
    ensure!(
        stated.is_none_or(|bytes| bytes <= ZIP_LIMITS.bytes.as_u64().into()),
        UnpackError::TooLarge(ZIP_LIMITS)
    );
    let is_left_out = |path: &Path| path.iter().any(|part| part == "__MACOSX" || part == ".git");
    let mut unpacker = Unpacker::new(folder, ZIP_LIMITS).leaving_out(is_left_out);
    unpacker.unpack(archive, Path::new("")).map_err(|error| match error {
        UnpackError::Shortage(why) => anyhow!(RefereeFault(why)),
        error => anyhow!(error),
    })?;
    let tops = unpacker.files.iter().filter_map(|file| file.iter().next());
    let mut tops = tops.filter(|top| !files::is_clutter(&top.to_string_lossy()));
    let first = tops.next().context("it holds no files")?;
    let is_wrapped = tops.all(|top| top == first)
        && unpacker.folder.join(first).is_dir()
        && !["data", "sample", "secret", "hidden"].iter().any(|own| first.eq_ignore_ascii_case(own));
    Ok(if is_wrapped { unpacker.folder.join(first) } else { unpacker.folder.clone() })
}

fn copy_with_line_feeds(from: impl BufRead, to: File) -> io::Result<()> {
    let (mut to, mut returns) = (BufWriter::new(to), 0);
    for byte in from.bytes() {
        match byte? {
            b'\r' => returns += 1,
            byte => {
                // A file that was converted twice has two returns before each line feed.
                let line_ends = if byte == b'\n' { 0 } else { returns };
                (0..line_ends).try_for_each(|_| to.write_all(b"\n"))?;
                to.write_all(&[byte])?;
                returns = 0;
            }
        }
    }
    (0..returns).try_for_each(|_| to.write_all(b"\n"))?;
    to.flush()
}

impl DataFile {
    /// Also tells whether it can be used as it is: it is binary, or text with no mark and no carriage return.
    fn read(path: PathBuf, content: impl Read) -> io::Result<(Self, bool)> {
        let mut content = BufReader::with_capacity(1 << 16, content);
        let has_mark = encoding_rs::Encoding::for_bom(content.fill_buf()?).is_some();
        let (mut digest, mut bytes, mut has_return, mut is_binary) = (Sha256::new(), 0, false, false);
        while let chunk @ [_, ..] = content.fill_buf()? {
            digest.update(chunk);
            has_return |= chunk.contains(&b'\r');
            is_binary |= chunk.contains(&0);
            let length = chunk.len();
            bytes += length as u64;
            content.consume(length);
        }
        let file = Self { origin: path.clone(), path, bytes, digest: format!("{:.32x}", digest.finalize()) };
        Ok((file, !has_mark && (is_binary || !has_return)))
    }
}

impl Constants {
    fn fill(&self, text: &str) -> String {
        self.0
            .iter()
            .fold(text.to_owned(), |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
    }
}
