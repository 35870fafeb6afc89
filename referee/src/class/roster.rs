//! Who handed in what: a folder or an archive becomes one submission per student, each under a name of its own.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use tempfile::TempDir;

use super::Submission;
use super::download::{self, Download, Recognised};
use super::names::comparable;
use super::submission::Files;
use crate::program::is_upload;
use crate::store::{Platform, Student};
use crate::support::archive::{self, Links, UnpackError, UnpackLimits, Unpacker};
use crate::support::exit::RefereeFault;
use crate::support::files::{file_name, is_clutter};
use crate::support::text::{DistinctNames, count, excerpt, list};

const MOST_ENTRIES: usize = 5000;
/// Of a whole download. Each submission in it has its own, smaller limits.
const DOWNLOAD: UnpackLimits =
    UnpackLimits { bytes: ByteSize::gib(2), files: 100_000, links: Links::LeftOut };

pub struct Class {
    pub submissions: Vec<Submission>,
    /// How the entries were read.
    pub notes: Vec<String>,
    pub warning: Option<String>,
    /// Holds the submissions, if they came in an archive.
    unpacked: Option<TempDir>,
}

/// How the entries' names are to be read.
#[derive(Clone, Copy)]
pub enum Naming {
    Recognise,
    Of(Platform),
    Plain,
}

impl Class {
    /// If `is_single`, `path` is itself one student's entry.
    pub fn read(path: &Path, naming: Naming, is_single: bool) -> Result<Self> {
        let unpacked = (path.is_file() && !is_single).then(|| unpack(path)).transpose()?;
        let (mut clutter, mut entries) = match is_single {
            true => (Vec::new(), vec![with_name(path)?]),
            false => entries_of(unpacked.as_ref().map_or(path, TempDir::path))?,
        };
        // Zipping a folder puts the folder itself at the top.
        let work: Vec<PathBuf> =
            entries.iter().filter(|path| download::could_be_work(path)).cloned().collect();
        if let (Some(_), [only]) = (&unpacked, &work[..])
            && only.is_dir()
            && matches!(download::recognise(&work, true), Recognised::Plain)
        {
            (clutter, entries) = entries_of(only)?;
        }
        ensure!(!entries.is_empty(), "there are no submissions in {}", path.display());

        let recognised = match naming {
            Naming::Recognise => download::recognise(&entries, path.is_file()),
            Naming::Of(platform) => Recognised::Download(Download::read(platform, &entries)),
            Naming::Plain => Recognised::Plain,
        };
        let mut class = Self { submissions: Vec::new(), notes: Vec::new(), warning: None, unpacked };
        class.notes.extend((!clutter.is_empty()).then(|| format!("passed over: {}", names_of(&clutter))));
        let (mut downloaded, plain) = match recognised {
            Recognised::Download(download) => class.take(download, path)?,
            Recognised::Perhaps(platform) => {
                class.warning = Some(format!(
                    "these names are much like {platform}'s, but each entry is taken as one student: \
                     --platform {} groups them, and --platform none keeps them apart",
                    platform.to_string().to_lowercase()
                ));
                (Vec::new(), entries)
            }
            Recognised::Plain => (Vec::new(), entries),
        };
        downloaded.sort_by(|a, b| a.name.cmp(&b.name));
        class.submissions =
            with_distinct_names(downloaded.into_iter().chain(plain.into_iter().map(of_entry)));
        Ok(class)
    }

    /// Whether `path` is one student's work, and not a class. An archive is a class.
    pub fn is_one_file(path: &Path) -> bool {
        path.is_file() && !archive::is_archive(path) && is_upload(path)
    }

    /// A class of one, whose files are `path` itself.
    pub fn of_one(path: &Path) -> Result<Self> {
        let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { submissions: vec![of_entry(path)], notes: Vec::new(), warning: None, unpacked: None })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.submissions.iter().map(|submission| &*submission.name)
    }

    /// The folder that an archive was unpacked into.
    pub fn temporary_folder(&self) -> Option<&Path> {
        self.unpacked.as_ref().map(TempDir::path)
    }

    /// The download's submissions, and its other entries.
    fn take(&mut self, download: Download, path: &Path) -> Result<(Vec<Submission>, Vec<PathBuf>)> {
        let Download { platform, uploads, strays, guesses, .. } = download;
        ensure!(!uploads.is_empty(), "nothing in {} is named as {platform} names it", path.display());
        self.notes.push(format!(
            "read as a {platform} download of {} (--platform none takes each entry as one student)",
            count(uploads.len(), "student")
        ));
        self.notes.extend((!guesses.is_empty()).then(|| {
            format!(
                "some names can be read in two ways, so check these: {}",
                excerpt(&guesses.join("; "), 500)
            )
        }));
        if let [only] = &uploads[..]
            && only.parts.len() > 1
        {
            self.warning =
                Some(format!("all of these files are taken as the work of one student, {}", only.name));
        }
        // A stray that cannot be a program is the teacher's own file, such as the gradebook.
        let (work, others): (Vec<_>, Vec<_>) =
            strays.into_iter().partition(|path| download::could_be_work(path));
        for (paths, fate) in [(&work, "graded on their own"), (&others, "passed over")] {
            self.notes.extend(
                (!paths.is_empty())
                    .then(|| format!("not named by {platform}, so {fate}: {}", names_of(paths))),
            );
        }
        let submissions = uploads
            .into_iter()
            .map(|upload| Submission::new(upload.name, Files::Parts(upload.parts), upload.student));
        Ok((submissions.collect(), work))
    }
}

/// `path`, or what it stands for if it ends in no name, as `.` does. Fails if it is not there.
fn with_name(path: &Path) -> Result<PathBuf> {
    let real = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(if path.file_name().is_some() { path.to_owned() } else { real })
}

fn unpack(path: &Path) -> Result<TempDir> {
    ensure!(
        archive::is_archive(path),
        "{} is no program: name one student's file, or the folder, .zip or .tar.gz that holds the submissions",
        path.display()
    );
    let folder = tempfile::tempdir().context(RefereeFault("cannot make a temporary folder".to_owned()))?;
    // Clutter at the top is named to the teacher. Deeper down it can be a whole `node_modules`.
    let is_left_out = |path: &Path| path.iter().skip(1).any(|name| is_clutter(&name.to_string_lossy()));
    let mut unpacker = Unpacker::new(folder.path().to_owned(), DOWNLOAD).leaving_out(is_left_out);
    let failure = format!("cannot unpack {}", path.display());
    match unpacker.unpack(path, Path::new("")) {
        Ok(()) => Ok(folder),
        Err(error @ UnpackError::Shortage(_)) => Err(error).context(RefereeFault(failure)),
        Err(error) => Err(error).context(failure),
    }
}

/// Those that are nobody's work, such as `.DS_Store`, and the others.
fn entries_of(folder: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let list = || {
        fs::read_dir(folder)?
            .take(MOST_ENTRIES + 1)
            .map(|entry| Ok(entry?.path()))
            .collect::<std::io::Result<_>>()
    };
    let mut paths: Vec<PathBuf> =
        list().with_context(|| format!("cannot read the folder {}", folder.display()))?;
    ensure!(paths.len() <= MOST_ENTRIES, "{} has over {MOST_ENTRIES} entries", folder.display());
    paths.sort();
    Ok(paths.into_iter().partition(|path| is_clutter(&file_name(path))))
}

fn names_of(paths: &[PathBuf]) -> String {
    excerpt(&list(paths.iter().map(|path| file_name(path))), 500)
}

/// It is named by a file's name without its extension, or a folder's whole name.
fn of_entry(path: PathBuf) -> Submission {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let name = if path.is_dir() { file_name(&path) } else { stem };
    Submission::new(name, Files::Entry(path), Student::default())
}

/// The row of `ana.tar.gz` is called `ana.tar`, and that of a namesake `ana (11)`, but the student is `ana`.
pub(super) fn student_of_row<'a>(name: &'a str, student: &Student) -> &'a str {
    let namesake = student.id.as_ref().and_then(|id| name.rsplit_once(&format!(" ({id})")));
    namesake.map_or(name.trim_end_matches(".tar"), |(name, _)| name)
}

/// Namesakes are told apart by their ids, or by their entries' whole names.
fn with_distinct_names(submissions: impl Iterator<Item = Submission>) -> Vec<Submission> {
    let mut submissions: Vec<Submission> = submissions.collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for submission in &submissions {
        *uses.entry(comparable(&submission.name)).or_default() += 1;
    }
    let mut taken = DistinctNames::default();
    for Submission { name, files, student, .. } in &mut submissions {
        let wanted = match files {
            _ if uses[&comparable(name)] == 1 => name.clone(),
            Files::Entry(path) => file_name(path),
            Files::Parts(_) => student.id.as_ref().map_or(name.clone(), |id| format!("{name} ({id})")),
        };
        *name = taken.claim(&wanted);
    }
    submissions
}
