//! From a file, a folder or an archive to a program, with the other programs that its files may have meant.

use std::fmt::Display;
use std::path::Path;

use super::cache::{cached, copy_files, helpers_folder};
use super::commands::{Build, Product};
use super::diagnosis::Signs;
use super::languages::Language;
use super::layout::{self, Candidate, Search};
use super::staging::Staged;
use super::{BuildError, Hints, Likelihood, Program, ProgramBuilder, Runnable};
use crate::launch::{Invocation, Launcher};
use crate::model::Advice;
use crate::support::cache_key;
use crate::support::text::{excerpt, list};

impl ProgramBuilder {
    /// Never fails: what is wrong with a file, a folder or an archive becomes the program's state.
    pub fn build(&self, name: &str, origin: &Path, launcher: &mut Launcher) -> Program {
        self.build_with(name, origin, &self.hints, launcher)
    }

    pub fn build_with(&self, name: &str, origin: &Path, hints: &Hints, launcher: &mut Launcher) -> Program {
        self.stage(origin)
            .and_then(|staged| self.assemble(name, staged, hints, launcher))
            .unwrap_or_else(|error| Program::new(name, None, Err(error)))
    }

    /// The first half of a build, for a caller that wants to see the author's files.
    pub fn stage(&self, origin: &Path) -> Result<Staged, BuildError> {
        Staged::copy(origin, &self.languages)
    }

    fn with_overlay(&self, mut staged: Staged, hints: &Hints) -> Result<Staged, BuildError> {
        let own = staged.files.iter().find_map(|path| self.languages.of_file(path));
        let own = hints.language.as_ref().or(own.map(|language| &language.name));
        let original = own.and_then(|name| self.languages.named(name)?.stands_in_for.as_ref());
        let suits = |language: Option<&String>| [None, own, original].contains(&language);
        if let Some(overlay) = hints.overlays.iter().find(|overlay| suits(overlay.language.as_ref())) {
            staged.overlay(&overlay.files, &self.languages)?;
        }
        Ok(staged)
    }

    /// The second half of a build. A failure to compile is the program's state, not an error.
    pub fn assemble(
        &self,
        name: &str,
        staged: Staged,
        hints: &Hints,
        launcher: &mut Launcher,
    ) -> Result<Program, BuildError> {
        let staged = &self.with_overlay(staged, hints)?;
        let Search { candidates, fallbacks, doubt } = layout::search(staged, &self.languages, hints)?;
        let mut build = |candidate| self.programs_of(name, staged, candidate, hints, launcher);
        if !self.keeps_candidates {
            names_choose(
                candidates.iter().map(|candidate| (candidate.likelihood, candidate.entry.display())),
            )?;
        }
        let mut programs = build(&candidates[0]);
        if programs[0].state.as_ref().is_err_and(|error| error.build_log().is_some()) {
            // One that this machine has no tools for might have worked, so it is no failure either.
            let is_no_failure =
                |program: &Program| matches!(program.state, Ok(_) | Err(BuildError::Machine(_)));
            let rescued = fallbacks.iter().map(&mut build).find(|made| made.iter().all(is_no_failure));
            for (index, mut program) in rescued.into_iter().flatten().enumerate() {
                // A Makefile may build its tools, though not the program.
                if index == 0 && (!program.likelihood.is_side_file() || programs[0].likelihood.is_side_file())
                {
                    program.likelihood = programs.remove(0).likelihood;
                } else if program.likelihood == Likelihood::Project {
                    program.likelihood = programs[0].likelihood;
                }
                programs.push(program);
            }
        }
        if self.keeps_candidates {
            programs.extend(candidates[1..].iter().flat_map(build));
            programs.sort_by_key(|program| program.likelihood);
        } else {
            names_choose(
                programs
                    .iter()
                    .map(|program| (program.likelihood, program.entry.clone().unwrap_or_default())),
            )?;
            programs.truncate(1);
        }
        let first = programs.remove(0);
        Ok(Program { alternatives: programs, doubt: doubt.filter(|_| hints.entry.is_none()), ..first })
    }

    /// Each program that one candidate makes, the likeliest first, or the one reason that there is none.
    fn programs_of(
        &self,
        name: &str,
        staged: &Staged,
        candidate: &Candidate,
        hints: &Hints,
        launcher: &mut Launcher,
    ) -> Vec<Program> {
        let built = match candidate.language {
            None => self.keep_executable(staged, candidate),
            Some(language) => {
                let language = self.working(language);
                let built = self.make(staged, candidate, language, hints, launcher);
                // A failed build may be the compiler's fault, and tools that work elsewhere may not in the sandbox.
                let is_in_doubt =
                    built.as_ref().map_or_else(|error| error.build_log().is_some(), |_| self.is_sandboxed());
                if is_in_doubt { self.check_tools(language, launcher).and(built) } else { built }
            }
        };
        let program = |entry: String, likelihood, state| Program {
            entry: Some(entry),
            likelihood,
            ..Program::new(name, candidate.language, state)
        };
        match built {
            Ok(products) => (products.into_iter())
                .map(|Product { name, likelihood, runnable }| program(name, likelihood, Ok(runnable)))
                .collect(),
            Err(error) => {
                vec![program(candidate.entry.display().to_string(), candidate.likelihood, Err(error))]
            }
        }
    }

    /// The language itself or, if its tools are missing, one that stands in for it.
    fn working<'a>(&'a self, language: &'a Language) -> &'a Language {
        let mut choices = [language].into_iter().chain(self.languages.stand_ins(language));
        choices.find(|choice| self.toolchain(choice).is_ok()).unwrap_or(language)
    }

    pub(super) fn make(
        &self,
        staged: &Staged,
        candidate: &Candidate,
        language: &Language,
        hints: &Hints,
        launcher: &mut Launcher,
    ) -> Result<Vec<Product>, BuildError> {
        let (toolchain, helpers) = (self.toolchain(language)?, helpers_folder()?);
        let staged_digest = staged.digest()?;
        Build { builder: self, staged, staged_digest, candidate, language, hints, toolchain, helpers }
            .finish(launcher)
    }

    fn keep_executable(&self, staged: &Staged, candidate: &Candidate) -> Result<Vec<Product>, BuildError> {
        let folder = cached(staged.digest()?, |draft| copy_files(&staged.folder, draft))?;
        let invocation = Invocation {
            program: folder.join(&candidate.entry),
            confinement: self.confine(std::slice::from_ref(&folder), &[]),
            own_files: (staged.files.len() > 1).then(|| folder.join(candidate.entry.with_file_name(""))),
            ..Invocation::default()
        };
        let fingerprint = Some(cache_key(&invocation.program));
        let runnable = Runnable {
            invocation,
            fingerprint,
            out_of_memory: None,
            signs: Signs::of(None, self.is_sandboxed(), Vec::new()),
        };
        Ok(vec![Product {
            name: candidate.entry.display().to_string(),
            likelihood: candidate.likelihood,
            runnable,
        }])
    }
}

/// Fails if the first of `files`, which are in order, is no likelier than the second.
fn names_choose(files: impl Iterator<Item = (Likelihood, impl Display)>) -> Result<(), BuildError> {
    let files: Vec<_> = files.collect();
    let likeliest = files.iter().take_while(|(likelihood, _)| *likelihood == files[0].0);
    match likeliest.map(|(_, name)| name).collect::<Vec<_>>() {
        tied if tied.len() > 1 => Err(BuildError::Unclear(format!(
            "several files could be the main one ({}){}",
            excerpt(&list(tied), 200),
            Advice::NAME_MAIN_FILE
        ))),
        _ => Ok(()),
    }
}
