//! The parts of Polygon's `problem.xml` that bear on judging, as they are written.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Problem {
    #[serde(default)]
    pub names: List<Name>,
    pub judging: Judging,
    #[serde(default)]
    pub files: Files,
    pub assets: Assets,
}

/// The elements inside one, whatever they are called.
#[derive(Deserialize)]
pub struct List<T> {
    #[serde(rename = "$value", default = "Vec::new")]
    pub items: Vec<T>,
}

#[derive(Deserialize)]
pub struct Name {
    #[serde(rename = "@language")]
    pub language: String,
    #[serde(rename = "@value")]
    pub value: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Judging {
    #[serde(rename = "@input-file")]
    pub input_file: String,
    #[serde(rename = "@output-file")]
    pub output_file: String,
    #[serde(rename = "@run-count")]
    pub run_count: Option<usize>,
    #[serde(rename = "testset")]
    pub testsets: Vec<Testset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Testset {
    #[serde(rename = "@name")]
    pub name: String,
    /// In milliseconds.
    pub time_limit: Option<f64>,
    /// In bytes.
    pub memory_limit: Option<f64>,
    pub input_path_pattern: String,
    pub output_path_pattern: String,
    pub answer_path_pattern: String,
    pub tests: List<Test>,
    pub groups: List<Group>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Test {
    #[serde(rename = "@sample")]
    pub is_sample: bool,
    #[serde(rename = "@points")]
    pub points: f64,
    #[serde(rename = "@group")]
    pub group: Option<String>,
    /// In a test of the checker or of a validator: what that must say.
    #[serde(rename = "@verdict")]
    pub verdict: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Group {
    #[serde(rename = "@name")]
    pub name: String,
    #[serde(rename = "@points")]
    pub points: Option<f64>,
    #[serde(rename = "@points-policy")]
    pub points_policy: String,
    pub dependencies: List<Dependency>,
}

#[derive(Deserialize)]
pub struct Dependency {
    #[serde(rename = "@group")]
    pub group: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Files {
    pub resources: List<File>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct File {
    #[serde(rename = "@path")]
    pub path: String,
    #[serde(rename = "@type")]
    pub language: String,
    /// The programs that a resource is built with.
    pub assets: List<Asset>,
}

#[derive(Deserialize)]
pub struct Asset {
    #[serde(rename = "@name")]
    pub name: String,
}

#[derive(Deserialize)]
pub struct Assets {
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
    #[serde(default)]
    pub validators: List<Program>,
    #[serde(default)]
    pub solutions: List<Program>,
}

#[derive(Deserialize)]
pub struct Program {
    pub source: File,
    /// Of a solution: what it should get.
    #[serde(rename = "@tag", default)]
    pub tag: String,
    #[serde(default)]
    pub testset: Testset,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new() }
    }
}
