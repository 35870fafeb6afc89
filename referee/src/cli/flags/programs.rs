//! How programs are built and confined, in either game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::settings::{self, Settings};
use crate::launch::{self, sandbox::Sandbox};
use crate::program::languages::Languages;
use crate::program::{Hints, Program, ProgramBuilder};
use crate::support::text::DistinctNames;
use crate::support::units::MemorySize;
use crate::support::yaml::{self, Amount, Switch};
use crate::support::{console, files};

/// CodinGame's own limit.
const MEMORY_BYTES: u64 = 768 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct ProgramFlags {
    /// Resident memory of a program and all that it starts [default: 768MiB]
    #[arg(long, value_name = "SIZE")]
    memory_limit: Option<MemorySize>,
    /// Confine builds and runs [default: on for a class, off elsewhere]
    #[arg(long, value_name = "on|off", help_heading = "Programs")]
    sandbox: Option<Switch>,
    /// A YAML table that adds languages or changes the built-in ones
    #[arg(long, value_name = "FILE", help_heading = "Programs")]
    languages: Option<PathBuf>,
    /// Multiply a language's time limit, as in python=3; repeatable
    #[arg(long, value_name = "LANGUAGE=N", value_parser = parse_time_factor)]
    time_factor: Vec<(String, Amount)>,
    /// The file or class that a folder or an archive starts in, where the referee should not choose
    #[arg(long, value_name = "FILE", help_heading = "Programs")]
    entry: Option<String>,
    /// Build as another judge does
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Programs")]
    profile: Option<Profile>,
    #[arg(skip)]
    keeps_candidates: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Profile {
    /// C and C++ without optimisation, and with the site's libraries
    Codingame,
}

impl ProgramFlags {
    /// For a command that confines programs unless it is told not to.
    pub fn sandbox_by_default(&mut self) {
        self.sandbox.get_or_insert(Switch(true));
    }

    /// For a command that will try the candidates for a project's main file.
    pub fn keep_candidates(&mut self) {
        self.keeps_candidates = true;
    }

    pub fn languages_file(&self) -> Option<&PathBuf> {
        self.languages.as_ref()
    }

    pub fn has_time_factors(&self) -> bool {
        !self.time_factor.is_empty()
    }

    pub fn sandbox(&self) -> bool {
        self.sandbox == Some(Switch(true))
    }

    pub fn memory_bytes(&self, settings: &Settings) -> u64 {
        self.memory_limit.or(settings.memory_limit.map(|limit| limit.0)).map_or(MEMORY_BYTES, |size| size.0)
    }

    /// `secrets` are the paths that the sandbox must hide, even if they lie inside the system's folders.
    pub fn builder(
        &self,
        settings: &Settings,
        secrets: impl IntoIterator<Item = PathBuf>,
    ) -> Result<ProgramBuilder> {
        let languages = self.languages(settings, self.profile)?;
        if let Some(caveat) = launch::platform::caveat() {
            console::note(caveat);
        }
        launch::lift_soft_limits();
        for (flag, _) in launch::inherited_limits() {
            console::warn(format_args!(
                "programs inherit `ulimit {flag}`, under which they may crash or not start"
            ));
        }
        let sandbox = self
            .sandbox()
            .then(|| {
                Sandbox::new(secrets.into_iter().chain(files::cache_root()).chain(settings.problem_paths()))
            })
            .transpose()?;
        let mut builder = ProgramBuilder::new(languages, sandbox, self.memory_bytes(settings));
        builder.hints = Hints { entry: self.entry.clone(), ..settings.hints.clone() };
        builder.keeps_candidates = self.keeps_candidates;
        Ok(builder)
    }

    /// For the user's own tools, which are neither confined nor built as another judge would build them.
    pub fn builder_of_own_tools(&self, settings: &Settings) -> Result<ProgramBuilder> {
        Ok(ProgramBuilder::new(self.languages(settings, None)?, None, self.memory_bytes(settings)))
    }

    fn languages(&self, settings: &Settings, profile: Option<Profile>) -> Result<Languages> {
        let mut languages = Languages::built_in()?;
        if let Some(Profile::Codingame) = profile {
            languages.follow_codingame()?;
        }
        if let Some(table) = &settings.languages {
            languages.extend(table.clone()).context("referee.yaml")?;
        }
        if let Some(path) = &self.languages {
            let text = files::read_text(path, settings::LARGEST_FILE)?;
            yaml::parse(&text)
                .and_then(|table| languages.extend(table))
                .with_context(|| files::name_of(path))?;
        }
        for (language, factor) in &self.time_factor {
            languages.set_time_factor(language, *factor).context("--time-factor")?;
        }
        Ok(languages)
    }
}

/// The program for each argument: a short name from the settings, a built-in name, a path or a command line.
/// `built_in` gives the referee's own arguments for a built-in name.
pub fn resolve_all(
    arguments: &[String],
    settings: &Settings,
    builder: &ProgramBuilder,
    built_in: impl Fn(&str) -> Result<Option<Vec<String>>>,
) -> Result<Vec<Program>> {
    let mut taken = DistinctNames::default();
    let resolve = |argument: &String| {
        let name = taken.claim(argument);
        let short = settings.solvers().iter().find(|(short, _)| short == argument);
        let argument = short.map_or(argument, |(_, long)| long);
        if let Some(operator) = shell_operator(argument).filter(|_| !Path::new(argument).exists()) {
            console::warn(format_args!(
                "no shell reads `{argument}`, so its {operator} is passed to the program as an argument; to use a shell, put the line in a script"
            ));
        }
        match built_in(argument)? {
            Some(args) => builder.built_in(&name, args),
            None => builder.resolve(&name, argument),
        }
    };
    arguments.iter().map(resolve).collect()
}

/// The first character outside quotes that a shell would take for a redirection, a pipe or a list.
fn shell_operator(line: &str) -> Option<char> {
    // The text before it splits into words only if no quote or escape is open.
    let mut operators = line.char_indices().filter(|&(_, character)| "<>|&;".contains(character));
    operators.find(|&(at, _)| shlex::split(&line[..at]).is_some()).map(|(_, operator)| operator)
}

fn parse_time_factor(text: &str) -> Result<(String, Amount), String> {
    let (language, factor) =
        text.split_once('=').ok_or("expected a language and a factor, as in python=3")?;
    Ok((language.trim().to_owned(), factor.trim().parse()?))
}
