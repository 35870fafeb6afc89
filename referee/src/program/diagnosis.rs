//! Tells a failure that may not be the author's from one that is, by what the compiler or the program printed.
//! A program can print anything, so a finding here never earns a mark: it only asks a person to look.

use std::fs;
use std::path::PathBuf;

use super::languages::Language;
use crate::model::Advice;
use crate::support::text::excerpt;

/// How C, Python, Node, Java and .NET word the errors that the sandbox returns.
#[rustfmt::skip]
const DENIALS: [&str; 10] = [
    "permission denied", "function not implemented", "read-only file system", "operation not permitted",
    "eacces:", "enosys:", "erofs:", "eperm:", "accessdeniedexception", "unauthorizedaccessexception",
];
/// The sandbox's answer, before Linux 5.19, to moving a file into another folder.
const DENIED_MOVE: &str = "cross-device link";
const SHORTAGES: [&str; 3] =
    ["no space left on device", "disk quota exceeded", "killed signal terminated program"];
const LOCALE_ERRORS: [&str; 3] =
    ["unsupported locale setting", "not possible using the 'c' locale", "_s_create_c_locale name not valid"];
const LOADER_ERRORS: [&str; 3] =
    ["error while loading shared libraries", "version `glibc", "version `cxxabi"];

/// Jupyter knows more than Python does, and goes on after a cell that fails.
const NOTEBOOK_ERRORS: [&str; 4] =
    ["syntaxerror", "indentationerror", "name 'display' is not defined", "name 'get_ipython' is not defined"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    MissingLibrary,
    OldTools,
    Shortage,
    Denied,
    OldKernel,
    Notebook,
}

/// Something other than its own faults that stood in a program's way.
#[derive(Debug, thiserror::Error)]
#[error("going only by what it printed, {} ({line}){}", cause.wording().0, cause.wording().1)]
pub struct Diagnosis {
    pub cause: Cause,
    line: String,
    /// Whether the words stand in its own sources, so that it may well have chosen them.
    pub is_in_own_words: bool,
    /// Whether the line names one of its sources by the path that we gave it, as an interpreter's errors do.
    pub is_from_interpreter: bool,
}

/// The texts that show each cause, in lower case. The first that is found decides, and `None` is the author's fault.
#[derive(Debug, Clone, Default)]
pub struct Signs {
    texts: Vec<(Option<Cause>, String)>,
    sources: Vec<PathBuf>,
}

impl Cause {
    /// What happened, and what to do.
    fn wording(self) -> (&'static str, Advice) {
        match self {
            Self::MissingLibrary => {
                ("it needs a library or a file that is not on this machine", Advice::INSTALL_LIBRARY)
            }
            Self::OldTools => ("it may need newer tools than this machine has", Advice::INSTALL_TOOLS),
            Self::Notebook => ("its notebook may work only in Jupyter", Advice::TRY_IN_JUPYTER),
            Self::Shortage => ("this machine ran out of disk or memory", Advice::MAKE_ROOM),
            Self::Denied => ("the sandbox denied it something", Advice::RUN_UNCONFINED),
            Self::OldKernel => (
                "the sandbox cannot let it move a file to another folder on this kernel",
                Advice::USE_NEWER_KERNEL,
            ),
        }
    }
}

impl Signs {
    pub fn of(language: Option<&Language>, is_confined: bool, sources: Vec<PathBuf>) -> Self {
        let mut signs = Vec::new();
        if let Some(Language { own_mistake, missing_library, too_new, .. }) = language {
            for (cause, texts) in [
                (None, own_mistake),
                (Some(Cause::MissingLibrary), missing_library),
                (Some(Cause::OldTools), too_new),
            ] {
                signs.extend(texts.iter().map(|text| (cause, text.to_ascii_lowercase())));
            }
        }
        let mut add =
            |cause, texts: &[&str]| signs.extend(texts.iter().map(|&text| (Some(cause), text.into())));
        add(Cause::MissingLibrary, &LOADER_ERRORS);
        add(Cause::MissingLibrary, &LOCALE_ERRORS);
        add(Cause::Shortage, &SHORTAGES);
        if is_confined {
            add(Cause::Denied, &DENIALS);
            add(Cause::OldKernel, &[DENIED_MOVE]);
        }
        Self { texts: signs, sources }
    }

    pub fn of_notebook(mut self) -> Self {
        self.texts.extend(NOTEBOOK_ERRORS.map(|text| (Some(Cause::Notebook), text.to_owned())));
        self
    }

    pub fn find(&self, printed: &str) -> Option<Diagnosis> {
        let lower = printed.to_ascii_lowercase();
        let (cause, text, at) =
            self.texts.iter().find_map(|(cause, text)| Some((*cause, text, lower.find(text)?)))?;
        let start = printed[..at].rfind('\n').map_or(0, |end| end + 1);
        let (cause, line) = (cause?, printed[start..].lines().next().unwrap_or_default().trim());
        // A source has good reason to name an exception, as in `except ImportError`, so there the whole line must match.
        let is_of_language = matches!(cause, Cause::MissingLibrary | Cause::OldTools | Cause::Notebook);
        let words = if is_of_language { line.to_ascii_lowercase() } else { text.clone() };
        let holds_them = |path: &PathBuf| {
            fs::read(path)
                .is_ok_and(|source| String::from_utf8_lossy(&source).to_ascii_lowercase().contains(&words))
        };
        Some(Diagnosis {
            cause,
            line: excerpt(line, 200),
            is_in_own_words: !words.is_empty() && self.sources.iter().any(holds_them),
            is_from_interpreter: self.sources.iter().any(|path| line.contains(&*path.to_string_lossy())),
        })
    }
}
