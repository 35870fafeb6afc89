//! What marks results as one run of a history: when it was made, from what source, and on what machine.

use std::path::Path;
use std::process::{Command, Stdio};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::launch::platform;
use crate::support::yaml::Scalar;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Stamp {
    /// When the run started, as in `2026-03-01T09:30:00.250Z`.
    #[schemars(with = "String")]
    pub time: Scalar<Timestamp>,
    /// The git commit that was checked out around the solver.
    pub commit: Option<String>,
    /// Whether tracked files differed from that commit.
    #[serde(default)]
    pub modified: bool,
    pub note: Option<String>,
    /// The folder beside this file that holds a copy of each solver's source.
    pub source: Option<String>,
    pub processor: Option<String>,
}

impl Stamp {
    /// Of the repository around `folder`, if there is one.
    pub fn now(folder: &Path) -> Self {
        let git = |arguments: &[&str]| {
            let mut git = Command::new("git");
            git.arg("--no-optional-locks").args(arguments).current_dir(folder).stdin(Stdio::null());
            let output = git.output().ok().filter(|output| output.status.success())?;
            Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let commit = git(&["rev-parse", "HEAD"]);
        let changes = commit.as_ref().and_then(|_| git(&["status", "--porcelain", "--untracked-files=no"]));
        Self {
            commit,
            modified: changes.is_some_and(|changes| !changes.is_empty()),
            processor: platform::processor(),
            ..Self::at(Timestamp::now())
        }
    }

    pub fn at(time: Timestamp) -> Self {
        Self { time: Scalar(time), commit: None, modified: false, note: None, source: None, processor: None }
    }
}
