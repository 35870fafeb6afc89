//! A folder of submissions: one per entry, each under a name of its own.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::launch::Launcher;
use crate::program::{BuildError, Program, ProgramBuilder};
use crate::support::files::is_clutter;
use crate::support::text::DistinctNames;

const MOST_SUBMISSIONS: usize = 5000;

pub struct Submission {
    pub name: String,
    path: PathBuf,
}

pub struct Class {
    pub submissions: Vec<Submission>,
    /// Entries that are nobody's work, such as `.DS_Store`.
    pub passed_over: Vec<String>,
}

impl Class {
    pub fn in_folder(folder: &Path) -> Result<Self> {
        ensure!(
            !folder.is_file(),
            "{} is a file: name the folder that holds the submissions, unpacked",
            folder.display()
        );
        let list = || {
            fs::read_dir(folder)?
                .take(MOST_SUBMISSIONS + 1)
                .map(|entry| Ok(entry?.path()))
                .collect::<std::io::Result<_>>()
        };
        let mut paths: Vec<PathBuf> =
            list().with_context(|| format!("cannot read the folder {}", folder.display()))?;
        ensure!(paths.len() <= MOST_SUBMISSIONS, "{} has over {MOST_SUBMISSIONS} entries", folder.display());
        paths.sort();
        let (clutter, paths): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| is_clutter(&full_name(path)));
        ensure!(!paths.is_empty(), "there are no submissions in {}", folder.display());

        let mut uses: HashMap<String, usize> = HashMap::new();
        for path in &paths {
            *uses.entry(short_name(path).to_lowercase()).or_default() += 1;
        }
        let mut taken = DistinctNames::default();
        let submission = |path: PathBuf| {
            let short = short_name(&path);
            let wanted = if uses.get(&short.to_lowercase()) == Some(&1) { short } else { full_name(&path) };
            Submission { name: taken.claim(&wanted), path }
        };
        Ok(Self {
            submissions: paths.into_iter().map(submission).collect(),
            passed_over: clutter.iter().map(|path| full_name(path)).collect(),
        })
    }

    /// A class of one, whose files are `path` itself.
    pub fn of_one(path: &Path) -> Result<Self> {
        let path = path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { submissions: vec![Submission { name: short_name(&path), path }], passed_over: Vec::new() })
    }
}

impl Submission {
    pub fn build(&self, builder: &ProgramBuilder, launcher: &mut Launcher) -> Program {
        if self.path.is_symlink() {
            let why = "it is a link, which could lead to someone else's work: put the files themselves there";
            return Program::new(&self.name, None, Err(BuildError::Unclear(why.to_owned())));
        }
        builder.build(&self.name, &self.path, launcher)
    }
}

fn full_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file's name without its extension, or a folder's whole name.
fn short_name(path: &Path) -> String {
    if path.is_dir() {
        full_name(path)
    } else {
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}
