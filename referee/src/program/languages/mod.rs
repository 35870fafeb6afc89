//! The table of languages: built in as YAML, and open to users' additions and changes.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::support::files;
use crate::support::text::list;
use crate::support::yaml::{self, Amount, Entries, Scalar, Switch};

/// Files that the built-in commands find in `{helpers}`.
pub const HELPERS: [(&str, &str); 2] =
    [("Build.java", include_str!("Build.java")), ("codingame.cjs", include_str!("codingame.cjs"))];

#[derive(Debug)]
pub struct Languages(Vec<Language>);

#[derive(Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// A file that marks a project of this language, whatever else lies beside it.
    pub manifest: Option<String>,
    /// Whether its files are taken for helpers when there are sources in another language.
    pub auxiliary: bool,
    /// Prints the folder of the real installation, which a version manager hides behind a shim.
    pub home: Words,
    pub build: Words,
    pub run: Words,
    pub env: Vec<(String, String)>,
    /// What the tools must read in the sandbox, beyond the system and their own installation.
    pub read: Vec<String>,
    /// What the runtime prints when its heap, which it sizes to the limit, is full.
    pub out_of_memory: Option<String>,
    /// The Debian package that has the tools.
    pub install: Option<String>,
    pub time_factor: f64,
    /// The files of a program that does nothing, on which the tools are tried.
    pub sample: Vec<(String, String)>,
}

/// A language's entry in a table. What it leaves out stays as it was.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a language, with keys such as `extensions` and `run`")]
pub struct LanguageEntry {
    extensions: Option<Vec<String>>,
    manifest: Option<String>,
    auxiliary: Option<Scalar<Switch>>,
    home: Option<Scalar<Words>>,
    build: Option<Scalar<Words>>,
    run: Option<Scalar<Words>>,
    env: Option<Entries<String>>,
    read: Option<Vec<String>>,
    out_of_memory: Option<String>,
    install: Option<String>,
    time_factor: Option<Scalar<Amount>>,
    sample: Option<Entries<String>>,
}

/// A command line, split as a shell would split it.
#[derive(Debug, Clone, Default, JsonSchema)]
#[schemars(inline, with = "String")]
pub struct Words(pub Vec<String>);

impl FromStr for Words {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        shlex::split(line)
            .map(Self)
            .ok_or_else(|| format!("the command `{line}` has a quote that is not closed"))
    }
}

impl Languages {
    pub fn built_in() -> Result<Self> {
        let mut languages = Self(Vec::new());
        languages.extend(yaml::parse(include_str!("languages.yaml"))?)?;
        Ok(languages)
    }

    pub fn extend(&mut self, table: Entries<LanguageEntry>) -> Result<()> {
        for (name, entry) in table.0 {
            let name = name.to_lowercase();
            let old =
                self.0.iter().position(|language| language.name == name).map(|index| self.0.remove(index));
            let language =
                old.unwrap_or(Language { name, time_factor: 1.0, ..Language::default() }).with(entry);
            language.check().with_context(|| format!("language {}", language.name))?;
            // The newest claim to an extension wins.
            for other in &mut self.0 {
                other.extensions.retain(|extension| !language.extensions.contains(extension));
            }
            self.0.push(language);
        }
        Ok(())
    }

    pub fn set_time_factor(&mut self, name: &str, factor: Amount) -> Result<()> {
        let known = self.0.iter().any(|language| language.name.eq_ignore_ascii_case(name));
        ensure!(
            known,
            "{name} is not one of the languages: {}",
            list(self.0.iter().map(|language| &language.name))
        );
        let entry = LanguageEntry { time_factor: Some(Scalar(factor)), ..LanguageEntry::default() };
        self.extend(Entries(vec![(name.to_owned(), entry)]))
    }

    pub fn all(&self) -> &[Language] {
        &self.0
    }

    pub fn of_file(&self, path: &Path) -> Option<&Language> {
        let extension = files::extension(path);
        self.0.iter().find(|language| language.extensions.contains(&extension))
    }
}

impl Language {
    /// The programs that its commands start, other than the one that is built.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        [&self.build, &self.run]
            .into_iter()
            .filter_map(|words| words.0.first())
            .map(String::as_str)
            .filter(|word| !word.contains('{'))
    }

    /// What to install, as the end of a message.
    pub fn remedy(&self) -> String {
        self.install
            .as_ref()
            .map(|package| format!(" (on Debian: apt install {package})"))
            .unwrap_or_default()
    }

    pub fn needs_main_file(&self) -> bool {
        self.build.0.iter().chain(&self.run.0).any(|word| word.contains("{main}"))
    }

    fn with(self, entry: LanguageEntry) -> Self {
        let bare = |extension: &String| extension.trim_start_matches('.').to_lowercase();
        Self {
            name: self.name,
            extensions: entry.extensions.map_or(self.extensions, |new| new.iter().map(bare).collect()),
            manifest: entry.manifest.or(self.manifest),
            auxiliary: entry.auxiliary.map_or(self.auxiliary, |Scalar(Switch(new))| new),
            home: entry.home.map_or(self.home, |new| new.0),
            build: entry.build.map_or(self.build, |new| new.0),
            run: entry.run.map_or(self.run, |new| new.0),
            env: entry.env.map_or(self.env, |new| new.0),
            read: entry.read.unwrap_or(self.read),
            out_of_memory: entry.out_of_memory.or(self.out_of_memory),
            install: entry.install.or(self.install),
            time_factor: entry.time_factor.map_or(self.time_factor, |Scalar(Amount(new))| new),
            sample: entry.sample.map_or(self.sample, |new| new.0),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.run.0.is_empty(), "a new language needs a `run` command");
        ensure!(
            !self.extensions.is_empty() || self.manifest.is_some(),
            "it needs `extensions` or a `manifest`"
        );
        ensure!(
            self.time_factor > 0.0 && self.time_factor <= 1000.0,
            "`time_factor` must be above 0 and at most 1000"
        );
        Ok(())
    }
}
