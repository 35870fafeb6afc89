//! A throw-away folder to run the referee in, and assertions that show all of its output when they fail.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const REFEREE: &str = env!("CARGO_BIN_EXE_referee");

/// Selects the puzzle's example, which `0 RIGHT` solves.
pub const TWO_DICE: &str = "--cases statement --filter two-dice";

pub struct Desk {
    folder: TempDir,
    environment: Vec<(&'static str, OsString)>,
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), environment: Vec::new() }
    }

    /// Sets a variable for all that runs at this desk.
    pub fn with_env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// An executable `sh` script.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Any program, set to run in this folder with a cache of its own.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).env("REFEREE_CACHE", self.path(".cache"));
        command.envs(self.environment.clone());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The referee with `arguments`, which are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(REFEREE);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn referee(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn referee_with_stdin(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        // A command that refuses its arguments reads nothing.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
        child.wait_with_output().unwrap().into()
    }
}

/// A path from the root of the repository.
pub fn in_repository(path: &str) -> String {
    format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.all());
        self
    }

    /// Stdout holds `text`, however its lines are wrapped or its columns padded.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(flat(&self.stdout).contains(&flat(text)), "expected on stdout: {text}\n{}", self.all());
        self
    }

    /// Stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(flat(&self.stderr).contains(&flat(text)), "expected on stderr: {text}\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{}", self.all()))
    }

    /// The records that `--json -` printed.
    #[track_caller]
    pub fn records(&self) -> Vec<Value> {
        self.json()["results"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn verdicts(&self) -> Vec<String> {
        self.records().iter().map(|record| record["verdict"].as_str().unwrap().to_owned()).collect()
    }

    fn all(&self) -> String {
        format!("--- stdout\n{:.4000}\n--- stderr\n{:.4000}", self.stdout, self.stderr)
    }
}

pub fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
