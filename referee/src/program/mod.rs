//! Turns what a user names (a built-in, an executable, a source file, a folder, a zip or a command line)
//! into something that can be launched.

mod argument;
mod assembly;
mod build;
mod cache;
mod command_line;
mod commands;
mod diagnosis;
mod helper;
mod identity;
pub mod languages;
mod layout;
mod locale;
mod named_helper;
mod outline;
mod precompiled;
mod roles;
mod sample;
mod spelling;
mod staging;
mod template;
mod toolchain;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::launch::sandbox::{Confinement, Sandbox};
use crate::launch::{Ending, Excess, Invocation};
use crate::model::Advice;
pub use argument::is_native_executable;
pub use command_line::{shell_line, shell_words};
use diagnosis::Signs;
pub use helper::{Helper, HelperRunner};
use languages::{Language, Languages};
pub use roles::Likelihood;
pub use staging::{Staged, temporary_folder};
pub use template::Placeholders;
use toolchain::Toolchain;

#[derive(Debug)]
pub struct Program {
    pub name: Arc<str>,
    pub language: Option<String>,
    pub time_factor: f64,
    pub state: Result<Runnable, BuildError>,
    /// The file that it starts in, if it was built from files.
    pub entry: Option<String>,
    pub likelihood: Likelihood,
    /// For a caller that tries them: the other programs that its files may have meant, the likeliest first.
    pub alternatives: Vec<Program>,
    /// Why the program, or a part of it, may lie in a file that neither it nor an alternative uses.
    pub doubt: Option<String>,
}

#[derive(Debug, Default)]
pub struct Runnable {
    pub invocation: Invocation,
    /// Changes whenever its sources, language or tools do. Programs that run in place have none.
    pub fingerprint: Option<String>,
    /// What its runtime prints when it has run out of memory.
    pub out_of_memory: Option<String>,
    /// What it prints when the fault may not be its own.
    pub signs: Signs,
}

/// What the caller knows of a program, beyond its files.
#[derive(Debug, Clone, Default)]
pub struct Hints {
    /// The name of its language. Sources in any other are passed over.
    pub language: Option<String>,
    /// Where it starts: the end of a file's path, with or without the extension, or a class.
    pub entry: Option<String>,
    /// The first that suits its language is laid over its own files.
    pub overlays: Vec<Overlay>,
    /// Macros for C and C++, such as `ONLINE_JUDGE`.
    pub defines: Vec<String>,
    /// CPU time for its build, in place of the usual limit.
    pub build_time: Option<Duration>,
}

#[derive(Debug, Clone)]
pub struct Overlay {
    /// The name of the language that it is for, or `None` for any.
    pub language: Option<String>,
    /// A file, or a folder of them.
    pub files: PathBuf,
}

/// Why a program cannot be run.
#[derive(Debug, Clone, thiserror::Error)]
pub enum BuildError {
    /// No one program could be found in its files.
    #[error("{0}")]
    Unclear(String),
    #[error("{reason}")]
    BuildFailed { reason: String, log: String },
    /// The build failed, perhaps for want of something on this machine.
    #[error("{reason}")]
    Obstructed { reason: String, log: String },
    /// The fault is this machine's, and not the author's.
    #[error("{0}")]
    Machine(String),
}

/// Finds, builds and confines programs. Threads may share one.
pub struct ProgramBuilder {
    languages: Languages,
    /// One per language.
    findings: Vec<KnownTools>,
    sandbox: Option<Sandbox>,
    memory_bytes: u64,
    /// What holds for every program that comes with no hints of its own.
    pub hints: Hints,
    /// Whether the caller will try a program's alternatives. Otherwise names alone must decide.
    pub keeps_candidates: bool,
}

/// What has been learnt of a language's tools, each thing when it was first needed.
#[derive(Default)]
struct KnownTools {
    toolchain: OnceLock<Result<Toolchain, BuildError>>,
    sample: OnceLock<Result<(), BuildError>>,
}

impl ProgramBuilder {
    /// `memory_bytes` is the limit that programs will run under, to which some runtimes size their heap.
    pub fn new(languages: Languages, sandbox: Option<Sandbox>, memory_bytes: u64) -> Self {
        let findings = languages.all().iter().map(|_| KnownTools::default()).collect();
        Self { languages, findings, sandbox, memory_bytes, hints: Hints::default(), keeps_candidates: false }
    }

    /// The referee itself, playing as a solver or a bot.
    pub fn built_in(&self, name: &str, args: Vec<String>) -> Result<Program> {
        let program = std::env::current_exe().context("cannot find the referee's own binary")?;
        let confinement = self.confine(std::slice::from_ref(&program), &[]);
        let invocation = Invocation { program, args, confinement, ..Invocation::default() };
        Ok(Program::new(name, None, Ok(Runnable { invocation, ..Runnable::default() })))
    }

    pub fn languages(&self) -> &[Language] {
        self.languages.all()
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.languages.of_source_or_header(path).is_some()
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn toolchain(&self, language: &Language) -> Result<&Toolchain, BuildError> {
        let toolchain = self.findings(language)?.toolchain.get_or_init(|| Toolchain::find(language));
        toolchain.as_ref().map_err(BuildError::clone)
    }

    fn findings(&self, language: &Language) -> Result<&KnownTools, BuildError> {
        let index = self.languages.all().iter().position(|own| own.name == language.name);
        index.map(|index| &self.findings[index]).ok_or_else(|| BuildError::machine("unknown language"))
    }

    pub fn confine(&self, own: &[PathBuf], tools: &[PathBuf]) -> Option<Confinement> {
        self.sandbox.as_ref().map(|sandbox| sandbox.confine(own, tools))
    }
}

impl Program {
    pub fn new(name: &str, language: Option<&Language>, state: Result<Runnable, BuildError>) -> Self {
        let time_factor = language.map_or(1.0, |language| language.time_factor);
        Self {
            name: name.into(),
            language: language.map(|language| language.name.clone()),
            time_factor,
            state,
            entry: None,
            likelihood: Likelihood::Main,
            alternatives: Vec::new(),
            doubt: None,
        }
    }
}

impl Runnable {
    /// A runtime whose heap is sized to the limit dies before the launcher sees the limit passed.
    pub fn true_ending(&self, ending: Ending, stderr: &str, memory_bytes: u64) -> Ending {
        let heap_is_full = self.out_of_memory.as_ref().is_some_and(|sign| stderr.contains(sign));
        match ending {
            Ending::Exited(1..) | Ending::Signalled(_) if heap_is_full => {
                Ending::Exceeded(Excess::Memory(memory_bytes))
            }
            ending => ending,
        }
    }
}

/// Whether `path` holds a program, as source or ready to run.
pub fn is_program(path: &Path) -> bool {
    let is_source =
        || Languages::built_in().is_ok_and(|languages| languages.of_source_or_header(path).is_some());
    path.is_file() && (argument::check_startable(path).is_ok() || is_source())
}

/// As [`is_program`], or in a form that staging turns into a source.
pub fn is_upload(path: &Path) -> bool {
    let is_source = |name: PathBuf| Languages::built_in().is_ok_and(|all| all.of_file(&name).is_some());
    is_program(path) || staging::source_name(path).is_some_and(is_source)
}

impl BuildError {
    fn machine(cause: impl std::fmt::Display) -> Self {
        Self::Machine(format!("{cause:#}"))
    }

    /// Why a person must look at it, and what to do. `None` if the failure is the author's own.
    pub fn review(&self) -> Option<String> {
        match self {
            Self::BuildFailed { .. } => None,
            Self::Unclear(why) => Some(format!("{why}{}", Advice::ASK_FOR_SOURCES)),
            Self::Obstructed { reason, .. } => Some(reason.clone()),
            Self::Machine(why) => Some(format!("{why}{}", Advice::MEND_MACHINE)),
        }
    }

    pub fn build_log(&self) -> Option<&str> {
        match self {
            Self::BuildFailed { log, .. } | Self::Obstructed { log, .. } => Some(log),
            _ => None,
        }
    }
}
