//! Unpacks zip and tar archives that nobody vouches for, within limits.
//! Only plain files are ever made, so nothing that is unpacked can lead out of its folder.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use bytesize::ByteSize;
use flate2::bufread::MultiGzDecoder;
use rustix::io::Errno;

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const DEEPEST_FOLDER: usize = 32;
const LONGEST_LINK: u64 = 4096;
/// A tar is read from end to end, and what is left out of it may be this many times the limit.
const TAR_SLACK: u64 = 4;

#[derive(Debug, Clone, Copy)]
pub struct UnpackLimits {
    /// Of all the files together, once unpacked.
    pub bytes: ByteSize,
    pub files: usize,
    pub links: Links,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Links {
    LeftOut,
    /// A link to a file or a folder in the archive becomes a copy of it. Any other link is an error.
    Copied,
}

#[derive(Debug, thiserror::Error)]
pub enum UnpackError {
    #[error("it is over the limit of {}, {} files or {DEEPEST_FOLDER} folders deep", .0.bytes, .0.files)]
    TooLarge(UnpackLimits),
    #[error("{0}")]
    Unusable(String),
    /// The fault is this machine's, such as a full disk.
    #[error("{0}")]
    Shortage(String),
}

/// A folder that is being filled, from any number of archives and files, under one set of limits.
pub struct Unpacker {
    pub folder: PathBuf,
    /// Relative to `folder`.
    pub files: Vec<PathBuf>,
    limits: UnpackLimits,
    bytes_left: u64,
    is_left_out: fn(&Path) -> bool,
}

enum Kind {
    File {
        is_executable: bool,
    },
    /// Its target, from the top of the archive.
    Link(PathBuf),
}

/// `hw` for `hw.zip` or `hw.tar.gz`, and `None` for a name that is not an archive's.
pub fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let lower = name.to_ascii_lowercase();
    ENDINGS.iter().find_map(|ending| Some(name[..lower.strip_suffix(ending)?.len()].to_owned()))
}

pub fn is_archive(path: &Path) -> bool {
    stem(path).is_some()
}

impl Unpacker {
    pub fn new(folder: PathBuf, limits: UnpackLimits) -> Self {
        Self { folder, files: Vec::new(), limits, bytes_left: limits.bytes.as_u64(), is_left_out: |_| false }
    }

    /// Such entries of an archive are not unpacked, and do not count.
    pub fn leaving_out(self, is_left_out: fn(&Path) -> bool) -> Self {
        Self { is_left_out, ..self }
    }

    /// Unpacks a zip, a tar or a gzipped tar into `under`, a path inside the folder that may be empty.
    pub fn unpack(&mut self, archive: &Path, under: &Path) -> Result<(), UnpackError> {
        let unreadable = |error| cannot_copy(Path::new(archive.file_name().unwrap_or_default()), &error);
        let file = File::open(archive).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > self.limits.bytes.as_u64() {
            return Err(UnpackError::TooLarge(self.limits));
        }
        let mut reader = BufReader::new(file);
        let start = reader.fill_buf().map_err(unreadable)?;
        let (is_gzip, is_tar) = (start.starts_with(b"\x1f\x8b"), start.get(257..262) == Some(b"ustar"));

        let (limits, mut links) = (self.limits, Vec::new());
        let mut take = |name: &str, kind: Kind, content: &mut dyn Read| {
            let path = inside(name)?;
            match kind {
                _ if (self.is_left_out)(&path) => {}
                Kind::File { is_executable } => self.add(&under.join(path), content, is_executable)?,
                Kind::Link(_) if limits.links == Links::LeftOut => {}
                Kind::Link(_) if links.len() == limits.files => return Err(UnpackError::TooLarge(limits)),
                Kind::Link(target) => {
                    let target = resolved(&target).ok_or_else(|| leads_out(&path))?;
                    links.push((under.join(path), under.join(target)));
                }
            }
            Ok(())
        };
        match (is_gzip, is_tar) {
            (true, _) => read_tar(MultiGzDecoder::new(reader), limits, &mut take)?,
            (_, true) => read_tar(reader, limits, &mut take)?,
            _ => read_zip(reader, &mut take)?,
        }
        self.copy_links(links)
    }

    pub fn add(&mut self, path: &Path, content: impl Read, is_executable: bool) -> Result<(), UnpackError> {
        let mode = if is_executable { 0o777 } else { 0o666 };
        let mut content = content.take(self.bytes_left + 1);
        let copied = self.make(path, |target| {
            io::copy(&mut content, &mut File::options().write(true).create_new(true).mode(mode).open(target)?)
        })?;
        self.bytes_left = self.bytes_left.checked_sub(copied).ok_or(UnpackError::TooLarge(self.limits))?;
        Ok(())
    }

    fn make<T>(&mut self, path: &Path, make: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, UnpackError> {
        if self.files.len() >= self.limits.files || path.iter().count() > DEEPEST_FOLDER {
            return Err(UnpackError::TooLarge(self.limits));
        }
        let target = self.folder.join(path);
        let made = fs::create_dir_all(target.parent().unwrap_or(&self.folder)).and_then(|()| make(&target));
        let made = made.map_err(|error| cannot_copy(path, &error))?;
        self.files.push(path.to_owned());
        Ok(made)
    }

    /// A link whose target is not complete yet, being or holding another link, waits for the next pass.
    fn copy_links(&mut self, mut links: Vec<(PathBuf, PathBuf)>) -> Result<(), UnpackError> {
        self.files.sort();
        for _ in 0..DEEPEST_FOLDER {
            links.sort();
            let is_ready = |(_, target): &&(PathBuf, PathBuf)| {
                let next = links.get(links.partition_point(|(link, _)| link < target));
                self.folder.join(target).exists() && !next.is_some_and(|(link, _)| link.starts_with(target))
            };
            let (ready, waiting): (Vec<_>, Vec<_>) = links.iter().partition(is_ready);
            let known = self.files.len();
            for (link, target) in ready {
                let first = self.files[..known].partition_point(|file| file < target);
                let held = self.files[first..known].iter().map_while(|file| file.strip_prefix(target).ok());
                for file in held.map(Path::to_owned).collect::<Vec<_>>() {
                    let at = |base: &Path| base.components().chain(file.components()).collect::<PathBuf>();
                    let original = self.folder.join(at(target));
                    self.make(&at(link), |copy| fs::hard_link(original, copy))?;
                }
            }
            self.files.sort();
            links = waiting.into_iter().cloned().collect();
        }
        links.first().map_or(Ok(()), |(link, _)| {
            Err(UnpackError::Unusable(format!("the link {} leads nowhere, or in a circle", link.display())))
        })
    }
}

type Take<'a> = &'a mut dyn FnMut(&str, Kind, &mut dyn Read) -> Result<(), UnpackError>;

fn read_zip(reader: BufReader<File>, take: Take) -> Result<(), UnpackError> {
    let mut archive = zip::ZipArchive::new(reader).map_err(|error| damaged("zip", error))?;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|error| damaged("zip", error))?;
        // The `zip` command writes UTF-8 without the flag that says so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_owned();
        if entry.is_symlink() {
            let target = io::read_to_string((&mut entry).take(LONGEST_LINK)).unwrap_or_default();
            take(&name, Kind::Link(Path::new(&name).with_file_name(target)), &mut entry)?;
        } else if entry.is_file() {
            let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
            take(&name, Kind::File { is_executable }, &mut entry)?;
        }
    }
    Ok(())
}

fn read_tar(reader: impl Read, limits: UnpackLimits, take: Take) -> Result<(), UnpackError> {
    let mut archive = tar::Archive::new(reader.take(limits.bytes.as_u64().saturating_mul(TAR_SLACK)));
    let mut read_all = || {
        for entry in archive.entries().map_err(|error| damaged("tar", error))? {
            let mut entry = entry.map_err(|error| damaged("tar", error))?;
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            let target = String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default()).into_owned();
            let kind = match entry.header().entry_type() {
                tar::EntryType::Regular | tar::EntryType::GNUSparse => {
                    Kind::File { is_executable: entry.header().mode().is_ok_and(|mode| mode & 0o100 != 0) }
                }
                tar::EntryType::Symlink => Kind::Link(Path::new(&name).with_file_name(target)),
                tar::EntryType::Link => Kind::Link(target.into()),
                _ => continue,
            };
            take(&name, kind, &mut entry)?;
        }
        Ok(())
    };
    let outcome = read_all();
    if archive.into_inner().limit() == 0 { Err(UnpackError::TooLarge(limits)) } else { outcome }
}

fn inside(name: &str) -> Result<PathBuf, UnpackError> {
    // Some Windows tools write backslashes.
    let path = PathBuf::from(name.replace('\\', "/"));
    let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    if is_inside { Ok(path) } else { Err(leads_out(&path)) }
}

/// `path` without `.` and `..`, unless it climbs out.
fn resolved(path: &Path) -> Option<PathBuf> {
    path.components().try_fold(PathBuf::new(), |so_far, part| match part {
        Component::Normal(name) => Some(so_far.join(name)),
        Component::CurDir => Some(so_far),
        Component::ParentDir => so_far.parent().map(Path::to_owned),
        Component::RootDir | Component::Prefix(_) => None,
    })
}

fn leads_out(path: &Path) -> UnpackError {
    UnpackError::Unusable(format!("the archive has a path that leads out of its folder: {}", path.display()))
}

fn damaged(format: &str, error: impl std::fmt::Display) -> UnpackError {
    UnpackError::Unusable(format!("the {format} cannot be read, and may be cut short or encrypted: {error}"))
}

pub fn cannot_copy(path: &Path, error: &io::Error) -> UnpackError {
    const SHORTAGES: [Errno; 7] =
        [Errno::NOSPC, Errno::DQUOT, Errno::FBIG, Errno::MFILE, Errno::NFILE, Errno::NOMEM, Errno::IO];
    let message = format!("cannot copy {}: {error}", Path::new(".").join(path).display());
    let is_shortage = Errno::from_io_error(error).is_some_and(|errno| SHORTAGES.contains(&errno));
    if is_shortage { UnpackError::Shortage(message) } else { UnpackError::Unusable(message) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Unpacks a tar in which a text that starts with `->` stands for a link, and lists what it held.
    fn unpacked(entries: &[(&str, &str)], links: Links) -> Result<Vec<String>, String> {
        let folder = tempfile::tempdir().unwrap();
        let mut tar = tar::Builder::new(File::create(folder.path().join("a.tar")).unwrap());
        for (name, text) in entries {
            let mut header = tar::Header::new_gnu();
            header.set_size(0);
            if let Some(target) = text.strip_prefix("->") {
                header.set_entry_type(tar::EntryType::Symlink);
                tar.append_link(&mut header, name, target).unwrap();
            } else {
                header.set_size(text.len() as u64);
                tar.append_data(&mut header, name, text.as_bytes()).unwrap();
            }
        }
        tar.finish().unwrap();
        let mut into = Unpacker::new(
            folder.path().join("out"),
            UnpackLimits { bytes: ByteSize::kib(64), files: 5, links },
        );
        into.unpack(&folder.path().join("a.tar"), Path::new("")).map_err(|error| error.to_string())?;
        let text = |file| fs::read_to_string(into.folder.join(file)).unwrap();
        Ok(into.files.iter().map(|file| format!("{}={}", file.display(), text(file))).collect())
    }

    #[test]
    fn links_inside_become_copies_or_are_left_out() {
        let entries = [("c", "->b"), ("b/two", "->../a/one"), ("a/one", "1"), ("d", "->c/two")];
        assert_eq!(unpacked(&entries, Links::Copied).unwrap(), ["a/one=1", "b/two=1", "c/two=1", "d=1"]);
        assert_eq!(unpacked(&entries, Links::LeftOut).unwrap(), ["a/one=1"]);
    }

    #[test]
    fn a_link_that_leads_out_or_in_a_circle_is_refused() {
        for (target, why) in
            [("->../../x", "leads out"), ("->/x", "leads out"), ("->.", "circle"), ("->x", "nowhere")]
        {
            let error = unpacked(&[("a/one", "1"), ("a/link", target)], Links::Copied).unwrap_err();
            assert!(error.contains(why), "{target}: {error}");
        }
    }

    #[test]
    fn copies_count_against_the_limit_on_files() {
        let entries = [("a/one", "1"), ("a/two", "2"), ("b", "->a"), ("c", "->a")];
        assert!(unpacked(&entries, Links::Copied).unwrap_err().contains("over the limit"));
    }
}
