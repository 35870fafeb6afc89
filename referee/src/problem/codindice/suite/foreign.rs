//! Cases as other tools keep them: puzzle text files, `.in` files beside their answers, and CodinGame's export.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytesize::ByteSize;
use reference_solver::codindice::Puzzle;
use serde::Deserialize;
use serde_json::Value;
use walkdir::WalkDir;

use super::puzzle_file;
use crate::support::files;

const LARGEST_EXPORT: ByteSize = ByteSize::mib(16);

pub struct Foreign {
    pub name: String,
    /// What to call it in a message.
    pub origin: String,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
    pub puzzle: Puzzle,
    pub answer: Option<String>,
}

pub fn read(path: &Path) -> Result<Vec<Foreign>> {
    if path.is_dir() {
        read_folder(path)
    } else if files::extension(path) == "json" {
        let text = files::read_text(path, LARGEST_EXPORT)?;
        read_export(&text, path).with_context(|| files::name_of(path))
    } else {
        let name =
            if path == "-" { Path::new("stdin") } else { path.file_name().unwrap_or_default().as_ref() };
        Ok(vec![read_puzzle(path, name)?])
    }
}

/// The folder's `.in` files or, if it has none, its `.txt` files.
fn read_folder(folder: &Path) -> Result<Vec<Foreign>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let visible = entries.filter_entry(|entry| !files::is_clutter(&entry.file_name().to_string_lossy()));
    let paths: Vec<PathBuf> = visible.map(|entry| Ok(entry?.into_path())).collect::<Result<_>>()?;
    let wanted = if paths.iter().any(|path| files::extension(path) == "in") { "in" } else { "txt" };
    let puzzles = paths.iter().filter(|path| files::extension(path) == wanted && path.is_file());
    let cases =
        puzzles.map(|path| read_puzzle(path, path.strip_prefix(folder)?)).collect::<Result<Vec<_>>>()?;
    ensure!(!cases.is_empty(), "{} holds no .in or .txt file", folder.display());
    Ok(cases)
}

fn read_puzzle(path: &Path, name: &Path) -> Result<Foreign> {
    let beside = ["out", "ans", "OUT", "ANS"].map(|extension| path.with_extension(extension));
    let answer = beside.iter().find(|answer| answer.is_file());
    Ok(Foreign {
        name: name.with_extension("").to_string_lossy().replace('/', "-"),
        origin: files::name_of(answer.map_or(path, |answer| answer)),
        files: [path.to_owned()].into_iter().chain(answer.cloned()).collect(),
        puzzle: puzzle_file::read(path)?,
        answer: answer.map(|answer| puzzle_file::read_answer(answer)).transpose()?,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "CodinGame's export of a puzzle")]
struct Export {
    last_version: Version,
}

#[derive(Deserialize)]
struct Version {
    data: Data,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Data {
    test_cases: Vec<TestCase>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TestCase {
    /// Text or, in old exports, an object of text by language.
    #[serde(default)]
    title: Value,
    test_in: String,
    test_out: Option<String>,
}

fn read_export(text: &str, path: &Path) -> Result<Vec<Foreign>> {
    let Export { last_version: Version { data: Data { test_cases } } } = serde_json::from_str(text)?;
    ensure!(!test_cases.is_empty(), "it holds no test cases");
    let convert = |(number, test): (usize, TestCase)| {
        // Language 2 is English.
        let by_language =
            test.title.as_object().and_then(|titles| titles.get("2").or(titles.values().next()));
        let name =
            by_language.unwrap_or(&test.title).as_str().map_or(format!("test-{number}"), str::to_owned);
        let place = format!("test {number} ({name})");
        let puzzle = test.test_in.parse().context(place.clone())?;
        Ok(Foreign {
            name,
            origin: format!("{}: {place}", path.display()),
            files: vec![path.to_owned()],
            puzzle,
            answer: test.test_out,
        })
    };
    (1..).zip(test_cases).map(convert).collect()
}
