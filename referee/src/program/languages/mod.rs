//! The table of languages: built in as YAML, and open to users' additions and changes.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::support::files;
use crate::support::text::list;
use crate::support::yaml::{self, Amount, Entries, Scalar, Switch};

/// Files that the built-in commands find in `{helpers}`.
pub const HELPERS: [(&str, &str); 8] = [
    ("Build.java", include_str!("Build.java")),
    ("cargo.sh", include_str!("cargo.sh")),
    ("codingame.cjs", include_str!("codingame.cjs")),
    ("crates.sh", include_str!("crates.sh")),
    ("csharp.sh", include_str!("csharp.sh")),
    ("make.sh", include_str!("make.sh")),
    ("start.py", include_str!("start.py")),
    ("typescript.sh", include_str!("typescript.sh")),
];

#[derive(Debug)]
pub struct Languages(Vec<Language>);

#[derive(Debug, Default)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    /// A file that marks a project of this language, whatever else lies beside it.
    pub manifest: Option<String>,
    /// Whether its files count only if there are no other sources, or for a manifest if those do not build.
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
    /// The Debian package that has the tools, or `conda-forge::NAME`.
    pub install: Option<String>,
    pub time_factor: f64,
    /// The files of a program that does nothing, on which the tools are tried.
    pub sample: Vec<(String, String)>,
    /// The extensions of files that its sources include.
    pub headers: Vec<String>,
    /// Code that marks a file in which a program can start.
    pub starts: Vec<String>,
    /// The language whose files it runs: on request, if their first line names it, or if that one has no tools.
    pub stands_in_for: Option<String>,
    /// Whether its sources must lose a byte-order mark and CRLF line ends.
    pub unix_text: bool,
    /// Programs that its commands need, besides those that they start with.
    pub tools: Vec<String>,
    pub after_build: Words,
    /// A header that GCC compiles once, for all programs that include it.
    pub precompile: Option<String>,
    /// Tried when `build` fails, for sources that were written for other flags.
    pub retry_build: Words,
    /// Takes the place of `build` outside the sandbox, when that lacks a library.
    pub build_with_libraries: Words,
    /// Takes the place of `run` for a program of several files.
    pub run_with_modules: Words,
    /// What its tools print when a library is not installed.
    pub missing_library: Vec<String>,
    /// What its tools print for code that a later version might take.
    pub too_new: Vec<String>,
    /// What its tools print for the author's own mistake. It overrules the two lists above.
    pub own_mistake: Vec<String>,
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
    headers: Option<Vec<String>>,
    starts: Option<Vec<String>>,
    stands_in_for: Option<String>,
    unix_text: Option<Scalar<Switch>>,
    tools: Option<Vec<String>>,
    after_build: Option<Scalar<Words>>,
    precompile: Option<String>,
    retry_build: Option<Scalar<Words>>,
    build_with_libraries: Option<Scalar<Words>>,
    run_with_modules: Option<Scalar<Words>>,
    missing_library: Option<Vec<String>>,
    too_new: Option<Vec<String>>,
    own_mistake: Option<Vec<String>>,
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
        let known = self.named(name).is_some();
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
        self.0.iter().find(|language| language.owns(path))
    }

    pub fn of_source_or_header(&self, path: &Path) -> Option<&Language> {
        self.of_file(path).or_else(|| self.0.iter().find(|language| language.is_header(path)))
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name.eq_ignore_ascii_case(name))
    }

    pub fn stand_ins(&self, language: &Language) -> impl Iterator<Item = &Language> {
        self.0.iter().filter(|other| other.stands_in_for.as_ref() == Some(&language.name))
    }

    /// The stand-in for `language` that a line such as `#!/usr/bin/env pypy3` asks for.
    pub fn named_by_first_line(&self, language: &Language, source: &Path) -> Option<&Language> {
        self.stand_ins(language).find(|other| {
            let line = File::open(source).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
            line.is_some_and(|line| {
                line.trim_start_matches('\u{feff}').starts_with("#!") && line.contains(&other.name)
            })
        })
    }

    /// Builds as CodinGame does, where we know that to differ.
    pub fn follow_codingame(&mut self) -> Result<()> {
        self.extend(yaml::parse(include_str!("codingame.yaml"))?)
    }
}

impl Language {
    /// The programs that its commands start, other than the one that is built.
    pub fn tools(&self) -> impl Iterator<Item = &str> {
        let started =
            [&self.build, &self.after_build, &self.run].into_iter().filter_map(|words| words.0.first());
        self.tools.iter().chain(started).map(String::as_str).filter(|word| !word.contains('{'))
    }

    /// What to install, as the end of a message.
    pub fn remedy(&self) -> String {
        match self.install.as_deref().map(|package| (package, package.split_once("::"))) {
            Some((_, Some((channel, package)))) => format!(" ({channel} has it, as {package})"),
            Some((package, None)) => format!(" (on Debian: apt install {package})"),
            None => String::new(),
        }
    }

    pub fn owns(&self, source: &Path) -> bool {
        self.extensions.contains(&files::extension(source))
    }

    pub fn is_header(&self, path: &Path) -> bool {
        self.headers.contains(&files::extension(path))
    }

    /// Whether it is one of its sources or headers.
    pub fn is_code(&self, path: &Path) -> bool {
        self.owns(path) || self.is_header(path)
    }

    pub fn is_compiled(&self) -> bool {
        !self.build.0.is_empty()
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.build.0.iter().chain(&self.run.0).any(|word| word.contains(placeholder))
    }

    /// Whether only some of its files can start a program. Any script can.
    pub fn has_main_function(&self) -> bool {
        self.is_compiled() && !self.starts.is_empty() || !self.uses("{main}") && !self.extensions.is_empty()
    }

    fn with(mut self, entry: LanguageEntry) -> Self {
        // A command that the user changes is not overruled by our variants of it.
        if entry.run.is_some() {
            self.run_with_modules = Words::default();
        }
        if entry.build.is_some() {
            (self.retry_build, self.build_with_libraries, self.tools) = Default::default();
        }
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
            headers: entry.headers.unwrap_or(self.headers),
            starts: entry.starts.unwrap_or(self.starts),
            stands_in_for: entry.stands_in_for.map(|name| name.to_lowercase()).or(self.stands_in_for),
            unix_text: entry.unix_text.map_or(self.unix_text, |Scalar(Switch(new))| new),
            tools: entry.tools.unwrap_or(self.tools),
            after_build: entry.after_build.map_or(self.after_build, |new| new.0),
            precompile: entry.precompile.or(self.precompile),
            retry_build: entry.retry_build.map_or(self.retry_build, |new| new.0),
            build_with_libraries: entry.build_with_libraries.map_or(self.build_with_libraries, |new| new.0),
            run_with_modules: entry.run_with_modules.map_or(self.run_with_modules, |new| new.0),
            missing_library: entry.missing_library.unwrap_or(self.missing_library),
            too_new: entry.too_new.unwrap_or(self.too_new),
            own_mistake: entry.own_mistake.unwrap_or(self.own_mistake),
        }
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.run.0.is_empty(), "a new language needs a `run` command");
        ensure!(
            !self.extensions.is_empty() || self.manifest.is_some() || self.stands_in_for.is_some(),
            "it needs `extensions` or a `manifest`"
        );
        ensure!(
            self.time_factor > 0.0 && self.time_factor <= 1000.0,
            "`time_factor` must be above 0 and at most 1000"
        );
        Ok(())
    }
}
