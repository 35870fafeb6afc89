//! Solvers and bots as the user names them, and the variants that `--param` makes of them.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, bail, ensure};

use super::programs;
use crate::cli::settings::Settings;
use crate::program::{Program, ProgramBuilder};
use crate::support::console;
use crate::support::text::DistinctNames;

const MOST_COMBINATIONS: usize = 100;

#[derive(clap::Args)]
pub struct ParamFlags {
    /// Run a variant for each value, with NAME in its environment and for {NAME} in its command line; repeatable
    #[arg(long, value_name = "NAME=A,B,C", help_heading = "Programs")]
    param: Vec<Parameter>,
}

#[derive(Debug, Clone, PartialEq)]
struct Parameter {
    name: String,
    values: Vec<String>,
}

/// A solver or a bot, before it is built.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedProgram {
    pub name: String,
    /// What to run: a built-in name, a path or a command line.
    pub argument: String,
    /// The parameters of a variant, and their values.
    pub environment: Vec<(String, String)>,
}

impl ParamFlags {
    /// Each program with each combination of values. A built-in one reads no environment, so it has variants only
    /// if its command line takes a value.
    pub fn variants(
        &self,
        programs: Vec<NamedProgram>,
        is_built_in: impl Fn(&str) -> bool,
    ) -> Result<Vec<NamedProgram>> {
        let combinations = self.combinations()?;
        let varies = |program: &NamedProgram| {
            !is_built_in(&program.argument)
                || self.param.iter().any(|parameter| program.argument.contains(&placeholder(&parameter.name)))
        };
        if !self.param.is_empty() && !programs.iter().any(varies) {
            console::warn("--param has no effect on a built-in program");
        }
        let variants = |program: NamedProgram| match varies(&program) {
            true => combinations.iter().map(|values| program.with(values)).collect(),
            false => vec![program],
        };
        Ok(programs.into_iter().flat_map(variants).collect())
    }

    /// The last parameter changes fastest.
    fn combinations(&self) -> Result<Vec<Vec<(String, String)>>> {
        let mut combinations = vec![Vec::new()];
        for (place, Parameter { name, values }) in self.param.iter().enumerate() {
            ensure!(
                self.param[..place].iter().all(|earlier| earlier.name != *name),
                "--param {name} is given twice: list all of its values at once, as in {name}=1,2"
            );
            ensure!(
                combinations.len() * values.len() <= MOST_COMBINATIONS,
                "--param makes more than {MOST_COMBINATIONS} combinations: try fewer values at a time"
            );
            let extended = |start: Vec<(String, String)>| {
                values.iter().map(move |value| [&start[..], &[(name.clone(), value.clone())]].concat())
            };
            combinations = combinations.into_iter().flat_map(extended).collect();
        }
        Ok(combinations)
    }
}

impl FromStr for Parameter {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((name, values)) = text.split_once('=') else {
            bail!("expected a name and its values, as in DEPTH=2,3,4")
        };
        let name = name.trim().to_owned();
        ensure!(
            name.starts_with(|c: char| !c.is_ascii_digit())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
            "{name:?} cannot name an environment variable: use letters, digits and _"
        );
        let values: Vec<String> = values.split(',').map(|value| value.trim().to_owned()).collect();
        for (place, value) in values.iter().enumerate().take(MOST_COMBINATIONS) {
            ensure!(!value.is_empty(), "a value of {name} is empty");
            ensure!(!values[..place].contains(value), "{name} has the value {value} twice");
        }
        Ok(Self { name, values })
    }
}

impl NamedProgram {
    /// `word` is `NAME=PROGRAM`, one of the settings' `short_names`, or a program that is its own name.
    pub fn new(word: &str, short_names: &[(String, String)]) -> Self {
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c));
        let long = |word: &str| short_names.iter().find(|(short, _)| short == word).map(|(_, long)| long);
        let starts_with_a_path =
            [word].into_iter().chain(word.split_whitespace().next()).any(|path| Path::new(path).exists());
        let named = word
            .split_once('=')
            .filter(|(name, _)| is_name(name) && !starts_with_a_path && long(word).is_none());
        let (name, argument) = named.unwrap_or((word, word));
        let argument = long(argument).map_or(argument, String::as_str).to_owned();
        Self { name: name.to_owned(), argument, environment: Vec::new() }
    }

    /// Its file or folder, or else the files that its command line names.
    pub fn files(&self) -> Vec<PathBuf> {
        if Path::new(&self.argument).exists() {
            return vec![self.argument.clone().into()];
        }
        let words = shlex::split(&self.argument).into_iter().flatten().map(PathBuf::from);
        // A tool that is named by its whole path, such as /usr/bin/python3, is no part of it.
        words
            .enumerate()
            .filter(|(place, word)| word.is_file() && (*place > 0 || word.is_relative()))
            .map(|(_, word)| word)
            .collect()
    }

    pub fn arguments(all: &[Self]) -> Vec<String> {
        all.iter().map(|program| program.argument.clone()).collect()
    }

    /// Finds and builds each. `built_in` gives the referee's own arguments for a built-in name.
    pub fn build_all(
        all: &[Self],
        settings: &Settings,
        builder: &ProgramBuilder,
        built_in: impl Fn(&str) -> Result<Option<Vec<String>>>,
    ) -> Result<Vec<Program>> {
        let mut programs = programs::resolve_all(&Self::arguments(all), settings, builder, built_in)?;
        let mut taken = DistinctNames::default();
        for (program, named) in programs.iter_mut().zip(all) {
            named.impart(program, &taken.claim(&named.name));
        }
        Ok(programs)
    }

    fn impart(&self, program: &mut Program, name: &str) {
        program.name = name.into();
        if let Ok(runnable) = &mut program.state {
            for (parameter, value) in &self.environment {
                runnable.invocation.env.push((parameter.clone(), value.clone()));
                runnable.fingerprint.iter_mut().for_each(|own| *own += &format!("\0{parameter}={value}"));
            }
        }
    }

    /// Its name shows every value: in the place of `{NAME}`, or else after it.
    fn with(&self, values: &[(String, String)]) -> Self {
        let fill = |text: &str| {
            values.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&placeholder(name), value))
        };
        let unnamed = values.iter().filter(|(name, _)| !self.name.contains(&placeholder(name)));
        let name = unnamed.fold(fill(&self.name), |shown, (name, value)| format!("{shown} {name}={value}"));
        let mut argument = fill(&self.argument);
        if argument != self.argument && !Path::new(&argument).exists() {
            // A value stays within its word, whatever spaces or quotes it holds.
            let words =
                shlex::split(&self.argument).map(|words| Vec::from_iter(words.iter().map(|word| fill(word))));
            argument = words
                .and_then(|words| shlex::try_join(words.iter().map(String::as_str)).ok())
                .unwrap_or(argument);
        }
        Self { name, argument, environment: values.to_vec() }
    }
}

fn placeholder(name: &str) -> String {
    format!("{{{name}}}")
}
