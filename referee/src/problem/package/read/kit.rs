//! The part of a problem that students may have: its open cases, and what judges an answer to them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde_json::{Map, Value, json};
use walkdir::WalkDir;

use super::{Package, Protocol};
use crate::problem::package::Case;

/// A problem of its own, to be written into a folder.
pub struct Kit {
    /// Each with its path in that folder.
    pub files: Vec<(String, Content)>,
    /// The keys of `referee.yaml` that it needs, apart from `problem` and the limits.
    pub settings: Map<String, Value>,
    pub cases: usize,
    /// It is a package, which is warned of for having no secret cases.
    pub is_package: bool,
}

pub enum Content {
    CopyOf(PathBuf),
    Text(String),
}

impl Package {
    /// It is a plain folder, unless it needs something that only a package can say.
    pub fn kit(&self) -> Result<Kit> {
        let name = self.source.origin.display();
        let cases: Vec<&Case> =
            self.suites.iter().filter(|suite| !suite.hidden).flat_map(|suite| &suite.cases).collect();
        ensure!(!cases.is_empty(), "every case of {name} is hidden: put some into a folder called sample");
        ensure!(self.interactor.is_none(), "{name} has an interactor from Polygon, which a kit cannot hold");
        let may_give_points =
            self.is_scoring() && self.has_validator() && !self.metadata.validator_gives_scores;
        let flags = &cases[0].flags;
        let are_alike = cases.iter().all(|case| case.arguments.is_empty() && case.flags == *flags)
            && !flags.iter().any(|flag| flag.contains(char::is_whitespace));
        let fits_a_package = matches!(self.protocol, Protocol::Icpc | Protocol::Interactive);
        ensure!(
            are_alike || fits_a_package,
            "the open cases of {name} differ in their flags, which a kit cannot hold"
        );
        let is_package = fits_a_package
            && (!are_alike
                || may_give_points
                || self.most_passes().is_some()
                || !self.hints.overlays.is_empty());
        let mut kit = Kit { files: Vec::new(), settings: Map::new(), cases: cases.len(), is_package };
        for &case in &cases {
            let own = case.id.strip_prefix("sample/").unwrap_or(&case.id);
            kit.add_case(&if is_package { format!("data/sample/{own}") } else { case.id.to_string() }, case)?;
        }
        for (number, validator) in (1..).zip(&self.validators) {
            kit.add_program(&format!("output_validators/{number}"), &validator.path);
        }
        for overlay in &self.hints.overlays {
            kit.add_program(
                &format!("include/{}", overlay.language.as_deref().unwrap_or("default")),
                &overlay.files,
            );
        }
        if is_package {
            kit.add_yaml("problem.yaml", &self.metadata_of_kit())?;
            return Ok(kit);
        }
        kit.settings.extend((!flags.is_empty()).then(|| ("validator_flags".into(), flags.join(" ").into())));
        if self.has_validator() {
            let protocol = self.protocol.to_possible_value().unwrap_or_default();
            kit.settings.insert("validator_protocol".into(), protocol.get_name().into());
            let objective = if self.metadata.minimises { "min" } else { "max" };
            kit.settings
                .extend(self.metadata.validator_gives_scores.then(|| ("objective".into(), objective.into())));
        }
        Ok(kit)
    }

    fn metadata_of_kit(&self) -> Value {
        let kinds = [
            Some(if self.is_scoring() { "scoring" } else { "pass-fail" }),
            self.metadata.is_interactive.then_some("interactive"),
            self.most_passes().map(|_| "multi-pass"),
        ];
        let mut metadata =
            json!({"problem_format_version": "2025-09", "type": Vec::from_iter(kinds.into_iter().flatten())});
        self.most_passes().inspect(|passes| metadata["limits"] = json!({ "validation_passes": passes }));
        metadata
    }
}

impl Kit {
    fn add_case(&mut self, stem: &str, case: &Case) -> Result<()> {
        self.files.push((format!("{stem}.in"), Content::CopyOf(case.input.path.clone())));
        self.files.push((format!("{stem}.ans"), Content::CopyOf(case.answer.path.clone())));
        if self.is_package && !(case.arguments.is_empty() && case.flags.is_empty()) {
            self.add_yaml(
                &format!("{stem}.yaml"),
                &json!({"args": case.arguments, "output_validator_args": case.flags}),
            )?;
        }
        Ok(())
    }

    /// `path` is a file, or a folder of them.
    fn add_program(&mut self, folder: &str, path: &Path) {
        let top = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        for file in WalkDir::new(path).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
            let name = file.path().strip_prefix(top).unwrap_or(file.path()).display().to_string();
            self.files.push((format!("{folder}/{name}"), Content::CopyOf(file.into_path())));
        }
    }

    fn add_yaml(&mut self, name: &str, value: &Value) -> Result<()> {
        self.files.push((name.to_owned(), Content::Text(serde_yaml::to_string(value)?)));
        Ok(())
    }
}
